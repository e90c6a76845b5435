"""The dialog in which the table amends a battle that is already on the map."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import var

from hexfront_engine.errors import Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.order_processor import Reply
from hexfront_engine.rules.orders.parser import number
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.bindings import ARROWS, DIGITS, each_key
from hexfront_tui.drawing.faces import faces_of
from hexfront_tui.formatting.styled_text import key_label, muted, sentence
from hexfront_tui.screens.amend.amendments import Amendments
from hexfront_tui.screens.amend.record_view import ForcesView, forces_lines, sum_lines
from hexfront_tui.screens.base_screen import GO_BACK, SHOW_HELP, Dialog
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.sizes import WIDE, narrow_below
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Question
from hexfront_tui.widgets.title_bar import TitleBar


class AmendScreen(LiveScreen[Reply], Dialog[Reply]):
    """Dismissed with what the amendment said. Both sides' changes are one step for undo."""

    CSS_PATH = "amend.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(WIDE)
    BINDINGS = [
        Binding("enter", "confirm", "Amend", tooltip="Put the new losses in the books"),
        Binding("h", "next_hex", "Other hex", tooltip="Propose another hex for the difference"),
        *each_key(DIGITS, "ask_for_total", "Total", key_display="0-9", tooltip="Type the selected side's loss in points"),
        Binding("d", "mark('destroyed')", "Destroyed", tooltip="The selected unit was destroyed"),
        Binding("x", "mark('neutered')", "Neutered", tooltip="The selected unit was neutered"),
        Binding("a", "mark('active')", "Active", tooltip="The selected unit was not lost"),
        *each_key(ARROWS, "arrow", "Select", key_display="←↑↓→", tooltip="Select a unit, or the other side"),
        SHOW_HELP,
        GO_BACK,
    ]  # fmt: skip

    draft: var[Amendments] = required_var(bindings=True)
    selected: var[UnitPlace] = required_var(bindings=True)

    def __init__(self, live: LiveGame, battle: int) -> None:
        """Refuses if this viewer cannot amend that battle now."""
        super().__init__(live)
        sides = self.options.amend_battle(battle).require()
        self.number, self._is_outdated = battle, False
        self.set_reactive(
            AmendScreen.draft, Amendments(self.state, self.view.history.record(battle))
        )
        self.set_reactive(AmendScreen.selected, UnitPlace(sides[0], 1))
        self.forces = ForcesView(id="forces", title="Forces")
        self.sums = LineView(id="sums", title="Losses")
        self.map = HexMap("The map now")

    def compose(self) -> ComposeResult:
        record = self.draft.record
        self._draw()
        where = f"Battle {self.number} at {record.battle.hex}, round {record.position.round}"
        yield TitleBar("Amend", where)
        with Horizontal(classes="body"):
            with Vertical(id="record"):
                yield self.forces
                yield self.sums
            yield self.map
        yield self.status_bar

    def watch_draft(self) -> None:
        self._draw()

    def watch_selected(self) -> None:
        self._draw()

    def watch_view(self, view: GameView) -> None:
        if self._record_stands(view):
            self.draft = self.draft.in_position(view.state)
        else:
            self._is_outdated = True
            self.refresh_bindings()

    def _record_stands(self, view: GameView) -> bool:
        try:
            return view.history.record(self.number).position == self.draft.record.position
        except Refused:
            return False

    def _draw(self) -> None:
        draft = self.draft
        self.forces.update(partial(forces_lines, draft, self.selected))
        self.sums.update(partial(sum_lines, draft))
        hexes = [amendment.hex for amendment in draft.amendments if amendment.hex]
        self.map.show(draft.now.board, faces_of(draft.now), dict.fromkeys(hexes, "cursor"))

    def guidance(self) -> Content:
        if self.draft.proposals or self._is_outdated:
            if why_not := self._why_not_confirm():
                return sentence(self.draft.now.setup, why_not, "$warning")
            return Content.assemble("Press ", key_label("Enter"), " to amend the books.")
        return muted("Change a unit's fate, or type what the side really lost.")

    # Changing a loss.

    def action_arrow(self, key: str) -> None:
        battle = self.draft.record.battle
        if key in ("left", "right"):
            other = battle.other(self.draft.record.side(self.selected.seat))
            self.selected = UnitPlace(
                other.seat, clamp(self.selected.place, 1, len(other.units) or 1)
            )
            return
        rows = [
            UnitPlace(side.seat, place + 1)
            for side in battle.sides
            for place in range(len(side.units) or 1)
        ]
        step = 1 if key == "down" else -1
        self.selected = rows[clamp(rows.index(self.selected) + step, 0, len(rows) - 1)]

    @on(ForcesView.Clicked)
    def select_clicked(self, event: ForcesView.Clicked) -> None:
        self.selected = event.unit

    def action_mark(self, fate: Status) -> None:
        self.draft = self.draft.with_fate(*self.selected, fate)

    def action_ask_for_total(self, digit: str) -> None:
        seat = self.selected.seat

        def answer(typed: str) -> None:
            self.draft = self.draft.with_total(seat, number(typed.strip()))

        label = sentence(self.draft.now.setup, f"{player_placeholder(seat)} lost, in points:")
        hint = f"The budget was {self.draft.record.side(seat).budget:,}."
        self.ask(Question(label, answer, digit, hint))

    # Placing the difference.

    def _seats_to_place(self) -> list[int]:
        return [seat for seat, each in self.draft.proposals.items() if len(each.hexes) > 1]

    def action_next_hex(self) -> None:
        seats = self._seats_to_place()
        seat = self.selected.seat if self.selected.seat in seats else seats[0]
        proposal = self.draft.proposals[seat]
        following = proposal.hexes.index(proposal.order.hex or "") + 1
        self.draft = self.draft.with_hex(seat, proposal.hexes[following % len(proposal.hexes)])

    @on(HexMap.Pointed)
    def place_on_click(self, event: HexMap.Pointed) -> None:
        for seat, proposal in self.draft.proposals.items():
            if event.clicked and event.hex in proposal.hexes:
                self.draft = self.draft.with_hex(seat, event.hex)

    # Confirming.

    def _why_not_confirm(self) -> str | None:
        if self._is_outdated:
            return "This battle's record was changed elsewhere. Go back, and open it again."
        if not self.draft.proposals:
            return "Nothing has been changed yet."
        for proposal in self.draft.proposals.values():
            if proposal.tokens and not proposal.hexes:
                return proposal.effect(None)
        return None

    def action_confirm(self) -> None:
        self.give(self.draft.amendments, then=self._amended)

    def _amended(self, reply: Reply) -> None:
        if self.is_active:
            self.dismiss(reply)

    def why_not(self, action: str) -> str | None:
        match action:
            case "confirm":
                return self._why_not_confirm()
            case "next_hex" if not self._seats_to_place():
                return "There is no difference in tokens that another hex could take."
        return None
