"""Copying the board on the table: dots, capitals and gaps."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from string import ascii_lowercase

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.rules.board import editing, files
from hexfront_engine.rules.board.geometry import GAP, Board, Hex, cell
from hexfront_engine.storage.player_files import read_board
from hexfront_tui import keymap
from hexfront_tui.drawing.cursor import Cursor
from hexfront_tui.formatting.board import bare_faces, fairness_lines
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, path_question, yes_or_no
from hexfront_tui.widgets.title_bar import title_bar


class BoardEditorScreen(BaseScreen[Board]):
    KEYMAP = keymap.EDITOR
    CSS_PATH = "board_editor.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]

    def __init__(self, board: Board, colours: Sequence[str], players: Sequence[str]) -> None:
        super().__init__()
        self.board, self.colours, self.players = board, colours, players
        self.earlier: list[Board] = []
        self.cursor = Cursor(self.cells[0])
        self.map = HexMap(with_gaps=True)
        self.map.border_title = "Board"
        self.measures = LineView(
            lambda width: fairness_lines(self.board, colours, width), id="measures"
        )

    @property
    def cells(self) -> list[Hex]:
        """In reading order, gaps included."""
        return sorted((self.board.hexes | self.board.gaps).values(), key=lambda hex: (hex.y, hex.x))

    def compose(self) -> ComposeResult:
        self.redraw()
        yield title_bar("Board editor")
        with Horizontal(classes="body"):
            yield self.map
            yield self.measures
        yield self.status_bar

    def redraw(self) -> None:
        self.map.show(
            self.board, bare_faces(self.board, self.colours), {self.cursor.hex.name: "cursor"}
        )
        self.measures.redraw()
        super().redraw()

    def guidance(self) -> Content:
        try:
            files.check(self.board)
        except HexfrontError as fault:
            return Content.styled(str(fault), "$warning")
        return muted("Type each chip's dots, in reading order. The desert is 0.")

    def _change(self, board: Board, advance: bool = False) -> None:
        self.earlier.append(self.board)
        self._show(board, advance)

    def _show(self, board: Board, advance: bool = False) -> None:
        self.board = board
        names = [hex.name for hex in self.cells]
        at = names.index(self.cursor.hex.name) + advance if self.cursor.hex.name in names else 0
        self.cursor.put(self.cells[at % len(names)])

    def action_dots(self, digit: str) -> None:
        hex = self.cursor.hex
        self._change(self.board.with_cell(hex.name, cell(int(digit), hex.capital_of)), advance=True)

    def action_gap(self) -> None:
        self._change(self.board.with_cell(self.cursor.hex.name, GAP), advance=True)

    def action_capital(self) -> None:
        def put(seat: int | None) -> None:
            self._change(editing.with_capital(self.board, self.cursor.hex.name, seat))

        names = self.players or [f"Seat {seat + 1}" for seat in range(limits.MAX_PLAYERS)]
        seats = [
            Choice(ascii_lowercase[seat], name, partial(put, seat))
            for seat, name in enumerate(names)
        ]
        self.offer(
            Menu(
                f"Whose capital is {self.cursor.hex.name}?",
                [*seats, Choice("-", "Nobody's", partial(put, None))],
            )
        )

    def action_grow(self, rings: int) -> None:
        self._change(editing.grown(self.board) if rings > 0 else editing.shrunk(self.board))

    def action_undo(self) -> None:
        if not self.earlier:
            raise Refused("There is nothing to undo.")
        self._show(self.earlier.pop())

    def action_arrow(self, key: str) -> None:
        self.cursor.step(self.cells, key)

    def on_hex_map_pointed(self, event: HexMap.Pointed) -> None:
        if event.clicked:
            self.cursor.put(next(hex for hex in self.cells if hex.name == event.hex))
            self.redraw()

    def action_load(self) -> None:
        self.ask(
            path_question("Load", "A board file.", lambda path: self._change(read_board(path)))
        )

    def action_save(self) -> None:
        def save(path: Path) -> None:
            self.write_file(path, files.write(files.check(self.board)).encode())

        self.ask(
            path_question("Save as", "'hexfront new --board' takes it too.", save, "board.txt")
        )

    def action_use(self) -> None:
        self.dismiss(files.check(self.board))

    def action_leave(self) -> None:
        self.offer(
            yes_or_no("Leave, and lose these changes?", "Leave", self.dismiss)
        ) if self.earlier else self.dismiss()
