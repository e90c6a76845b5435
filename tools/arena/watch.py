"""Print one campaign turn by turn, to see why it was lost."""

import argparse

from hexfront_engine.rules.position import LEVELS
from tools.arena.campaigns import campaign, dealt, player
from tools.arena.sparring import SCRIPTS

LETTERS = "abcdefgh"
CELL = 6


def picture(state, mover):
    """Each hex is its dots, its owner's letter (large on a capital) and its tokens."""
    rows = {}
    for hex in state.board:
        owner = state.position.owners.get(hex.name)
        letter = "." if owner is None else LETTERS[owner]
        if hex.capital_of is not None:
            letter = letter.upper()
        tokens = state.position.tokens.get(hex.name, "")
        rows.setdefault(hex.y, []).append(f"{hex.dots}{letter}{tokens}".ljust(CELL))
    width = CELL * max(map(len, rows.values()))
    totals = " ".join(f"{state.tokens_of(seat)}+{state.income(seat)}" for seat in state.setup.seats)
    heading = f"After {LETTERS[mover]}: {totals}".ljust(width)
    return [heading, *("".join(cells).center(width) for cells in rows.values())]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("players", nargs="+", choices=[*LEVELS, *SCRIPTS])
    options = parser.parse_args()
    seats, pictures = len(options.players), []
    record = campaign(
        dealt(seats, options.seed),
        [player(name) for name in options.players],
        options.seed,
        after_turn=lambda state, mover: pictures.append(picture(state, mover)),
    )
    for first in range(0, len(pictures), seats):
        for lines in zip(*pictures[first : first + seats], strict=True):
            print(" | ".join(lines).rstrip())
        print()
    winner = "Nobody" if record.winner is None else LETTERS[record.winner]
    print(f"{winner} had won by round {record.state.position.round}.")


if __name__ == "__main__":
    main()
