"""The map, its cursor, and moves as they are being entered."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.board.geometry import Direction
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats.permissions import acting_alone
from hexfront_engine.seats.visibility import Viewer
from hexfront_engine.text import count, who
from hexfront_engine.views import hints
from hexfront_tui.drawing import faces
from hexfront_tui.drawing.cursor import Cursor
from hexfront_tui.drawing.picture import Rim
from hexfront_tui.formatting.resources import brief_resource_lines
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.formatting.text_layout import BLANK, centred, fit, wrapped
from hexfront_tui.keymap import DIRECTIONS
from hexfront_tui.screens.game.aim import Aiming
from hexfront_tui.screens.game.messages import Choose, Finish, Give, Shown, giving, giving_for
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, player_choices, yes_or_no

_PLACE_KEYS = "123456789abcdefghijklmnopq"


class Minimap(Widget):
    BORDER_TITLE = "Minimap"

    def __init__(self, state: GameState, viewer: Viewer) -> None:
        super().__init__(id="minimap")
        self.state, self.viewer = state, viewer
        self.cursor = Cursor(next(iter(state.board)))
        self.aiming: Aiming | None = None
        self.show_threats = False
        self.map = HexMap()
        self.caption = LineView(self._caption_lines, id="caption")
        self._faces = faces.faces_of(state)
        self._go_to_the_action()
        self._left_at = self.hex

    def compose(self) -> ComposeResult:
        yield self.map
        yield self.caption

    @property
    def hex(self) -> str:
        return self.cursor.hex.name

    def take_in(self, state: GameState) -> None:
        if state is not self.state:
            self.state, self._faces = state, faces.faces_of(state)
            if self.aiming and not state.movable(self.aiming.start):
                self.aiming = None
            self.show_threats &= state.position.phase != "over"

    def redraw(self) -> None:
        self.map.show(self.state.board, self._shown_faces(), self._rims())
        self.caption.redraw()

    def go_to(self, hex: str) -> None:
        self.cursor.put(self.state.board.hexes[hex])

    def follow(self, before: GameState, order: object) -> None:
        """Put the cursor where an order makes it useful."""
        was, now = before.position, self.state.position
        if was.occasion != now.occasion:
            self._go_to_the_action()
        elif isinstance(order, orders.Move) and not self.state.movable(order.start):
            self.go_to(order.end)
        elif isinstance(order, orders.Undo):
            freed = (
                h for h in self.state.stacks_to_move() if self.state.movable(h) > before.movable(h)
            )
            self.go_to(next(freed, self.hex))
        self._left_at = self.hex

    @property
    def cursor_is_the_players(self) -> bool:
        """Whether they have put it somewhere themselves."""
        return self.hex != self._left_at or self.aiming is not None

    def _go_to_the_action(self) -> None:
        position = self.state.position
        capital = self.state.board.capitals[position.active]
        if position.battle:
            self.go_to(position.battle.hex)
        elif position.phase == "choose":
            self.go_to(self.state.waiting_battles()[0])
        else:
            self.go_to(
                capital
                if self.state.movable(capital)
                else [*self.state.stacks_to_move(), capital][0]
            )

    # Drawing.

    @property
    def _threats(self) -> dict[str, list[tuple[int, int]]]:
        seat = self.state.position.active if self.viewer.seat is None else self.viewer.seat
        return hints.threats(self.state, seat) if self.show_threats else {}

    def _shown_faces(self) -> dict[str, faces.Face]:
        shown = dict(self._faces)
        for hex, threats in self._threats.items():
            shown[hex] = faces.threatened(self.state, shown[hex], threats)
        if self.aiming:
            for key, direction in zip(DIRECTIONS, Direction, strict=True):
                if end := self.state.board.step(self.aiming.start, direction):
                    shown[end] = faces.keyed(shown[end], key)
        return shown

    def _rims(self) -> dict[str, Rim]:
        rims: dict[str, Rim] = dict.fromkeys(self.state.position.attackers, "battle")
        if self.aiming:
            rims |= dict.fromkeys(self.aiming.reach, "reach")
        cursor = self.aiming.end if self.aiming else self.hex
        rims.pop(cursor, None)
        return rims | {cursor: "cursor"}

    def _caption_lines(self, width: int) -> list[Content]:
        text = hints.describe_hex(self.state, self.hex)
        if self.show_threats:
            threats = self._threats.get(self.hex, [])
            bring = ", ".join(f"{who(seat)} {tokens:,}" for seat, tokens in threats) or "nothing"
            text = f"Threats (!) to {self.hex} next turn: {bring}."
        caption = sentence(self.state.setup, text)
        if self.has_class("-frameless"):
            return [
                *brief_resource_lines(self.state, width),
                BLANK,
                *wrapped(caption, width),
            ]
        lines = wrapped(caption, width)
        if len(lines) > self.caption.size.height == 1:
            lines = [fit(caption, width)]
        return [centred(line, width) for line in lines[:2]]

    def fit_caption(self, frameless: bool, height: int) -> None:
        self.set_class(frameless, "-frameless")
        self.caption.border_title = self.BORDER_TITLE
        self.caption.styles.height = height if frameless else 2 if height > 20 else 1

    def aim_in_words(self) -> str | None:
        if not self.aiming:
            return None
        move = self.aiming.move
        tokens = self.state.movable(move.start) if move.tokens is None else move.tokens
        try:
            preview = hints.move_preview(self.state, move)
            return f"{count(tokens, 'token')} from {move.start} to {move.end}. {preview}"
        except Refused as refusal:
            return str(refusal)

    # Moving.

    def arrow(self, key: str) -> None:
        if self.aiming:
            self.aiming.turn(key)
        else:
            self.cursor.step(self.state.board, key)

    def action_aim(self) -> Aiming:
        self.aiming = self.aiming or Aiming(self.state, self.hex)
        return self.aiming

    def action_count(self, digit: str) -> None:
        self.action_aim().type_digit(digit)

    def action_adjust(self, by: int) -> None:
        aiming = self.action_aim()
        aiming.adjust(by, self.state.movable(aiming.start))

    def action_step(self, key: str) -> None:
        direction = list(Direction)[DIRECTIONS.index(key)]
        end = self.state.board.step(self.hex, direction)
        if end is None:
            raise Refused(
                f"There is no hex {direction.name.lower().replace('_', '-')} of {self.hex}."
            )
        self.action_aim().end = end
        self.action_confirm()

    def action_confirm(self) -> None:
        move, self.aiming = self.action_aim().move, None
        self.post_message(Give(move))

    def action_cycle(self) -> None:
        choosing = self.state.position.phase == "choose"
        hexes = self.state.waiting_battles() if choosing else self.state.stacks_to_move()
        if not hexes:
            raise Refused("No token can still move this turn.")
        order = self.state.board.reading_order
        self.go_to(next((hex for hex in hexes if order(hex) > order(self.hex)), hexes[0]))

    def action_open_battle(self) -> None:
        self.post_message(Give(orders.OpenBattle(self.hex)))

    def action_threats(self) -> None:
        self.show_threats = not self.show_threats

    def on_hex_map_pointed(self, event: HexMap.Pointed) -> None:
        """A click takes up a stack, a click on a neighbour aims at it, and one more moves there."""
        if self.aiming and event.hex in self.aiming.reach:
            if event.clicked and event.hex == self.aiming.end and self.aiming.pointed_at:
                self.action_confirm()
            else:
                self.aiming.end, self.aiming.pointed_at = event.hex, True
        elif event.clicked:
            again, was_aiming, self.aiming = event.hex == self.hex, self.aiming, None
            self.go_to(event.hex)
            may_move = self.viewer.is_table or self.viewer.seat == acting_alone(self.state.position)
            if may_move and self.state.movable(self.hex) and not (again and was_aiming):
                self.action_aim()
            elif again and self.state.position.phase == "choose":
                self.action_open_battle()
        else:
            return
        self.post_message(Shown())

    # Menus.

    def action_jump(self) -> None:
        rows = dict.fromkeys(hex.name[0] for hex in self.state.board)
        self._offer(
            "Go to which row?",
            [Choice(row.lower(), row, partial(self._jump_in, row)) for row in rows],
        )

    def _jump_in(self, row: str) -> None:
        self.aiming = None
        hexes = [hex.name for hex in self.state.board if hex.name[0] == row]
        self._offer(
            "Go to which hex?",
            [Choice(_PLACE_KEYS[int(h[1:]) - 1], h, partial(self.go_to, h)) for h in hexes],
        )

    def action_correct(self) -> None:
        hex = self.hex

        def ask_tokens(seat: int) -> None:
            label = sentence(self.state.setup, f"{who(seat)}'s tokens in {hex}:")
            self.post_message(
                Finish(f"set {hex} {who(seat)}", label, "How many are on the table? 0 is fine.")
            )

        nobody = Choice("-", "Nobody", giving(self, orders.SetHex(hex, None)))
        self._offer(f"Who has {hex}?", [*self._players(ask_tokens), nobody])

    def action_set_turn(self) -> None:
        def ask_round(seat: int) -> None:
            hint = "Which round is it? With none, the round stays. There is no gain."
            self.post_message(Finish(f"turn {who(seat)}", "Round:", hint))

        self._offer("Whose turn is it?", self._players(ask_round))

    def action_resign(self) -> None:
        if self.viewer.seat is None:
            self._offer("Who resigns?", self._players(giving_for(self, orders.Resign)))
        else:
            resign = giving(self, orders.Resign(self.viewer.seat))
            self.post_message(Choose(yes_or_no("Resign from the campaign?", "Resign", resign)))

    def _players(self, then: Callable[[int], object]) -> list[Choice]:
        seats = (
            seat for seat in self.state.setup.seats if seat not in self.state.position.resigned
        )
        return player_choices(self.state.setup, seats, then)

    def _offer(self, question: str, choices: list[Choice]) -> None:
        self.post_message(Choose(Menu(question, choices)))
