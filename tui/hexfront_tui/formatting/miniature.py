"""A miniature as one row of a list."""

from textual.content import Content

from hexfront_engine.collection.miniature import Miniature
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import fit, spread


def miniature_row(
    entry: Miniature, copies: Content, width: int, *, dimmed: bool = False
) -> Content:
    """The details give way to the name as the row narrows."""
    marks = Content.assemble(
        (" ★" * entry.unique, "$primary"), (" ◇" * entry.infiltrate, "$secondary")
    )
    cost = Content.assemble(
        (f"{entry.cost:>4}", "" if dimmed else "bold"), muted(" t  " if entry.tons else " pt ")
    )
    details = [(entry.faction, 18 if width >= 62 else 10), (entry.type, 9), (entry.id, 6)][
        : sum(width >= w for w in (38, 76, 86))
    ]
    columns = [fit(muted(text), room) for text, room in details]
    right = Content(" ").join([*columns, copies.right(7)])
    row = spread(Content.assemble(cost, entry.name, marks), right, width)
    return row.stylize_before("$muted") if dimmed else row
