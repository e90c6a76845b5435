"""Print one campaign turn by turn, to see why it was lost.

python -m tools.arena.watch SEED hard marcher marcher
"""

import sys

from tools.arena.campaigns import campaign, dealt, player


def picture(state):
    """Each hex as its dots, its owner's letter (a capital's is large) and its tokens."""
    rows = {}
    for hex in state.board:
        owner = state.position.owners.get(hex.name)
        letter = "." if owner is None else "abcdefgh"[owner]
        if hex.capital_of is not None:
            letter = letter.upper()
        tokens = state.position.tokens.get(hex.name, "")
        rows.setdefault(hex.y, []).append(f"{hex.dots}{letter}{tokens}".ljust(6))
    widest = max(map(len, rows.values()))
    return ["".join(cells).center(6 * widest) for cells in rows.values()]


def main(seed, *names):
    pictures = []

    def show_round(state, seat, _moves):
        if seat is not None:
            totals = [f"{state.tokens_of(each)}+{state.income(each)}" for each in state.setup.seats]
            board = picture(state)
            pictures.append(
                [f"{'abcdefgh'[seat]}: {' '.join(totals)}".ljust(len(board[0])), *board]
            )
        if seat is None or len(pictures) == len(names):
            for lines in zip(*pictures, strict=True):
                print(" | ".join(lines).rstrip())
            print()
            pictures.clear()

    players = [player(name) for name in names]
    record = campaign(dealt(len(names), int(seed)), players, int(seed), after_turn=show_round)
    show_round(record.state, None, [])
    print(f"Seat {record.winner} won in round {record.state.position.round}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
