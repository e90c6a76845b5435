"""Which orders are a seat's to give."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import require_phase
from hexfront_engine.rules.together import fights
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.seats.visibility import FORCE_ORDERS
from hexfront_engine.text import player_placeholder

SEAT_GONE = "This seat is no longer in the game: its joining was taken back."

_OWN_AFFAIRS = (*FORCE_ORDERS, orders.Retreat, orders.Concede, orders.Resign, orders.Computer)
_TABLE_ONLY: dict[type[orders.Order], str] = {
    orders.SetHex: "correct the books",
    orders.SetTurn: "correct the books",
    orders.Cover: "cover a force or a plan. A seat's is hidden already",
    orders.Amend: "amend a battle",
    orders.SetRule: "change a house rule",
    orders.Join: "seat a new player",
    orders.Finish: "finish the game",
    orders.March: "start the march without waiting",
    orders.MarchPlanned: "start the march without waiting",
    orders.Tables: "seat everyone",
    orders.RollAll: "roll for everyone",
    orders.RollRest: "roll for everyone",
    orders.PairAll: "pair players",
    orders.Pair: "pair players",
    orders.Unpair: "pair players",
    orders.AmendMatch: "amend a match",
    orders.Enter: "seat a new player",
}


def require_part(state: GameState, seat: int | None, order: orders.Order) -> None:
    """Refuse an order that is not this seat's to give. The table may give any."""
    if seat is None:
        return
    if isinstance(order, orders.Accept | orders.Decline | orders.Undo | orders.Redo):
        _require_seated(state, seat)
        _require_not_away(state, seat)
        return
    require_kind(state, seat, type(order))
    if isinstance(order, orders.Roll) and order.winner is not None:
        _require_own_part(state, seat)
    if state.setup.together:
        _require_own_affair(state, seat, order)
    if isinstance(order, _OWN_AFFAIRS) and not may_name(seat, type(order), order.seat):
        doing = "call in the computer" if isinstance(order, orders.Computer) else order.verb
        raise Refused(
            f"This is {player_placeholder(seat)}'s seat: "
            f"it cannot {doing} for {player_placeholder(order.seat)}."
        )


def _require_own_affair(state: GameState, seat: int, order: orders.Order) -> None:
    """Played together, a seat plans its own moves and opens its own fights."""
    position = state.position
    match order:
        case orders.Move(hex) | orders.Stay(hex) if position.owners.get(state.hex(hex)) != seat:
            raise Refused(f"{player_placeholder(seat)} has no tokens in {hex}.")
        case orders.Raid(attacker) if attacker != seat:
            raise Refused("A seat names itself first in a raid.")
        case orders.OpenBattle(hex):
            battle = state.at(fights.waiting_at(state, hex))
            if not set(battle.sides) <= set(position.computers):
                _require_own_part(battle, seat)
        case orders.Computer(_, level) if level:
            if (fight := position.fight_of(seat)) and fight.phase != "purchase":
                raise Refused(
                    "Your battle has left purchase, so only the table can call in the computer."
                )


def may_name(seat: int | None, kind: type[orders.Order], player: int) -> bool:
    """Whether a seat, or the table, may give this kind of order for a player."""
    return seat in (None, player) or not issubclass(kind, _OWN_AFFAIRS)


def require_kind(state: GameState, seat: int | None, kind: type[orders.Order]) -> None:
    """Refuse a kind of order that a seat, or the table, cannot give now, whatever its details."""
    if seat is not None:
        _require_seated(state, seat)
        if kind in _TABLE_ONLY:
            raise Refused(f"Only the table can {_TABLE_ONLY[kind]}.")
    require_phase(state, kind)
    if seat is None or kind in (orders.Note, orders.Resign, orders.Computer):
        return
    if state.setup.kind == "event" and not state.open_fight:
        raise Refused("Only the table can start or end a round.")
    if state.setup.together and not state.open_fight:
        if kind not in (orders.Next, orders.OpenBattle):
            _require_not_away(state, seat)
    elif not is_for_the_computer(state, kind):
        _require_own_part(state, seat)


def is_for_the_computer(state: GameState, kind: type[orders.Order]) -> bool:
    """Whether any seat may give this, so that a game does not wait for an empty chair."""
    position = state.position
    if kind is orders.Next and state.phase == "choose":
        return position.active in position.computers
    if kind is orders.Roll or (kind is orders.Next and state.phase == "resolve"):
        return set(state.sides) <= set(position.computers)
    return kind is orders.Auto


def _require_seated(state: GameState, seat: int) -> None:
    if seat not in state.setup.seats:
        raise Refused(SEAT_GONE)


def _require_not_away(state: GameState, seat: int) -> None:
    if seat in state.position.computers:
        raise Refused(
            f"The computer plays for {player_placeholder(seat)}. Turn it off to take over again."
        )


def _require_own_part(state: GameState, seat: int) -> None:
    _require_not_away(state, seat)
    alone = acting_alone(state)
    if alone is not None and alone != seat:
        raise Refused(
            f"It is {player_placeholder(alone)}'s turn to act, not {player_placeholder(seat)}'s."
        )
    if alone is None and seat not in state.sides:
        raise Refused(f"{player_placeholder(seat)} is not in this battle.")


def require_own(seat: int, verb: str, by: int | None, revealed: bool, drawn: bool) -> None:
    """Refuse a seat's undo or redo of an order given `by` someone."""
    if by != seat:
        whose = "the table's" if by is None else f"{player_placeholder(by)}'s"
        raise Refused(f"A seat can {verb} only its own order, and that one is {whose}.")
    if drawn:
        raise Refused(
            f"That order made a draw or moved for the computer, so only the table can {verb} it."
        )
    if revealed:
        raise Refused(f"That order revealed the forces, so only the table can {verb} it.")


def require_no_purchase(state: GameState, verb: str) -> None:
    """Refuse a seat's undo or redo before the log is looked at, which could give a secret away."""
    if state.phase == "purchase":
        raise Refused(f"A seat cannot {verb} during purchase. It can drop a unit.")


def acting_alone(state: GameState) -> int | None:
    """Return the one player whose part it is now, or None where it is both sides' or nobody's."""
    if state.setup.in_turns and state.phase in ("move", "choose"):
        return state.position.active
    if game := state.overrun:
        parts = {"bid": game.bidder, "defenders": game.defenders, "watchers": game.watchers}
        return parts.get(state.stage)
    return None


def require_player(viewer: Viewer) -> None:
    if viewer.watching:
        raise Refused("A watcher gives no orders.")
