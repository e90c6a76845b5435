"""Carrying out a seat's order, where going on takes both sides: readiness and offers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders, play
from hexfront_engine.rules.fight import rolling
from hexfront_engine.rules.fight_state import Battle, Fight, Offer
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import Kind, LogLine
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.rules.orders.parser import find_player
from hexfront_engine.rules.position import Position
from hexfront_engine.rules.together import plans
from hexfront_engine.seats import offers, readiness, which_fight
from hexfront_engine.seats.permissions import is_for_the_computer, require_part
from hexfront_engine.seats.visibility import secret_of
from hexfront_engine.text import player_placeholder

NOTHING_BOUGHT = "Neither side has bought anything, so neither is ready now."

Planner = Callable[[GameState, int, Random], list[orders.Move]]
"""Gives the computer's moves for one of its players, at the march."""


@dataclass
class Applied:
    """Orders that were carried out, and are not yet saved."""

    position: Position
    events: list[LogLine] = field(default_factory=list)
    replay: list[orders.Order] = field(default_factory=list)
    """What the table would give to the same effect, with nothing left to chance."""
    drawn: bool = False
    """The orders made a random draw, or moved for the computer."""
    news: str = ""
    """The sentence that both sides must be told: that an offer ended, or readiness was lost."""
    secret: int | None = None
    """The player whose hidden force or plan they changed."""
    readiness: bool = False
    """The orders only said that a seat is ready."""
    rolled: list[Battle] = field(default_factory=list)
    fought: list[Fight] = field(default_factory=list)
    """The battles that they opened, settled and put on the map, all in this one step."""


def give(
    state: GameState,
    seat: int | None,
    batch: Sequence[orders.Order],
    dice: Random,
    planner: Planner = lambda state, seat, dice: [],
) -> Applied:
    """Carry out routed orders from a seat or, with None, from the table, as one step.

    Each is judged in the position that the one before it leaves.
    """
    draft = state.draft()
    step = _Step(Applied(draft.position, secret=secret_of(state, batch[0])), dice, planner)
    for order in batch:
        require_part(draft, seat, order)
        # A step is hidden, undone and filed in history as a whole.
        if draft.turn_key != state.turn_key:
            raise Refused("Orders given together cannot go on into another phase or turn.")
        if secret_of(draft, order) != step.applied.secret:
            raise Refused("Orders given together with a purchase must all be for that force.")
        step.give(draft, seat, order)
    if state.phase == "choose" and is_for_the_computer(state, type(batch[0])):
        step.applied.drawn = True
    return step.applied


def is_offer(state: GameState, seat: int | None, order: orders.Order) -> bool:
    """Whether an order would only be offered. The computer has agreed to a plain roll or close."""
    if seat is None or (isinstance(order, orders.Close) and state.battle.is_raid):
        return False
    if order in (orders.Roll(), orders.Close()):
        return any(side != seat and side not in state.position.computers for side in state.sides)
    return offers.needs_consent(order)


