"""A game of Overrun as lines of text, for the Overrun pane and for history."""

from textual.content import Content

from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, Overrun
from hexfront_engine.rules.setup import Setup
from hexfront_engine.views.options import UnitPlace
from hexfront_engine.views.style.emblems import EMBLEMS
from hexfront_engine.views.summaries.fights import overrun_status
from hexfront_tui.formatting.bidding import bidding_lines
from hexfront_tui.formatting.big_number import with_number
from hexfront_tui.formatting.forces import force_lines, two_forces
from hexfront_tui.formatting.shrines import shrine_lines
from hexfront_tui.formatting.styled_text import (
    badge,
    muted,
    name_of,
    progress_bar,
    seat_colour,
    seat_style,
    section_heading,
    sentence,
)
from hexfront_tui.formatting.text_layout import BLANK, spread, wrapped


def overrun_lines(
    setup: Setup,
    game: Overrun,
    width: int,
    height: int,
    selected: UnitPlace | None = None,
    *,
    all_bids: bool = False,
) -> list[Content]:
    scale = 2 if height >= 19 else 1
    if height >= 34 and width >= 70:
        scale = 4
    space = [BLANK] if height >= 24 else []
    if game.step == "bid":
        return bidding_lines(setup, game, width, height)
    above = _bids(setup, game, width)
    if game.turn:
        above = [*space, *_score(setup, game, width, scale), *space]
        above += shrine_lines(game, width, roomy=height >= 30)
    below = (
        [BLANK, *_bids(setup, game, width)]
        if game.turn and (all_bids or game.step == "over")
        else []
    )
    if height >= 30:
        above += [BLANK, section_heading("'Mechs", width)]
    forces = two_forces(
        lambda each: [
            _side(setup, game, seat, each, selected) for seat in (game.defenders, game.watchers)
        ],
        width,
        height - len(above) - len(below) - 1,
    )
    lines = [*above, BLANK, *forces, *below]
    return [line for line in lines if line.plain] if 0 < height < len(lines) else lines


def _bids(setup: Setup, game: Overrun, width: int) -> list[Content]:
    bids = (
        Content.styled(f"{EMBLEMS[s]} {tons:,}", seat_style(setup, s))
        for s, tons in overrun_status(game).bids
    )
    return wrapped(Content.assemble(muted("Bids: "), muted(" › ").join(bids)), width, hang=6)


def _score(setup: Setup, game: Overrun, width: int, scale: int) -> list[Content]:
    colour = seat_colour(setup, game.defenders)
    status = overrun_status(game)
    urgent = game.winner is None and (
        clock.must_go_now(game) or clock.certain_winner(game) is not None
    )
    star = "" if game.winner is None else "★ "
    verdict = sentence(setup, star + status.verdict, "bold $warning" if urgent else "bold")
    dot = " " if width >= 54 else ""
    track = Content.assemble(
        (f"●{dot}" * game.points, colour), (f"○{dot}" * (POINTS_TO_WIN - game.points), "$muted")
    )
    texts = [
        Content.assemble(
            (f"of {POINTS_TO_WIN} points", "bold"),
            muted(" · "),
            (f"Turn {game.turn}" if game.winner is None else "Game over", "bold $primary"),
        ),
        track,
        muted(f"By turn: {status.by_turn or 'none yet'}"),
        verdict,
    ]
    return with_number(game.points, scale, colour, texts, width)


def _side(
    setup: Setup, game: Overrun, seat: int, width: int, selected: UnitPlace | None
) -> list[Content]:
    defends = seat == game.defenders
    tons = (
        Content.assemble((f"{game.tons:,}", "bold"), muted(f" of {game.bid:,} t"))
        if defends
        else BLANK
    )
    role = game.role(seat)
    head = spread(Content.assemble(badge(setup, seat), " ", (role.name, "bold")), tons, width)
    lines = [head, spread(name_of(setup, seat), muted(role.skills), width)]
    if not game.turn:
        gauge = (
            progress_bar(game.tons, game.bid or 0, width, seat_colour(setup, seat))
            if defends
            else progress_bar(0, 1, width, "")
        )
        lines.append(gauge)
    lines += force_lines(seat, game.mechs(seat), selected, width, "No 'Mech fielded")
    if not game.turn:
        lines += [BLANK, *wrapped(muted(role.deployment), width)]
    return lines
