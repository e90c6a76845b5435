"""The tables of a round, one row each: who, where, and how it stands."""

from typing import NamedTuple

from hexfront_engine.rules.event import pairing
from hexfront_engine.rules.fight_state import Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, Overrun
from hexfront_engine.text import count, player_placeholder, unaccented
from hexfront_engine.views.guidance import captions, roll_hints
from hexfront_engine.views.history.history import History


class TableRow(NamedTuple):
    fight: int | None
    """The fight's id. None for a pair whose round has not started, and for a bye."""
    where: str
    """A hex, Raid, or a table's number."""
    seats: tuple[int, ...]
    doing: str
    score: str = ""
    """The budgets, the points still standing, or Overrun's points."""
    is_live: bool = False
    """It is being played."""


def table_rows(state: GameState) -> list[TableRow]:
    position = state.position
    if state.setup.kind != "event":
        return [_battle_row(state.at(fight)) for fight in position.fights]
    rows = [_match_row(fight, str(table)) for table, fight in enumerate(position.fights, 1)]
    for table, pair in enumerate(position.pairs, 1):
        rows.append(
            TableRow(
                None, str(table), pair, "rematch" if pairing.have_met(position, *pair) else "paired"
            )
        )
    earlier = {seat for round, seat in position.byes if round < position.round}
    byes = [seat for round, seat in position.byes if round == position.round and position.fights]
    for seat in (*byes, *position.sitting_out):
        rows.append(TableRow(None, "", (seat,), "second bye" if seat in earlier else "bye"))
    if position.phase == "pairing":
        rows += [TableRow(None, "", (seat,), "not paired") for seat in pairing.unpaired(state)]
    return rows


def by_name(state: GameState) -> list[tuple[int, TableRow]]:
    """Return each player with their row, in the order of their names, to find a table by."""
    rows = [(seat, row) for row in table_rows(state) for seat in row.seats]
    return sorted(rows, key=lambda each: unaccented(state.setup.names[each[0]]))


def opened_at(history: History) -> dict[int, int]:
    """Return when each fight of this round was opened, in milliseconds since 1970."""
    times: dict[int, int] = {}
    for _, entry in history.backwards():
        if "phase" in entry.changes and history.setup.together:
            break
        if entry.says[0].kind not in ("correction", "note") and (
            entry.says[0].kind != "turn" or "phase" in entry.changes
        ):
            times = dict.fromkeys(entry.touches, entry.at) | times
        if "phase" in entry.changes:
            break
    return times


def _battle_row(state: GameState) -> TableRow:
    fight, battle = state.fight, state.battle
    doing: str = fight.phase
    score = " v ".join(f"{side.budget:,}" for side in battle.sides)
    if game := fight.overrun_in_play:
        doing, score = _overrun_doing(game), _overrun_score(game)
    elif fight.phase == "waiting" and roll_hints.why_roll(state, battle):
        doing = "skirmish"
    elif fight.phase in ("engage", "resolve"):
        losses = (captions.losses(state, side) for side in battle.sides)
        score = " v ".join(f"{lost.out_of - lost.points:,}/{lost.out_of:,}" for lost in losses)
    return TableRow(fight.id, battle.hex or "Raid", fight.seats, doing, score, fight.is_open)


def _match_row(fight: Fight, where: str) -> TableRow:
    doing, game = "waiting", fight.overrun
    if fight.phase == "done":
        doing = "both lost" if fight.winner is None else f"{player_placeholder(fight.winner)} won"
    elif game:
        doing = _overrun_doing(game)
    return TableRow(
        fight.id, where, fight.seats, doing, _overrun_score(game) if game else "", fight.is_open
    )


def _overrun_doing(game: Overrun) -> str:
    return f"turn {game.turn}" if game.turn else "bidding" if game.step == "bid" else "deploying"


def _overrun_score(game: Overrun) -> str:
    if not game.turn:
        return count(game.bid, "ton") if game.bid else ""
    return f"{game.points}/{POINTS_TO_WIN}, {count(len(game.standing), 'shrine')}"
