"""How evenly a board treats its seats, for the setup screen and the editor."""

from collections.abc import Sequence
from string import ascii_uppercase

from textual.content import Content

from hexfront_engine.board import fairness
from hexfront_engine.board.geometry import Board
from hexfront_tui.drawing.faces import Face, bare_face, plain
from hexfront_tui.widgets import ink


def bare_faces(
    board: Board, colours: Sequence[str], letters: Sequence[str] = ascii_uppercase
) -> dict[str, Face]:
    faces = {name: Face("gap", plain(name), plain("gap"), ()) for name in board.gaps}
    for hex in board:
        seat = hex.capital_of
        faces[hex.name] = (
            bare_face(hex, "neutral")
            if seat is None
            else bare_face(hex, colours[seat], plain(letters[seat], style="bold"))
        )
    return faces


def fairness_lines(
    board: Board, colours: Sequence[str], width: int, letters: Sequence[str] = ascii_uppercase
) -> list[Content]:
    shares, spokes = fairness.shares(board), fairness.spoke_totals(board)

    def row(title: str, numbers: Sequence[float]) -> Content:
        verdict = (
            Content.styled(" ✓", "$success")
            if len(set(numbers)) == 1
            else Content.styled(" ≠", "$warning")
        )
        return Content.assemble(
            ink.muted(f"{title:<10}"), *(f"{number:>3.0f}" for number in numbers), verdict
        )

    seats = ((f"{letters[seat]:>3}", f"bold $seat-{colours[seat]}") for seat in shares)
    lines = [
        ink.heading("Fairness: " + ("even" if fairness.is_even(board) else "uneven"), width),
        Content.assemble(" " * 10, *seats),
    ]
    if shares:
        lines += [
            row("Home ring", [s.home_ring for s in shares.values()]),
            row("Nearest", [s.nearest for s in shares.values()]),
        ]
    return [*lines, *[row("Spokes", spokes)] * bool(spokes)]
