"""A `Static` for text that follows the game."""

from textual.content import Content
from textual.widgets import Static


class Caption(Static):
    def show(self, text: Content) -> None:
        """Unlike `update`, this leaves the screen's layout alone if the text has not changed."""
        if not (isinstance(self.content, Content) and self.content.is_same(text)):
            self.update(text)
