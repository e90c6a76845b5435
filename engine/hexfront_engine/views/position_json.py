"""The position as scripts read it. These keys are a promise: see docs/json.md."""

from typing import Any

from hexfront_engine import seats
from hexfront_engine.rules.game_state import Books
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import SHRINES, Overrun
from hexfront_engine.rules.position import Side

Json = dict[str, Any]


def position_json(books: Books) -> Json:
    position = books.position
    shared = {
        "kind": books.setup.kind,
        "phase": position.phase,
        "winner": _name(books, position.winner),
        "overrun": position.overrun and _overrun(books, position.overrun),
    }
    if books.setup.kind == "overrun":
        return shared
    return shared | {
        "round": position.round,
        "active": _name(books, position.active),
        "players": [_player(books, seat) for seat in books.setup.seats],
        "hexes": {
            hex.name: {
                "dots": hex.dots,
                "owner": _name(books, position.owners.get(hex.name)),
                "tokens": position.tokens.get(hex.name, 0),
                "movable": books.movable(hex.name),
                "attackers": position.attackers.get(hex.name, 0),
            }
            for hex in books.board
        },
        "battle": position.battle and _battle(books),
        **_agreement(books),
    }


def _name(books: Books, seat: int | None) -> str | None:
    return None if seat is None else books.setup.names[seat]


def _agreement(books: Books) -> Json:
    position, offer = books.position, books.position.offer
    return {
        "waiting_for": [_name(books, seat) for seat in seats.waiting_for(position)],
        "ready": [_name(books, seat) for seat in position.ready],
        "offer": offer
        and {"by": _name(books, offer.by), "order": seats.as_typed(books, offer.order)},
    }


def _player(books: Books, seat: int) -> Json:
    return {
        "name": _name(books, seat),
        "capital": books.board.capitals[seat],
        "income": books.income(seat),
        "tokens": books.tokens_of(seat),
        "out": books.is_out(seat),
    }


def _battle(books: Books) -> Json:
    battle = books.battle
    return {
        "hex": battle.hex,
        "builder": _name(books, battle.builder),
        "command_points": battle.command_points,
        "winner": _name(books, battle.winner),
        "attacker": _side(books, battle.attacker),
        "defender": _side(books, battle.defender),
    }


def _side(books: Books, side: Side) -> Json:
    units = [unit.model_dump(exclude={"figure"}) for unit in side.units]
    return {
        "name": _name(books, side.seat),
        "budget": side.budget,
        "spent": None if side.hidden else side.spent,
        "units": None if side.hidden else units,
        "lost_points": side.outcome and side.outcome.lost_points,
        "tokens_left": side.outcome and side.outcome.tokens_left,
        "retreat": side.outcome and side.outcome.retreat,
    }


def _overrun(books: Books, game: Overrun) -> Json:
    bidding = game.step == "bid"
    return {
        "step": game.step,
        "bidder": _name(books, game.bidder) if bidding else None,
        "bid": game.bid,
        "defenders": None if bidding else _name(books, game.defenders),
        "watchers": None if bidding else _name(books, game.watchers),
        "tons": game.tons,
        "mechs": {
            _name(books, seat): [mech.model_dump() for mech in game.mechs(seat)]
            for seat in sorted(game.seats)
        },
        "turn": game.turn,
        "points": game.points,
        "shrines": {hex: game.removed.get(hex) for hex in SHRINES},
        "due": clock.due(game),
        "winner": _name(books, game.winner),
        **_agreement(books),
    }
