"""Two terminals, with orders, undo, notes, overwrites, damage and recoveries in any order."""

import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from hexfront_engine.errors import Damaged, Missing, Refused
from hexfront_engine.games import manage, versions
from hexfront_engine.games.game import Game
from hexfront_engine.storage.journal import Journal
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.storage.tinydb_file import loaded
from tests.helpers import make_setup

terminals = st.integers(0, 1)
orders = st.sampled_from(
    ["undo", "undo", "undo", "redo", "next", "note a", "note b"]
    + [f"set A1 Ann {tokens}" for tokens in (1, 2, 3)]
)


def point(journal, index):
    """A position, with the play that led to it. Notes are looked for apart."""
    entries = (journal.entry(number) for number in range(index + 1))
    play = tuple(line for entry in entries if not entry.is_note for line in entry.orders)
    return play, json.dumps(journal.position_after(index).model_dump(), sort_keys=True)


class TwoTerminals(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.saves = Saves(Path(tempfile.mkdtemp()))
        self.path = self.saves.path(manage.create(self.saves, "war", make_setup()))
        self.games = [Game(self.saves, "war"), Game(self.saves, "war")]
        self.copies, self.is_good = [self.path.read_bytes()], True
        self.points, self.notes = set(), set()

    def look(self, terminal):
        journal = self.games[terminal].history.journal
        self.points.add(point(journal, journal.done - 1))
        self.notes.update(journal.entry(number).orders[0] for number in journal.notes())

    @rule(terminal=terminals, lines=st.lists(orders, min_size=1, max_size=5))
    def give(self, terminal, lines):
        for line in lines:
            with suppress(Refused, *(() if self.is_good else (Damaged, Missing))):
                self.games[terminal].give(line)
            self.look(terminal)

    @rule(terminal=terminals)
    def follow(self, terminal):
        with suppress(*(() if self.is_good else (Damaged, Missing))):
            self.games[terminal].catch_up()
        self.look(terminal)

    @precondition(lambda self: self.is_good)
    @rule(terminal=terminals)
    def reopen(self, terminal):
        self.games[terminal] = Game(self.saves, "war")
        self.look(terminal)

    @precondition(lambda self: self.is_good)
    @rule(terminal=terminals, choice=st.integers(0, 9))
    def go_back(self, terminal, choice):
        game = self.games[terminal]
        with suppress(Refused):
            game.go_back(game.history, choice % game.history.journal.done)
        self.look(terminal)

    @precondition(lambda self: self.is_good)
    @rule()
    def copy_the_save(self):
        self.copies.append(self.path.read_bytes())

    @rule(choice=st.integers(0, 9))
    def overwrite(self, choice):
        self.path.write_bytes(self.copies[choice % len(self.copies)])
        self.is_good = True

    @precondition(lambda self: self.is_good)
    @rule(delete=st.booleans())
    def damage(self, delete):
        if delete:
            self.path.unlink()
        else:
            self.path.write_bytes(self.path.read_bytes()[:-40] + bytes(40))
        self.is_good = False

    @precondition(lambda self: not self.is_good)
    @rule()
    def recover(self):
        assert "At most the latest order" in versions.recover(self.saves, "war")
        self.is_good = True

    @rule(choice=st.integers(0, 30))
    def bring_back(self, choice):
        if rows := versions.listing(self.saves, "war"):
            versions.recover(self.saves, "war", rows[choice % len(rows)].number)
            self.is_good = True

    def teardown(self):
        """With both terminals closed, a version and undo or redo reach all that they showed."""
        if not self.is_good:
            versions.recover(self.saves, "war")
        points, notes = set(), set()
        # Routine backups thin out, so nothing may hang on one.
        for version in self.saves.versions("war").newest_first():
            if version.why == "backup":
                version.path.unlink()
        for number in [None, *(row.number for row in versions.listing(self.saves, "war"))]:
            if number:
                versions.recover(self.saves, "war", number)
            journal = Journal.of(loaded(self.path, "game"))
            points.update(point(journal, index) for index in range(journal.total))
            notes.update(journal.entry(index).orders[0] for index in range(1, journal.total))
        shutil.rmtree(self.saves.folder)
        assert self.points <= points
        assert self.notes <= notes


TestTwoTerminals = TwoTerminals.TestCase
TestTwoTerminals.settings = settings(stateful_step_count=25)
