import os
from pathlib import Path

import pytest
from hypothesis import strategies as st

from hexfront_engine.collection import editing, importers
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.board import files
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.new_game import new_campaign, new_event, new_overrun
from hexfront_engine.storage.collections import Collections
from hexfront_engine.views.summaries.position_json import position_json

FIXTURES = Path(__file__).parent / "fixtures"
DEPTH = int(os.environ.get("HEXFRONT_FUZZ", "1"))
"""How many times more random inputs to try. Above 1, they are no longer seeded."""

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")

# On the two-player board, from the first turn.
ATTACK = "set C2 Ann 6; set C3 Bo 4; move C2 C3;"
PURCHASE = f"{ATTACK} next;"
BOUGHT = (
    f"{PURCHASE} buy Ann 23 Scout car; buy Ann 21 Battle armor; buy Bo 19 Bike; buy Bo 19 Bike;"
)
ENGAGE = f"{BOUGHT} next; next; next;"
RESOLVE = f"{ENGAGE} destroy Ann 1; destroy Bo 1; neuter Bo 2; next;"
# For Overrun alone. Ann plays the Defenders.
FIELDING = "bid 200; bid 180; bid 175; pass;"
PLAY = f"{FIELDING} field Atlas; field Marauder; next; next;"


def board(name):
    return files.parse((FIXTURES / "boards" / f"{name}.txt").read_text())


def make_setup(players=2, overrun=False, rules=None, rows=None, together=False, event=False):
    names = NAMES[:players] if isinstance(players, int) else players
    if overrun:
        return new_overrun(names, seed=1, first=0)
    if event:
        return new_event(names, seed=1, rules=rules)
    fixed = {2: "two", 3: "three"}.get(len(names))
    laid = files.parse(rows.replace("/", "\n")) if rows else fixed and board(fixed)
    return new_campaign(
        names, seed=1, first=None if together else 0, board=laid, rules=rules, together=together
    )


def fresh_game(saves, setup):
    return Game(saves, manage.create(saves, saves.suggest("war"), setup))


def shown(game):
    return position_json(game.state).model_dump()


def give(game, orders):
    return [game.give(order) for order in filter(str.strip, orders.split(";"))][-1]


def is_taken(game, order):
    """Give an order that may be refused."""
    try:
        game.give(order)
    except Refused:
        return False
    return True


def refusal(game, order, seen=None):
    """Why an order is refused. It must leave the file as it was."""
    path = game.saves.path(game.name)
    before = path.read_bytes()
    with pytest.raises(HexfrontError) as refused:
        game.give(order, seen)
    assert path.read_bytes() == before
    return str(refused.value)


def stock(saves, player, text):
    editing.import_lists(Collections(saves), player, [importers.read_text(text)])


def box_of(figures):
    """An invented collection with costs like those of a real set."""
    kinds = (("Foot", "infantry", 4, 25), ("Tank", "vehicle", 15, 87), ("Walker", "mech", 62, 239))
    rows = ["id,name,points,type,faction"]
    for n in range(figures):
        name, kind, least, spread = kinds[n % 3]
        rows.append(
            f"X{n:03},{name} {n},{least + n * 37 % spread},{kind},{('Reds', 'Blues')[n % 2]}"
        )
    return "\n".join(rows)


def odd_setup(dice, together=False):
    """A campaign on a ragged board with gaps, or now and then Overrun alone."""
    if not together and dice.random() < 0.1:
        return new_overrun(NAMES[:2], dice.randrange(99))
    while True:
        players, lengths = dice.randint(2, 5), [dice.randint(1, 4)]
        for _ in range(dice.randint(0, 4)):
            lengths.append(abs(lengths[-1] + dice.choice((-1, 1, 1, 3))) or 2)
        cells = [dice.choice("..0123456789") for _ in range(sum(lengths))]
        for letter, at in zip(
            "abcde"[:players],
            dice.sample(range(len(cells)), min(players, len(cells))),
            strict=False,
        ):
            cells[at] = f"{dice.randint(0, 9)}{letter}"
        supply = iter(cells)
        rules = {
            "rounding": dice.choice(("loss", "remainder")),
            "beaten": dice.choice(("retreat", "lost", "half")),
            "last-stand": dice.choice(("off", "on")),
            "token-points": dice.choice(("10", "10", "3", "25")),
            "battle-size": dice.choice(("any", "any", "10", "70")),
            "rounds": dice.choice(("any", "any", "4")),
        }
        try:
            laid = files.check(Board([" ".join(next(supply) for _ in range(n)) for n in lengths]))
            return new_campaign(
                NAMES[:players],
                dice.randrange(99),
                board=laid,
                rules=rules,
                together=together,
                tokens=dice.choice((0, 10)),
            )
        except HexfrontError:
            continue


dice = st.randoms(use_true_random=True)


def odd_setups(together=False):
    return st.builds(odd_setup, dice, st.just(together))


events = st.builds(
    lambda players, rounds: make_setup(players, event=True, rules={"rounds": rounds}),
    st.integers(3, 8),
    st.sampled_from(("any", "3", "7")),
)


def why_not(game, order):
    """Why a preview of an order is refused, or None."""
    try:
        game.preview(order)
    except HexfrontError as refused:
        return str(refused)
    return None
