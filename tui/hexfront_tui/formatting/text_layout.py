"""Fitting styled text into lines and columns."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from textual.content import Content

BLANK = Content()


def fit(text: Content, width: int) -> Content:
    """Make text exactly this wide, by cutting it with an ellipsis or by padding it."""
    cut = text.truncate(max(width, 1), ellipsis=True) if text.cell_length > width else text
    return cut.pad_right(width - cut.cell_length)


def centred(text: Content, width: int) -> Content:
    return text.pad_left(max(0, width - text.cell_length) // 2)


def spread(left: Content, right: Content, width: int) -> Content:
    """Put one text at each end of a line. The left one is cut if they do not fit."""
    return Content.assemble(fit(left, width - right.cell_length - 1), " ", right)


def first_that_fits(width: int, *wordings: Content) -> Content:
    return next((text for text in wordings if text.cell_length <= width), wordings[-1])


def wrapped(text: Content, width: int, hang: int = 0) -> list[Content]:
    """Wrap text to a width, indenting all lines but the first by `hang`."""
    if text.cell_length <= width and "\n" not in text.plain:
        return [text]
    lines = [line.rstrip() for line in text.wrap(max(width - hang, 8))]
    return [line.pad_left(hang if at else 0) for at, line in enumerate(lines)]


def paragraphs(texts: Iterable[Content], width: int, hang: int = 0) -> list[Content]:
    return [line for text in texts for line in wrapped(text, width, hang)]


def flowed(pieces: Sequence[Content], width: int, gap: int = 2) -> list[Content]:
    """Join pieces into lines, wrapping between them and never inside one."""
    lines = [list(pieces[:1])]
    for piece in pieces[1:]:
        if sum(other.cell_length + gap for other in lines[-1]) + piece.cell_length > width:
            lines.append([])
        lines[-1].append(piece)
    return [Content(" " * gap).join(line) for line in lines]


def beside(columns: Sequence[Sequence[Content]], width: int, gap: int = 3) -> list[Content]:
    """Put columns of lines side by side, each this wide."""
    rows = zip_longest(*columns, fillvalue=BLANK)
    return [Content(" " * gap).join(fit(cell, width) for cell in row) for row in rows]
