"""Battles won and lost, and points destroyed and lost."""

from textual.content import Content

from hexfront_engine.views.history.history import History
from hexfront_engine.views.history.records import war_records
from hexfront_tui.formatting.styled_text import badge, muted, name_of
from hexfront_tui.formatting.text_layout import fit


def war_record_lines(history: History, width: int) -> list[Content]:
    headings = (
        ("Won", "Lost", "Pts destroyed", "Pts lost")
        if width >= 44
        else ("Won", "Lost", "Pts +", "Pts -")
    )
    names = min(30, width - sum(len(heading) + 2 for heading in headings))
    lines = [fit(muted("Battles"), names) + muted("".join(f"  {heading}" for heading in headings))]
    for seat, *numbers, _, _ in war_records(history):
        label = Content.assemble(badge(history.setup, seat), " ", name_of(history.setup, seat))
        cells = (
            f"{number:>{len(heading) + 2},}"
            for number, heading in zip(numbers, headings, strict=True)
        )
        lines.append(fit(label, names) + "".join(cells))
    return lines
