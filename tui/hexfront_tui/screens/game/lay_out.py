"""The page that lists what to put on a real board."""

from functools import partial
from itertools import groupby

from textual.content import Content

from hexfront_engine.rules.fight_state import Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.guidance import captions, hints
from hexfront_engine.views.summaries import board_setup
from hexfront_engine.views.summaries.board_setup import Tile
from hexfront_tui.formatting.styled_text import badge, muted, name_of, section_heading, sentence
from hexfront_tui.formatting.text_layout import BLANK, beside, fit, flowed, paragraphs, wrapped
from hexfront_tui.screens.reading import ReadingScreen

_NARROWEST_COLUMN, _BEFORE_NAME, _GAP = 34, 24, 4


def lay_out_screen(state: GameState) -> ReadingScreen:
    return ReadingScreen("What to lay out", partial(_lines, state))


def _lines(state: GameState, width: int) -> list[Content]:
    setup = state.setup
    now = f"{captions.round_label(state)}. {hints.what_now(state)}"
    piles = [
        Content.assemble(badge(setup, seat), " ", name_of(setup, seat), f" {tokens:,}")
        for seat in setup.seats
        if (tokens := state.tokens_of(seat))
    ]
    lines = wrapped(sentence(setup, now), width)
    lines += flowed([muted("Tokens to count out:"), *piles], width)
    if battles := board_setup.open_battles(state):
        forces = map(_force, state.open_battle.sides) if state.open_battle else ()
        told = (sentence(setup, text) for text in (*battles, *forces) if text)
        lines += [BLANK, section_heading("Battles", width), *paragraphs(told, width, hang=2)]
    lines += [BLANK, section_heading("The board, row by row", width), *_board(state, width), BLANK]
    advice = ["★ is a capital. Any chip with the same dots will do."]
    if lacking := board_setup.chips_lacking(state.board):
        advice.append(lacking)
    return lines + wrapped(muted(" ".join(advice)), width)


def _force(side: Side) -> str | None:
    if side.hidden:
        return f"{player_placeholder(side.seat)}'s force is hidden."
    standing = [
        f"{unit.label} ({unit.figure})" if unit.figure else unit.label
        for unit in side.units
        if unit.status == "active"
    ]
    return (
        f"{player_placeholder(side.seat)} fields {listed(standing, most=len(standing))}."
        if standing
        else None
    )


def _board(state: GameState, width: int) -> list[Content]:
    """In as many columns as fit, with no row of the board split between two."""
    rows = [list(row) for _, row in groupby(board_setup.tiles(state), lambda tile: tile.hex.y)]
    longest_name = max(Content(name).cell_length for name in state.setup.names)
    room = min(width, max(_NARROWEST_COLUMN, _BEFORE_NAME + longest_name))
    across = min(len(rows), (width + _GAP) // (room + _GAP))
    columns: list[list[Content]] = [[] for _ in range(across)]
    done = 0
    for row in rows:
        column = columns[(2 * done + len(row)) * across // (2 * len(state.board.hexes))]
        column.append(BLANK if column else muted("Hex   Chip      Tokens"))
        column.extend(line for tile in row for line in _tile(state, tile, room))
        done += len(row)
    return beside([column for column in columns if column], room, _GAP)


def _tile(state: GameState, tile: Tile, width: int) -> list[Content]:
    hex = tile.hex
    if tile.chip:
        chip = Content.assemble((f"{tile.chip:>2} ", "bold"), muted("•" * hex.dots))
    else:
        chip = muted(count(hex.dots, "dot") if hex.dots else "desert")
    name = Content(hex.name if hex.capital_of is None else f"{hex.name} ★")
    place = fit(name, 6) + fit(chip, 9)
    if tile.owner is None:
        return [place]
    indent = fit(BLANK, place.cell_length)
    lines = [fit(place + _stack(state, tile.owner, tile.tokens), width)]
    if tile.moved:
        lines.append(indent + muted(f"{tile.moved:>4,} of them moved"))
    for seat, tokens in tile.attackers.items():
        attack = fit(muted("      attacked"), place.cell_length)
        lines.append(attack + _stack(state, seat, tokens))
    return lines


def _stack(state: GameState, seat: int, tokens: int) -> Content:
    number = Content.styled(f"{tokens:>4,}", "bold") if tokens else muted("   –")
    return Content.assemble(number, " ", badge(state.setup, seat), " ", name_of(state.setup, seat))
