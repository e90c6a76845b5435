"""The top line: which game, whose turn, and how far through it."""

from textual.content import Content

from hexfront_engine.views.guidance import captions
from hexfront_tui.formatting.styled_text import muted, name_of, name_plate
from hexfront_tui.formatting.text_layout import first_that_fits, spread
from hexfront_tui.screens.game.game_widget import GameLines


class TopLine(GameLines):
    def __init__(self) -> None:
        super().__init__(id="top-line")

    def lines(self, width: int) -> list[Content]:
        right = Content("  ").join([*self._seat(), self._save_status()]).pad_right(1)
        return [spread(self._progress(width - right.cell_length - 1), right, width)]

    def _seat(self) -> list[Content]:
        viewer = self.view.viewer
        if viewer.seat is not None:
            name = name_of(self.state.setup, viewer.seat).truncate(12, ellipsis=True)
            return [muted("as ") + name]
        return [muted("watching")] if viewer.watching else []

    def _save_status(self) -> Content:
        if self.view.save_status == "failed":
            return Content.styled("✗ not saved", "bold $error")
        return muted(self.view.save_status)

    def _progress(self, width: int) -> Content:
        position, setup = self.state.position, self.state.setup
        title = Content.styled(f" ◆ {self.view.name} ", "bold $on-chip on $primary")
        now = Content.styled(f"▸ {captions.doing(self.state)}", "bold $primary")
        turn, done = [], []
        if setup.kind != "overrun":
            turn = [Content(captions.round_label(self.state))]
        if setup.has_tables and self.state.sides:
            turn.append(muted(" v ").join(name_of(setup, seat) for seat in self.state.sides))
        elif setup.in_turns and self.state.phase != "over":
            turn.append(name_plate(setup, position.active))
            done.append(_ticked(f"Gain +{position.turn.gained}"))
            if self.state.phase != "move":
                done.append(_ticked("Move"))
        wide, narrow = Content("   "), Content(" ")
        return first_that_fits(
            width,
            wide.join([title, *turn, *done, now]),
            wide.join([title, *turn, now]),
            wide.join([*turn, now]).pad_left(1),
            narrow.join(
                [*turn[:1], *(part.truncate(13, ellipsis=True) for part in turn[1:]), now]
            ).pad_left(1),
            narrow.join([*(part.truncate(11, ellipsis=True) for part in turn[1:]), now]).pad_left(
                1
            ),
        )


def _ticked(text: str) -> Content:
    return Content.assemble(muted(text), (" ✓", "$success"))
