"""The command palette, on ctrl+p, which finds the actions that can be done now."""

from collections.abc import Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from hexfront_tui.bindings import key_name, listed_bindings


class BindingsProvider(Provider):
    def _hits(self) -> Iterator[DiscoveryHit]:
        for node, binding, enabled, tooltip in listed_bindings(self.screen):
            if enabled and not binding.key_display:
                yield DiscoveryHit(
                    Content.assemble((f"{key_name(binding.key):>7}  ", "$primary"), tooltip),
                    partial(self.app.run_action, binding.action, node),
                    f"{binding.description} {tooltip}",
                )

    async def discover(self) -> Hits:
        for hit in self._hits():
            yield hit

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for hit in self._hits():
            if score := matcher.match(hit.text or ""):
                yield Hit(score, hit.display, hit.command, hit.text)
