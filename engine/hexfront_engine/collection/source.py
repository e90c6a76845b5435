"""What buying needs to know of where collections are kept."""

from collections.abc import Sequence
from typing import Protocol

from hexfront_engine.collection.miniature import Miniature


class CollectionSource(Protocol):
    def of(self, player: str) -> Sequence[Miniature]: ...
    def designs(self) -> Sequence[Miniature]: ...
    def owner(self, player: str) -> str: ...
