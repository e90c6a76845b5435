"""The position as scripts read it. These models are a promise: see docs/reference/json.md."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from hexfront_engine.rules.fight.odds import attacker_chance
from hexfront_engine.rules.fight_state import Settlement, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import SHRINES, Mech, Overrun, Step
from hexfront_engine.rules.piece import Status
from hexfront_engine.rules.position import Level, Phase
from hexfront_engine.seats import consent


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


class HexJson(_Json):
    dots: int
    owner: str | None
    tokens: int
    movable: int
    attackers: int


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
    number: int
    hex: str
    builder: str
    command_points: int
    odds: float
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


class PositionJson(_Json):
    """All that Overrun played alone has."""

    kind: Literal["campaign", "overrun"]
    phase: Phase
    winner: str | None
    overrun: OverrunJson | None


class CampaignJson(PositionJson):
    round: int
    active: str
    rules: dict[str, str]
    standings: list[str]
    players: list[PlayerJson]
    hexes: dict[str, HexJson]
    battle: BattleJson | None
    waiting_for: list[str]
    ready: list[str]
    offer: OfferJson | None


def position_json(state: GameState) -> PositionJson:
    position, winner = state.position, _name(state, state.position.winner)
    overrun = _overrun(state, state.overrun) if state.overrun else None
    if state.setup.kind == "overrun":
        return PositionJson(kind="overrun", phase=state.phase, winner=winner, overrun=overrun)
    return CampaignJson(
        kind="campaign",
        phase=state.phase,
        winner=winner,
        overrun=overrun,
        round=position.round,
        active=state.setup.names[position.active],
        rules=state.setup.rules.spelled(),
        standings=_names(state, [standing.seat for standing in state.ranking()]),
        players=[_player(state, seat) for seat in state.setup.seats],
        hexes={name: _hex(state, name) for name in state.board.hexes},
        battle=_battle(state) if state.open_battle else None,
        waiting_for=_names(state, consent.waiting_for(state)),
        ready=_names(state, consent.ready_seats(state)),
        offer=_offer(state),
    )


def _name(state: GameState, seat: int | None) -> str | None:
    return None if seat is None else state.setup.names[seat]


def _names(state: GameState, seats: list[int]) -> list[str]:
    return [state.setup.names[seat] for seat in seats]


def _offer(state: GameState) -> OfferJson | None:
    if not (offer := state.offer):
        return None
    return OfferJson(by=state.setup.names[offer.by], order=state.as_typed(offer.order))


def _player(state: GameState, seat: int) -> PlayerJson:
    return PlayerJson(
        name=state.setup.names[seat],
        capital=state.board.capitals[seat],
        income=state.income(seat),
        tokens=state.tokens_of(seat),
        out=state.is_out(seat),
        computer=state.position.computers.get(seat),
        dots=state.dots_of(seat),
    )


def _hex(state: GameState, name: str) -> HexJson:
    position = state.position
    return HexJson(
        dots=state.board.hexes[name].dots,
        owner=_name(state, position.owners.get(name)),
        tokens=position.tokens.get(name, 0),
        movable=state.movable(name),
        attackers=position.attackers.get(name, 0),
    )


def _battle(state: GameState) -> BattleJson:
    battle = state.battle
    return BattleJson(
        number=battle.number,
        hex=battle.hex,
        odds=attacker_chance(battle.attacker.tokens, battle.defender.tokens),
        settled_by=battle.settled_by,
        builder=state.setup.names[battle.builder],
        command_points=battle.command_points,
        winner=_name(state, battle.winner),
        attacker=_side(state, battle.attacker),
        defender=_side(state, battle.defender),
    )


def _side(state: GameState, side: Side) -> SideJson:
    units = [UnitJson.model_validate(unit, from_attributes=True) for unit in side.units]
    outcome = side.outcome
    return SideJson(
        name=state.setup.names[side.seat],
        budget=side.budget,
        spent=None if side.hidden else side.spent,
        units=None if side.hidden else units,
        lost_points=outcome.lost_points if outcome else None,
        tokens_left=outcome.tokens_left if outcome else None,
        retreat=outcome.retreat if outcome else None,
    )


def _overrun(state: GameState, game: Overrun) -> OverrunJson:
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
        waiting_for=_names(state, consent.waiting_for(state)),
        ready=_names(state, state.ready),
        offer=_offer(state),
    )
