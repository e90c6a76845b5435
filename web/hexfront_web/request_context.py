"""What a request from a page has to work with: its viewer's game, and the fields that it sent."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules.orders import parser
from hexfront_engine.seats import permissions
from hexfront_web import limits
from hexfront_web.rendering import context_for, render

_ROWS = 16


@dataclass(frozen=True)
class RequestContext:
    view: GameView
    fields: Mapping[str, str]

    def text(self, field: str) -> str:
        return self.fields.get(field, "")

    def number(self, field: str) -> int:
        return parser.number(self.text(field))

    @property
    def seat(self) -> int:
        permissions.require_player(self.view.viewer)
        assert self.view.viewer.seat is not None
        return self.view.viewer.seat

    @property
    def rows(self) -> int:
        """How many rows of a list to show."""
        return min(self.number("rows"), limits.LIST_ROWS) if self.text("rows") else _ROWS

    def render(self, template: str, /, **context: object) -> str:
        return render(template, **context_for(self.view), **context)
