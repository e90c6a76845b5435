"""A battle and a game of Overrun as every client shows them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.fight_state import Battle, FightPhase, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, SHRINES, Overrun, Step
from hexfront_engine.seats import readiness
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.guidance import captions, hints, offer_terms, roll_hints
from hexfront_engine.views.summaries.unit_lines import UnitLine, unit_lines


class SideSummary(NamedTuple):
    seat: int
    role: str
    """Such as "attacks" or "Defenders"."""
    is_ready: bool
    units: list[UnitLine]
    when_empty: str
    """What to say in place of units."""
    points: int | None = None
    """The points spent during purchase, and those still standing after it. None while hidden."""
    out_of: int = 0
    detail: str = ""
    """Its losses so far or, in Overrun, its skills and tons."""
    result: str = ""
    """The outcome in words that can be read out or, in Overrun, how to deploy."""
    sum: str = ""


class BattleSummary(NamedTuple):
    title: str
    phase: FightPhase
    command_points: str
    story: list[str]
    """Who does what now or, from resolve on, what decided it."""
    sides: list[SideSummary]


class ShrineStatus(NamedTuple):
    hex: str
    fate: str
    """Such as "stands" or "went on turn 2"."""
    is_gone: bool


class OverrunStatus(NamedTuple):
    step: Step
    opening: str
    bids: list[tuple[int, int]]
    """Each bidder and their tons."""
    sides: list[SideSummary]
    """The Defenders and then the Watchers. Empty during the bidding."""
    turn: int
    points: int
    goal: int
    by_turn: str
    """Such as "3 + 3 + 2"."""
    shrines: list[ShrineStatus]
    verdict: str
    """The clock in words, or why it ended. Empty before play."""

    @property
    def score(self) -> str:
        return f"{self.points} of {self.goal} points"


def battle_summary(state: GameState) -> BattleSummary:
    battle, phase = state.battle, state.fight.phase
    story = [] if phase in ("waiting", "engage", "overrun") else hints.duties(state)
    if phase == "resolve":
        story = [hints.how_settled(battle) or ""]
        if state.overrun and not battle.is_raid:
            story.append(outcomes.stake_in_words(battle, state.overrun))
    elif phase in ("waiting", "purchase"):
        story.append(roll_hints.odds_in_words(battle))
    commands = count(battle.command_points, "command point")
    sides = [_side(state, side) for side in battle.sides]
    return BattleSummary(battle.title, phase, commands, list(filter(None, story)), sides)


def _side(state: GameState, side: Side) -> SideSummary:
    battle = state.battle
    summary = SideSummary(
        side.seat,
        "attacks" if side is battle.attacker else "defends",
        side.seat in readiness.ready_seats(state),
        unit_lines(side.units),
        "Buying in secret." if side.hidden else "",
        sum=outcomes.arithmetic(battle, side)
        if side.outcome
        else outcomes.budget_sum(battle, side),
    )
    if state.fight.phase in ("waiting", "purchase"):
        return summary._replace(points=None if side.hidden else side.spent, out_of=side.budget)
    lost = captions.losses(state, side)
    cost = "" if battle.is_raid else f" → {count(lost.tokens, 'token')}"
    return summary._replace(
        points=lost.out_of - lost.points,
        out_of=lost.out_of,
        detail=f"{lost.points:,} lost{cost}" if lost.points or lost.tokens else "",
        result=offer_terms.result_in_words(battle, side) if side.outcome else "",
    )


_HOW = {
    "roll": " by a roll",
    "walkover": " by a walkover",
    "concession": " by concession",
    "overrun": " at Overrun",
}


def in_a_line(state: GameState) -> str:
    """Tell a battle or a raid in a sentence or two, for a list of them."""
    battle = state.battle
    if state.phase != "resolve":
        stacks = f", {battle.attacker.tokens:,} against {battle.defender.tokens:,}"
        attack = " is attacking ".join(map(player_placeholder, battle.seats))
        return f"{attack}." if battle.is_raid else f"{attack}{stacks}."
    first, second = battle.winner_first(battle.winner)
    how = _HOW.get(battle.settled_by or "", "")
    verb = "beat" if first is battle.attacker else "held off"
    said = f"{player_placeholder(first.seat)} {verb} {player_placeholder(second.seat)}{how}"
    if battle.winner is None:
        said = (
            f"{player_placeholder(first.seat)} and {player_placeholder(second.seat)} were both "
            "beaten"
        )
    if not battle.is_raid:
        said += (
            f", {first.tokens:,} against {second.tokens:,}. "
            f"Tokens lost: {first.tokens_lost:,} and {second.tokens_lost:,}"
        )
    return f"{said}. {captions.verdict(state.overrun)}" if state.overrun else f"{said}."


def rolls_in_a_line(battles: Sequence[Battle]) -> str:
    """Sum up the battles that were rolled."""
    wins = Counter(battle.winner for battle in battles if battle.winner is not None)
    winners = listed(f"{player_placeholder(seat)} won {won:,}" for seat, won in wins.most_common())
    said = f"{count(len(battles), 'battle was', 'battles were')} rolled: {winners}."
    undone = sum(battle.undone_rolls for battle in battles)
    return (
        f"{said} {count(undone, 'earlier roll was', 'earlier rolls were')} undone."
        if undone
        else said
    )


def overrun_status(game: Overrun, ready: Sequence[int] = ()) -> OverrunStatus:
    def side(seat: int) -> SideSummary:
        role = game.role(seat)
        tons = (
            f" · {game.tons:,} of {count(game.bid or 0, 'ton')}" if seat == game.defenders else ""
        )
        units = unit_lines(game.mechs(seat))
        deployment = "" if game.turn else f"{role.deployment}."
        return SideSummary(
            seat,
            role.name,
            seat in ready,
            units,
            "No 'Mech fielded.",
            detail=role.skills + tons,
            result=deployment,
        )

    return OverrunStatus(
        game.step,
        captions.opening(game),
        [(game.seats[at % 2], tons) for at, tons in enumerate(game.bids)],
        [] if game.step == "bid" else [side(game.defenders), side(game.watchers)],
        game.turn,
        game.points,
        POINTS_TO_WIN,
        " + ".join(map(str, game.scores())),
        [
            ShrineStatus(hex, f"went on turn {turn}" if turn else "stands", bool(turn))
            for hex in SHRINES
            for turn in [game.removed.get(hex)]
        ],
        captions.verdict(game) if game.turn else "",
    )
