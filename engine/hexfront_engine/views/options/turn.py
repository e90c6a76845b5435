"""Going on, going back, and what is done on the map."""

from functools import cached_property
from typing import NamedTuple

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import movement, turns
from hexfront_engine.rules.event import pairing
from hexfront_engine.rules.together import fights, plans
from hexfront_engine.seats import permissions, readiness, which_fight
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import hints, offer_terms
from hexfront_engine.views.history.undo import entry_to_undo, step_for
from hexfront_engine.views.options.base import BaseOptions, Option


class MainAction(NamedTuple):
    """What the main button and `n` do now."""

    order: orders.Order
    label: str
    does: str
    """The words that follow "Press n to"."""


class TurnOptions(BaseOptions):
    @cached_property
    def next(self) -> Option[None]:
        if self._history.hidden and self._state.phase == "purchase":
            return self._of_kind(orders.Next)  # Only the hidden force says if it would be refused.
        return self._by_trying(orders.Next())

    @cached_property
    def main_action(self) -> MainAction | None:
        """The main button never accepts an offer, so that a tap meant for Ready cannot do so."""
        state, seat = which_fight.shown_for(self._state, orders.Next), self._viewer.seat
        if (
            state.position.active in state.position.computers
            and not self._of_kind(orders.Auto).why_not
        ):
            return MainAction(orders.Auto(), "Let the computer move", "see its move")
        if state.phase == "pairing" and self._viewer.is_table and pairing.unpaired(state):
            return MainAction(orders.PairAll(), "Pair the round", "see the pairings")
        if state.offer or seat in state.ready or self.next.why_not:
            return None
        does = hints.what_next_does(state, seat)
        label = "Ready" if does == hints.SAY_READY else does[0].upper() + does[1:]
        return MainAction(orders.Next(), label, does)

    @cached_property
    def accept(self) -> Option[None]:
        return self._by_trying(orders.Accept())

    @cached_property
    def decline(self) -> Option[None]:
        return self._by_trying(orders.Decline())

    @property
    def offer_terms(self) -> str:
        """What the offer would cost the side that can accept it."""
        return offer_terms.in_words(self._state) if self._state.offer else ""

    @cached_property
    def guide(self) -> str:
        """What to do now, after any news of an offer that ended or readiness that was lost."""
        return f"{self._history.latest().news} {hints.guide(self._state, self._viewer)}".strip()

    @cached_property
    def undo(self) -> Option[orders.Order]:
        """The one order that takes back the latest at the table that is shown, or of the game."""
        state, seat, history = self._state, self._viewer.seat, self._history
        at_a_table = (
            state.setup.has_tables and which_fight.shown_for(state, orders.Accept).open_fight
        )
        if seat is not None and state.setup.has_tables:
            return self._undo_at_table(orders.Undo())
        latest = history.journal.entry(history.journal.done - 1)
        # The order that opened or corrected the fight is the whole game's, and so is its undo.
        if at_a_table and state.focus not in latest.touches and not latest.is_note:
            return self._undo_at_table(orders.At(state.sides[0], orders.Undo()))
        return (
            Option(why_not)
            if (why_not := self._step(orders.Undo()).why_not)
            else Option(choices=[orders.Undo()])
        )

    @cached_property
    def redo(self) -> Option[None]:
        return self._step(orders.Redo())

    @cached_property
    def note(self) -> Option[None]:
        return self._of_kind(orders.Note)

    @cached_property
    def call(self) -> str | None:
        """A prompt such as "Your turn", if the game is waiting for this seat."""
        state, seat = self._state, self._viewer.seat
        if seat not in readiness.waiting_for(state):
            return None
        return (
            "You build"
            if state.phase == "battlefield" and seat == state.battle.builder
            else "Your turn"
        )

    @cached_property
    def move(self) -> Option[str]:
        """The hexes whose stacks this viewer can move."""
        stacks = self._state.stacks_to_move
        return self._of_kind(orders.Move, lambda: [hex for hex in stacks() if self._is_own(hex)])

    def reach(self, start: str) -> list[str]:
        """Return where the stack in a hex can go. Refuses, with the reason, if nowhere."""
        self.move.require()
        if not self._state.setup.together:
            return movement.reach(self._state, start)
        if not self._is_own(start):
            planner = player_placeholder(plans.planner_of(self._state, start))
            if self._viewer.is_table:
                raise Refused(f"{planner}'s plan is hidden, so the table cannot change it.")
            raise Refused(f"The tokens in {start} are {planner}'s.")
        return plans.reach(self._state, start)

    @cached_property
    def stay(self) -> Option[str]:
        """The hexes out of which this viewer can see planned moves."""

        def hexes() -> list[str]:
            plans = self._position.plans.values()
            if not (found := [*dict.fromkeys(move[0] for plan in plans for move in plan.moves)]):
                raise Refused("No move is planned.")
            return found

        return self._of_kind(orders.Stay, hexes)

    @cached_property
    def open_battle(self) -> Option[str]:
        def hexes() -> list[str]:
            if not self._state.setup.together:
                return self._state.waiting_battles()
            seat, computers = self._viewer.seat, set(self._position.computers)
            own = [
                battle.hex
                for battle in fights.waiting(self._state)
                if seat in (None, *battle.seats) or set(battle.seats) <= computers
            ]
            return self._those_allowed(
                {hex: orders.OpenBattle(hex) for hex in own}, "No battle waits."
            )

        return self._of_kind(orders.OpenBattle, hexes)

    @cached_property
    def set_hex(self) -> Option[int]:
        """The players who can be given a hex."""
        return self._of_kind(orders.SetHex, self._state.unresigned_seats)

    @cached_property
    def set_turn(self) -> Option[int]:
        return self._of_kind(orders.SetTurn, self._state.unresigned_seats)

    @cached_property
    def resign(self) -> Option[int]:
        def seats() -> list[int]:
            if self._state.setup.in_turns:
                turns.require_no_attack(self._state, "resign")
            if not (own := self._own(orders.Resign, self._state.unresigned_seats())):
                raise Refused("You have resigned already.")
            return own

        return self._of_kind(orders.Resign, seats)

    def _is_own(self, hex: str) -> bool:
        mover = self._state.mover_in(hex)
        return self._viewer.seat in (None, mover) and mover not in self._history.hidden

    def _undo_at_table(self, order: orders.Order) -> Option[orders.Order]:
        def check() -> None:
            state, _ = which_fight.route(self._state, self._viewer.seat, order)
            permissions.require_part(state, self._viewer.seat, orders.Undo())
            entry_to_undo(self._history, state, self._viewer.seat)

        return (
            Option(why_not) if (why_not := self._unless(check).why_not) else Option(choices=[order])
        )

    def _step(self, order: orders.Undo | orders.Redo) -> Option[None]:
        def check() -> None:
            permissions.require_part(self._state, self._viewer.seat, order)
            step_for(self._history, self._viewer.seat, order)

        return self._unless(check)
