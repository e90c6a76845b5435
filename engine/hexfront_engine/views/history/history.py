"""A game's past, as one viewer may see it: the log, the history screen and reports read this."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from hexfront_engine import limits
from hexfront_engine.rules.campaign import amendments
from hexfront_engine.rules.events import Event
from hexfront_engine.rules.fight_state import Battle, Unit
from hexfront_engine.rules.game_state import GameState, Standing
from hexfront_engine.rules.orders import As, Decline, Note, Order
from hexfront_engine.rules.orders.grammar import hexes_named, spell
from hexfront_engine.rules.position import Position
from hexfront_engine.seats import visibility
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.entry import Entry, roll_key
from hexfront_engine.storage.journal import Journal
from hexfront_engine.text import folded, marked_seats, player_placeholder

MEASURES = ("income", "tokens", "hexes")


class Point(NamedTuple):
    """The moment just after an order."""

    number: int
    entry: Entry


class PastBattle(NamedTuple):
    """A battle that has been put on the map."""

    number: int
    """The point just before that, which has the forces and the outcome."""
    state: GameState
    """With every amendment made since."""

    @property
    def battle(self) -> Battle:
        return self.state.battle


class History:
    """It keeps to the save as it was when this was made, whatever is played meanwhile."""

    def __init__(self, journal: Journal, viewer: Viewer) -> None:
        self.journal, self.viewer = journal.snapshot(), viewer
        self._entries: dict[int, Entry] = {}
        self.hidden = visibility.hidden_seats(GameState(journal.setup, journal.position), viewer)
        self.now = self._as_seen(journal.position)
        self.setup = self.now.setup
        """As it is in force now. Its `as_made` is how the game began."""

    def is_hidden(self, entry: Entry) -> bool:
        if entry.secret is None:
            return False
        secret = visibility.Secret(entry.secret, entry.fight)
        return visibility.is_hidden(secret, self.journal.position, self.viewer)

    def _as_seen(self, position: Position) -> GameState:
        seen = visibility.as_seen(position, self.journal.position, self.viewer)
        return GameState(self.journal.setup, seen)

    def backwards(self) -> Iterator[Point]:
        """The orders in force, latest first."""
        for number in reversed(range(self.journal.done)):
            if number not in self._entries:
                self._entries[number] = self.journal.entry(number)
            if not self.is_hidden(entry := self._entries[number]):
                yield Point(number, entry)
            elif entry.news:
                yield Point(number, _news_alone(entry))

    def undone(self) -> Iterator[Entry]:
        """The orders that redo would bring back, the next one first."""
        entries = map(self.journal.entry, range(self.journal.done, self.journal.total))
        return (entry for entry in entries if not self.is_hidden(entry))

    @cached_property
    def points(self) -> list[Point]:
        return list(self.backwards())[::-1]

    def at(self, number: int) -> GameState:
        return self._as_seen(self.journal.position_after(number))

    def search(
        self, text: str = "", seat: int | None = None, hex: str = "", kind: str = ""
    ) -> list[Point]:
        """The orders that pass every filter given. With a kind, only its sentences are kept."""
        found, words = self.points, folded(text).split()
        if kind:
            of_kind = ((point, [e for e in point.entry.says if e.kind == kind]) for point in found)
            found = [
                Point(n, entry.model_copy(update={"says": says}))
                for (n, entry), says in of_kind
                if says
            ]
        if seat is not None:
            found = [point for point in found if seat in point.entry.players]
        if hex:
            found = [point for point in found if hex.upper() in self._hexes[point.number]]
        for word in words:
            found = [point for point in found if word in self._folded[point.number]]
        return found

    @cached_property
    def _folded(self) -> dict[int, str]:
        return {
            number: folded(self.now.say(" ".join(event.text for event in entry.says)))
            for number, entry in self.points
        }

    @cached_property
    def battle_ends(self) -> set[int]:
        """The last point of each battle at which its forces still show."""
        ends = {number - 1 for number, entry in self.points if entry.resolves}
        return ends | ({self.points[-1].number} if self.now.open_battle else set())

    def end_of_fight(self, point: Point) -> GameState | None:
        """The battle or Overrun that an order belongs to, as it ended or as it stands."""
        if point.entry.battle is None:
            return self.now if self.setup.kind == "overrun" else None
        resolved_at = self._resolved_at(point.entry.battle)
        return self.now if resolved_at is None else self._fight(resolved_at).state

    def record(self, battle: int) -> GameState:
        """A battle that is on the map, with every amendment made since. Refuses if it is not."""
        if (resolved_at := self._resolved_at(battle)) is None:
            amendments.refuse_number(self.now, battle)
        return self._fight(resolved_at).state

    def undone_rolls(self, round: int, battle: Battle) -> int:
        """Count the rolls that were made for a battle and are no longer in force."""
        key = roll_key(round, battle)
        made = self.journal.meta.rolls.count(key)
        return made and made - sum(key in entry.rolls for _, entry in self.backwards())

    def with_newcomers_named(self, text: str) -> str:
        """For a sentence of an undone entry, whose players may not be seated any more."""
        late = [seat for seat in marked_seats(text) if seat not in self.setup.as_made.seats]
        if late:
            latest = self.journal.position_after(self.journal.total - 1)
            for seat, name in enumerate(self.setup.in_force(latest).names):
                if seat in late:
                    text = text.replace(player_placeholder(seat), name)
        return text

    def notes(self) -> Iterator[Point]:
        """Latest first."""
        return (Point(number, self.journal.entry(number)) for number in self.journal.notes())

    def orders_of(self, entry: Entry) -> list[Order]:
        return [self.now.order_from(spelled) for spelled in entry.orders]

    def note_text(self, entry: Entry) -> str:
        notes = (order for order in self.orders_of(entry) if isinstance(order, Note))
        return next(notes).text

    @cached_property
    def _hexes(self) -> dict[int, set[str]]:
        """The hexes that each order named or changed, or in which its battle was."""
        found = {}
        for number, entry in self.points:
            hexes = entry.changed_hexes | {entry.hex or ""}
            for order in self.orders_of(entry):
                hexes.update(hexes_named(order))
            if entry.is_note:
                hexes.update(re.findall(r"\w+", self.note_text(entry)))
            found[number] = hexes
        return found

    @property
    def last_played(self) -> datetime:
        return next(self.backwards()).entry.when

    def orders(self) -> list[str]:
        """What `hexfront do` replays."""
        return [self.now.as_typed(line) for _, entry in self.points for line in entry.orders]

    def fought(self, battle: int) -> Position | None:
        """Just before a battle was put on the map, if it has been."""
        resolved_at = self._resolved_at(battle)
        return None if resolved_at is None else self.at(resolved_at - 1).position

    def _resolved_at(self, battle: int) -> int | None:
        """The entry that put a battle on the map."""
        if not 1 <= battle <= self.now.position.battles_on_the_map:
            return None
        resolving = (
            n for n, entry in self.backwards() if entry.resolves and entry.battle == battle
        )
        return next(resolving, None)

    @cached_property
    def battles(self) -> list[PastBattle]:
        return [self._fight(number) for number, entry in self.points if entry.resolves]

    def _fight(self, resolved_at: int) -> PastBattle:
        fought = self.at(resolved_at - 1)
        record = amendments.record_of(self.now, fought.battle.number, fought.position)
        return PastBattle(resolved_at - 1, record)

    @cached_property
    def rounds(self) -> dict[int, GameState]:
        """The map as each round left it. For the last, as it is now."""
        ends = {}
        for (_, earlier), (number, entry) in zip(self.points, self.points[1:], strict=False):
            if entry.round > earlier.round:
                ends[earlier.round] = state = self.at(number)
                # The order that ends a round also makes the next round's first gain.
                state.add(state.board.capitals[state.position.active], -state.position.turn.gained)
        now = self.now.position.round
        return {round: ends[round] for round in sorted(ends) if round < now} | {now: self.now}

    @cached_property
    def turn_starts(self) -> list[GameState]:
        """The map as each turn began, with its gain, and as the campaign ended."""
        numbers = [n for n, entry in self.points if entry.ends_turn]
        states = [GameState(self.setup, each) for each in self.journal.positions_after(numbers)]
        states = [state for state in states if state.phase in ("move", "over")]
        if self.now.phase == "over" and len(states) > 1:
            last, end = (state.position for state in states[-2:])
            if last.turn.gained and not end.turn.gained:  # `finish` took that gain back.
                del states[-2]
        return states

    def forces_of(self, seat: int) -> list[list[Unit]]:
        """What a player fielded in earlier battles, latest first. It reads no further back."""
        forces = list[list[Unit]]()
        resolved_at = None
        for number, entry in self.backwards():
            if entry.resolves:
                resolved_at = number
            elif resolved_at and entry.secret == seat:
                if units := self.at(resolved_at - 1).side(seat).units:
                    forces.append(units)
                resolved_at = None
            if len(forces) == limits.EARLIER_FORCES:
                break
        return forces

    def trend(self, measure: str) -> list[list[int]]:
        """For each seat, one of the `MEASURES` at the end of each round."""
        return [
            [getattr(by_seat[seat], measure) for by_seat in self._standings]
            for seat in self.setup.seats
        ]

    @cached_property
    def _standings(self) -> list[list[Standing]]:
        return [
            [
                state.standing(seat) if seat in state.setup.seats else _not_yet_joined(seat)
                for seat in self.setup.seats
            ]
            for state in self.rounds.values()
        ]


def _news_alone(entry: Entry) -> Entry:
    """All that shows of a hidden purchase which withdrew its side's offer."""
    assert entry.secret is not None
    declined = spell(As(entry.secret, Decline()))
    public = {"says": [Event("battle", entry.news)], "orders": [declined], "changes": {}}
    return entry.model_copy(update=public)


def _not_yet_joined(seat: int) -> Standing:
    return Standing(seat, has_capital=False, hexes=0, income=0, tokens=0, out=True, resigned=False)
