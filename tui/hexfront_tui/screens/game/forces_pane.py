"""What the Battle and Overrun panes share: two forces, with one unit selected."""

from textual.content import Content

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import Mech
from hexfront_engine.rules.position import Unit
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.text import who
from hexfront_tui.formatting.forces import Force, Selection
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.screens.game.messages import Choose, Finish, Give, Shown, giving, giving_for
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Menu, player_choices, yes_or_no

_UNIT_ORDERS = {
    kind.verb: kind
    for kind in (orders.Drop, orders.Infiltrate, orders.Destroy, orders.Neuter, orders.Restore)
}


class ForcesPane(LineView):
    def __init__(self, state: GameState, viewer: Viewer, id: str) -> None:
        super().__init__(id=id)
        self.state, self.viewer = state, viewer
        self._selection = Selection(-1, 1)
        self._follow = True

    def forces(self) -> dict[int, Force]:
        """Those in which a unit can be selected now, by seat."""
        raise NotImplementedError

    def lines(self, width: int, height: int) -> list[Content]:
        raise NotImplementedError

    def show(self, state: GameState) -> None:
        if state.position.stage != self.state.position.stage:
            self.top, self._follow = 0, True
            if state.position.stage in ("purchase", "engage", "play"):
                self._selection = Selection(-1, 1)
        seat, place = self._selection
        before, self.state = self.forces().get(seat, ()), state
        after = self.forces().get(seat, ())
        if len(after) == len(before) - 1 and after[: place - 1] != before[: place - 1]:
            self._selection = Selection(seat, place - 1)  # A unit above it was dropped.
        self.redraw()

    def lay_out(self, width: int) -> list[Content]:
        lines = self.lines(width, self.size.height)
        if self._follow:
            marked = (
                at
                for at, line in enumerate(lines)
                if any(span.style == "on $selected" for span in line.spans)
            )
            self.keep_in_view = next(marked, None)
        return lines

    @property
    def selection(self) -> Selection | None:
        forces = self.forces()
        if not forces:
            return None
        seat, place = self._selection
        if seat not in forces:
            seat = self.viewer.seat if self.viewer.seat in forces else next(iter(forces))
        return Selection(seat, max(1, min(place, len(forces[seat]))))

    @property
    def has_unit_selected(self) -> bool:
        return bool((selection := self.selection) and self.forces()[selection.seat])

    def select_newcomer(self, before: GameState) -> None:
        """After a purchase, select what was bought."""
        earlier = before.position.force_sizes
        for seat, size in self.state.position.force_sizes.items():
            if size > earlier.get(seat, size):
                self.select(seat, size)

    def selected_unit(self) -> tuple[Selection, Unit | Mech]:
        if not (selection := self.selection) or not (force := self.forces()[selection.seat]):
            raise Refused("No unit is selected.")
        return selection, force[selection.place - 1]

    def select(self, seat: int, place: int) -> None:
        self._selection, self._follow = Selection(seat, place), True

    def action_select(self, seat: int, place: int) -> None:
        self.select(seat, place)
        self.post_message(Shown())

    def arrow(self, key: str) -> None:
        if not (selection := self.selection):
            self.action_step(key)
        elif key in ("left", "right"):
            self.select(list(self.forces())[0 if key == "left" else -1], selection.place)
        else:
            rows = [
                (s, place)
                for s, force in self.forces().items()
                for place in range(1, max(1, len(force)) + 1)
            ]
            at = rows.index(selection) + self.distance(key)
            self.select(*rows[at]) if 0 <= at < len(rows) else self.action_step(key)

    def action_step(self, key: str) -> None:
        self._follow = False
        super().action_step(key)

    def action_unit(self, verb: str) -> None:
        self.post_message(Give(_UNIT_ORDERS[verb](*self.selected_unit()[0])))

    def action_by_cost(self, digit: str) -> None:
        if not (selection := self.selection):
            return
        buying, buyer = self.state.position.phase == "purchase", who(selection.seat)
        label = sentence(self.state.setup, f"{buyer} {'buys for' if buying else 'fields'}")
        hint = "Type the number, then a name if you like, and Enter."
        self.post_message(Finish(f"buy {buyer}" if buying else "field", label, hint, digit))

    def action_concede(self) -> None:
        if self.viewer.seat is not None:
            menu = yes_or_no("Concede?", "Concede", giving(self, orders.Concede(self.viewer.seat)))
        else:
            sides = self.state.position.sides
            choices = player_choices(self.state.setup, sides, giving_for(self, orders.Concede))
            menu = Menu("Who concedes?", choices)
        self.post_message(Choose(menu))
