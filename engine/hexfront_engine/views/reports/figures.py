"""The coordinates of the maps and charts. The templates write the SVG."""

from math import atan2, degrees
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Board, Hex
from hexfront_engine.rules.position import MarchMove
from hexfront_engine.views.history.history import History
from hexfront_engine.views.style.axes import apart, ticks

_HALF_WIDTH, _ROW, _RADIUS = 52, 90, 61
HEXAGON = "m0-57 49 28v58L0 57l-49-28v-58z"
CHART_WIDTH, CHART_HEIGHT = 320, 210
PLOT_LEFT, PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 40, 298, 16, 172
_LINE_GAP, _LABEL_GAP = 2.6, 11


def view_box(board: Board, below: int = 0) -> tuple[int, int, int, int]:
    half = _HALF_WIDTH * max(len(row.split()) for row in board.rows)
    return -half, -_RADIUS, 2 * half, _ROW * (len(board.rows) - 1) + 2 * _RADIUS + below


def centre(hex: Hex) -> str:
    return f"{hex.x * _HALF_WIDTH} {hex.y * _ROW}"


def crossing(board: Board, move: MarchMove) -> tuple[int, int, int]:
    """Return where a move crosses its hex's edge, and its angle. Opposite moves pass each other."""
    start, end = board.hexes[move.start], board.hexes[move.end]
    across, down = (end.x - start.x) * _HALF_WIDTH, (end.y - start.y) * _ROW
    x = start.x * _HALF_WIDTH + across / 2 - down / 7
    y = start.y * _ROW + down / 2 + across / 7
    return round(x), round(y), round(degrees(atan2(down, across)))


def type_size(tokens: int, room: int) -> int:
    """The largest type size at which a stack's digits fit across a chip this wide."""
    return min(room * 3 // 4, int(room * 1.22 / len(str(tokens))))


class ChartData(NamedTuple):
    lines: list[list[tuple[float, float]]]
    """One for each seat, from when they joined. Lines that would coincide run side by side."""
    labels: list[float]
    """The height of each line's emblem."""
    rounds: list[tuple[int, float]]
    heights: list[tuple[int, float]]
    width: int = CHART_WIDTH
    height: int = CHART_HEIGHT
    left: int = PLOT_LEFT
    right: int = PLOT_RIGHT


def chart(history: History, measure: str) -> ChartData:
    rounds, series = list(history.rounds), history.trend(measure)
    heights = ticks(0, max(map(max, series)), 4)

    def x(round_: int) -> float:
        share = (round_ - rounds[0]) / max(1, rounds[-1] - rounds[0])
        return round(PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * share, 1)

    def y(value: int) -> float:
        return round(_PLOT_BOTTOM - (_PLOT_BOTTOM - _PLOT_TOP) * value / heights[-1], 1)

    lines: list[list[tuple[float, float]]] = [[] for _ in series]
    for at, (number, state) in enumerate(history.rounds.items()):
        places = apart([y(series[seat][at]) for seat in state.setup.seats], _LINE_GAP)
        for line, place in zip(lines, places, strict=False):
            line.append((x(number), round(place, 1)))
    labels = apart([line[-1][1] for line in lines], _LABEL_GAP)
    overshoot = max(0, _LABEL_GAP - min(labels)) - max(0, max(labels) + _LABEL_GAP - CHART_HEIGHT)
    return ChartData(
        lines,
        [round(label + overshoot, 1) for label in labels],
        [(number, x(number)) for number in ticks(rounds[0], rounds[-1], 8, cover=False)],
        [(height, y(height)) for height in heights],
    )
