"""Rows lined up for a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len


def columns(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Line rows up in columns, with numbers aligned to the right."""
    widths = [max(cell_len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    numeric = [any(isinstance(cell, int) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = (
            " " * (width - cell_len(str(cell))) for cell, width in zip(row, widths, strict=True)
        )
        cells = (
            f"{gap}{c}" if right else f"{c}{gap}"
            for c, gap, right in zip(row, gaps, numeric, strict=True)
        )
        yield "  ".join(cells).rstrip()
