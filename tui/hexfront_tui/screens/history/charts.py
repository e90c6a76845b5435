"""Income, tokens and hexes by round, and the war record."""

from textual.app import ComposeResult
from textual.color import Color
from textual.containers import Grid
from textual_plotext import PlotextPlot

from hexfront_engine.errors import Refused
from hexfront_engine.views.axes import ticks
from hexfront_engine.views.history import MEASURES, History
from hexfront_tui.formatting.war_record import record_lines
from hexfront_tui.keymap import Action
from hexfront_tui.screens.base_screen import BACK, Dialog
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.title_bar import TitleBar


class Chart(PlotextPlot):
    def __init__(self, history: History, measure: str) -> None:
        super().__init__(classes="framed")
        self.history, self.measure = history, measure
        self.border_title = f"{measure.title()} by round"
        self.theme = "clear"

    def on_mount(self) -> None:
        setup, rounds, series = (
            self.history.setup,
            list(self.history.rounds),
            self.history.trend(self.measure),
        )
        heights, marked = (
            ticks(0, max(map(max, series)), 4),
            ticks(rounds[0], rounds[-1], 6, cover=False),
        )
        colours = [
            Color.parse(self.app.theme_variables[f"seat-{colour}"]) for colour in setup.colours
        ]
        line_colours = [colour.rgb if colour.ansi is None else colour.ansi for colour in colours]
        for values, colour in zip(series, line_colours, strict=True):
            self.plt.plot(rounds, values, marker="braille", color=colour)
        # Letters on the lines tell them apart without colour. They take turns, as lines often meet.
        for seat, (values, colour) in enumerate(zip(series, line_colours, strict=True)):
            every = max(len(series), len(rounds) // 6) if len(rounds) > len(series) else 1
            at = slice((len(rounds) - 1 - seat) % every, None, every)
            self.plt.scatter(rounds[at], values[at], marker=setup.letters[seat], color=colour)
        self.plt.ylim(0, heights[-1])
        self.plt.yticks([*heights], [str(height) for height in heights])
        self.plt.xlim(rounds[0], max(rounds[-1], rounds[0] + 1))
        self.plt.xticks([*marked], [str(round) for round in marked])
        self.plt.xaxes(True, False)
        self.plt.yaxes(True, False)


class ChartsScreen(Dialog[None]):
    CSS_PATH = "charts.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]

    def __init__(self, history: History) -> None:
        if history.setup.kind == "overrun":
            raise Refused("Overrun played alone has no charts.")
        super().__init__()
        self.history = history

    def compose(self) -> ComposeResult:
        yield TitleBar("Charts")
        with Grid(classes="body"):
            for measure in MEASURES:
                yield Chart(self.history, measure).set_class(measure == MEASURES[0], "-front")
            yield LineView(
                lambda width: record_lines(self.history, width), id="record", title="War record"
            )
        yield self.status_bar

    def next_chart(self) -> None:
        charts = list(self.query(Chart))
        at = next(at for at, chart in enumerate(charts) if chart.has_class("-front"))
        charts[at].remove_class("-front")
        charts[(at + 1) % len(charts)].add_class("-front")

    KEYMAP = (
        Action(
            ("tab", "right"), "Next chart", next_chart, "On a small screen, show the next chart"
        ),
        BACK,
    )
