"""A game's story in the order in which it happened: evenings, their rounds, and what befell."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Literal, NamedTuple

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.storage.entry import Entry
from hexfront_engine.views.history import evenings
from hexfront_engine.views.history.evenings import Evening
from hexfront_engine.views.history.history import History, Point


class Aside(NamedTuple):
    kind: Literal["note", "correction", "news"]
    """News is of who came and went, a change of rule, or the end."""
    text: str
    by: int | None
    when: datetime
    fight: int | None
    """The id of the fight in which it was made."""


class Clash(NamedTuple):
    """A battle, with what was remarked while it was fought."""

    state: GameState
    remarks: list[Aside]
    kind: Literal["battle"] = "battle"


class MarchStory(NamedTuple):
    """Everyone's moves in a round played together, with the map as they left it."""

    state: GameState
    kind: Literal["march"] = "march"


@dataclass
class Chapter:
    """A round, or as much of it as one evening saw."""

    round: int
    before: GameState
    """The state as the round began."""
    after: GameState
    is_continued: bool
    is_complete: bool
    has_play: bool = True
    """False if it has only notes and news, as when the table finishes at the start of a round."""
    happenings: list[Aside | Clash | MarchStory] = field(default_factory=list)
    battle_hexes: list[str] = field(default_factory=list)
    """The hexes that have had a battle since the round began."""

    @property
    def changed_hexes(self) -> list[str]:
        return evenings.changed_hexes(self.before, self.after)

    @property
    def changes_of_hands(self) -> list[str]:
        return evenings.changes_of_hands(self.before, self.after)


def chronicle(history: History) -> list[tuple[Evening, list[Chapter]]]:
    stretches = list(_stretches(history))
    # A correction can set the round back, so that a round comes twice.
    last_points = {round: points[-1].number for _, round, points in stretches}
    fights = defaultdict[int, list[GameState]](list)
    for past in history.past_fights:
        fights[past.number + 1].append(past.state)
    told: dict[Evening, list[Chapter]] = {}
    start, previous = history.at(0), None
    for evening, round, points in stretches:
        number, entry = points[-1]
        if entry.round > round and last_points[round] == number and round in history.rounds:
            after = history.rounds[round]
        else:
            after = history.at(number)
        is_complete = entry.round != round or after.phase == "over"
        chapter = Chapter(round, start, after, is_continued=False, is_complete=is_complete)
        if previous and previous.round == round:
            chapter.before, chapter.is_continued = previous.before, True
            chapter.battle_hexes += previous.battle_hexes
        elif previous:
            chapter.before = previous.after
        for point in points:
            if history.setup.together and point.entry.changes.get("phase") == "fight":
                chapter.happenings.append(MarchStory(history.at(point.number)))
            for state in fights[point.number]:
                _add_battle(chapter, state)
            if point.number:
                chapter.happenings += _remarks(history, point.entry)
        if previous and not chapter.changed_hexes:
            chapter.has_play = any(point.entry.is_play for point in points)
        told.setdefault(evening, []).append(chapter)
        previous = chapter
    for fight in history.now.position.fights:
        if previous and fight.battle and fight.is_open:
            _add_battle(previous, history.now.at(fight))
    return list(told.items())


def _stretches(history: History) -> Iterator[tuple[Evening, int, list[Point]]]:
    """Runs of orders that were given in one round of one evening."""
    points = history.points
    # An order that ends a round is saved with the next round's number.
    rounds = [point.entry.round for point in (points[0], *points[:-1])]
    given_in = {point.number: round for point, round in zip(points, rounds, strict=True)}
    evening_of = {
        number: evening
        for evening in evenings.evenings(history)
        for number in range(evening.first, evening.last + 1)
    }
    runs = groupby(points, lambda point: (evening_of[point.number], given_in[point.number]))
    return ((evening, round, list(run)) for (evening, round), run in runs)


def _add_battle(chapter: Chapter, state: GameState) -> None:
    remarks, happenings = list[Aside](), chapter.happenings
    while happenings and isinstance(latest := happenings[-1], Aside):
        if latest.fight != state.fight.id:
            break
        remarks.insert(0, latest)
        happenings.pop()
    happenings.append(Clash(state, remarks))
    if not state.battle.is_raid:
        chapter.battle_hexes.append(state.battle.hex)


def _remarks(history: History, entry: Entry) -> Iterator[Aside]:
    def remark(kind: Literal["note", "correction", "news"], text: str) -> Aside:
        return Aside(kind, text, entry.by, entry.when, entry.fight)

    if entry.is_note:
        yield remark("note", history.note_text(entry))
    for place, event in enumerate(entry.says):
        is_the_end = event is entry.says[-1] and entry.ends_turn and not entry.starts_turn
        if event.kind == "correction":
            yield remark("correction", event.text)
        # In play itself, a sentence about turns only ever follows a move or a battle.
        elif event.kind == "turn" and (place == 0 or is_the_end):
            yield remark("news", event.text)
