"""The help page, on ?, with the rule for this phase and the keys."""

from collections.abc import Sequence
from math import ceil

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from hexfront_tui.bindings import key_name
from hexfront_tui.formatting.styled_text import key_label, muted
from hexfront_tui.screens.page_screen import PageScreen
from hexfront_tui.screens.sizes import WIDE, narrow_below
from hexfront_tui.widgets.page import Heading
from hexfront_tui.widgets.table import Table


class HelpScreen(PageScreen):
    DEFAULT_CSS = """
    HelpScreen {
        & #rule { max-width: 100; }
        & #rule, & .keys { height: auto; margin-bottom: 1; }
        &.-wide .keys { layout: horizontal; }
        & Table { width: 1fr; }
    }
    """
    HORIZONTAL_BREAKPOINTS = narrow_below(WIDE)
    BINDINGS = [Binding("?", "go_back")]

    def __init__(self, rule: tuple[str, str] | None, bindings: Sequence[ActiveBinding]) -> None:
        """`rule` is a title and a text, to go above the keys."""
        super().__init__("Help")
        self._rule, self._listed = rule, bindings

    def compose_page(self) -> ComposeResult:
        if self._rule:
            yield Heading(self._rule[0])
            yield Static(Content(self._rule[1]), id="rule")
        for title, enabled, style in (("Keys", True, ""), ("Not just now", False, "$muted")):
            rows = [
                (
                    key_label(f"{each.binding.key_display or key_name(each.binding.key):>9}"),
                    Content.styled(each.tooltip, style),
                )
                for each in self._listed
                if each.enabled == enabled
            ]
            if rows:
                half = ceil(len(rows) / 2)
                yield Heading(title)
                with Container(classes="keys"):
                    yield Table(rows=rows[:half], stretch=1, wrap=True)
                    yield Table(rows=rows[half:], stretch=1, wrap=True)
        yield Static(
            key_label("ctrl+p") + muted(" finds any of these by name. The mouse works too.")
        )
