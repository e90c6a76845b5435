"""Each input is accepted or cleanly refused, within a cap on time and memory."""

import io
import json
import resource
import signal
import zipfile
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from hexfront_engine.errors import Damaged, HexfrontError, TooNew
from hexfront_engine.games.game import Game
from hexfront_engine.rules.orders.grammar import FORMS
from hexfront_engine.storage.player_files import read_board
from tests.collection.reading import read_file
from tests.collection.test_importers import CLEAN, ROWS, ods, xlsx
from tests.helpers import DEPTH, ENGAGE, FIELDING, FIXTURES, PLAY, PURCHASE, RESOLVE, shown

INPUTS = 500 * DEPTH
CPU_SECONDS, MORE_MEMORY = 10, 1 << 30
BITS = [
    b"\0",
    b"\n",
    b'"',
    b",",
    b";",
    b"-1",
    b"9" * 50,
    b"\xff\xfe",
    b"<![",
    b"[[[[",
    b"\\",
    b"1e999",
    b" " * 3000,
    b"(" * 300,
    "²٣é".encode(),
    b"null",
    b"{}",
]


@pytest.fixture
def dice():
    return Random(1 if DEPTH == 1 else None)


@contextmanager
def accepted_or_refused(outcomes):
    """The caps catch a runaway. They are no measure of speed."""

    def runaway(*_):
        raise AssertionError("This input took too long.")

    pages = (
        int(Path("/proc/self/statm").read_text().split()[0])
        if Path("/proc/self").exists()
        else None
    )
    memory = resource.getrlimit(resource.RLIMIT_AS)
    if pages:
        resource.setrlimit(
            resource.RLIMIT_AS, (pages * resource.getpagesize() + MORE_MEMORY, memory[1])
        )
    signal.signal(signal.SIGVTALRM, runaway)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
        outcomes.add("accepted")
    except HexfrontError as refusal:
        outcomes.add("refused" if str(refusal) else "refused without a word")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        resource.setrlimit(resource.RLIMIT_AS, memory)


def mutated(raw, dice):
    for _ in range(dice.choice((1, 1, 2, 6))):
        at = dice.randint(0, len(raw))
        end = at + dice.choice((0, 0, 1, 1, 4, 40))
        new = dice.choice(
            (
                b"",
                dice.choice(BITS),
                dice.randbytes(1),
                b"%d" % dice.randrange(99),
                raw[at:end] * 3,
                b" ",
            )
        )
        raw = raw[:at] + new + raw[end:]
    return raw


def mutated_inside(raw, dice):
    old = zipfile.ZipFile(io.BytesIO(raw))
    victim = dice.choice(
        [
            name
            for name in old.namelist()
            if "sheet" in name or "content" in name or "workbook" in name
        ]
    )
    with zipfile.ZipFile(new := io.BytesIO(), "w") as archive:
        for name in old.namelist():
            archive.writestr(
                name, mutated(old.read(name), dice) if name == victim else old.read(name)
            )
    return new.getvalue()


@pytest.mark.parametrize(
    ("before", "overrun"),
    [("", False), (PURCHASE, False), (ENGAGE, False), (FIELDING, True), (PLAY, True)],
)
def test_orders(new, dice, before, overrun):
    game, outcomes = new(before, overrun=overrun), set()
    words = [
        "Ann",
        "b",
        "none",
        "C1",
        "C2",
        "C3",
        "0",
        "1",
        "23",
        "1113",
        "Atlas",
        '"',
        '"Ann"',
        *FORMS,
    ]
    for _ in range(INPUTS * 4):
        line = " ".join(
            [dice.choice(list(FORMS)), *dice.choices(words, k=dice.randrange(4))]
        ).encode()
        with accepted_or_refused(outcomes):
            game.preview(
                (mutated(line, dice) if dice.random() < 0.5 else line).decode(
                    errors="surrogateescape"
                )
            )
    assert outcomes == {"accepted", "refused"}


FILES = {
    "board.txt": (FIXTURES / "boards/five.txt").read_bytes(),
    "a.csv": CLEAN.encode(),
    "a.tsv": CLEAN.replace(",", "\t").encode("utf-16"),
    "a.txt": b"X001 Levy Rifles 4 pts.   (Reds)\nX105 Ida Voss (Heron) 122 pts.   (Reds)\n",
    "a.mtf": b"Version:1.0\nHeron\nH1\n\nConfig:Biped\nMass:45\n",
    "a.ssw": b'<?xml version="1.0"?>\n<mech name="Heron" model="H1" tons="45"></mech>',
    "a.xlsx": xlsx(ROWS),
    "a.ods": ods(ROWS),
}


@pytest.mark.parametrize("name", FILES)
def test_files(home, dice, name):
    outcomes = set()
    for _ in range(INPUTS):
        inside = name.endswith(("xlsx", "ods")) and dice.random() < 0.7
        (home / name).write_bytes((mutated_inside if inside else mutated)(FILES[name], dice))
        with accepted_or_refused(outcomes):
            (read_board if name == "board.txt" else read_file)(home / name)
    assert outcomes == {"accepted", "refused"}


def test_a_changed_save_opens_to_the_same_position_or_is_named_as_damaged(new, saves, dice):
    position, path, outcomes = shown(new(RESOLVE)), saves.path("war"), set()
    good = path.read_bytes()
    for _ in range(INPUTS * 2):
        tables = json.loads(good)
        table = tables[dice.choice(list(tables))]
        document = dice.choice([tables, table, table["1"]])
        document[dice.choice([*document, "more"])] = dice.choice(
            [None, 2, True, "x", [], [1], {}, {"1": 1}, 1.5]
        )
        path.write_bytes(dice.choice([mutated(good, dice), json.dumps(tables).encode()]))
        with accepted_or_refused(outcomes):
            try:
                assert shown(Game(saves, "war")) == position
            except HexfrontError as refusal:
                assert isinstance(refusal, Damaged | TooNew)  # noqa: PT017
                raise
    assert outcomes == {"accepted", "refused"}
