"""A `DataTable` that is always as wide as its room."""

from collections.abc import Collection, Sequence

from rich.text import Text
from textual.content import Content
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from hexfront_tui.formatting.text_layout import fit

Row = Sequence[Content | str]


class Table(DataTable[Content], can_focus=False):
    """One column stretches or shrinks, so that the table never scrolls sideways.

    A `str` in a cell is never read as markup. It never has the focus, so with `cursor=True`
    its parent moves the cursor.
    """

    def __init__(
        self,
        *headings: str,
        stretch: int = 0,
        right: Collection[int] = (),
        wrap: bool = False,
        gap: int = 2,
        cursor: bool = False,
        rows: Sequence[Row] = (),
        id: str | None = None,
    ) -> None:
        """
        Args:
            headings: With none, the table has no header.
            stretch: The index of the column that takes up the slack.
            right: The indexes of the columns that are aligned to the right.
            wrap: Whether text that is too long for the stretching column wraps, or is cut.
            gap: The space between columns. A column that is empty throughout takes none.
        """
        super().__init__(
            show_header=bool(headings),
            cursor_type="row" if cursor else "none",
            cursor_foreground_priority="renderable",
            cell_padding=0,
            id=id,
        )
        self.headings = headings
        self._stretch, self._right, self._wrap, self._gap = stretch, right, wrap, gap
        self._cells = [[Content.assemble(cell) for cell in row] for row in rows]
        self._filled_at = 0
        self._shape: tuple[dict[int, int], list[int]] | None = None

    def on_mount(self) -> None:
        self._fill()

    def on_resize(self) -> None:
        if self._filled_at != self.scrollable_content_region.width:
            self._fill()

    def show(self, rows: Sequence[Row]) -> None:
        """Replace the rows. The cursor and the view stay where they are."""
        cells = [[Content.assemble(cell) for cell in row] for row in rows]
        if _with_styles(cells) != _with_styles(self._cells):
            self._cells = cells
            if self.is_attached:
                self._fill()

    def _fill(self) -> None:
        self._filled_at = self.scrollable_content_region.width
        header = [Content(heading) for heading in self.headings]
        widths = self._widths([header, *self._cells] if header else self._cells)
        rows = [self._laid_out(row, widths) for row in self._cells]
        heights = [max(len(cell.split()) for cell in row) for row in rows]
        if self._shape == (widths, heights):  # New columns or rows would lay the screen out again.
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    self.update_cell_at(Coordinate(y, x), cell)
            return
        self._shape, cursor, top = (widths, heights), self.cursor_row, self.scroll_y
        self.clear(columns=True)
        for column, width in widths.items():
            label = self._aligned(header[column], column, widths).plain if header else ""
            self.add_column(Text(label), width=width + self._gap_before(column, widths))
        for row, height in zip(rows, heights, strict=True):
            self.add_row(*row, height=height)
        if cursor or top:
            self.move_cursor(row=cursor, scroll=False)
            self.scroll_to(y=top, animate=False)

    def _laid_out(self, row: list[Content], widths: dict[int, int]) -> list[Content]:
        lines, room = [row[self._stretch]], widths[self._stretch]
        if self._wrap and ("\n" in lines[0].plain or lines[0].cell_length > room):
            lines = [line.rstrip() for line in lines[0].wrap(room)]
        cells = {column: self._aligned(row[column], column, widths) for column in widths}
        cells[self._stretch] = Content("\n").join(
            self._aligned(line, self._stretch, widths) for line in lines
        )
        return list(cells.values())

    def _widths(self, rows: list[list[Content]]) -> dict[int, int]:
        """Return the width of each column that shows, by its index."""
        longest = (max(cell.cell_length for cell in column) for column in zip(*rows, strict=True))
        widths = {at: width for at, width in enumerate(longest) if width or at == self._stretch}
        if widths and self._filled_at:
            slack = self._filled_at - sum(widths.values()) - self._gap * (len(widths) - 1)
            widths[self._stretch] = max(4, widths[self._stretch] + slack)
        return widths

    def _gap_before(self, column: int, widths: dict[int, int]) -> int:
        return 0 if column == min(widths) else self._gap

    def _aligned(self, cell: Content, column: int, widths: dict[int, int]) -> Content:
        cell = cell.right(widths[column]) if column in self._right else fit(cell, widths[column])
        return cell.pad_left(self._gap_before(column, widths))


def _with_styles(rows: list[list[Content]]) -> list[object]:
    """Pair each cell's text with its styles, since `Content` compares by its characters alone."""
    return [[(cell.plain, list(cell.spans)) for cell in row] for row in rows]
