"""A battle as lines of text, for the Battle pane and for history."""

from textual.content import Content

from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.fight_state import BATTLE_PHASES, Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.house_rules import POINTS_PER_TOKEN
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import hints, roll_hints
from hexfront_engine.views.options import UnitPlace
from hexfront_engine.views.summaries.fights import battle_summary
from hexfront_tui.formatting.battle_side import SIDE_HEADING_LINES, side_lines
from hexfront_tui.formatting.forces import SIDE_BY_SIDE, half_of, two_forces, width_needed
from hexfront_tui.formatting.scoreboard import SCOREBOARD_LINES, scoreboard
from hexfront_tui.formatting.styled_text import muted, sentence
from hexfront_tui.formatting.text_layout import (
    BLANK,
    first_that_fits,
    fit,
    paragraphs,
    spread,
    wrapped,
)

_SCORED = ("purchase", "engage")
"""The phases in which the points matter more than who does what."""


def battle_title(state: GameState) -> str:
    if not (battle := state.open_battle):
        return "Battle"
    where = "Raid" if battle.is_raid else f"Battle at {battle.hex}"
    return f"{where} ─ {count(battle.command_points, 'command point')} each"


def battle_lines(
    state: GameState,
    width: int,
    height: int,
    selected: UnitPlace | None = None,
    *,
    sums: bool = True,
) -> list[Content]:
    """Lay out a battle's units, and whatever else fits. A height of 0 means no limit."""
    battle = state.open_battle
    if not battle or state.fight.phase == "waiting":
        return _waiting(state, width)
    if state.phase == "overrun":
        stakes = " against ".join(
            f"{player_placeholder(side.seat)} {side.tokens:,}" for side in battle.sides
        )
        return wrapped(sentence(state.setup, f"Settled with Overrun: {stakes}."), width)
    above = _heading(state, width, selected, sums)
    if state.overrun:
        if battle.settled_by == "overrun" and not battle.is_raid:
            above += wrapped(muted(outcomes.stake_in_words(battle, state.overrun)), width)
        return above
    spare = height - len(above) - _force_rows(battle, width)
    if state.phase in _SCORED:
        if score := scoreboard(state, width, spare):
            above, spare = [above[0], *score, *above[1:]], spare - len(score)
        if len(duties := _duties(state, width)) < spare or not height:
            above += [*duties, BLANK]
    return above + two_forces(
        lambda each: [side_lines(state, side, each, selected) for side in battle.sides],
        width,
        height - len(above),
        _widest(battle),
    )


def shows_whole(state: GameState, width: int, height: int) -> bool:
    """Tell whether both forces would show with their full names, under the score."""
    lines = len(_heading(state, width, None)) + _force_rows(state.battle, width)
    if state.phase in _SCORED:
        lines += SCOREBOARD_LINES
    return _widest(state.battle) <= width and lines <= height


def _widest(battle: Battle) -> int:
    return max(width_needed(side.units) for side in battle.sides)


def _force_rows(battle: Battle, width: int) -> int:
    """Count the fewest lines in which both forces have full names."""
    rows = [SIDE_HEADING_LINES + max(1, len(side.units)) for side in battle.sides]
    can_stand_beside = width >= SIDE_BY_SIDE and _widest(battle) <= half_of(width)
    return max(rows) if can_stand_beside else sum(rows) + 1


def _heading(
    state: GameState, width: int, selected: UnitPlace | None, sums: bool = False
) -> list[Content]:
    phase = state.fight.phase
    lines = [_phases(phase, width)]
    if phase == "purchase":
        odds = sentence(state.setup, roll_hints.odds_in_words(state.battle))
        if lines[0].cell_length + odds.cell_length + 2 <= width:
            lines = [spread(lines[0], odds, width)]
        else:
            lines += wrapped(odds, width)
    if phase not in _SCORED:
        lines += [BLANK, *_duties(state, width), *_results(state, width, sums)]
    return [*lines, _selected_unit(state, selected, width)]


def _selected_unit(state: GameState, selected: UnitPlace | None, width: int) -> Content:
    units = state.side(selected.seat).units if selected else []
    if not selected or not units or not (unit := units[selected.place - 1]).faction:
        return BLANK
    name = Content(f"{unit.id} {unit.label}".strip())
    faction = Content.styled(f"  {unit.faction}", "bold")
    return fit(name.truncate(max(8, width - faction.cell_length), ellipsis=True) + faction, width)


def _duties(state: GameState, width: int) -> list[Content]:
    battle, texts = state.battle, hints.duties(state)
    if state.phase == "purchase" and (battle.size or battle.token_points != POINTS_PER_TOKEN):
        texts += [
            f"{player_placeholder(side.seat)}: {outcomes.budget_sum(battle, side)}."
            for side in battle.sides
        ]
    if battle.settled_by != "fight" and (how := hints.how_settled(battle)):
        texts.append(how)
    return paragraphs((sentence(state.setup, text) for text in texts), width, hang=2)


def _results(state: GameState, width: int, sums: bool) -> list[Content]:
    texts = []
    for side in battle_summary(state).sides:
        if side.result:
            texts.append(sentence(state.setup, side.result, "bold"))
            texts += [muted(f"  {side.sum}")] if sums else []
    return paragraphs(texts, width, hang=2)


def _waiting(state: GameState, width: int) -> list[Content]:
    lines = []
    if state.setup.together and not state.open_battle:
        return [muted("No fight is selected.")]
    for battle in [state.battle] if state.open_battle else roll_hints.waiting(state):
        attacker, defender = battle.sides
        budgets = (
            f"{attacker.budget:,} points against "
            f"{player_placeholder(defender.seat)}'s {defender.budget:,}"
        )
        hex = Content.styled(f"× {battle.hex} ", "bold $primary")
        lines.append(fit(hex + sentence(state.setup, budgets), width))
        odds = sentence(state.setup, roll_hints.odds_in_words(battle), "$muted")
        lines += [line.pad_left(2) for line in wrapped(odds, width - 2)]
    over = state.phase == "over"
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
