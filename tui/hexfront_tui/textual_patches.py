"""Sending the terminal only the cells that a refresh covers."""

from rich.console import Console
from rich.control import Control
from textual._compositor import ChopsUpdate


class FrugalUpdate(ChopsUpdate):
    """Textual's own update starts each line at the widget's left edge, however far right the
    change is. For a hex on the right of the map, that more than doubles the bytes.
    """

    def render_segments(self, console: Console) -> str:
        codes = []
        for y, first, last in self.spans:
            for (left, strip), right in zip(self.chops[y].items(), self.chop_ends[y], strict=False):
                start, stop = max(left, first), min(right, last)
                if strip and start < stop:
                    codes.append(Control.move_to(start, y).segment.text)
                    codes.append(strip.crop(start - left, stop - left).render(console))
        return "".join(codes)
