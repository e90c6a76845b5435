"""Which rule answers which order, and in which phases."""

from hexfront_engine import limits
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import battles, corrections, movement, outcomes, turns
from hexfront_engine.rules.game_state import Books
from hexfront_engine.rules.overrun import rules as overrun_rules
from hexfront_engine.rules.overrun.tally import Overrun
from hexfront_engine.rules.position import BATTLE_PHASES, Phase, Position
from hexfront_engine.rules.saved_model import Event, Events
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import checked, listed, who

_PHASES: dict[type[orders.Order], tuple[Phase, ...]] = {
    orders.Move: ("move",),
    orders.Next: ("move", "choose", *BATTLE_PHASES),
    orders.OpenBattle: ("choose",),
    orders.Buy: ("purchase",),
    orders.Drop: ("purchase",),
    orders.Infiltrate: ("purchase", "battlefield", "deploy"),
    orders.Destroy: ("engage",),
    orders.Neuter: ("engage",),
    orders.Restore: ("engage",),
    orders.Concede: ("purchase", "battlefield", "deploy", "engage"),
    orders.Result: BATTLE_PHASES,
    orders.Retreat: ("resolve",),
    orders.Resign: ("move",),
    orders.StartOverrun: ("purchase",),
    orders.SetHex: ("move", "choose", "purchase"),
    orders.SetTurn: ("move",),
}


def start(setup: Setup) -> tuple[Position, list[Event]]:
    """The position in which a new game begins."""
    if setup.kind == "overrun":
        overrun = Overrun(seats=(setup.first, 1 - setup.first), coin=setup.first_drawn)
        return Position(phase="overrun", overrun=overrun), [overrun_rules.opening(overrun)]
    position = Position(
        phase="move",
        owners={capital: seat for seat, capital in setup.board.capitals.items()},
        gains=[[] for _ in setup.seats],
    )
    how = "was drawn to go" if setup.first_drawn else "goes"
    first = Event("turn", f"The campaign begins. {who(setup.first)} {how} first.")
    return position, [first, *turns.begin_turn(Books(setup, position), setup.first)]


def play(books: Books, *given: orders.Order, heads: bool = True) -> tuple[Position, list[Event]]:
    """The position after some orders, and what happened. `heads` is the coin, if one is needed."""
    draft = Books(books.setup, books.position.draft())
    return draft.position, [event for order in given for event in _play(draft, order, heads)]


def require_phase(books: Books, kind: type[orders.Order]) -> None:
    """Refuse a kind of order that has no place in this phase, whatever its details."""
    position = books.position
    if kind is orders.Note:
        return
    if position.phase == "over":
        raise Refused("The game is over. Undo can take back its end.")
    if position.overrun and position.phase == "overrun":
        overrun_rules.require_step(position.overrun, kind)
    elif kind not in _PHASES:
        raise Refused(f"'{kind.verb}' is an order of Overrun, which is not being played.")
    elif position.phase not in _PHASES[kind]:
        raise Refused(
            f"'{kind.verb}' belongs to the {listed(_PHASES[kind], 'or')} phase, "
            f"and this is the {position.phase} phase."
        )


def _play(books: Books, order: orders.Order, heads: bool) -> Events:
    require_phase(books, type(order))
    match order:
        case orders.Note(text):
            return _note(text)
        case _ if books.position.overrun and books.position.phase == "overrun":
            return _play_overrun(books, books.position.overrun, order)
        case orders.Next():
            return _next(books)
        case orders.Move(start, end, tokens):
            return movement.move(books, start, end, tokens)
        case orders.OpenBattle(hex):
            return battles.open_battle(books, hex)
        case orders.Buy(seat, cost, name, figure):
            return battles.buy(books, seat, cost, name, figure)
        case orders.Drop(seat, place):
            return battles.drop(books, seat, place)
        case orders.Infiltrate(seat, place):
            return battles.switch_infiltrate(books, seat, place)
        case orders.Destroy(seat, place):
            return battles.mark(books, seat, place, "destroyed")
        case orders.Neuter(seat, place):
            return battles.mark(books, seat, place, "neutered")
        case orders.Restore(seat, place):
            return battles.mark(books, seat, place, "active")
        case orders.Concede(seat):
            return battles.concede(books, seat)
        case orders.Result(winner, first_loss, second_loss):
            return outcomes.settle_from_totals(books, winner, first_loss, second_loss)
        case orders.Retreat(seat, hex):
            return outcomes.retreat(books, seat, hex)
        case orders.StartOverrun(opener):
            return _start_overrun(books, opener, heads)
        case orders.Resign(seat):
            return turns.resign(books, seat)
        case orders.SetHex(hex, seat, tokens):
            return corrections.set_hex(books, hex, seat, tokens or 0)
        case orders.SetTurn(seat, round):
            return corrections.set_turn(books, seat, round)
    raise AssertionError(f"{order} has phases but no rule")


def _note(text: str) -> Events:
    if not (text := checked(text, "A note", limits.NOTE)):
        raise Malformed("The note is empty.")
    yield Event("note", f"Note: {text}")


def _next(books: Books) -> Events:
    match books.position.phase:
        case "move":
            yield Event("move", f"{who(books.position.active)} finished moving.")
            yield from battles.go_on(books)
        case "choose":
            yield from battles.open_battle(books, books.waiting_battles()[0])
        case "purchase":
            yield from battles.end_purchase(books)
        case "battlefield":
            yield from battles.end_battlefield(books)
        case "deploy":
            yield from battles.end_deploy(books)
        case "engage":
            yield from battles.end_engage(books)
        case "resolve":
            yield from outcomes.resolve(books)
            yield from battles.go_on(books)


def _start_overrun(books: Books, opener: int | None, heads: bool) -> Events:
    battle = books.battle
    first = battle.sides[0 if heads else 1] if opener is None else books.side(opener)
    for side in battle.sides:
        side.units = []
    overrun = Overrun(seats=(first.seat, battle.other(first).seat), coin=opener is None)
    books.position.phase, books.position.overrun = "overrun", overrun
    yield overrun_rules.opening(overrun)


def _play_overrun(books: Books, overrun: Overrun, order: orders.Order) -> Events:
    yield from overrun_rules.play(overrun, order)
    if overrun.winner is None:
        return
    if books.position.battle:
        yield from outcomes.settle_by_overrun(books, overrun, overrun.winner)
    else:
        books.position.phase, books.position.winner = "over", overrun.winner
