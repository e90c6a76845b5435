"""Small pieces of styled text. Players' words go through `Content`, so they are never markup."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from textual.content import Content
from textual.style import Style

from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import MARKS

BLANK = Content()
_MARK = re.compile(f"([{MARKS}])")


def muted(text: str) -> Content:
    return Content.styled(text, "$muted")


def seat_colour(setup: Setup, seat: int) -> str:
    return f"$seat-{setup.colours[seat]}"


def seat_style(setup: Setup, seat: int) -> str:
    return f"bold {seat_colour(setup, seat)}"


def player(setup: Setup, seat: int) -> Content:
    return Content.styled(setup.names[seat], seat_style(setup, seat))


def badge(setup: Setup, seat: int) -> Content:
    """The letter that marks a player's hexes, on their colour."""
    colour = setup.colours[seat]
    return Content.styled(f" {setup.letters[seat]} ", f"bold $ink-{colour} on $fill-{colour}")


def sentence(setup: Setup, text: str, style: str = "") -> Content:
    """One of the engine's sentences, with each player named in their colour."""
    parts = _MARK.split(text)
    named = (player(setup, MARKS.index(part)) if at % 2 else part for at, part in enumerate(parts))
    return Content.assemble(*named).stylize_before(style) if style else Content.assemble(*named)


def key(name: str, label: str = "") -> Content:
    return Content.assemble((name, "bold $primary"), f" {label}" if label else "")


def clickable(text: Content, action: str) -> Content:
    return text.stylize(Style.from_meta({"@click": action}))


def fit(text: Content, width: int) -> Content:
    """Exactly this wide: cut with an ellipsis, or padded."""
    cut = text.truncate(max(width, 1), ellipsis=True) if text.cell_length > width else text
    return cut.pad_right(width - cut.cell_length)


def centred(text: Content, width: int) -> Content:
    return text.pad_left(max(0, width - text.cell_length) // 2)


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line. The left one gives way."""
    return Content.assemble(fit(left, width - right.cell_length - 1), " ", right)


def first_that_fits(width: int, *wordings: Content) -> Content:
    return next((text for text in wordings if text.cell_length <= width), wordings[-1])


def wrapped(text: Content, width: int, hang: int = 0) -> list[Content]:
    """Lines no wider than this, with all but the first indented by `hang`."""
    if text.cell_length <= width and "\n" not in text.plain:
        return [text]
    lines = [line.rstrip() for line in text.wrap(max(width - hang, 8))]
    return [line.pad_left(hang if at else 0) for at, line in enumerate(lines)]


def paragraphs(texts: Iterable[Content], width: int, hang: int = 0) -> list[Content]:
    return [line for text in texts for line in wrapped(text, width, hang)]


def flowed(pieces: Sequence[Content], width: int, gap: int = 2) -> list[Content]:
    """Wrapped between the pieces, never inside one."""
    lines = [list(pieces[:1])]
    for piece in pieces[1:]:
        if sum(other.cell_length + gap for other in lines[-1]) + piece.cell_length > width:
            lines.append([])
        lines[-1].append(piece)
    return [Content(" " * gap).join(line) for line in lines]


def beside(columns: Sequence[Sequence[Content]], width: int, gap: int = 3) -> list[Content]:
    """Columns of lines, each this wide, side by side."""
    rows = zip_longest(*columns, fillvalue=BLANK)
    return [Content(" " * gap).join(fit(cell, width) for cell in row) for row in rows]


def bar(part: int, whole: int, width: int, style: str) -> Content:
    """Heavy against light, so that it reads without colour. Only all of it fills the bar."""
    filled = max(bool(part), width * min(part, whole) // max(whole, 1))
    return Content.assemble(("━" * filled, style), ("─" * (width - filled), "$edge"))


def heading(text: str, width: int) -> Content:
    return Content.assemble((text, "bold $primary"), " ", ("─" * (width - len(text) - 1), "$edge"))
