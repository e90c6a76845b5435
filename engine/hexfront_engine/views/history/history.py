"""A game's past, as one viewer may see it: the log, the history screen and reports read this."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from hexfront_engine import limits
from hexfront_engine.rules.campaign import amendments
from hexfront_engine.rules.fight_state import Battle, Fight, Unit
from hexfront_engine.rules.game_state import GameState, Standing
from hexfront_engine.rules.log_line import LogLine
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
    """The battle in resolve, with every amendment made since."""

    @property
    def battle(self) -> Battle:
        return self.state.battle


class History:
    """One viewer's snapshot of a save. Later play does not change it."""

    def __init__(self, journal: Journal, viewer: Viewer) -> None:
        self.journal, self.viewer = journal.snapshot(), viewer
        self._entries: dict[int, Entry] = {}
        whole = GameState(journal.setup, journal.position)
        self.now = self._as_seen(journal.position).at(_fight_to_show(whole, viewer))
        self.hidden = visibility.hidden_seats(whole.at(self.now.open_fight), viewer)
        """Whose forces or plans are hidden: in the fight that is shown, or with none, in any."""
        self.setup = self.now.setup
        """The setup in force now. Its `as_made` is how the game began."""

    def is_hidden(self, entry: Entry) -> bool:
        if entry.secret is None:
            return False
        secret = visibility.Secret(entry.secret, entry.fight, entry.round, entry.draft)
        return visibility.is_hidden(secret, self.journal.position, self.viewer)

    def _as_seen(self, position: Position, fight: int | None = None) -> GameState:
        state = GameState(self.journal.setup, position, fight)
        return visibility.as_seen(state, self.journal.position, self.viewer)

    def backwards(self) -> Iterator[Point]:
        """The orders in force, latest first."""
        for number in reversed(range(self.journal.done)):
            if number not in self._entries:
                self._entries[number] = self.journal.entry(number)
            if not self.is_hidden(entry := self._entries[number]):
                yield Point(number, entry)
            elif entry.news:
                yield Point(number, _news_alone(entry))

    @cached_property
    def points(self) -> list[Point]:
        return list(self.backwards())[::-1]

    @cached_property
    def told(self) -> list[Point]:
        """The orders in force, with each fight's together however the tables took turns."""

        def fight_of(entry: Entry) -> int | None:
            return (
                entry.touches[0] if len(entry.touches) == 1 and not entry.ends_turn else entry.fight
            )

        if not self.setup.has_tables:
            return self.points
        last = {fight_of(entry): number for number, entry in self.points if fight_of(entry)}
        is_march = {number for number, entry in self.points if "phase" in entry.changes}
        return sorted(
            self.points,
            key=lambda point: (
                point.number
                if point.number in is_march
                else last.get(fight_of(point.entry), point.number)
            ),
        )

    def at(self, number: int, fight: int | None = None) -> GameState:
        """Return the state after an entry, with its fight in hand unless another is named."""
        return self._as_seen(
            self.journal.position_after(number), fight or self.journal.entry(number).fight
        )

    def latest(self) -> Entry:
        """Return the latest order, notes aside, that bears on the fight in hand or the game."""
        focus = self.now.focus if self.setup.has_tables else None
        entries = (entry for _, entry in self.backwards() if not entry.is_note)
        return next(e for e in entries if not self.setup.has_tables or e.concerns(focus))

    def search(
        self, text: str = "", seat: int | None = None, hex: str = "", kind: str = ""
    ) -> list[Point]:
        """The orders that pass every filter given. With a kind, only its sentences are kept."""
        found, words = self.told, folded(text).split()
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

    def undone_rolls(self, round: int, battle: Battle) -> int:
        """Count the rolls that were made for a battle and are no longer in force."""
        key = roll_key(round, battle)
        made = self.journal.meta.rolls.count(key)
        if self.setup.together:  # A hex has one battle a round, so any earlier roll was undone.
            return made
        return made and made - sum(key in entry.rolls for _, entry in self.backwards())

    @cached_property
    def past_fights(self) -> list[PastBattle]:
        """Every battle that is on the map, and every raid that is over, as they ended."""
        ending = [
            (number, entry) for number, entry in self.points if entry.resolves or entry.fought
        ]
        positions = self.journal.positions_after(number - 1 for number, _ in ending)
        past = []
        for (number, entry), position in zip(ending, positions, strict=True):
            for fight in entry.fought or filter(None, [position.fight(entry.fight)]):
                alone = position.model_copy(update={"phase": "fight", "fights": [fight]})
                past.append(PastBattle(number - 1, self._amended(alone, fight)))
        return past

    @cached_property
    def battles(self) -> list[PastBattle]:
        return [past for past in self.past_fights if not past.battle.is_raid]

    def _amended(self, position: Position, fight: Fight) -> GameState:
        if fight.battle and fight.battle.number:
            return amendments.record_of(self.now, fight.battle.number, position)
        return GameState(self.setup, position, fight.id)

    @cached_property
    def battle_ends(self) -> set[int]:
        """The last point of each battle at which its forces still show."""
        last = {
            entry.fight: number
            for number, entry in self.points
            if entry.fight and not entry.resolves
        }
        return set(last.values())

    def end_of_fight(self, point: Point) -> GameState | None:
        """Return the fight that an order belongs to, as it ended or as it stands."""
        id = self.now.fight.id if self.setup.kind == "overrun" else point.entry.fight
        if fight := self.now.position.fight(id):
            return self.now.at(fight)
        ended = [past.state for past in self.past_fights] + self.past_matches
        return next((state for state in ended if state.fight.id == id), None)

    @cached_property
    def past_matches(self) -> list[GameState]:
        """Each match of an event's earlier rounds, as it ended."""
        if self.setup.kind != "event":
            return []
        ends = self.journal.positions_after(
            n - 1 for n, entry in self.points if entry.changes.get("phase") in ("pairing", "over")
        )
        return [GameState(self.setup, end, fight.id) for end in ends for fight in end.fights]

    def record(self, battle: int) -> GameState:
        """Return a battle that is on the map, with every amendment. Refuses if it is not there."""
        return amendments.record_of(self.now, battle, self.fought(battle))

    def fought(self, battle: int) -> Position | None:
        """Return the position just before a battle was put on the map, if it has been."""
        position = self.now.position
        if not 1 <= battle <= position.battles or battle in position.open_battles:
            return None
        for number, entry in self.backwards():
            rolled = [
                fight for fight in entry.fought if fight.battle and fight.battle.number == battle
            ]
            if rolled or (entry.resolves and entry.battle == battle):
                before = self.at(number - 1).position
                return before.model_copy(
                    update={"phase": "fight", "fights": rolled or before.fights}
                )
        return None

    def with_newcomers_named(self, text: str) -> str:
        """Name the newcomers in an undone entry's sentence, since they may have no seat now."""
        late = [seat for seat in marked_seats(text) if seat not in self.setup.as_made.seats]
        if late:
            latest = self.journal.position_after(self.journal.total - 1)
            for seat, name in enumerate(self.setup.in_force(latest).names):
                if seat in late:
                    text = text.replace(player_placeholder(seat), name)
        return text

    def notes(self) -> Iterator[Point]:
        """Yield the notes in force, latest first."""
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

    @cached_property
    def rounds(self) -> dict[int, GameState]:
        """The map as each round left it. For the last, as it is now."""
        ends = {}
        for (_, earlier), (number, entry) in zip(self.points, self.points[1:], strict=False):
            if entry.round > earlier.round:
                ends[earlier.round] = state = self.at(number)
                # The order that ends a round also makes the next round's first gain.
                for seat, capital in state.board.capitals.items():
                    state.add(capital, -state.gained(seat))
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
        """Return a player's forces from their latest battles, latest first."""
        forces = list[list[Unit]]()
        resolved_at: dict[int | None, int] = {}
        for number, entry in self.backwards():
            if entry.resolves:
                resolved_at[entry.fight] = number
            elif entry.secret == seat and entry.fight in resolved_at:
                fought = self.at(resolved_at.pop(entry.fight) - 1, entry.fight)
                forces += filter(None, [fought.side(seat).units])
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
    public = {"says": [LogLine("battle", entry.news)], "orders": [declined], "changes": {}}
    return entry.model_copy(update=public)


def _not_yet_joined(seat: int) -> Standing:
    return Standing(seat, has_capital=False, hexes=0, income=0, tokens=0, out=True, resigned=False)


def _fight_to_show(state: GameState, viewer: Viewer) -> Fight | None:
    """Return the fight that the viewer chose or else a seat's own, where several can be open."""
    own = None if viewer.seat is None else state.position.fight_of(viewer.seat)
    return state.position.fight(viewer.looks_at) or own
