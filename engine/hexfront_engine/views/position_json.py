"""The position as scripts read it. These keys are a promise: see docs/json.md."""

from typing import Any

from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import SHRINES, Overrun
from hexfront_engine.rules.position import Side
from hexfront_engine.seats import consent

Json = dict[str, Any]


def position_json(state: GameState) -> Json:
    position = state.position
    shared = {
        "kind": state.setup.kind,
        "phase": position.phase,
        "winner": _name(state, position.winner),
        "overrun": position.overrun and _overrun(state, position.overrun),
    }
    if state.setup.kind == "overrun":
        return shared
    return shared | {
        "round": position.round,
        "active": _name(state, position.active),
        "players": [_player(state, seat) for seat in state.setup.seats],
        "hexes": {
            hex.name: {
                "dots": hex.dots,
                "owner": _name(state, position.owners.get(hex.name)),
                "tokens": position.tokens.get(hex.name, 0),
                "movable": state.movable(hex.name),
                "attackers": position.attackers.get(hex.name, 0),
            }
            for hex in state.board
        },
        "battle": position.battle and _battle(state),
        **_agreement(state),
    }


def _name(state: GameState, seat: int | None) -> str | None:
    return None if seat is None else state.setup.names[seat]


def _agreement(state: GameState) -> Json:
    position, offer = state.position, state.position.offer
    return {
        "waiting_for": [_name(state, seat) for seat in consent.waiting_for(position)],
        "ready": [_name(state, seat) for seat in position.ready],
        "offer": offer and {"by": _name(state, offer.by), "order": state.as_typed(offer.order)},
    }


def _player(state: GameState, seat: int) -> Json:
    return {
        "name": _name(state, seat),
        "capital": state.board.capitals[seat],
        "income": state.income(seat),
        "tokens": state.tokens_of(seat),
        "out": state.is_out(seat),
    }


def _battle(state: GameState) -> Json:
    battle = state.battle
    return {
        "hex": battle.hex,
        "builder": _name(state, battle.builder),
        "command_points": battle.command_points,
        "winner": _name(state, battle.winner),
        "attacker": _side(state, battle.attacker),
        "defender": _side(state, battle.defender),
    }


def _side(state: GameState, side: Side) -> Json:
    units = [unit.model_dump(exclude={"figure"}) for unit in side.units]
    return {
        "name": _name(state, side.seat),
        "budget": side.budget,
        "spent": None if side.hidden else side.spent,
        "units": None if side.hidden else units,
        "lost_points": side.outcome and side.outcome.lost_points,
        "tokens_left": side.outcome and side.outcome.tokens_left,
        "retreat": side.outcome and side.outcome.retreat,
    }


def _overrun(state: GameState, game: Overrun) -> Json:
    bidding = game.step == "bid"
    return {
        "step": game.step,
        "bidder": _name(state, game.bidder) if bidding else None,
        "bid": game.bid,
        "defenders": None if bidding else _name(state, game.defenders),
        "watchers": None if bidding else _name(state, game.watchers),
        "tons": game.tons,
        "mechs": {
            _name(state, seat): [mech.model_dump() for mech in game.mechs(seat)]
            for seat in sorted(game.seats)
        },
        "turn": game.turn,
        "points": game.points,
        "shrines": {hex: game.removed.get(hex) for hex in SHRINES},
        "due": clock.due(game),
        "winner": _name(state, game.winner),
        **_agreement(state),
    }
