"""The coordinates of the reports' maps and charts. The templates write the SVG."""

from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board, Hex
from hexfront_engine.views.axes import ticks
from hexfront_engine.views.history import History

_HALF_WIDTH, _ROW, _RADIUS = 52, 90, 60
HEXAGON = "0,-57 49,-28.5 49,28.5 0,57 -49,28.5 -49,-28.5"
CHART_WIDTH, CHART_HEIGHT = 320, 190
PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM = 42, 300, 12, 164


def view_box(board: Board, below: int = 0) -> tuple[int, int, int, int]:
    half = _HALF_WIDTH * max(len(row.split()) for row in board.rows)
    return -half, -_RADIUS, 2 * half, _ROW * (len(board.rows) - 1) + 2 * _RADIUS + below


def centre(hex: Hex) -> str:
    return f"{hex.x * _HALF_WIDTH} {hex.y * _ROW}"


class Chart(NamedTuple):
    lines: list[list[tuple[float, float]]]
    """One for each seat."""
    labels: list[float]
    """The height of each line's letter, moved apart where lines end close together."""
    rounds: list[tuple[int, float]]
    heights: list[tuple[int, float]]


def chart(history: History, measure: str) -> Chart:
    rounds, series = list(history.rounds), history.trend(measure)
    heights = ticks(0, max(map(max, series)), 4)

    def x(round_: int) -> float:
        return round(
            PLOT_LEFT
            + (PLOT_RIGHT - PLOT_LEFT) * (round_ - rounds[0]) / max(1, rounds[-1] - rounds[0]),
            1,
        )

    def y(value: int) -> float:
        return round(PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * value / heights[-1], 1)

    labels, above = [0.0] * len(series), -100.0
    for seat in sorted(range(len(series)), key=lambda seat: -series[seat][-1]):
        labels[seat] = above = max(y(series[seat][-1]), above + 11)
    return Chart(
        [[(x(r), y(value)) for r, value in zip(rounds, values, strict=True)] for values in series],
        labels,
        [(r, x(r)) for r in ticks(rounds[0], rounds[-1], 10, cover=False)],
        [(height, y(height)) for height in heights],
    )
