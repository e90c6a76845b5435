"""One side of a battle: who it is, its points, and its units."""

from textual.content import Content

from hexfront_engine.rules.campaign import outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import Side
from hexfront_engine.seats import consent
from hexfront_engine.text import count
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.formatting.forces import force_lines
from hexfront_tui.formatting.styled_text import badge, muted, name_of, progress_bar, seat_colour
from hexfront_tui.formatting.text_layout import first_that_fits, fit, spread

SIDE_HEADING_LINES = 2
_SHORTEST_BAR = 6


def side_lines(
    state: GameState, side: Side, width: int, selected: UnitPlace | None
) -> list[Content]:
    empty = "Nothing bought yet" if state.position.phase == "purchase" else "No units listed"
    return [
        _name_line(state, side, width),
        _points_line(state, side, width),
        *force_lines(side.seat, side.units, selected, width, "Hidden" if side.hidden else empty),
    ]


def _name_line(state: GameState, side: Side, width: int) -> Content:
    """The name is the last thing to give way."""
    name = Content.assemble(badge(state.setup, side.seat), " ", name_of(state.setup, side.seat))
    role = " attacks" if side is state.battle.attacker else " defends"
    spent = "?" if side.hidden else f"{side.spent:,}"
    right = Content.assemble((spent, "bold"), muted(f" of {side.budget:,}"))
    if side.seat in consent.ready_seats(state.position):
        right = Content.assemble(("✓ ready ", "bold $success"), right)
    return spread(first_that_fits(width - right.cell_length - 1, name + role, name), right, width)


def _points_line(state: GameState, side: Side, width: int) -> Content:
    loss = side.outcome.lost_points if side.outcome else side.loss
    if state.position.phase == "purchase":
        part, whole = side.spent, side.budget
        text = (
            muted("In secret")
            if side.hidden
            else Content(f"{count(side.points_left, 'point')} left")
        )
    else:
        whole = side.spent if side.loss == loss and side.units else side.budget
        part, text = whole - loss, _losses(state, side, loss)
    room = width - max(text.cell_length + 1, min(width // 2, 22))
    if room < _SHORTEST_BAR:
        return fit(text, width)
    return spread(text, progress_bar(part, whole, room, seat_colour(state.setup, side.seat)), width)


def _losses(state: GameState, side: Side, loss: int) -> Content:
    if side.outcome:
        tokens = side.outcome.given_up
    else:
        tokens = outcomes.tokens_given_up(state, side, loss, beaten=not side.stands)
    if not (loss or tokens):
        return muted("No losses")
    return Content.assemble(f"{loss:,} lost → ", (count(tokens, "token"), "bold $error"))
