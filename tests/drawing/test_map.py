import re
from itertools import product

import click
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.color import Color, ColorSystem

from hexfront_engine.rules.board.dealing import blank
from hexfront_engine.rules.position import MarchMove
from hexfront_engine.views.style.colours import COLOURS
from hexfront_engine.views.style.emblems import EMBLEMS
from hexfront_tui.drawing import numerals
from hexfront_tui.drawing import tiling as tilings
from hexfront_tui.drawing.faces import Face, Stack, faces_of, keyed, threatened
from hexfront_tui.drawing.labels import width_of
from hexfront_tui.drawing.lettering import lettering
from hexfront_tui.drawing.picture import Picture
from hexfront_tui.drawing.text_map import map_as_text, map_in_colour
from hexfront_tui.drawing.tiling import Shape, Tiling, shape_for
from hexfront_tui.themes import THEMES
from tests.helpers import ATTACK, fresh_game, give, make_setup

SHAPES = (*tilings.SHAPES, Shape(8, 1, 1))
LOOKS = ("tones", "seams", "outlines")
LARGE = Shape(14, 4, 2)
ARROWS = "↖↗→↘↙←↔↕"


@pytest.fixture
def game(saves):
    return fresh_game(saves, make_setup(("Marta", "Mike")))


def drawn(board, faces, shape, look="tones", rims=None):
    """Every cell, as its character and style, with a margin all around."""
    tiling = Tiling(board, shape)
    picture = Picture(tiling, faces, look, rims or {})
    return {
        (x, y): cell
        for y in range(-2, tiling.lines + 2)
        for x, cell in enumerate(
            (
                (character, style)
                for text, style in picture.line(y, -3, tiling.columns + 3)
                for character in text
            ),
            -3,
        )
    }


def text_of(cells):
    return "".join(character for character, _ in cells.values())


def written(face, shape, outlined=False, big=True):
    lines = lettering(face, shape, outlined=outlined, big=big)
    return ["".join(text for text, _ in lines[y]) for y in sorted(lines)]


def arrows_in(text):
    return "".join(sorted(character for character in text if character in ARROWS))


@pytest.mark.parametrize(("shape", "look"), list(product(SHAPES, LOOKS)))
def test_every_hex_is_named_and_every_move_is_marked_at_every_size(game, shape, look):
    give(game, "set B2 Marta 9; move B2 B3 2; move B2 C2 1; move B2 A1 1; set C3 Mike 4")
    text = text_of(drawn(game.state.board, faces_of(game.state), shape, look, {"B2": "cursor"}))
    assert re.findall("[A-E][1-5]", text) == list(game.state.board.hexes)
    assert arrows_in(text) == "→↖↙"


def test_a_stack_never_reads_as_the_name_of_a_hex(game):
    give(game, ATTACK.replace("Ann", "Marta").replace("Bo", "Mike"))
    text = map_as_text(game.state)
    assert re.findall("[A-Za-z] ?[0-9]+", text) == list(game.state.board.hexes)
    assert "▲ 6" in text
    assert "● 4" in text


counts = st.integers(1, 99_999) | st.integers(1, 120)


