"""Each player's capital, hexes, income and tokens."""

from textual.content import Content

from hexfront_engine.rules.game_state import GameState, Standing
from hexfront_tui.drawing.stencils import EIGHTHS
from hexfront_tui.formatting.styled_text import badge, muted, name_of, seat_colour
from hexfront_tui.formatting.text_layout import BLANK, fit, spread


def resource_lines(state: GameState, width: int) -> list[Content]:
    roomy = width >= 42
    headings = (
        ("Capital", "Hexes", "Income", "Tokens") if roomy else ("Cap.", "Hex", "Inc.", "Tok.")
    )
    numbers = sum(len(heading) + 1 for heading in headings)
    longest = max(_label(state, seat).cell_length for seat in state.setup.seats)
    trend = min(8, width - numbers - 1 - min(longest, 17))
    trend = trend if trend >= 3 else 0
    names = width - numbers - (trend + 1 if trend else 0)

    def row(label: Content, cells: tuple[Content, ...], spark: Content) -> Content:
        columns = (
            fit(cell, len(h)) if cell.cell_length > len(h) else cell.right(len(h))
            for cell, h in zip(cells, headings, strict=True)
        )
        return Content(" ").join([fit(label, names), *columns, spark])

    lines = [row(BLANK, tuple(map(muted, headings)), BLANK)]
    for standing in map(state.standing, state.setup.seats):
        lines.append(
            row(
                _label(state, standing.seat),
                _cells(standing, roomy),
                _trend(state, standing.seat, trend),
            )
        )
    return lines


def brief_resource_lines(state: GameState, width: int) -> list[Content]:
    """For the narrow column beside a large map."""
    lines = [muted("Tokens").right(width)]
    for seat in state.setup.seats:
        lines.append(spread(_label(state, seat), Content(str(state.tokens_of(seat))), width))
    return lines


def _label(state: GameState, seat: int) -> Content:
    position = state.position
    if state.phase == "over":
        mark = "★" if seat == position.winner else " "
    else:
        mark = "▸" if seat == position.active else " "
    # Before the name, since a long one is cut.
    computer = muted("cpu ") if seat in position.computers else ""
    return Content.assemble(
        (mark, "bold $primary"), badge(state.setup, seat), " ", computer, name_of(state.setup, seat)
    )


def _cells(standing: Standing, roomy: bool) -> tuple[Content, ...]:
    fortune = "quit" if standing.resigned else standing.fortune
    tokens = (
        f"{standing.tokens}" if roomy or standing.tokens < 10_000 else f"{standing.tokens // 1000}k"
    )
    return (
        Content.styled(fortune, "$muted" if standing.has_capital else "bold $error"),
        Content(str(standing.hexes)),
        Content(f"+{standing.income}" if standing.income else "0"),
        Content.styled(tokens, "bold"),
    )


def _trend(state: GameState, seat: int, width: int) -> Content:
    """The last few gains, on one scale for everyone."""
    gains = state.position.gains
    highest = max(1, *(gain for series in gains for gain in series))
    if not width or max(map(len, gains)) < 2:
        return BLANK
    sparks = "".join(EIGHTHS[1 + gain * 7 // highest] for gain in gains[seat][-width:])
    return Content.styled(sparks, seat_colour(state.setup, seat))
