"""One side of a battle: who it is, its points, and its units."""

from textual.content import Content

from hexfront_engine.rules.fight_state import Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats import readiness
from hexfront_engine.text import count
from hexfront_engine.views.guidance import captions
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.formatting.forces import force_lines
from hexfront_tui.formatting.styled_text import (
    muted,
    player_label,
    progress_bar,
    seat_colour,
)
from hexfront_tui.formatting.text_layout import first_that_fits, fit, spread

SIDE_HEADING_LINES = 2
_SHORTEST_BAR = 6


def side_lines(
    state: GameState, side: Side, width: int, selected: UnitPlace | None
) -> list[Content]:
    empty = "Nothing bought yet" if state.phase == "purchase" else "No units listed"
    return [
        _name_line(state, side, width),
        _points_line(state, side, width),
        *force_lines(side.seat, side.units, selected, width, "Hidden" if side.hidden else empty),
    ]


def _name_line(state: GameState, side: Side, width: int) -> Content:
    """Lay out a side's name, role and spending. If room is short, the role goes first."""
    name = player_label(state.setup, side.seat)
    role = " attacks" if side is state.battle.attacker else " defends"
    spent = "?" if side.hidden else f"{side.spent:,}"
    right = Content.assemble((spent, "bold"), muted(f" of {side.budget:,}"))
    if side.seat in readiness.ready_seats(state):
        right = Content.assemble(("✓ ready ", "bold $success"), right)
    return spread(first_that_fits(width - right.cell_length - 1, name + role, name), right, width)


def _points_line(state: GameState, side: Side, width: int) -> Content:
    if state.phase == "purchase":
        part, whole = side.spent, side.budget
        text = Content(f"{count(side.points_left, 'point')} left")
        if side.hidden:
            text = muted("In secret")
    else:
        points, tokens, whole = captions.losses(state, side)
        part, text = whole - points, muted("No losses")
        if points or tokens:
            text = Content.assemble(f"{points:,} lost → ", (count(tokens, "token"), "bold $error"))
        if points and state.battle.is_raid:
            text = Content(f"{points:,} lost")
    room = width - max(text.cell_length + 1, min(width // 2, 22))
    if room < _SHORTEST_BAR:
        return fit(text, width)
    return spread(text, progress_bar(part, whole, room, seat_colour(state.setup, side.seat)), width)
