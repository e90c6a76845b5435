"""One viewer's page at one moment, in the parts that are swapped in as the game goes on."""

import hashlib
from functools import cached_property

from markupsafe import Markup

from hexfront_engine.games.game_view import GameView
from hexfront_engine.views.guidance import hints
from hexfront_web.rendering import context_for, render

PARTS = ("facts", "head", "map", "players", "fight", "dock", "tabs")
"""Each is the id of an element, and the name of the template that fills it."""


class Page:
    def __init__(self, view: GameView) -> None:
        self.view = view

    @cached_property
    def parts(self) -> dict[str, str]:
        context = context_for(self.view) | {"title": self.title, "needs": self._tab_needed()}
        return {part: render(f"page/{part}.html", **context) for part in PARTS}

    @cached_property
    def version(self) -> str:
        """Made of what is shown and nothing else, so it counts no hidden order."""
        return hashlib.sha256("".join(self.parts.values()).encode()).hexdigest()[:16]

    @property
    def title(self) -> str:
        if self.view.options.call:
            return f"● Your turn · {self.view.name}"
        return f"{self.view.name} · {self.view.state.say(hints.headline(self.view.state))}"

    def whole(self) -> str:
        return render(
            "game.html",
            **context_for(self.view),
            parts={name: Markup(part) for name, part in self.parts.items()},
            title=self.title,
            needs=self._tab_needed(),
            version=self.version,
        )

    def _tab_needed(self) -> str:
        state = self.view.state
        if state.open_battle or state.overrun:
            return "fight"
        return "standings" if state.phase == "over" else "players"
