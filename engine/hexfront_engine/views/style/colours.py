"""What each player's colour looks like."""

from typing import NamedTuple


class Colour(NamedTuple):
    on_dark: str
    """For names and lines."""
    dark_fill: str
    """For hexes."""
    on_light: str
    light_fill: str
    ansi: str
    """With 16 colours, only the terminal's own names stay distinct."""

    @property
    def ansi_on_dark(self) -> str:
        """The plain blue of many terminals cannot be read on black."""
        return "bright_blue" if self.ansi == "blue" else self.ansi


# The fills stay distinct when they are rounded to 256 colours, as they usually are over SSH.
COLOURS = {
    "red": Colour("#ff8790", "#a12d2f", "#b82536", "#f7a8ab", "red"),
    "blue": Colour("#7fb5ff", "#2b5cb0", "#1f5ec4", "#a6c8fa", "blue"),
    "green": Colour("#7fd88f", "#1f7a4a", "#17733d", "#a3dfb0", "green"),
    "yellow": Colour("#ecd367", "#85731a", "#7d6700", "#f2e08a", "yellow"),
    "purple": Colour("#c4a1ff", "#6a42ad", "#6f3cc4", "#cfb8f7", "magenta"),
    "cyan": Colour("#62d9df", "#137681", "#00707c", "#9ce3e8", "cyan"),
    "orange": Colour("#ffac66", "#b0551a", "#ad4f00", "#ffc48f", "bright_red"),
    "pink": Colour("#ff9edb", "#a83a85", "#b02a86", "#fab6e4", "bright_magenta"),
}
