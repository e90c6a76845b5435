"""ctrl+p: the screen's actions that can be done now."""

from collections.abc import Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from hexfront_tui.screens.base_screen import BaseScreen


class ActionProvider(Provider):
    def _hits(self) -> Iterator[DiscoveryHit]:
        if isinstance(screen := self.screen, BaseScreen):
            for action in screen.possible():
                if not action.takes_key:
                    shown = Content.assemble((f"{action.shown:>7}  ", "$primary"), action.help)
                    yield DiscoveryHit(
                        shown,
                        partial(screen.action_press, action.keys[0]),
                        f"{action.label} {action.help}",
                    )

    async def discover(self) -> Hits:
        for hit in self._hits():
            yield hit

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for hit in self._hits():
            if score := matcher.match(hit.text or ""):
                yield Hit(score, hit.display, hit.command, hit.text)
