"""Copying the board on the table: dots, capitals and gaps."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from string import ascii_lowercase

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.rules.board import editing, files
from hexfront_engine.rules.board.geometry import GAP, Board, Hex, cell
from hexfront_engine.storage.player_files import read_board
from hexfront_tui.bindings import ARROWS, DIGITS, PINNED, PINNED_IF_WIDE, each_key
from hexfront_tui.drawing.cursor import Cursor
from hexfront_tui.drawing.faces import bare_faces
from hexfront_tui.formatting.fairness import fairness_lines
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.base_screen import SHOW_HELP, Dialog
from hexfront_tui.screens.save_file import save_file
from hexfront_tui.screens.sizes import narrow_below
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, path_question, yes_or_no
from hexfront_tui.widgets.title_bar import TitleBar


class BoardEditorScreen(Dialog[Board]):
    CSS_PATH = "board_editor.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(100)
    BINDINGS = [
        Binding("enter", "use", "Use", tooltip="Play on this board"),
        *each_key(DIGITS, "set_dots", "Dots", key_display="0-9", tooltip="Set the dots, and go on to the next hex"),
        Binding(".", "make_gap", "Gap", tooltip="Make a gap, and go on to the next hex"),
        Binding("c", "put_capital", "Capital", tooltip="Put a capital here, or take it away"),
        Binding("l", "load", "Load", tooltip="Load a board file"),
        Binding("s", "save", "Save", tooltip="Save a board file"),
        Binding("+", "grow", "Bigger", tooltip="Add a ring of hexes"),
        Binding("-", "shrink_board", "Smaller", tooltip="Take away the outer ring"),
        Binding("u", "undo", "Undo", tooltip="Take back the latest change", group=PINNED_IF_WIDE),
        *each_key(ARROWS, "arrow", "", key_display="←↑↓→", tooltip="Move the cursor"),
        SHOW_HELP,
        Binding("escape,q", "leave", "Back", tooltip="Go back", group=PINNED),
    ]  # fmt: skip

    board: var[Board] = required_var(bindings=True)
    cursor: var[Cursor] = required_var()

    def __init__(self, board: Board, colours: Sequence[str], players: Sequence[str]) -> None:
        super().__init__()
        self.colours, self.players = colours, players
        self.earlier: list[Board] = []
        self.set_reactive(BoardEditorScreen.board, board)
        self.set_reactive(BoardEditorScreen.cursor, Cursor.on(self.cells[0]))
        self.map = HexMap("Board", with_gaps=True)
        self.measures = LineView(self._measure_lines, id="measures")

    @property
    def cells(self) -> list[Hex]:
        """The board's hexes and gaps, in reading order."""
        return sorted((self.board.hexes | self.board.gaps).values(), key=lambda hex: (hex.y, hex.x))

    def compose(self) -> ComposeResult:
        self._draw_map()
        yield TitleBar("Board editor")
        with Horizontal(classes="body"):
            yield self.map
            yield self.measures.add_class("framed")
        yield self.status_bar

    def watch_board(self) -> None:
        same_place = (hex for hex in self.cells if hex.name == self.cursor.hex.name)
        self.cursor = Cursor.on(next(same_place, self.cells[0]))
        self._draw_map()
        self.measures.update()

    def watch_cursor(self) -> None:
        self._draw_map()

    def _draw_map(self) -> None:
        faces = bare_faces(self.board, self.colours)
        self.map.show(self.board, faces, {self.cursor.hex.name: "cursor"})

    def _measure_lines(self, width: int) -> list[Content]:
        return fairness_lines(self.board, self.colours, width)

    def guidance(self) -> Content:
        try:
            files.check(self.board)
        except HexfrontError as fault:
            return Content.styled(str(fault), "$warning")
        return muted("Type each chip's dots, in reading order. The desert is 0.")

    def _change(self, board: Board) -> None:
        self.earlier.append(self.board)
        self.board = board

    def _set_and_go_on(self, text: str) -> None:
        self._change(self.board.with_cell(self.cursor.hex.name, text))
        cells = self.cells
        self.cursor = Cursor.on(cells[(cells.index(self.cursor.hex) + 1) % len(cells)])

    def action_set_dots(self, digit: str) -> None:
        self._set_and_go_on(cell(int(digit), self.cursor.hex.capital_of))

    def action_make_gap(self) -> None:
        self._set_and_go_on(GAP)

    def action_put_capital(self) -> None:
        hex = self.cursor.hex.name

        def put(seat: int | None) -> None:
            self._change(editing.with_capital(self.board, hex, seat))

        names = self.players or [f"Seat {seat + 1}" for seat in range(limits.MAX_PLAYERS)]
        seats = [
            Choice(ascii_lowercase[seat], name, partial(put, seat))
            for seat, name in enumerate(names)
        ]
        nobody = Choice("-", "Nobody's", partial(put, None))
        self.offer(Menu(f"Whose capital is {hex}?", [*seats, nobody]))

    def action_grow(self) -> None:
        self._change(editing.grown(self.board))

    def action_shrink_board(self) -> None:
        self._change(editing.shrunk(self.board))

    def action_undo(self) -> None:
        if not self.earlier:
            raise Refused("There is nothing to undo.")
        self.board = self.earlier.pop()

    def action_arrow(self, key: str) -> None:
        self.cursor = self.cursor.stepped(self.cells, key)

    @on(HexMap.Pointed)
    def follow_click(self, event: HexMap.Pointed) -> None:
        if event.clicked:
            self.cursor = Cursor.on(next(hex for hex in self.cells if hex.name == event.hex))

    def action_load(self) -> None:
        self.ask(
            path_question("Load", "A board file.", lambda path: self._change(read_board(path)))
        )

    def action_save(self) -> None:
        def write(path: Path) -> None:
            save_file(self, path, files.write(files.check(self.board)).encode)

        self.ask(
            path_question("Save as", "'hexfront new --board' takes it too.", write, "board.txt")
        )

    def action_use(self) -> None:
        self.dismiss(files.check(self.board))

    def action_leave(self) -> None:
        if self.earlier:
            self.offer(yes_or_no("Leave, and lose these changes?", "Leave", self.action_go_back))
        else:
            self.action_go_back()
