"""The position as scripts read it. These models are a promise: see docs/reference/json.md."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from hexfront_engine.rules.event import standings as event_standings
from hexfront_engine.rules.fight.odds import attacker_chance
from hexfront_engine.rules.fight_state import FightPhase, Settlement, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import SHRINES, Mech, Step
from hexfront_engine.rules.position import Level, Phase
from hexfront_engine.rules.setup import GameKind
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.seats import readiness


class _Json(BaseModel):
    model_config = ConfigDict(defer_build=True)


class PlayerJson(_Json):
    name: str
    capital: str
    income: int
    tokens: int
    out: bool
    computer: Level | None
    dots: int
    plan: list[dict[str, str | int]] | None


class HexJson(_Json):
    dots: int
    owner: str | None
    tokens: int
    movable: int
    attackers: int
    stacks: dict[str, int]


class UnitJson(_Json):
    name: str
    status: Status
    cost: int
    infiltrate: bool


class SideJson(_Json):
    name: str
    budget: int
    spent: int | None
    units: list[UnitJson] | None
    lost_points: int | None
    tokens_left: int | None
    retreat: str | None


class BattleJson(_Json):
    number: int | None
    hex: str | None
    builder: str
    command_points: int
    odds: float | None
    settled_by: Settlement | None
    winner: str | None
    attacker: SideJson
    defender: SideJson


class OfferJson(_Json):
    by: str
    order: str


class OverrunJson(_Json):
    step: Step
    bidder: str | None
    bid: int | None
    defenders: str | None
    watchers: str | None
    tons: int
    mechs: dict[str, list[Mech]]
    turn: int
    points: int
    shrines: dict[str, int | None]
    due: int | None
    winner: str | None
    waiting_for: list[str]
    ready: list[str]
    offer: OfferJson | None


class FightJson(BattleJson):
    phase: FightPhase
    overrun: OverrunJson | None
    ready: list[str]
    offer: OfferJson | None


class PositionJson(_Json):
    kind: GameKind
    phase: Phase
    winner: str | None


class OverrunAloneJson(PositionJson):
    overrun: OverrunJson | None


class CampaignJson(PositionJson):
    together: bool
    round: int
    active: str | None
    rules: dict[str, str]
    standings: list[str]
    players: list[PlayerJson]
    hexes: dict[str, HexJson]
    battle: BattleJson | None
    overrun: OverrunJson | None
    battles: list[FightJson]
    waiting_for: list[str]
    ready: list[str]
    offer: OfferJson | None


class EntrantJson(_Json):
    name: str
    present: bool
    wins: int
    losses: int
    byes: int
    strength: float
    place: int


class MatchJson(_Json):
    table: int
    number: int | None = None
    players: list[str]
    phase: Literal["paired"] | FightPhase = "paired"
    winner: str | None = None
    ready: list[str] = []
    offer: OfferJson | None = None
    overrun: OverrunJson | None = None


class EventJson(PositionJson):
    round: int
    rules: dict[str, str]
    players: list[EntrantJson]
    standings: list[str]
    byes: list[str]
    matches: list[MatchJson]


def position_json(state: GameState) -> PositionJson:
    state = state.at(None)
    position, winner = state.position, _name(state, state.position.winner)
    if state.setup.kind == "event":
        return _event(state)
    if state.setup.kind == "overrun":
        return OverrunAloneJson(
            kind="overrun", phase=state.phase, winner=winner, overrun=_overrun(state)
        )
    return CampaignJson(
        kind="campaign",
        together=state.setup.together,
        phase=state.phase,
        winner=winner,
        overrun=_overrun(state),
        round=position.round,
        active=None if state.setup.together else state.setup.names[position.active],
        rules=state.setup.rules.spelled(),
        standings=_names(state, [standing.seat for standing in state.ranking()]),
        players=[_player(state, seat) for seat in state.setup.seats],
        hexes={name: _hex(state, name) for name in state.board.hexes},
        battle=_battle(state) if state.open_battle else None,
        battles=[_fight(state.at(fight)) for fight in position.fights],
        waiting_for=_names(state, readiness.waiting_for(state)),
        ready=_names(state, position.ready or readiness.ready_seats(state)),
        offer=_offer(state),
    )


def _event(state: GameState) -> EventJson:
    position, ranking = state.position, event_standings.ranking(state)
    byes = [
        seat for round, seat in position.byes if round == position.round and state.phase == "fight"
    ]
    paired = [
        MatchJson(table=n, players=_names(state, pair)) for n, pair in enumerate(position.pairs, 1)
    ]
    return EventJson(
        kind="event",
        phase=state.phase,
        winner=_name(state, position.winner),
        round=position.round,
        rules={"rounds": state.setup.rules.spelled()["rounds"]},
        players=[
            EntrantJson(
                name=state.setup.names[each.seat],
                present=each.seat not in position.resigned,
                wins=each.wins,
                losses=each.losses,
                byes=each.byes,
                strength=float(each.strength),
                place=each.place,
            )
            for each in sorted(ranking)
        ],
        standings=_names(state, [each.seat for each in ranking]),
        byes=_names(state, byes or position.sitting_out),
        matches=paired or [_match(state.at(f), n) for n, f in enumerate(position.fights, 1)],
    )


def _match(state: GameState, table: int) -> MatchJson:
    fight = state.fight
    return MatchJson(
        table=table,
        number=fight.id,
        players=_names(state, fight.seats),
        phase=fight.phase,
        winner=_name(state, fight.winner),
        ready=_names(state, fight.ready),
        offer=_offer(state),
        overrun=_overrun(state),
    )


def _fight(state: GameState) -> FightJson:
    return FightJson(
        **dict(_battle(state)),
        phase=state.fight.phase,
        overrun=_overrun(state),
        ready=_names(state, readiness.ready_seats(state)),
        offer=_offer(state),
    )


def _name(state: GameState, seat: int | None) -> str | None:
    return None if seat is None else state.setup.names[seat]


def _names(state: GameState, seats: Sequence[int]) -> list[str]:
    return [state.setup.names[seat] for seat in seats]


def _offer(state: GameState) -> OfferJson | None:
    if not (offer := state.offer):
        return None
    return OfferJson(by=state.setup.names[offer.by], order=state.as_typed(offer.order))


def _player(state: GameState, seat: int) -> PlayerJson:
    plan = state.position.plan_of(seat)
    return PlayerJson(
        name=state.setup.names[seat],
        capital=state.board.capitals[seat],
        income=state.income(seat),
        tokens=state.tokens_of(seat),
        out=state.is_out(seat),
        computer=state.position.computers.get(seat),
        dots=state.dots_of(seat),
        plan=None if plan.hidden else [{"from": a, "to": b, "tokens": n} for a, b, n in plan.moves],
    )


def _hex(state: GameState, name: str) -> HexJson:
    position = state.position
    return HexJson(
        dots=state.board.hexes[name].dots,
        owner=_name(state, position.owners.get(name)),
        tokens=state.owners_tokens(name),
        movable=state.movable(name),
        attackers=sum(state.stacks(name).values()) - state.owners_tokens(name),
        stacks={state.setup.names[seat]: n for seat, n in sorted(state.stacks(name).items())},
    )


def _battle(state: GameState) -> BattleJson:
    battle = state.battle
    return BattleJson(
        number=battle.number or None,
        hex=battle.hex or None,
        odds=None
        if battle.is_raid
        else attacker_chance(battle.attacker.tokens, battle.defender.tokens),
        settled_by=battle.settled_by,
        builder=state.setup.names[battle.builder],
        command_points=battle.command_points,
        winner=_name(state, battle.winner),
        attacker=_side(state, battle.attacker),
        defender=_side(state, battle.defender),
    )


def _side(state: GameState, side: Side) -> SideJson:
    units = [UnitJson.model_validate(unit, from_attributes=True) for unit in side.units]
    outcome, is_raid = side.outcome, state.battle.is_raid
    has_no_points = is_raid and state.battle.settled_by == "overrun"
    return SideJson(
        name=state.setup.names[side.seat],
        budget=side.budget,
        spent=None if side.hidden else side.spent,
        units=None if side.hidden else units,
        lost_points=outcome.lost_points if outcome and not has_no_points else None,
        tokens_left=outcome.tokens_left if outcome and not is_raid else None,
        retreat=outcome.retreat if outcome else None,
    )


def _overrun(state: GameState) -> OverrunJson | None:
    if not (game := state.overrun):
        return None
    bidding, names = game.step == "bid", state.setup.names
    return OverrunJson(
        step=game.step,
        bidder=names[game.bidder] if bidding else None,
        bid=game.bid,
        defenders=None if bidding else names[game.defenders],
        watchers=None if bidding else names[game.watchers],
        tons=game.tons,
        mechs={names[seat]: game.mechs(seat) for seat in sorted(game.seats)},
        turn=game.turn,
        points=game.points,
        shrines={hex: game.removed.get(hex) for hex in SHRINES},
        due=clock.due(game),
        winner=_name(state, game.winner),
        waiting_for=_names(state, readiness.waiting_for(state)),
        ready=_names(state, state.ready),
        offer=_offer(state),
    )
