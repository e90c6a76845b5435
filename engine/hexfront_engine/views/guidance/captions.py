"""The short labels and questions that both the terminal and the phones' page show.

Sentences mark players with `player_placeholder`.
"""

from typing import NamedTuple

from hexfront_engine.rules.event.standings import ranking
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.fight_state import Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.rules import ending
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import Level
from hexfront_engine.text import listed, player_placeholder

RESIGN = "Resign?"
CONCEDE = "Concede?"
DISCARDED = "Anything bought is discarded."
THE_BAG = "Both stacks go into a bag. Each token drawn and put back costs the other side one."
WHO_OPENS = f"Who opens the bidding? {DISCARDED}"
LOSSES_LEFT_OUT = "Left out, a winner lost nothing and a beaten side everything."
EARLIER_SHRINE = "Its points since then are taken back."
NOTE = "It goes in the log, and is shown when the game is resumed."
NOTHING_FOUND = "Nothing fits the search and the filters."
NOTHING_MORE_FITS = "Nothing more fits."
POINTS_OR_TONS = "A figure has points, and a 'Mech has tons."
ONLY_THE_TABLE_SERVES = "Only the table can let phones in."
LEVELS: dict[Level, str] = {
    "guard": "Keeps the seat warm: defends, and takes neutral hexes",
    "easy": "Plays to win, but a newcomer can beat it",
    "hard": "Plays to win, as well as it can",
}

_STEPS = {"bid": "Bidding", "defenders": "Defenders deploy", "watchers": "Watchers deploy"}


def doing(state: GameState) -> str:
    """Name the current step, such as "Move" or "Battle 2 of 3: Engage"."""
    position = state.position
    if state.phase == "over":
        return "Game over"
    phase = "Choose a battle" if state.phase == "choose" else state.phase.title()
    if state.setup.together and state.phase == "move":
        return "Plan"
    if game := state.overrun_in_play:
        phase = f"Overrun, {_STEPS.get(game.step, f'Turn {game.turn}').lower()}"
    if not state.open_battle:
        return phase
    if state.setup.together:
        return f"{state.battle.hex or 'Raid'}: {phase}"
    fought = position.turn.battles_fought
    battles = fought + len(position.attackers)
    if battles > 1:
        return f"Battle {fought + 1} of {battles}: {phase}"
    return phase if state.phase == "overrun" else f"Battle: {phase}"


class Losses(NamedTuple):
    points: int
    tokens: int
    """What those points cost."""
    out_of: int
    """The points that a full gauge stands for."""


def losses(state: GameState, side: Side) -> Losses:
    """Return a side's losses so far or, once it has an outcome, the final ones."""
    if side.outcome:
        points, tokens = side.outcome.lost_points, side.outcome.given_up
    else:
        points = side.loss
        tokens = outcomes.tokens_given_up(state, side, points, beaten=not side.stands)
    return Losses(points, tokens, side.spent if side.units and side.loss == points else side.budget)


def opening(game: Overrun) -> str:
    how = "won the coin flip, and opens" if game.coin else "opens"
    return f"{player_placeholder(game.seats[0])} {how} the bidding."


def verdict(game: Overrun) -> str:
    """The clock in words, or who won and why."""
    return clock.in_words(game) if game.winner is None else ending(game)


def round_label(state: GameState) -> str:
    """Name the round, as in "Round 4 of 6"."""
    round, rounds = state.position.round, state.setup.rules.rounds
    if rounds is None:
        return f"Round {round}"
    return f"Round {round} of {rounds}" if round <= rounds else f"Round {round} (the last)"


def what_won(state: GameState) -> str:
    """Say how a game that is over came out, with no full stop."""
    position = state.position
    if position.winner is not None:
        how = " on points" if position.ending == "points" else ""
        return f"{player_placeholder(position.winner)} has won{how}"
    if state.setup.kind == "event":
        first = (entrant.seat for entrant in ranking(state) if entrant.place == 1)
        return f"{listed(map(player_placeholder, first))} share first place"
    return "The game is over, with no winner"
