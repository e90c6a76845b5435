"""A position as plain text, for `hexfront show`."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from hexfront_engine.rules.fight.outcomes import arithmetic, budget_sum
from hexfront_engine.rules.fight_state import Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, SHRINES, Overrun
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import hints, roll_hints
from hexfront_engine.views.history.history import History
from hexfront_engine.views.options import Options
from hexfront_engine.views.style.emblems import EMBLEMS
from hexfront_engine.views.summaries import standings
from hexfront_tui.cli.columns import columns
from hexfront_tui.drawing.text_map import map_in_colour


def position_as_text(name: str, history: History, width: int) -> str:
    state = history.now
    parts = [f"{name}: {hints.headline(state)}"]
    if state.setup.kind == "campaign":
        parts += [map_in_colour(state, width), "\n".join(_standings(state, width))]
        if rules := state.setup.rules.unusual():
            parts.append(f"House rules: {', '.join(map('='.join, rules.items()))}.")
    if waiting := roll_hints.waiting(state):
        parts.append("\n".join(map(_waiting, waiting)))
    if state.open_battle:
        parts.append("\n".join(_battle(state.phase, state.open_battle)))
    if state.overrun:
        parts.append("\n".join(_overrun(state.overrun)))
    parts.append(f"{Options(history).guide} {roll_hints.advice(state) or ''}".strip())
    return state.say("\n\n".join(parts))


def _standings(state: GameState, width: int) -> Iterator[str]:
    position, setup = state.position, state.setup
    rows: list[Sequence[object]] = [("", "Capital", "Hexes", "Dots", "Income", "Tokens")]
    reasons = []
    for _, s, why in standings.places(state):
        turn = "▸" if s.seat == position.active and state.phase != "over" else " "
        player = f"{turn} {EMBLEMS[s.seat]} {setup.names[s.seat]}"
        if level := position.computers.get(s.seat):
            player += f" ({level})"
        rows.append((player, s.fortune, s.hexes, s.dots, s.income, s.tokens))
        reasons.append(state.say(why))
    heading, *lines = columns(rows)
    yield heading
    fit_beside = max(map(cell_len, lines)) + 2 + max(map(cell_len, reasons)) <= width
    for line, reason in zip(lines, reasons, strict=True):
        yield f"{line}  {reason}" if fit_beside else f"{line}\n    {reason}"


def _waiting(battle: Battle) -> str:
    stacks = " against ".join(
        f"{player_placeholder(side.seat)}'s {side.tokens:,}" for side in battle.sides
    )
    return f"Waiting at {battle.hex}: {stacks}. {roll_hints.odds_in_words(battle)}"


def _battle(phase: str, battle: Battle) -> Iterator[str]:
    commands = count(battle.command_points, "command point")
    yield f"Battle {battle.number} at {battle.hex}, in {phase}: {commands} each."
    if phase == "purchase":
        yield roll_hints.odds_in_words(battle)
    elif how := hints.how_settled(battle):
        yield how
    for side, role in zip(battle.sides, ("attacks", "defends"), strict=True):
        spent = "a hidden force" if side.hidden else f"{side.spent:,}"
        yield f"{player_placeholder(side.seat)} {role} with {spent} of {side.budget:,} points."
        yield from columns(
            [
                (
                    " ",
                    place,
                    unit.label,
                    unit.cost,
                    unit.status,
                    "Infiltrate" if unit.infiltrate else "",
                )
                for place, unit in enumerate(side.units, 1)
            ]
        )
        yield f"   {arithmetic(battle, side) if side.outcome else budget_sum(battle, side)}"


def _overrun(game: Overrun) -> Iterator[str]:
    yield f"Overrun. Bids: {', '.join(map(str, game.bids)) or 'none yet'}."
    if game.step == "bid":
        return
    for seat, role in (
        (game.defenders, f"Defenders, {game.tons} of {game.bid} tons"),
        (game.watchers, "Watchers"),
    ):
        yield f"{player_placeholder(seat)} plays the {role}."
        yield from columns(
            [(" ", n, m.label, m.tons or "", m.status) for n, m in enumerate(game.mechs(seat), 1)]
        )
    if game.turn:
        yield f"Turn {game.turn}: {game.points} of {POINTS_TO_WIN} points."
        for hex in SHRINES:
            fate = f"went on turn {game.removed[hex]}" if hex in game.removed else "stands"
            yield f"   Shrine {hex} {fate}."
