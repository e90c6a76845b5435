"""Which rule of Overrun answers which order, and in which steps."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.log_line import LogLines
from hexfront_engine.rules.overrun import rules
from hexfront_engine.rules.overrun.tally import Overrun, Step
from hexfront_engine.text import listed

_STEPS: dict[Step, tuple[str, tuple[type[orders.Order], ...]]] = {
    "bid": ("the bidding", (orders.Bid, orders.Pass)),
    "defenders": ("the fielding of the Defenders", (orders.Field, orders.Drop, orders.Next)),
    "watchers": ("the deployment of the Watchers", (orders.Next,)),
    "play": ("play", (orders.Shrine, orders.Destroy, orders.Restore, orders.Next, orders.Concede)),
}
ORDERS = {kind for _, kinds in _STEPS.values() for kind in kinds}


def require_step(game: Overrun, kind: type[orders.Order]) -> None:
    step, allowed = _STEPS[game.step]
    if kind not in allowed:
        verbs = listed((order.verb for order in allowed), "or")
        raise Refused(f"'{kind.verb}' has no place in Overrun during {step}: use {verbs}.")


def play(game: Overrun, order: orders.Order) -> LogLines:
    """Carry out an order that `require_step` has let through."""
    match order:
        case orders.Bid(tons):
            return rules.bid(game, tons)
        case orders.Pass():
            return rules.drop_out(game)
        case orders.Field(tons, name):
            return rules.field(game, tons, name)
        case orders.Drop(seat, place):
            return rules.drop(game, seat, place)
        case orders.Next() if game.step == "defenders":
            return rules.deploy_defenders(game)
        case orders.Next() if game.step == "watchers":
            return rules.deploy_watchers(game)
        case orders.Next():
            return rules.end_turn(game)
        case orders.Shrine(hex, turn):
            return rules.remove_shrine(game, hex, game.turn if turn is None else turn)
        case orders.Destroy(seat, place):
            return rules.mark(game, seat, place, "destroyed")
        case orders.Restore(seat, place):
            return rules.mark(game, seat, place, "active")
        case orders.Concede(seat):
            return rules.concede(game, seat)
    raise AssertionError(f"{order} has a step but no rule")
