"""What the Battle and Overrun panes share: two forces, with one unit selected."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import var

from hexfront_engine.collection.purchase import catalogue
from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules import orders
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import captions, offer_terms
from hexfront_engine.views.options import Force, UnitPlace
from hexfront_engine.views.options.unit_search import find_units
from hexfront_tui.bindings import ARROWS, each_key
from hexfront_tui.formatting.forces import selected_line
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.game.game_widget import GameLines, Pane
from hexfront_tui.screens.game.messages import AskForRest, ChosenByMouse, OpenCatalogue
from hexfront_tui.widgets.line_view import lines_moved_by
from hexfront_tui.widgets.prompts import Ask, Question

_BUYING = ("purchase", "defenders")
_FOR_A_UNIT = ("add_another", "drop", "infiltrate", "destroy", "neuter", "restore", "find_unit")

# Keys that both panes have. Each lists them among its own, in the order of its footer.
BUYING_KEYS = [
    Binding("b,/", "browse", "Browse", tooltip="Pick from the collection, searching as you type"),
    Binding("f", "fill", "Fill", tooltip="Fill the budget from the collection"),
    Binding("+", "add_another", "Another", tooltip="Add another of the selected unit"),
    Binding("x,delete,backspace", "drop", "Drop", tooltip="Drop the selected unit"),
]  # fmt: skip
DESTROY = Binding("d", "destroy", "Destroyed", tooltip="Mark the selected unit destroyed")
FIGHTING_KEYS = [
    Binding("a", "restore", "Active", tooltip="Mark the selected unit active again"),
    Binding("/", "find_unit", "Find", tooltip="Find a unit by its name or id"),
    *each_key(ARROWS, "arrow", key_display="←↑↓→", tooltip="Select a unit"),
]  # fmt: skip
CONCEDE = Binding("C", "concede", "Concede", tooltip="Concede")


class ForcesPane(GameLines, Pane, can_focus=True):
    STAGES = {
        **dict.fromkeys(("add_by_cost", "browse", "fill", "add_another", "drop"), _BUYING),
        **dict.fromkeys(("destroy", "restore"), ("engage", "play")),
        "find_unit": ("battlefield", "deploy", "engage", "play"),
        "concede": ("purchase", "battlefield", "deploy", "engage", "play"),
    }
    NEEDS = dict.fromkeys(
        ("add_by_cost", "browse", "fill", "add_another", "repeat_last_force"), "add_unit"
    )

    chosen: var[UnitPlace | None] = var(None, init=False, bindings=True)
    """The unit that the player last went to. It may be gone: see `selection`."""

    def __init__(self, collections: CollectionSource, id: str, title: str) -> None:
        super().__init__(id=id, title=title)
        self._collections = collections
        self._follows_selection = True

    def is_in_play(self, state: GameState) -> bool:
        """Tell whether the forces in play belong in this pane."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "arrow":
            return bool(self.state.sides)
        is_others = action in ForcesPane.STAGES and not self.is_in_play(self.state)
        return not is_others and super().check_action(action, parameters)

    def why_not(self, action: str) -> str | None:
        if (why_not := super().why_not(action)) or action not in _FOR_A_UNIT:
            return why_not
        selection = self.selection
        has_unit = selection and self._forces(self.view)[selection.seat]
        return None if has_unit else "No unit is selected."

    def lines_for(
        self, state: GameState, width: int, height: int, selection: UnitPlace | None = None
    ) -> list[Content]:
        raise NotImplementedError

    def lines(self, width: int) -> list[Content]:
        return self.lines_for(self.state, width, self.size.height, self.selection)

    def line_to_show(self, lines: Sequence[Content]) -> int | None:
        return selected_line(lines) if self._follows_selection else None

    # Selecting.

    def _forces(self, view: GameView) -> dict[int, Force]:
        return view.options.forces if self.is_in_play(view.state) else {}

    @property
    def selection(self) -> UnitPlace | None:
        """The selected unit or, in an empty force, the place that the first unit will take."""
        forces = self._forces(self.view)
        if not forces:
            return None
        seat, place = self.chosen or (None, 1)
        if seat not in forces:
            own, hidden = self.view.viewer.seat, self.view.history.hidden
            seat = own if own in forces else min(forces, key=lambda each: each in hidden)
        return UnitPlace(seat, clamp(place, 1, max(1, len(forces[seat]))))

    def watch_view(self, before: GameView, view: GameView) -> None:
        was, now = before.state, view.state
        if (was.stage, was.focus) != (now.stage, now.focus):
            self._follows_selection = True
            self.scroll_to(y=0, animate=False)
            if now.stage in ("purchase", "engage", "play") or was.focus != now.focus:
                self.chosen = None
        if self.chosen:
            seat, place = self.chosen
            old, new = self._forces(before).get(seat, ()), self._forces(view).get(seat, ())
            if len(new) == len(old) - 1 and new[: place - 1] != old[: place - 1]:
                self.chosen = UnitPlace(seat, place - 1)  # A unit above it was dropped.
        for seat, size in now.force_sizes.items():
            if view.own_order and size > was.force_sizes.get(seat, size):
                self.select(UnitPlace(seat, size))  # What was just bought.
        self.update()

    def watch_chosen(self) -> None:
        self.update()

    def select(self, unit: UnitPlace) -> None:
        self._follows_selection = True
        self.chosen = unit

    def action_select(self, seat: int, place: int) -> None:
        """Select the unit whose line was clicked."""
        self.select(UnitPlace(seat, place))
        self.post_message(ChosenByMouse())

    def action_arrow(self, key: str) -> None:
        forces, selection = self._forces(self.view), self.selection
        if selection and key in ("left", "right"):
            seats = list(forces)
            self.select(selection._replace(seat=seats[0] if key == "left" else seats[-1]))
            return
        places = [
            UnitPlace(seat, place)
            for seat, force in forces.items()
            for place in range(1, max(1, len(force)) + 1)
        ]
        at = places.index(selection) + lines_moved_by(key, 1) if selection else -1
        if 0 <= at < len(places):
            self.select(places[at])
        else:
            self._follows_selection = False
            self.scroll_by_key(key)

    def action_find_unit(self) -> None:
        def go_to(typed: str) -> Content | None:
            found = find_units(typed, self._forces(self.view))
            if not found:
                return muted("No unit has that name or id.") if typed.strip() else None
            self.select(found[0])
            return muted(f"{count(len(found), 'unit')} found. Enter keeps this one selected.")

        hint = "Part of a name, or an id. Active units come first."
        self.post_message(Ask(Question("/", answer=go_to, hint=hint, preview=go_to)))

    # Orders for the selected unit.

    def _selected(self) -> UnitPlace:
        if not self.selection:
            raise Refused("There is no force to work on here.")
        return self.selection

    def action_drop(self) -> None:
        self.give(orders.Drop(*self._selected()))

    def action_infiltrate(self) -> None:
        self.give(orders.Infiltrate(*self._selected()))

    def action_destroy(self) -> None:
        self.give(orders.Destroy(*self._selected()))

    def action_neuter(self) -> None:
        self.give(orders.Neuter(*self._selected()))

    def action_restore(self) -> None:
        self.give(orders.Restore(*self._selected()))

    def action_concede(self) -> None:
        if (seat := self.view.viewer.seat) is None:
            self.offer("Who concedes?", self.players(self.options.concede.choices, orders.Concede))
        else:
            question = f"{offer_terms.cost_of_conceding(self.state, seat)} {captions.CONCEDE}"
            self.ask_whether(question, "Concede", orders.Concede(seat))

    # Adding to the selected force.

    def action_add_by_cost(self, digit: str) -> None:
        buyer = player_placeholder(self._selected().seat)
        hint = "Type the number, then a name if you like, and Enter."
        if self.state.overrun_in_play:
            self.post_message(AskForRest("field", f"{buyer} fields", hint, digit))
        else:
            self.post_message(AskForRest(f"buy {buyer}", f"{buyer} buys for", hint, digit))

    def _seat_in_view(self) -> int:
        seat = self._selected().seat
        if seat in self.view.history.hidden:
            raise Refused(f"{player_placeholder(seat)}'s force is hidden. Press v to reveal it.")
        return seat

    def action_cover(self) -> None:
        """Hide the selected force, and turn to the other side."""
        seat = self._selected().seat
        if seat not in self.options.cover.choices:
            why = "is hidden already" if seat in self.view.history.hidden else "is still empty"
            raise Refused(f"{player_placeholder(seat)}'s force {why}.")
        self.give(orders.Cover(seat))
        self.select(UnitPlace(self.state.battle.other(self.state.side(seat)).seat, 1))

    @property
    def can_fill(self) -> bool:
        """Whether the selected force's player has a collection to pick from."""
        selection = self.selection
        if not selection or selection.seat not in self.options.add_unit.choices:
            return False
        try:
            return bool(self._collections.of(self.state.setup.names[selection.seat]))
        except HexfrontError:
            return False

    def action_browse(self) -> None:
        self.post_message(OpenCatalogue(self._seat_in_view(), to_fill=False))

    def action_fill(self) -> None:
        self.post_message(OpenCatalogue(self._seat_in_view(), to_fill=True))

    def action_add_another(self) -> None:
        seat, place = self._selected()
        unit = self._forces(self.view)[seat][place - 1]
        self.give(catalogue.another(self.state, seat, unit, self._collections))

    def action_repeat_last_force(self) -> None:
        seat = self._seat_in_view()
        earlier = self.view.history.forces_of(seat)
        if not earlier:
            raise Refused(
                f"{player_placeholder(seat)} has nothing to repeat. This is their first force."
            )
        if not (again := catalogue.same_again(self.state, seat, earlier[0])):
            raise Refused(
                f"{player_placeholder(seat)} has nothing to repeat. "
                "Nothing more of the last force fits."
            )
        self.give(again)
