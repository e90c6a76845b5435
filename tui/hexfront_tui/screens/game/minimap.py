"""The map, its cursor, and moves as they are being entered."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import var

from hexfront_engine.errors import Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules import orders
from hexfront_engine.rules.board.geometry import Direction
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.seats import readiness
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import map_hints, mistakes
from hexfront_tui.bindings import ARROWS, DIGITS, FIRST, each_key
from hexfront_tui.drawing import faces
from hexfront_tui.drawing.cursor import Cursor
from hexfront_tui.drawing.picture import Rim
from hexfront_tui.formatting.styled_text import muted, sentence
from hexfront_tui.formatting.text_layout import spread
from hexfront_tui.screens.game.aim import Aim
from hexfront_tui.screens.game.game_widget import Pane
from hexfront_tui.screens.game.messages import AskForRest, ChosenByMouse
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.caption import Caption
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.prompts import Choice, player_choices
from hexfront_tui.widgets.summary_tables import marked_player

if TYPE_CHECKING:
    from hexfront_engine.games.computer_turn import Suggestion

_PLACE_KEYS = "123456789abcdefghijklmnopq"


DIRECTIONS = "wedxza"
"""The keys around S, clockwise from north-west, as `Direction` is."""
_MOVING = ("move", "aim")


class Minimap(Pane):
    BORDER_TITLE = "Minimap"
    BINDINGS = [
        Binding("enter,m", "move_as_aimed", "Move there", tooltip="Make the move that is shown", group=FIRST),
        Binding("p", "cover", "Cover and pass", tooltip="Played together: hide this plan, say that its player is ready, and pass the laptop"),
        *each_key(DIRECTIONS, "step", "Step", key_display="weadzx", tooltip="Move the stack one hex, the way that the key lies from S"),
        *each_key(DIGITS, "type_count", "How many", key_display="0-9", tooltip="Move only so many tokens: type the number first"),
        Binding("enter,m", "take_aim", "Aim", tooltip="Show where the stack can go, and what an attack would be"),
        Binding("-,backspace", "change_count(-1)", "Fewer", tooltip="Move one token fewer"),
        Binding("+", "change_count(1)", "More", tooltip="Move one token more"),
        Binding("backspace,delete", "stay", "Stay", tooltip="Played together: cancel the planned moves out of this hex"),
        Binding("enter", "open_battle", "Fight here", tooltip="Open the battle under the cursor"),
        Binding("space", "next_stack", "Next stack", tooltip="Go to the next stack that can move"),
        Binding("space", "next_battle", "Next battle", tooltip="Go to the next battle that is waiting"),
        Binding("i", "suggest", "Idea", tooltip="Show what the computer would do, changing nothing"),
        Binding("t", "toggle_threats", "Threats", tooltip="Show or hide what each enemy could bring to each hex"),
        Binding("g", "jump", "Go to", tooltip="Put the cursor on a hex, by its row and place"),
        Binding("c", "set_hex", "Correct", tooltip="Correct the owner and tokens of the hex under the cursor"),
        *each_key(ARROWS, "arrow", key_display="←↑↓→", tooltip="Move the cursor, or aim a move"),
        Binding("escape", "cancel", tooltip="Cancel the move, the idea or the threats"),
    ]  # fmt: skip
    STAGES = {
        **dict.fromkeys(("step", "type_count"), _MOVING),
        **dict.fromkeys(("move_as_aimed", "change_count"), ("aim",)),
        **dict.fromkeys(("take_aim", "next_stack", "suggest", "cover", "stay"), ("move",)),
        **dict.fromkeys(("open_battle", "next_battle"), ("choose", "fight", "waiting")),
    }
    NEEDS = dict.fromkeys(("step", "type_count", "take_aim", "suggest"), "move")

    cursor: var[Cursor] = required_var()
    aim: var[Aim | None] = var(None, init=False, bindings=True)
    shows_threats = var(False, init=False)
    suggestion: var["Suggestion | None"] = var(None, init=False, bindings=True)

    def __init__(self, view: GameView) -> None:
        super().__init__(id="minimap")
        self.map, self.caption, self._tokens = HexMap(), Caption(id="caption"), Caption(id="tokens")
        self._faces = faces.faces_of(view.state)
        self._left_at = _where_the_action_is(view)
        """Where the cursor was last put for the player, and not by them."""
        self.set_reactive(Minimap.cursor, Cursor.on(view.state.board.hexes[self._left_at]))

    def compose(self) -> ComposeResult:
        self._draw()
        yield self.map
        with Vertical(id="beside") as beside:
            beside.border_title = self.BORDER_TITLE
            yield self._tokens
            yield self.caption

    @property
    def stage(self) -> str:
        return "aim" if self.aim else self.state.stage

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "cancel":
            return bool(self.aim or self.shows_threats or self.suggestion)
        if action in ("cover", "stay") and not self.state.setup.together:
            return False
        return super().check_action(action, parameters)

    @property
    def mover(self) -> int:
        """Whose moves are being entered. At the table, planning follows the cursor."""
        state, seat = self.state, self.view.viewer.seat
        if seat is not None:
            return seat
        if not state.setup.together:
            return state.position.active
        planners, owner = self.options.cover.choices, state.position.owners.get(self.hex)
        # A plan that is begun and not covered keeps the laptop, wherever its player looks.
        candidates = [seat for seat in planners if state.position.plan_of(seat).moves] or planners
        if owner is not None and (owner in candidates or not candidates):
            return owner
        return candidates[0] if candidates else 0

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
        if before.turn_key != state.turn_key or isinstance(order, orders.As | orders.Cover):
            return _where_the_action_is(self.view)
        if isinstance(order, orders.Move) and not state.movable(order.start):
            # A plan leaves the tokens where they are, so there is nothing to follow.
            return order.start if state.setup.together else order.end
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
        self.caption.show(sentence(self.state.setup, self._about_the_cursor()))
        piles = (
            spread(marked_player(self.state, seat), Content(str(self.state.tokens_of(seat))), 18)
            for seat in self.state.setup.seats
        )
        self._tokens.show(Content("\n").join([muted("Tokens").right(18), *piles]))

    def _threats(self) -> dict[str, list[tuple[int, int]]]:
        return map_hints.threats(self.state, self.mover) if self.shows_threats else {}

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
        rims: dict[str, Rim] = dict.fromkeys(self.state.waiting_battles(), "battle")
        if self.aim:
            rims |= dict.fromkeys(self.aim.reach, "reach")
        cursor = self.aim.end if self.aim else self.hex
        rims.pop(cursor, None)
        return rims | {cursor: "cursor"}

    def _about_the_cursor(self) -> str:
        state = self.state
        if self.shows_threats:
            threats = self._threats().get(self.hex, [])
            bring = ", ".join(f"{player_placeholder(seat)} {tokens:,}" for seat, tokens in threats)
            return f"Threats (!) to {self.hex} next turn: {bring or 'nothing'}."
        facts = map_hints.describe_hex(state, self.hex)
        if state.setup.together and self.options.move.choices:
            return f"{facts} {map_hints.could_meet(state, self.mover, self.hex)}"
        return facts

    def in_words(self) -> str | None:
        """Describe the move being aimed or the computer's suggestion, if there is either."""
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

    def action_arrow(self, key: str) -> None:
        if self.aim:
            self.aim = self.aim.turned(self.state.board, key)
        else:
            self.cursor = self.cursor.stepped(self.state.board, key)

    def action_take_aim(self) -> None:
        self.aim = self._aim_from_here()

    def action_type_count(self, digit: str) -> None:
        self.aim = self._aim_from_here().with_digit(digit)

    def action_change_count(self, by: int) -> None:
        self.aim = self._aim_from_here().adjusted(by, self.state.movable(self.hex))

    def action_step(self, key: str) -> None:
        direction = list(Direction)[DIRECTIONS.index(key)]
        end = self.state.board.step(self.hex, direction)
        if end is None:
            way = direction.name.lower().replace("_", "-")
            raise Refused(f"There is no hex {way} of {self.hex}.")
        self._move(replace(self._aim_from_here(), end=end))

    def action_move_as_aimed(self) -> None:
        self._move(self._aim_from_here())

    def _move(self, aim: Aim) -> None:
        self.aim = None
        self.give(aim.move)

    def action_next_stack(self) -> None:
        stacks = self.state.stacks_to_move()
        if self.state.setup.together:
            stacks = [hex for hex in stacks if self.state.mover_in(hex) == self.mover]
        self._go_to_next(stacks, "No token can still move.")

    def action_stay(self) -> None:
        self.give(orders.Stay(self.hex))

    def action_cover(self) -> None:
        if not (planners := self.options.cover.choices):
            raise Refused("Every plan is hidden already.")
        seat = self.mover
        ready = (
            orders.As(seat, orders.Next())
            if seat not in self.state.position.ready
            else orders.Cover(seat)
        )
        mistake = mistakes.before_marching(self.state, seat)
        if readiness.waiting_for(self.state) == [seat]:
            question = mistake.question if mistake else "Everyone else is ready. March?"
            self.ask_whether(question, "March", ready)
        elif mistake:
            self.ask_whether(mistake.question, mistake.answer, ready)
        elif seat in planners:
            self.give(ready)

    def action_cancel(self) -> None:
        if self.aim:
            self.aim = None
        else:
            self.shows_threats, self.suggestion = False, None

    def action_set_hex(self) -> None:
        hex = self.hex

        def ask_tokens(seat: int) -> None:
            label, hint = (
                f"{player_placeholder(seat)}'s tokens in {hex}:",
                "How many are on the table? 0 is fine.",
            )
            self.post_message(AskForRest(f"set {hex} {player_placeholder(seat)}", label, hint))

        players = player_choices(self.state.setup, self.options.set_hex.choices, ask_tokens)
        nobody = Choice("-", "Nobody", partial(self.give, orders.SetHex(hex, None)))
        self.offer(f"Who has {hex}?", [*players, nobody])

    def action_next_battle(self) -> None:
        self._go_to_next(self.state.waiting_battles(), "No battle waits.")

    def _go_to_next(self, hexes: Sequence[str], if_none: str) -> None:
        if not hexes:
            raise Refused(if_none)
        order = self.state.board.reading_order
        self.go_to(next((hex for hex in hexes if order(hex) > order(self.hex)), hexes[0]))

    def action_open_battle(self) -> None:
        self.give(orders.OpenBattle(self.hex))

    def action_toggle_threats(self) -> None:
        self.shows_threats = not self.shows_threats

    def action_suggest(self) -> None:
        if self.suggestion:
            self.suggestion = None
        else:
            self._think(self.state)

    @work(exclusive=True)
    async def _think(self, state: GameState) -> None:
        from hexfront_engine.games import computer_turn  # noqa: PLC0415

        self.suggestion = thinking = computer_turn.Suggestion([], "Thinking…")
        found = await asyncio.to_thread(computer_turn.suggestion, state, self.mover)
        if self.suggestion is thinking and state is self.state:
            self.suggestion = found

    @on(HexMap.Pointed)
    def follow_mouse(self, event: HexMap.Pointed) -> None:
        """A click takes up a stack, a click on a neighbour aims at it, and one more moves there."""
        if self.aim and event.hex in self.aim.reach:
            if event.clicked and event.hex == self.aim.end and self.aim.pointed_at:
                self.action_move_as_aimed()
            else:
                self.aim = replace(self.aim, end=event.hex, pointed_at=True)
        elif event.clicked:
            again, was_aiming = event.hex == self.hex, self.aim is not None
            self.aim = None
            self.go_to(event.hex)
            if self.hex in self.options.move.choices and not (again and was_aiming):
                self.action_take_aim()
            elif again and self.hex in self.options.open_battle.choices:
                self.action_open_battle()
        else:
            return
        self.post_message(ChosenByMouse())

    def action_jump(self) -> None:
        rows = dict.fromkeys(hex.name[0] for hex in self.state.board)
        choices = [Choice(row.lower(), row, partial(self._jump_in, row)) for row in rows]
        self.offer("Go to which row?", choices)

    def _jump_in(self, row: str) -> None:
        self.aim = None
        hexes = [hex.name for hex in self.state.board if hex.name[0] == row]
        choices = [Choice(_PLACE_KEYS[int(h[1:]) - 1], h, partial(self.go_to, h)) for h in hexes]
        self.offer("Go to which hex?", choices)


def _where_the_action_is(view: GameView) -> str:
    state = view.state
    if state.open_battle and state.battle.hex:
        return state.battle.hex
    if state.phase != "move" and state.waiting_battles():
        return (view.options.open_battle.choices or state.waiting_battles())[0]
    seat, stacks = state.position.active, state.stacks_to_move()
    if state.setup.together:
        seat = next(iter(view.options.cover.choices), view.viewer.seat or 0)
        stacks = [hex for hex in stacks if state.mover_in(hex) == seat]
    capital = state.board.capitals[seat]
    return stacks[0] if stacks and capital not in stacks else capital
