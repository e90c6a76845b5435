"""A miniature as one row of a list."""

from textual.content import Content

from hexfront_engine.collection.miniature import Miniature
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.formatting.text_layout import fit, spread


def miniature_row(
    entry: Miniature, copies: Content, width: int, *, dimmed: bool = False
) -> Content:
    """Lay out a miniature's row. The details give way to the name as the row narrows."""
    marks = Content.assemble(
        (" ★" if entry.unique else "", "$primary"), (" ◇" if entry.infiltrate else "", "$secondary")
    )
    cost = Content.assemble(
        (f"{entry.cost:>4}", "" if dimmed else "bold"), muted(" t  " if entry.tons else " pt ")
    )
    # Each with its room, and the width of row from which it shows.
    details = (
        (entry.faction, 18 if width >= 62 else 10, 38),
        (entry.type, 9, 76),
        (entry.id, 6, 86),
    )
    shown = [(text, room) for text, room, needs in details if width >= needs]
    while shown and not shown[0][0]:  # A 'Mech's model needs the room of the faction that it lacks.
        del shown[0]
    columns = [fit(muted(text), room) for text, room in shown]
    right = Content(" ").join([*columns, copies.right(7)])
    # It may be all that tells two figures apart, and a star already says Unique.
    rank = muted(f" {entry.rank}" if entry.rank and not entry.unique else "")
    row = spread(Content.assemble(cost, entry.name, marks, rank), right, width)
    return row.stylize_before("$muted") if dimmed else row
