"""Income, tokens and hexes by round, and the war record."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.content import Content

from hexfront_engine.errors import Refused
from hexfront_engine.views.history.history import MEASURES, History
from hexfront_engine.views.history.records import WarRecord, war_records
from hexfront_tui.formatting.trend import trend_lines
from hexfront_tui.screens.base_screen import GO_BACK, Dialog
from hexfront_tui.screens.sizes import WIDE, narrow_below
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.summary_tables import WarRecordTable
from hexfront_tui.widgets.title_bar import TitleBar

_RECORD_FITS_BELOW = 4
"""The most players whose war record fits under a chart. With more, it gets a page of its own."""


class Chart(LineView):
    def __init__(self, history: History, measure: str) -> None:
        super().__init__(title=f"{measure.title()} by round")
        self.history, self.measure = history, measure

    def lines(self, width: int) -> list[Content]:
        return trend_lines(self.history, self.measure, width, self.size.height)


class ChartsScreen(Dialog[None]):
    CSS_PATH = "charts.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(WIDE)
    BINDINGS = [
        Binding("tab,right", "next_chart", "Next chart", tooltip="On a small screen, show the next chart"),
        GO_BACK,
    ]  # fmt: skip

    def __init__(self, history: History) -> None:
        if history.setup.kind != "campaign":
            raise Refused("Only a campaign has charts.")
        super().__init__()
        self.history = history

    def compose(self) -> ComposeResult:
        record = WarRecordTable(id="record").add_class("framed")
        record.border_title = "War record"
        yield TitleBar("Charts")
        with Grid(classes="body"):
            for measure in MEASURES:
                chart = Chart(self.history, measure).add_class("-paged")
                yield chart.set_class(measure == MEASURES[0], "-front")
            yield record.set_class(len(self.history.setup.names) > _RECORD_FITS_BELOW, "-paged")
        yield self.status_bar

    def on_mount(self) -> None:
        self.query_one(Grid).loading = True
        self.in_background(self._read, self._show)

    def _read(self) -> list[WarRecord]:
        _ = self.history.rounds  # It is cached, so the charts then find it ready.
        return war_records(self.history)

    def _show(self, records: list[WarRecord]) -> None:
        self.query_one(WarRecordTable).show_records(self.history.setup, records)
        self.query_one(Grid).loading = False

    def action_next_chart(self) -> None:
        pages = list(self.query(".-paged"))
        at = next(at for at, page in enumerate(pages) if page.has_class("-front"))
        pages[at].remove_class("-front")
        pages[(at + 1) % len(pages)].add_class("-front")

    def why_not(self, action: str) -> str | None:
        if action == "next_chart" and self.has_class("-wide"):
            return "Every chart shows already."
        return None