@dataclass
class _Step:
    """Changes a draft order by order, and notes in `applied` what each did."""

    applied: Applied
    dice: Random
    planner: Planner

    def give(self, draft: GameState, seat: int | None, order: orders.Order) -> None:
        """Carry out one order, and say so if it ends an offer unaccepted."""
        is_answer = isinstance(order, orders.Accept | orders.Decline)
        if not is_answer and (steps := play.steps(draft, order, self.dice)):
            self._give_each(draft, steps)
            return
        fights = [draft.open_fight] if draft.open_fight else draft.position.fights
        pending = [
            (table, fight.offer, offered, offers.in_words(table, offered))
            for fight in fights
            if fight.offer and not isinstance(order, orders.Accept)
            for table in [draft.at(fight)]
            for offered in [offers.offered(table)]
        ]
        sides = draft.sides if draft.setup.has_tables else ()
        said = len(self.applied.events)
        replay = self._give_one(draft, seat, order)
        self.applied.replay += [which_fight.addressed(each, sides) for each in replay]
        for table, offer, offered, words in pending:
            if table.offer != offer and not offers.is_taken_up_by(offered, order):
                news = f"{_ending(offer, seat, order)}: {words}."
                # The first sentence of an entry is always the order's own.
                self.applied.events.insert(said + 1, LogLine(_kind(table), news))
                self.applied.news = f"{news} {self.applied.news}".strip()

    def _give_each(self, draft: GameState, steps: Iterable[orders.Order]) -> None:
        for step in steps:
            table, order = which_fight.route(draft, None, step)
            if table.phase == "resolve":
                self.applied.fought.append(table.fight.model_copy())
            self.give(table, None, order)

    def _give_one(
        self, draft: GameState, seat: int | None, order: orders.Order
    ) -> list[orders.Order]:
        """Carry out one plain order, and return the orders that replay it."""
        if isinstance(order, orders.Accept):
            return self._accept(draft, seat)
        if isinstance(order, orders.Decline):
            return _decline(draft, seat)
        if seat is not None and isinstance(order, orders.Next):
            if draft.stage in readiness.STAGES_FOR_BOTH:
                return self._ready(draft, seat)
            if (
                draft.setup.together
                and not draft.open_fight
                and (said := readiness.say_ready(draft, seat))
            ):
                self.applied.events.append(said)
                self.applied.readiness = True
                return [orders.As(seat, order)]
        elif seat is not None and is_offer(draft, seat, order):
            return self._offer(draft, seat, order)
        if draft.setup.together and not draft.open_fight:
            return self._play_together(draft, seat, order)
        replay = self._play(draft, order)
        if seat is not None and self.applied.secret is not None:
            draft.side(seat).sealed = True
        return replay

    def _play_together(
        self, draft: GameState, seat: int | None, order: orders.Order
    ) -> list[orders.Order]:
        position, planner = draft.position, secret_of(draft, order)
        if draft.phase == "move" and isinstance(order, orders.Next | orders.March):
            return [*self._plan_for_the_computer(draft), *self._play(draft, orders.MarchPlanned())]
        replay = self._play(draft, order)
        if planner is not None and not isinstance(order, orders.Cover):
            if seat is not None or position.plan_of(planner).sealed:
                plans.seal(draft, planner)
                return [orders.As(planner, order)]
        elif seat in position.ready and isinstance(order, orders.OpenBattle | orders.Raid):
            position.ready.remove(seat)
            return [orders.As(seat, order)]
        return replay

    def _plan_for_the_computer(self, draft: GameState) -> list[orders.Move]:
        position, the_map = draft.position, draft.draft()
        the_map.position.plans = {}
        moves = [
            move
            for seat in sorted(position.computers)
            if not position.plan_of(seat).moves and draft.tokens_of(seat)
            for move in self.planner(the_map, seat, self.dice)
        ]
        for move in moves:
            play.apply(draft, move, self.dice)
        return moves

    def _play(self, draft: GameState, order: orders.Order) -> list[orders.Order]:
        buyer = secret_of(draft, order)
        fights = [draft.open_fight] if draft.open_fight else draft.position.fights
        agreed = [(fight, fight.model_dump()) for fight in fights if fight.ready or fight.offer]
        self.applied.events += play.apply(draft, order, self.dice)
        for fight, as_agreed in agreed:
            if buyer is not None:
                fight.ready = [seat for seat in fight.ready if seat != buyer]
                if fight.offer and fight.offer.by == buyer:
                    fight.offer = None
            elif _withdraws(order, fight) or fight.model_dump() != as_agreed:
                fight.ready = []
                if not _outlasts(draft, order):
                    fight.offer = None
        if isinstance(order, orders.Roll):
            self.applied.rolled.append(draft.battle)
        if isinstance(order, orders.Roll | orders.Auto) or order == orders.StartOverrun():
            self.applied.drawn = True
        return _replay(draft, order)

    def _ready(self, draft: GameState, seat: int) -> list[orders.Order]:
        fight = draft.fight
        offers.require_no_forgotten_shrine(draft)
        said = LogLine(_kind(draft), f"{player_placeholder(seat)} is ready.")
        if not {seat, *readiness.ready_seats(draft)} >= set(fight.seats):
            if draft.phase != "purchase":  # There, a refusal would tell what the other has bought.
                play.try_out(draft, orders.Next())
            fight.ready, fight.offer, self.applied.readiness = [seat], None, True
            self.applied.events.append(said)
        elif draft.phase == "purchase" and not any(side.units for side in draft.battle.sides):
            # A refusal would tell one side alone, for free, that the other has bought nothing.
            fight.ready, fight.offer, self.applied.news = [], None, NOTHING_BOUGHT
            self.applied.events += [said, LogLine("battle", NOTHING_BOUGHT)]
        else:
            return self._play(draft, orders.Next())
        return [orders.As(seat, orders.Next())]

    def _offer(self, draft: GameState, seat: int, order: orders.Order) -> list[orders.Order]:
        offers.require_no_forgotten_shrine(draft)
        play.try_out(draft, order)
        draft.fight.offer = Offer(by=seat, order=spell(order))
        said = f"{player_placeholder(seat)} offered: {offers.in_words(draft, order)}."
        self.applied.events.append(LogLine(_kind(draft), said))
        return [orders.As(seat, order)]

    def _accept(self, draft: GameState, seat: int | None) -> list[orders.Order]:
        order = offers.offered(draft)
        assert draft.offer
        if seat not in (None, other := draft.fight.other(draft.offer.by)):
            raise Refused(f"Only {player_placeholder(other)} can accept this offer.")
        self.applied.events.append(LogLine(_kind(draft), f"{_giver(seat)} accepted."))
        return self._play(draft, order)


