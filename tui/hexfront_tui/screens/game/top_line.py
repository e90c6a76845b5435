"""The top line: which game, whose turn, and how far through it."""

from textual.content import Content

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats.visibility import Viewer
from hexfront_tui.formatting.styled_text import muted, name_of
from hexfront_tui.formatting.text_layout import first_that_fits, spread

_STEPS = {"bid": "Bidding", "defenders": "Defenders deploy", "watchers": "Watchers deploy"}


def banner(name: str, state: GameState, viewer: Viewer, saved: Content, width: int) -> Content:
    position, setup = state.position, state.setup
    title = Content.styled(f" ◆ {name} ", "bold $on-chip on $primary")
    seat = [] if viewer.is_table else [muted("watching")]
    if viewer.seat is not None:
        seat = [
            Content.assemble(muted("as "), name_of(setup, viewer.seat).truncate(12, ellipsis=True))
        ]
    right = Content("  ").join([*seat, saved]).pad_right(1)
    now = Content.styled(f"▸ {_doing(state)}", "bold $primary")
    turn, done = [], []
    if setup.kind == "campaign":
        turn = [Content(f"Round {position.round}"), name_of(setup, position.active)]
        done = [
            _ticked(f"Gain +{position.turn.gained}"),
            *[_ticked("Move")] * (position.phase != "move"),
        ]
    if position.phase == "over":
        turn, done = turn[:1], []
    wide, narrow = Content("   "), Content(" ")
    left = first_that_fits(
        width - right.cell_length - 1,
        wide.join([title, *turn, *done, now]),
        wide.join([title, *turn, now]),
        wide.join([*turn, now]).pad_left(1),
        narrow.join([*(part.truncate(10, ellipsis=True) for part in turn), now]).pad_left(1),
        narrow.join([*(part.truncate(8, ellipsis=True) for part in turn[1:]), now]).pad_left(1),
    )
    return spread(left, right, width)


def _ticked(text: str) -> Content:
    return Content.assemble(muted(text), (" ✓", "$success"))


def _doing(state: GameState) -> str:
    position = state.position
    if position.phase == "over":
        return "Game over"
    doing = "Choose a battle" if position.phase == "choose" else position.phase.title()
    if position.overrun and position.phase == "overrun":
        doing = f"Overrun, {_STEPS.get(position.stage, f'Turn {position.overrun.turn}').lower()}"
    if not position.battle:
        return doing
    fought = position.turn.battles_fought
    battles = fought + len(position.attackers)
    if battles > 1:
        return f"Battle {fought + 1} of {battles}: {doing}"
    return doing if position.phase == "overrun" else f"Battle: {doing}"
