"""How evenly a board treats its seats, for the setup screen and the editor."""

from collections.abc import Sequence

from textual.content import Content

from hexfront_engine.rules.board import fairness
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.views.style.emblems import EMBLEMS
from hexfront_tui.formatting.styled_text import muted, section_heading
from hexfront_tui.formatting.text_layout import flowed


def fairness_lines(board: Board, colours: Sequence[str], width: int) -> list[Content]:
    shares, spokes = fairness.shares(board), fairness.spoke_totals(board)

    seats = [Content.styled(EMBLEMS[seat], f"bold $seat-{colours[seat]}") for seat in shares]

    def row(title: str, numbers: Sequence[float], labels: Sequence[Content | str]) -> list[Content]:
        cells = [
            Content.assemble(label, f"{n:.0f}") for label, n in zip(labels, numbers, strict=True)
        ]
        mark = ("✓", "$success") if len(set(numbers)) == 1 else ("≠", "$warning")
        first, *others = flowed([*cells, Content.styled(*mark)], width - 10, gap=1)
        return [muted(f"{title:<10}") + first, *(line.pad_left(10) for line in others)]

    labels = [seat + " " for seat in seats]
    return [
        section_heading(f"Fairness: {_verdict(board)}", width),
        *row("Home ring", [share.home_ring for share in shares.values()], labels),
        *row("Nearest", [share.nearest for share in shares.values()], labels),
        *(row("Spokes", spokes, [""] * len(spokes)) if spokes else []),
    ]


def _verdict(board: Board) -> str:
    if fairness.is_even(board):
        return "even"
    return "roughly even" if fairness.is_roughly_even(board) else "uneven"
