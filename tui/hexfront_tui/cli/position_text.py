"""A position as plain text, for `hexfront show`."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from hexfront_engine.rules.fight_state import Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import listed, player_placeholder
from hexfront_engine.views.guidance import hints, roll_hints
from hexfront_engine.views.history.history import History
from hexfront_engine.views.options import Options
from hexfront_engine.views.style.emblems import EMBLEMS
from hexfront_engine.views.summaries import march, standings, tables
from hexfront_engine.views.summaries.fights import (
    BattleSummary,
    OverrunStatus,
    SideSummary,
    battle_summary,
    overrun_status,
)
from hexfront_tui.cli.columns import columns
from hexfront_tui.drawing.text_map import map_in_colour


def position_as_text(name: str, history: History, width: int) -> str:
    state, options = history.now, Options(history)
    parts: list[Iterable[str]] = [[f"{name}: {hints.headline(state)}"]]
    if state.setup.kind == "campaign":
        parts.append([map_in_colour(state, width)])
    if state.setup.kind != "overrun":
        parts.append(_standings(state, width))
    if rules := state.setup.rules.unusual():
        parts.append([f"House rules: {', '.join(map('='.join, rules.items()))}."])
    if state.setup.together:
        parts.append(
            _plans(state)
            if state.phase == "move"
            else [march.headline(state), *march.turned_back(state)]
        )
    if state.setup.kind == "event":
        parts.append(_pairings(state))
    parts.append(map(_waiting, roll_hints.waiting(state)))
    for table in map(state.at, state.position.fights):
        if table.open_battle and table.fight.is_open:
            parts.append(_battle(battle_summary(table)))
        if table.overrun and (table.fight.is_open or not table.fight.players):
            parts.append(_overrun(overrun_status(table.overrun)))
        if table.offer and table.focus != state.focus and state.setup.has_tables:
            parts.append([hints.what_now(table)])
    parts.append(
        [" ".join(filter(None, (options.guide, options.offer_terms, options.roll_advice)))]
    )
    return state.say("\n\n".join(filter(None, map("\n".join, parts))))


def _standings(state: GameState, width: int) -> Iterator[str]:
    setup, rows = state.setup, standings.rows(state)
    table: list[Sequence[object]] = [("", *standings.columns(state))]
    for row in rows:
        is_active = setup.in_turns and row.seat == state.position.active and state.phase != "over"
        note = f" ({row.note})" if row.note else ""
        table.append(
            (
                f"{'▸' if is_active else ' '} {EMBLEMS[row.seat]} {setup.names[row.seat]}{note}",
                *row.cells,
            )
        )
    heading, *lines = columns(table)
    yield heading
    reasons = [state.say(row.why) for row in rows]
    fit_beside = max(map(cell_len, lines)) + 2 + max(map(cell_len, reasons)) <= width
    for line, reason in zip(lines, reasons, strict=True):
        yield f"{line}  {reason}" if fit_beside else f"{line}\n    {reason}"


def _plans(state: GameState) -> Iterator[str]:
    for seat, plan in sorted(state.position.plans.items()):
        if plan.moves:
            moves = (f"{tokens:,} {start}→{end}" for start, end, tokens in plan.moves)
            yield f"{player_placeholder(seat)} plans {listed(moves, most=len(plan.moves))}."


def _pairings(state: GameState) -> Iterable[str]:
    rows = [
        (
            state.setup.names[seat],
            f"table {row.where}" if row.where else "",
            state.say(" ".join(f"against {player_placeholder(s)}" for s in row.seats if s != seat)),
            state.say(row.doing),
            row.score,
        )
        for seat, row in tables.by_name(state)
    ]
    return columns(rows) if rows else []


def _waiting(battle: Battle) -> str:
    stacks = " against ".join(
        f"{player_placeholder(side.seat)}'s {side.tokens:,}" for side in battle.sides
    )
    return f"Waiting at {battle.hex}: {stacks}. {roll_hints.odds_in_words(battle)}"


def _units(side: SideSummary) -> Iterable[str]:
    return columns(
        [(" ", u.place, u.label, u.cost, u.status, "Infiltrate" * u.infiltrate) for u in side.units]
    )


def _battle(battle: BattleSummary) -> Iterator[str]:
    yield f"{battle.title}, in {battle.phase}: {battle.command_points} each."
    yield from battle.story
    for side in battle.sides:
        points = "a hidden force" if side.points is None else f"{side.points:,}"
        yield (
            f"{player_placeholder(side.seat)} {side.role} with {points} of {side.out_of:,} points."
        )
        yield from _units(side)
        yield f"   {side.sum}"


def _overrun(status: OverrunStatus) -> Iterator[str]:
    yield f"Overrun. Bids: {', '.join(str(tons) for _, tons in status.bids) or 'none yet'}."
    for side in status.sides:
        yield f"{player_placeholder(side.seat)} plays the {side.role}. {side.detail}."
        yield from _units(side)
    if status.turn:
        yield f"Turn {status.turn}: {status.score}. {status.verdict}"
        yield from (f"   Shrine {shrine.hex} {shrine.fate}." for shrine in status.shrines)
