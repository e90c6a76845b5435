"""The map, its cursor, and moves as they are being entered."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual import on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from hexfront_engine.errors import Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules import orders
from hexfront_engine.rules.board.geometry import Direction
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import map_hints
from hexfront_tui.drawing import faces
from hexfront_tui.drawing.cursor import Cursor
from hexfront_tui.drawing.picture import Rim
from hexfront_tui.formatting.resources import brief_resource_lines
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.formatting.text_layout import BLANK, centred, fit, wrapped
from hexfront_tui.keymap import DIRECTIONS
from hexfront_tui.screens.game.aim import Aim
from hexfront_tui.screens.game.game_widget import GameWidget
from hexfront_tui.screens.game.layout import FOLDED
from hexfront_tui.screens.game.messages import ChosenByMouse
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice

if TYPE_CHECKING:
    from hexfront_engine.games.computer_turn import Suggestion

_PLACE_KEYS = "123456789abcdefghijklmnopq"


class Minimap(GameWidget):
    BORDER_TITLE = "Minimap"

    cursor: var[Cursor] = required_var()
    aim: var[Aim | None] = var(None, init=False, bindings=True)
    shows_threats = var(False, init=False)
    suggestion: var["Suggestion | None"] = var(None, init=False, bindings=True)

    def __init__(self, view: GameView) -> None:
        super().__init__(id="minimap", classes="framed")
        self.map = HexMap()
        self.caption = LineView(self._caption_lines, id="caption")
        self.caption.border_title = self.BORDER_TITLE
        self._faces = faces.faces_of(view.state)
        self._left_at = _where_the_action_is(view.state)
        """Where the cursor was last put for the player, and not by them."""
        self.set_reactive(Minimap.cursor, Cursor.on(view.state.board.hexes[self._left_at]))

    def compose(self) -> ComposeResult:
        self._draw()
        yield self.map
        yield self.caption

    @property
    def hex(self) -> str:
        return self.cursor.hex.name

    def go_to(self, hex: str) -> None:
        self.cursor = Cursor.on(self.state.board.hexes[hex])

    # Following the game.

    def watch_view(self, before: GameView, view: GameView) -> None:
        if view.state is before.state:
            return
        self._faces = faces.faces_of(view.state)
        self.suggestion = None
        if self.aim and self.aim.start not in view.options.move.choices:
            self.aim = None
        if view.state.phase == "over":
            self.shows_threats = False
        # Another terminal's order moves nothing that the player placed.
        if view.own_order or (self.hex == self._left_at and not self.aim):
            self._left_at = self._useful_hex(before.state)
            if self._left_at != self.hex:
                self.go_to(self._left_at)
        self._draw()

    def _useful_hex(self, before: GameState) -> str:
        state, order = self.state, self.view.own_order
        if before.turn_key != state.turn_key:
            return _where_the_action_is(state)
        if isinstance(order, orders.Move) and not state.movable(order.start):
            return order.end
        if isinstance(order, orders.Undo):
            freed = (h for h in state.stacks_to_move() if state.movable(h) > before.movable(h))
            return next(freed, self.hex)
        return self.hex

    # Drawing.

    def watch_cursor(self) -> None:
        self._draw()

    def watch_aim(self) -> None:
        self._draw()

    def watch_shows_threats(self) -> None:
        self._draw()

    def watch_suggestion(self, suggestion: "Suggestion | None") -> None:
        self._faces = faces.faces_of(self.state, moves=suggestion.moves if suggestion else None)
        self._draw()

    def _draw(self) -> None:
        self.map.show(self.state.board, self._shown_faces(), self._rims())
        self.caption.update()

    def _threats(self) -> dict[str, list[tuple[int, int]]]:
        seat = self.view.viewer.seat
        threatened = self.state.position.active if seat is None else seat
        return map_hints.threats(self.state, threatened) if self.shows_threats else {}

    def _shown_faces(self) -> dict[str, faces.Face]:
        shown = dict(self._faces)
        for hex, threats in self._threats().items():
            shown[hex] = faces.threatened(self.state, shown[hex], threats)
        if self.aim:
            for key, direction in zip(DIRECTIONS, Direction, strict=True):
                if end := self.state.board.step(self.aim.start, direction):
                    shown[end] = faces.keyed(shown[end], key)
        return shown

    def _rims(self) -> dict[str, Rim]:
        rims: dict[str, Rim] = dict.fromkeys(self.state.position.attackers, "battle")
        if self.aim:
            rims |= dict.fromkeys(self.aim.reach, "reach")
        cursor = self.aim.end if self.aim else self.hex
        rims.pop(cursor, None)
        return rims | {cursor: "cursor"}

    def _caption_lines(self, width: int) -> list[Content]:
        text = map_hints.describe_hex(self.state, self.hex)
        if self.shows_threats:
            threats = self._threats().get(self.hex, [])
            bring = (
                ", ".join(f"{player_placeholder(seat)} {tokens:,}" for seat, tokens in threats)
                or "nothing"
            )
            text = f"Threats (!) to {self.hex} next turn: {bring}."
        caption = sentence(self.state.setup, text)
        if self.has_class("-frameless"):
            return [*brief_resource_lines(self.state, width), BLANK, *wrapped(caption, width)]
        lines = [fit(caption, width)] if self.caption.size.height == 1 else wrapped(caption, width)
        return [centred(line.rstrip(), width) for line in lines[:2]]

    def fit_caption(self, frameless: bool, height: int) -> None:
        self.set_class(frameless, "-frameless")
        self.map.display = height > FOLDED
        if frameless:
            self.caption.styles.height = height
        else:
            self.caption.styles.height = 2 if height > 20 else 1

    def in_words(self) -> str | None:
        """The move being aimed, or the suggestion."""
        if not self.aim:
            return self.suggestion.text if self.suggestion else None
        move = self.aim.move
        tokens = self.state.movable(move.start) if move.tokens is None else move.tokens
        try:
            preview = map_hints.move_preview(self.state, move)
        except Refused as refusal:
            return str(refusal)
        return f"{count(tokens, 'token')} from {move.start} to {move.end}. {preview.text}"

    # Moving.

    def _aim_from_here(self) -> Aim:
        if self.aim:
            return self.aim
        reach = self.options.reach(self.hex)
        return Aim(self.hex, reach, end=reach[0])

    def arrow(self, key: str) -> None:
        if self.aim:
            self.aim = self.aim.turned(self.state.board, key)
        else:
            self.cursor = self.cursor.stepped(self.state.board, key)

    def take_aim(self) -> None:
        self.aim = self._aim_from_here()

    def type_count(self, digit: str) -> None:
        self.aim = self._aim_from_here().with_digit(digit)

    def change_count(self, by: int) -> None:
        self.aim = self._aim_from_here().adjusted(by, self.state.movable(self.hex))

    def one_fewer(self) -> None:
        self.change_count(-1)

    def one_more(self) -> None:
        self.change_count(1)

    def step(self, key: str) -> None:
        direction = list(Direction)[DIRECTIONS.index(key)]
        end = self.state.board.step(self.hex, direction)
        if end is None:
            way = direction.name.lower().replace("_", "-")
            raise Refused(f"There is no hex {way} of {self.hex}.")
        self._move(replace(self._aim_from_here(), end=end))

    def move_as_aimed(self) -> None:
        self._move(self._aim_from_here())

    def _move(self, aim: Aim) -> None:
        self.aim = None
        self.give(aim.move)

    def next_stack(self) -> None:
        self._go_to_next(self.state.stacks_to_move())

    def next_battle(self) -> None:
        self._go_to_next(self.state.waiting_battles())

    def _go_to_next(self, hexes: Sequence[str]) -> None:
        if not hexes:
            raise Refused("No token can still move this turn.")
        order = self.state.board.reading_order
        self.go_to(next((hex for hex in hexes if order(hex) > order(self.hex)), hexes[0]))

    def open_battle(self) -> None:
        self.give(orders.OpenBattle(self.hex))

    def toggle_threats(self) -> None:
        self.shows_threats = not self.shows_threats

    def suggest(self) -> None:
        if self.suggestion:
            self.suggestion = None
        else:
            self._think(self.state)

    @work(exclusive=True)
    async def _think(self, state: GameState) -> None:
        from hexfront_engine.games import computer_turn  # noqa: PLC0415

        self.suggestion = thinking = computer_turn.Suggestion([], "Thinking…")
        found = await asyncio.to_thread(computer_turn.suggestion, state, state.position.active)
        if self.suggestion is thinking and state is self.state:
            self.suggestion = found

    @on(HexMap.Pointed)
    def follow_mouse(self, event: HexMap.Pointed) -> None:
        """A click takes up a stack, a click on a neighbour aims at it, and one more moves there."""
        if self.aim and event.hex in self.aim.reach:
            if event.clicked and event.hex == self.aim.end and self.aim.pointed_at:
                self.move_as_aimed()
            else:
                self.aim = replace(self.aim, end=event.hex, pointed_at=True)
        elif event.clicked:
            again, was_aiming = event.hex == self.hex, self.aim is not None
            self.aim = None
            self.go_to(event.hex)
            if self.hex in self.options.move.choices and not (again and was_aiming):
                self.take_aim()
            elif again and self.hex in self.options.open_battle.choices:
                self.open_battle()
        else:
            return
        self.post_message(ChosenByMouse())

    def jump(self) -> None:
        rows = dict.fromkeys(hex.name[0] for hex in self.state.board)
        choices = [Choice(row.lower(), row, partial(self._jump_in, row)) for row in rows]
        self.offer("Go to which row?", choices)

    def _jump_in(self, row: str) -> None:
        self.aim = None
        hexes = [hex.name for hex in self.state.board if hex.name[0] == row]
        choices = [Choice(_PLACE_KEYS[int(h[1:]) - 1], h, partial(self.go_to, h)) for h in hexes]
        self.offer("Go to which hex?", choices)


def _where_the_action_is(state: GameState) -> str:
    position = state.position
    if state.open_battle:
        return state.open_battle.hex
    if state.phase == "choose":
        return state.waiting_battles()[0]
    capital, stacks = state.board.capitals[position.active], state.stacks_to_move()
    return stacks[0] if stacks and capital not in stacks else capital