@settings(derandomize=True, max_examples=300)
@given(st.sampled_from(SHAPES), st.booleans(), counts, st.data())
def test_whatever_a_hex_holds_stays_on_it_and_shows_whose_it_is(shape, outlined, tokens, data):
    free, attack = data.draw(
        st.sampled_from([(0, 0), (tokens, 0), (tokens // 2, 0), (0, data.draw(counts))])
    )
    face = Face(
        data.draw(st.sampled_from(["C3", "Z26"])),
        dots=5,
        is_capital=data.draw(st.booleans()),
        holder=Stack("▲", "red", tokens, free, data.draw(st.sampled_from(["Ann", "B" * 24]))),
        attacker=Stack("●", "blue", attack) if attack else None,
        threats=tuple(Stack("■", "green", n) for n in data.draw(st.lists(counts, max_size=5))),
        key=data.draw(st.sampled_from(["", "w"])),
    )
    lines = lettering(face, shape, outlined=outlined, big=True)
    assert all(0 <= y < shape.height for y in lines)
    assert max(map(width_of, lines.values())) < shape.width
    text = "".join(written(face, shape, outlined))
    assert all(part in text for part in (face.name, face.key, "▲"))
    assert ("●" in text, "▸" in text) == (bool(attack), bool(free))
    if face.threats and not (attack and shape.body == 1):
        assert "!" in text


@pytest.mark.parametrize(
    ("tokens", "digits"),
    [(7, numerals.big(7, 1)), (128, numerals.big(128, 1)), (1234, numerals.medium(1234))],
)
def test_a_stack_is_in_big_digits_where_there_is_room(tokens, digits):
    face = Face("C3", 4, holder=Stack("▲", "red", tokens, player="Marta"))
    assert written(face, LARGE) == ["C3", *digits, "▲ Marta", "4•"]


def test_narrow_digits_keep_their_shape():
    assert numerals.narrow(40) == ["▌▌▛▌", "▀▌▌▌", " ▘▀▘"]


@pytest.mark.parametrize(
    ("name", "shown"), [("Дмитрий", "▲ Дмитрий"), ("Ann Featherstone", "▲ Ann"), ("美咲", "▲")]
)
def test_a_name_is_on_a_hex_only_if_it_keeps_the_columns_straight(name, shown):
    assert written(Face("C3", 4, holder=Stack("▲", "red", 5, player=name)), LARGE)[-2] == shown


def test_moves_stay_marked_until_the_next_move(game):
    give(game, "set B2 Marta 9; set D3 Mike 3; move B2 B3 2; move B2 B3 3; next")
    assert "5→" in text_of(drawn(game.state.board, faces_of(game.state), LARGE))
    give(game, "move D3 D2")
    assert arrows_in(map_as_text(game.state)) == "←"


def test_other_moves_can_be_marked_instead(game):
    give(game, "set B2 Marta 9; move B2 B3")
    moves = [("D1", "D2", 1), ("D2", "D1", 2), ("D3", "C4", 3)]
    faces = faces_of(game.state, [MarchMove(seat=0, start=a, end=b, tokens=n) for a, b, n in moves])
    assert arrows_in(text_of(drawn(game.state.board, faces, LARGE))) == "↔↗"


def test_a_finished_round_has_signs_and_nothing_moving(game):
    give(game, "set B2 Marta 9; move B2 B3 2")
    for columns in (80, 45):
        text = map_as_text(game.state, columns, {"B3": "×+"})
        assert ("B3×+" in text, "▸" in text, arrows_in(text)) == (True, False, "")


def test_colour_adds_nothing_to_the_text_and_no_color_takes_it_away(game, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    coloured = map_in_colour(game.state, 80)
    assert click.unstyle(coloured) == map_as_text(game.state)
    assert "\x1b[94m" in coloured
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[94m" not in map_in_colour(game.state, 80)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_hex_changes_nothing_outside_the_box_that_is_repainted(game, shape):
    board, before = game.state.board, faces_of(game.state, moves=())
    moves = [MarchMove(seat=0, start="C3", end=end, tokens=999) for end in board.neighbours("C3")]
    face = threatened(game.state, keyed(faces_of(game.state, moves)["C3"], "w"), [(1, 120)])
    old = drawn(board, before, shape)
    new = drawn(board, before | {"C3": face}, shape, rims={"C3": "cursor"})
    left, top, width, height = Tiling(board, shape).tiles["C3"].box
    changed = [at for at in old if old[at][0] != new[at][0]]
    assert changed
    assert all(left <= x < left + width and top <= y < top + height for x, y in changed)


@pytest.mark.parametrize(("shape", "look"), list(product(SHAPES, LOOKS)))
def test_a_rim_changes_nothing_outside_the_boxes_that_are_repainted(game, shape, look):
    board, faces = game.state.board, faces_of(game.state)
    old, new = (drawn(board, faces, shape, look, rims) for rims in ({}, {"C1": "cursor"}))
    repainted = {
        cell
        for left, top, width, height in Tiling(board, shape).tiles["C1"].rim_boxes
        for cell in product(range(left, left + width), range(top, top + height))
    }
    changed = {at for at in old if old[at] != new[at] and (old[at][0] + new[at][0]).strip()}
    assert changed
    assert changed - repainted == set()


@pytest.mark.parametrize("shape", SHAPES)
def test_neighbours_differ_in_tone_and_a_click_on_a_name_finds_its_hex(shape):
    board = blank(4)
    tiling = Tiling(board, shape)
    for name, tile in tiling.tiles.items():
        assert all(tiling.tiles[other].tone != tile.tone for other in board.neighbours(name))
        assert tiling.hex_at(tile.left + shape.width // 2, tile.top + shape.tip - 1) == name


@pytest.mark.parametrize("theme", [theme for theme in THEMES if not theme.ansi])
def test_no_two_tones_become_one_in_256_colours(theme):
    tones = [
        f"{tone}-{paint}" for paint in (*COLOURS, "neutral") for tone in ("shade", "fill", "tint")
    ]
    rounded = {}
    for tone in tones:
        number = Color.parse(theme.variables[tone]).downgrade(ColorSystem.EIGHT_BIT).number
        rounded.setdefault(number, []).append(tone)
    assert [alike for alike in rounded.values() if len(alike) > 1] == []


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_every_colour_that_the_map_names(saves, theme):
    game = fresh_game(saves, make_setup(8))
    give(game, "set D2 Ann 9; set D3 Bo 4; set D4 Ann 3; set D5 Cy 0; move D2 D3 2")
    board, faces = game.state.board, faces_of(game.state)
    faces["D4"] = keyed(threatened(game.state, faces["D4"], [(1, 4)]), "w")
    faces["C3"] = Face("C3")
    rims = {"D2": "cursor", "D3": "battle", "D4": "reach"}
    for shape in SHAPES:
        cells = drawn(board, faces, shape, "seams" if theme.ansi else "tones", rims)
        named = {name for _, style in cells.values() for name in re.findall(r"\$(\S+)", style)}
        assert named - set(theme.variables) == set()


@pytest.mark.parametrize(
    ("room", "size"), [((58, 21), (57, 21)), ((78, 16), (57, 15)), ((48, 16), (43, 15))]
)
def test_all_37_hexes_show_on_a_small_screen_as_large_as_they_can(room, size):
    board = make_setup(6).board
    tiling = Tiling(board, shape_for(board, tilings.SHAPES, *room))
    assert (len(tiling.tiles), (tiling.columns, tiling.lines)) == (37, size)


def test_every_seat_has_an_emblem_of_its_own():
    assert len(set(EMBLEMS)) == len(make_setup(8).names)


@pytest.mark.parametrize(
    ("names", "keys"),
    [
        (("Ann", "bo", "Cy"), "ABC"),
        (("Marta", "Mike", "Dave"), "MID"),
        (("Marta", "Mike", "Ivan"), "MKI"),
        (("Łukasz", "Дмитрий", "美咲", "L"), "L234"),
    ],
)
def test_a_player_is_picked_by_a_key_from_their_own_name(names, keys):
    assert "".join(make_setup(names).letters) == keys