def _decline(draft: GameState, seat: int | None) -> list[orders.Order]:
    offers.offered(draft)
    if seat is not None:
        draft.require_side(seat)
    draft.fight.offer = None
    return [orders.Decline() if seat is None else orders.As(seat, orders.Decline())]


def _ending(offer: Offer, seat: int | None, order: orders.Order) -> str:
    whose = f"{player_placeholder(offer.by)}'s offer"
    if seat == offer.by:
        return f"{whose} was withdrawn"
    if isinstance(order, orders.Decline) or (seat is not None and order == orders.Next()):
        return f"{_giver(seat)} declined {whose}"
    return f"{whose} has lapsed"


def _outlasts(after: GameState, order: orders.Order) -> bool:
    """Whether a forgotten shrine is still on offer after a change."""
    shrine = offers.forgotten_shrine(after)
    if shrine and isinstance(order, orders.Shrine):
        return order.hex != shrine.hex
    return bool(shrine) and isinstance(order, orders.Destroy | orders.Restore)


def _withdraws(order: orders.Order, fight: Fight) -> bool:
    """Whether an order withdraws readiness and offers even if it leaves the fight as it was."""
    if isinstance(order, orders.Computer):
        return order.seat in fight.seats
    return offers.needs_consent(order)


def _replay(after: GameState, order: orders.Order) -> list[orders.Order]:
    """Return an order with whatever it drew or looked up spelled out."""
    match order:
        case orders.StartOverrun() if after.overrun:
            return [orders.StartOverrun(after.overrun.seats[0])]
        case orders.Roll():
            winner, left = rolling.survivors(after.battle)
            return [orders.Roll(winner.seat, left)]
        case orders.Auto(plan) if plan:
            return [*plan.moves, orders.Next()]
        case orders.Join(name) | orders.Enter(name):
            # By the seat's mark, so that the order follows a rename.
            seat = find_player(name, after.setup.names, whole_name=True)
            return [replace(order, name=player_placeholder(seat))]
    return [order]


def _kind(state: GameState) -> Kind:
    return "overrun" if state.phase == "overrun" or not state.open_battle else "battle"


def _giver(seat: int | None) -> str:
    return "The table" if seat is None else player_placeholder(seat)
