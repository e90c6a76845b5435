"""A battle as lines of text, for the Battle pane and for history."""

from textual.content import Content

from hexfront_engine.rules.campaign import battles, outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.position import BATTLE_PHASES, Side
from hexfront_engine.text import count, who
from hexfront_engine.views import hints
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.formatting.forces import force_lines, two_forces
from hexfront_tui.formatting.styled_text import (
    badge,
    muted,
    name_of,
    progress_bar,
    seat_colour,
    sentence,
)
from hexfront_tui.formatting.text_layout import (
    BLANK,
    first_that_fits,
    fit,
    flowed,
    paragraphs,
    spread,
    wrapped,
)

_ROOMY = 20


def battle_title(state: GameState) -> str:
    battle = state.position.battle
    return (
        f"Battle at {battle.hex} ─ {count(battle.command_points, 'command point')} each"
        if battle
        else "Battle"
    )


def battle_lines(
    state: GameState, width: int, height: int, selected: UnitPlace | None = None
) -> list[Content]:
    position, battle = state.position, state.position.battle
    if not battle:
        return _waiting(state, width)
    if position.phase == "overrun":
        stakes = [f"{who(side.seat)} {side.tokens:,}" for side in battle.sides]
        return wrapped(
            sentence(state.setup, f"Settled with Overrun: {' against '.join(stakes)}."), width
        )
    duties = paragraphs(
        (sentence(state.setup, text) for text in hints.duties(state)), width, hang=2
    )
    for side in (side for side in battle.sides if side.outcome):
        steps = f"{who(side.seat)}: {outcomes.arithmetic(battle, side)}".replace("; ", ";\n")
        first, *others = flowed(sentence(state.setup, steps).split(), width - 2, gap=1)
        duties += paragraphs([first, *(line.pad_left(2) for line in others)], width, hang=2)
    above = [_phases(position.phase, width), BLANK, *duties, BLANK]
    if position.overrun:
        stake = outcomes.stake_in_words(battle, position.overrun)
        if battle.winner == position.overrun.winner:
            above += wrapped(muted(stake), width)
        return above
    if height < _ROOMY and position.phase in ("purchase", "engage"):  # The units need it more.
        above = above[:2]
    return above + two_forces(
        lambda each: [_side(state, side, each, selected) for side in battle.sides],
        width,
        height - len(above),
    )


def _waiting(state: GameState, width: int) -> list[Content]:
    lines = []
    for hex in state.waiting_battles():
        attacker, defender = battles.forecast(state, hex).sides
        odds = f"{who(attacker.seat)} {attacker.budget:,} points"
        odds += f" against {who(defender.seat)} {defender.budget:,}"
        lines.append(
            fit(
                Content.assemble((f"× {hex} ", "bold $primary"), sentence(state.setup, odds)),
                width,
            )
        )
    over = state.position.phase == "over"
    return lines or [muted("The war is over." if over else "No attack yet this turn.")]


def _phases(phase: str, width: int) -> Content:
    now = [str(name) for name in BATTLE_PHASES].index(phase)
    styles = ["$success"] * now + ["bold $on-chip on $primary"] + ["$muted"] * len(BATTLE_PHASES)
    names = [
        f"▸{name.title()}" if at == now else name.title() for at, name in enumerate(BATTLE_PHASES)
    ]
    parts = [Content.styled(name, style) for name, style in zip(names, styles, strict=False)]
    return first_that_fits(
        width,
        muted(" › ").join(parts),
        muted("›").join(parts),
        Content(" ").join(parts[max(0, now - 2) :]),
    )


def _side(state: GameState, side: Side, width: int, selected: UnitPlace | None) -> list[Content]:
    setup, phase = state.setup, state.position.phase
    role = " attacks" if side.seat == state.battle.attacker.seat else " defends"
    spent = Content.assemble(
        ("?" if side.hidden else f"{side.spent:,}", "bold"), muted(f" of {side.budget:,}")
    )
    name = name_of(setup, side.seat).truncate(max(3, width - spent.cell_length - 13), ellipsis=True)
    head = spread(Content.assemble(badge(setup, side.seat), " ", name, role), spent, width)
    colour = seat_colour(setup, side.seat)
    if phase == "purchase":
        gauge = progress_bar(side.spent, side.budget, width, colour)
        status = (
            muted("Buying in secret")
            if side.hidden
            else Content(f"{count(side.points_left, 'point')} left")
        )
    else:
        whole = side.spent if side.loss == _loss(side) and side.units else side.budget
        gauge = progress_bar(whole - _loss(side), whole, width, colour)
        status = _losses(state, side)
    ready = (
        Content.styled("✓ ready", "bold $success") if side.seat in state.position.ready else BLANK
    )
    empty = "Nothing bought yet" if phase == "purchase" else "No units listed"
    return [
        head,
        gauge,
        spread(status, ready, width),
        *force_lines(side.seat, side.units, selected, width, "Hidden" if side.hidden else empty),
    ]


def _loss(side: Side) -> int:
    return side.outcome.lost_points if side.outcome else side.loss


def _losses(state: GameState, side: Side) -> Content:
    loss = _loss(side)
    if side.outcome:
        tokens = side.outcome.given_up
    else:
        tokens = outcomes.tokens_given_up(state, side, loss, beaten=not side.stands)
    if not (loss or tokens):
        return muted("No losses")
    return Content.assemble(f"{loss:,} lost → ", (count(tokens, "token"), "bold $error"))
