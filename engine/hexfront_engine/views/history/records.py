"""A campaign's length and its records. Of two equal feats, the earlier holds the record."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexfront_engine.rules.event.standings import done_matches
from hexfront_engine.rules.fight import odds
from hexfront_engine.rules.fight_state import Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.history.evenings import evenings
from hexfront_engine.views.history.history import History, PastBattle


class Feat(NamedTuple):
    title: str
    figure: str
    """Such as "31 tokens"."""
    holder: str
    """Who, where and when, with players marked by `player_placeholder`."""


class WarRecord(NamedTuple):
    seat: int
    won: int
    lost: int
    destroyed: int
    """Points that the other sides lost."""
    suffered: int
    rolls_won: int
    rolls_expected: float
    """The sum of their chances in the battles that were rolled."""

    @property
    def cells(self) -> tuple[str, ...]:
        """One for each of `WAR_COLUMNS`."""
        counts = (self.won, self.lost, self.destroyed, self.suffered, self.rolls_won)
        return *(f"{number:,}" for number in counts), f"{self.rolls_expected:,.1f}"


WAR_COLUMNS = ("Won", "Lost", "Points destroyed", "Points lost", "Rolls won", "Expected")


class Victory(NamedTuple):
    fight: PastBattle
    winner: Side
    beaten: Side


def length(history: History) -> str:
    """Say how long the game is, as in "9 rounds, 14 battles, 3 evenings"."""
    position, raids = history.now.position, len(history.past_fights) - len(history.battles)
    played = count(len(history.battles), "battle") + (f", {count(raids, 'raid')}" if raids else "")
    if history.setup.kind == "event":
        played = count(len(done_matches(position)), "match", "matches")
    return f"{count(position.round, 'round')}, {played}, {count(len(evenings(history)), 'evening')}"


def records(history: History) -> list[Feat]:
    """List the records that somebody has set."""
    finders = (_battles, _upset, _streak, _contested_hex, _veteran, _peaks)
    return [record for finder in finders for record in finder(history)]


def war_records(history: History) -> list[WarRecord]:
    """Return each seat's tally of fights, raids included."""
    won, lost, destroyed, suffered, rolls_won = (Counter[int]() for _ in range(5))
    expected = defaultdict[int, float](float)
    for battle in (fight.battle for fight in history.past_fights):
        for side in battle.sides:
            seat, other = side.seat, battle.other(side)
            (won if seat == battle.winner else lost)[seat] += 1
            if side.outcome:
                destroyed[other.seat] += side.outcome.lost_points
                suffered[seat] += side.outcome.lost_points
            if battle.settled_by == "roll":
                rolls_won[seat] += seat == battle.winner
                expected[seat] += odds.attacker_chance(side.tokens, other.tokens)
    return [
        WarRecord(s, won[s], lost[s], destroyed[s], suffered[s], rolls_won[s], expected[s])
        for s in history.setup.seats
    ]


def victories(history: History) -> Iterator[Victory]:
    for fight in history.battles:
        if fight.battle.winner is not None:
            winner = fight.state.side(fight.battle.winner)
            yield Victory(fight, winner, fight.battle.other(winner))


def _where(fight: PastBattle) -> str:
    return f"at {fight.battle.hex}, round {fight.state.position.round}"


def _battles(history: History) -> Iterator[Feat]:
    def size(fight: PastBattle) -> int:
        return fight.battle.tokens

    def cost(fight: PastBattle) -> int:
        return sum(side.tokens_lost for side in fight.battle.sides)

    def told(fight: PastBattle) -> str:
        return f"{' against '.join(map(player_placeholder, fight.battle.seats))} {_where(fight)}"

    if history.battles:
        largest, costliest = max(history.battles, key=size), max(history.battles, key=cost)
        yield Feat("Largest battle", count(size(largest), "token"), told(largest))
        if costliest is not largest:
            yield Feat("Costliest battle", f"{cost(costliest):,} lost", told(costliest))


def _upset(history: History) -> Iterator[Feat]:
    upsets = [
        Victory(fight, winner, beaten)
        for fight, winner, beaten in victories(history)
        if winner.tokens < beaten.tokens
        and fight.battle.settled_by not in ("walkover", "concession")
    ]
    if upsets:
        fight, winner, beaten = min(
            upsets, key=lambda each: odds.attacker_chance(each.winner.tokens, each.beaten.tokens)
        )
        holder = (
            f"{player_placeholder(winner.seat)} over "
            f"{player_placeholder(beaten.seat)} {_where(fight)}"
        )
        yield Feat("Greatest upset", f"{winner.tokens:,} beat {beaten.tokens:,}", holder)


def _streak(history: History) -> Iterator[Feat]:
    running, best = Counter[int](), None
    longest = 1
    for fight in history.battles:
        for seat in fight.battle.seats:
            running[seat] = running[seat] + 1 if seat == fight.battle.winner else 0
            if running[seat] > longest:
                longest, best = (
                    running[seat],
                    f"{player_placeholder(seat)}, to round {fight.state.position.round}",
                )
    if best:
        yield Feat("Winning streak", count(longest, "battle"), best)


def _contested_hex(history: History) -> Iterator[Feat]:
    for hex, battles in Counter(fight.battle.hex for fight in history.battles).most_common(1):
        if battles > 1:
            owner = history.now.position.owners.get(hex)
            fate = "now neutral" if owner is None else f"now {player_placeholder(owner)}'s"
            yield Feat("Most fought over", count(battles, "battle"), f"{hex}, {fate}")


def _veteran(history: History) -> Iterator[Feat]:
    """The named unit that was still standing at the end of most battles."""
    survivals = Counter[tuple[int, str]]()
    for fight in history.battles:
        for side in fight.battle.sides:
            names = [unit.name for unit in side.units if unit.name and unit.status == "active"]
            # After totals or a roll, nobody knows which units fell.
            if fight.battle.settled_by in ("fight", "concession"):
                survivals.update((side.seat, name) for name in dict.fromkeys(names))
    for (seat, name), battles in survivals.most_common(1):
        if battles > 1:
            yield Feat("Veteran", f"survived {battles:,}", f"{player_placeholder(seat)}'s {name}")


def _peaks(history: History) -> Iterator[Feat]:
    """Yield the peaks, measured as each turn begins so that later play cannot lower one."""
    if history.now.position.round < 2:
        return
    peaks: list[tuple[str, tuple[str, str], Callable[[GameState, int], int]]] = [
        ("Highest income", ("dot", "dots"), GameState.gained),
        ("Largest army", ("token", "tokens"), GameState.tokens_of),
        ("Widest realm", ("hex", "hexes"), lambda state, seat: len(state.hexes_of(seat))),
    ]
    moments = [(state, seat) for state in history.turn_starts for seat in state.setup.seats]
    for title, noun, measure in peaks:
        figures = [measure(*moment) for moment in moments]
        state, seat = moments[figures.index(max(figures))]
        yield Feat(
            title,
            count(max(figures), *noun),
            f"{player_placeholder(seat)}, round {state.position.round}",
        )
