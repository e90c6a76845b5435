"""A battle's points and command points, large enough to read across a table."""

from textual.content import Content

from hexfront_engine.rules.fight_state import Side
from hexfront_engine.rules.game_state import GameState
from hexfront_tui.drawing.numerals import big
from hexfront_tui.formatting.styled_text import badge, muted, seat_colour
from hexfront_tui.formatting.text_layout import beside, centred

SCOREBOARD_LINES = 4
"""The height of the smallest scoreboard."""


def scoreboard(state: GameState, width: int, spare_lines: int) -> list[Content]:
    """Draw the largest scoreboard that fits, or return no lines if none does."""
    for scale in (2, 1):
        attacker, defender = (_side(state, side, scale) for side in state.battle.sides)
        commands = _number(state.battle.command_points, scale, "$primary", muted("command"))
        columns, each = (attacker, commands, defender), width // 3
        # The larger one is not worth the duties' place.
        lines = len(commands) + (0 if scale == 1 else 5)
        if lines <= spare_lines and all(column[0].cell_length < each for column in columns):
            return beside([[centred(line, each) for line in column] for column in columns], each, 0)
    return []


def _side(state: GameState, side: Side, scale: int) -> list[Content]:
    mark, colour = badge(state.setup, side.seat), seat_colour(state.setup, side.seat)
    if state.phase != "purchase":
        return _number(side.spent - side.loss, scale, colour, mark + muted(" standing"))
    if side.hidden:
        return _number(side.budget, scale, colour, mark + muted(" budget"))
    return _number(side.points_left, scale, colour, mark + muted(" to spend"))


def _number(number: int, scale: int, style: str, caption: Content) -> list[Content]:
    return [*(Content.styled(row, style) for row in big(number, scale)), caption]
