"""The page that lists what to put on a real board."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from hexfront_engine.rules.fight_state import Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.guidance import captions, hints
from hexfront_engine.views.summaries import board_setup
from hexfront_engine.views.summaries.board_setup import HexToLayOut
from hexfront_tui.formatting.styled_text import muted, player_label, sentence
from hexfront_tui.screens.page_screen import PageScreen
from hexfront_tui.screens.sizes import narrow_below
from hexfront_tui.widgets.page import Heading
from hexfront_tui.widgets.table import Row, Table


class BoardSetupScreen(PageScreen):
    DEFAULT_CSS = """
    BoardSetupScreen {
        & Heading { margin-top: 1; }
        & #board { height: auto; }
        &.-wide #board { layout: horizontal; }
        &.-wide #board Table { width: 1fr; }
    }
    """
    HORIZONTAL_BREAKPOINTS = narrow_below(76)

    def __init__(self, state: GameState) -> None:
        super().__init__("What to lay out")
        self._state = state

    def compose_page(self) -> ComposeResult:
        state, setup = self._state, self._state.setup
        yield Static(sentence(setup, f"{captions.round_label(state)}. {hints.what_now(state)}"))
        piles = [
            player_label(setup, seat) + f" {tokens:,}"
            for seat in setup.seats
            if (tokens := state.tokens_of(seat))
        ]
        yield Static(Content("  ").join([muted("Tokens to count out:"), *piles]))
        battles = [fight.battle for fight in state.position.fights if fight.battle]
        forces = [_force(side) for battle in battles for side in battle.sides]
        if told := [*board_setup.open_battles(state), *filter(None, forces)]:
            yield Heading("Battles")
            yield Static(sentence(setup, "\n".join(told)))
        yield Heading("The board, row by row")
        tiles = board_setup.tiles(state)
        middle = tiles[len(tiles) // 2].hex.y
        with Container(id="board"):
            for half in (
                [t for t in tiles if t.hex.y < middle],
                [t for t in tiles if t.hex.y >= middle],
            ):
                rows = [_row(setup, tile) for tile in half]
                yield Table("Hex", "Chip", "Tokens", "", stretch=3, right={2}, wrap=True, rows=rows)
        lacking = board_setup.chips_lacking(state.board) or ""
        yield Static(muted(f"\n★ is a capital. Any chip with the same dots will do. {lacking}"))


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


def _row(setup: Setup, tile: HexToLayOut) -> Row:
    hex = tile.hex
    if tile.chip:
        chip = Content.assemble((f"{tile.chip:>2} ", "bold"), muted("•" * hex.dots))
    else:
        chip = muted(count(hex.dots, "dot") if hex.dots else "desert")
    whose = [] if tile.owner is None else [player_label(setup, tile.owner)]
    if tile.moved:
        whose.append(muted(f"{tile.moved:,} of them moved"))
    for seat, tokens in tile.attackers.items():
        whose.append(muted(f"attacked {tokens:,} ") + player_label(setup, seat))
    stack = Content.styled(f"{tile.tokens:,}", "bold") if tile.tokens else muted("–" * bool(whose))
    return hex.name + " ★" * (hex.capital_of is not None), chip, stack, Content("\n").join(whose)
