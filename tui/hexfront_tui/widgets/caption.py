"""A `Static` for text that follows the game."""

from textual.content import Content
from textual.widgets import Static


class Caption(Static):
    def show(self, text: Content) -> None:
        """Unlike `update`, this leaves the screen's layout alone if the text fits as before."""
        old = self.content if isinstance(self.content, Content) else Content()
        if not old.is_same(text):
            self.update(text, layout=self._lines(old) != self._lines(text))

    def _lines(self, text: Content) -> int:
        if not self.styles.is_auto_height:
            return 0
        least = self.styles.min_height.cells if self.styles.min_height else 0
        return max(least or 0, text.get_height(self.styles.get_rules(), self.size.width or 80))
