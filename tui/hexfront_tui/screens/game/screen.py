"""The game screen. It draws what the engine says, and carries the panes' orders to the engine."""

from functools import partial
from itertools import islice

from textual.content import Content
from textual.signal import Signal

from hexfront_engine.errors import Busy, Damaged, DiskTrouble, HexfrontError, TooNew
from hexfront_engine.games.game import Game
from hexfront_engine.games.order_processor import AnyOrder, Reply
from hexfront_engine.games.staleness import Seen, seen_in
from hexfront_engine.rules import orders
from hexfront_engine.seats import consent
from hexfront_engine.views import hints
from hexfront_engine.views.completion import complete
from hexfront_engine.views.mistakes import costly_mistake
from hexfront_engine.views.options import Options
from hexfront_tui import keymap
from hexfront_tui.formatting.guide import reply_text, what_to_do
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.keymap import Action
from hexfront_tui.screens.game import side_trips
from hexfront_tui.screens.game.messages import Choose, Finish, Give
from hexfront_tui.screens.game.pane_area import TableScreen
from hexfront_tui.screens.purchase import filters
from hexfront_tui.widgets.prompts import Question, yes_or_no

POLL_SECONDS = 0.1


class GameScreen(TableScreen):
    KEYMAP = keymap.GAME

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.changed = Signal[None](self, "changed")
        """For screens on top of this one that follow the game."""
        self.filters: dict[int, filters.Filters] = {}
        self._typed: list[str] = []
        self._verdicts: dict[int, str | None] = {}
        """The engine's word on each action, by `id`, until the position changes."""

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._follow_others)

    # Giving orders.

    @property
    def aim(self) -> Seen:
        return seen_in(self.game.history, on_screen=True)

    def refuse(self, reason: object) -> None:
        super().refuse(self.game.state.say(str(reason)))

    def give(self, order: AnyOrder, aim: Seen | None = None) -> None:
        self.patiently(partial(self._give_and_tell, order, aim or self.aim))

    def _give_and_tell(self, order: AnyOrder, aim: Seen) -> None:
        says, warnings, logged = self.give_now(order, aim)
        if warnings or not logged:
            self.say(reply_text(self.game.state.setup, says, warnings))

    def give_now(self, order: AnyOrder, aim: Seen) -> Reply:
        try:
            reply = self.game.give(order, aim)
        except Busy:
            raise
        except HexfrontError as refusal:
            self.unsaved = isinstance(refusal, DiskTrouble | Damaged | TooNew)
            self._show_game(own=False)  # Catching up may have brought news.
            raise
        self.unsaved, self.trouble = False, None
        self._show_game(own=True, order=order)
        return reply

    def on_give(self, message: Give) -> None:
        with self.refusals_shown():
            self.give(message.order)

    def on_choose(self, message: Choose) -> None:
        self.offer(message.menu)

    def on_finish(self, message: Finish) -> None:
        aim = self.aim

        def whole(text: str) -> str:
            return f"{self.game.state.as_typed(message.start)} {text}"

        self.ask(
            Question(
                message.label,
                answer=lambda text: self.give(whole(text), aim),
                text=message.text,
                replace=message.replace,
                hint=sentence(self.game.state.setup, message.hint),
                preview=lambda text: self._preview(whole(text), aim) if text else None,
            )
        )

    def _preview(self, line: str, aim: Seen) -> Content:
        says, warnings, _ = self.game.preview(line, aim)
        setup, cautions = self.game.state.setup, "".join(f" ! {text}" for text in warnings)
        outcome = sentence(setup, f"Enter: {says[0] if says else line}", "$muted")
        return outcome + sentence(setup, cautions, "$warning")

    def action_next(self) -> None:
        if mistake := costly_mistake(self.game.state):
            question = sentence(self.game.state.setup, f"{mistake} End the move all the same?")
            self.offer(yes_or_no(question, "End it", partial(self.give, orders.Next(), self.aim)))
        else:
            self.give(orders.Next())

    def action_undo(self) -> None:
        self.give(orders.Undo())

    def action_redo(self) -> None:
        self.give(orders.Redo())

    def action_accept(self) -> None:
        self.give(orders.Accept())

    def action_note(self) -> None:
        self.on_finish(
            Finish("note", "Note:", "It goes in the log, and is shown when the game is resumed.")
        )

    def action_order_line(self) -> None:
        state, aim = self.game.state, self.aim
        latest = (
            line
            for _, entry in islice(self.game.history.backwards(), 100)
            for line in entry.orders[::-1]
        )
        history = list(dict.fromkeys([*self._typed, *(state.as_typed(line) for line in latest)]))
        units = filters.unit_names(self.game)

        def answer(line: str) -> None:
            nonlocal aim
            if line.strip():
                self._typed.insert(0, line.strip())
                # Aimed at the position in which typing began. After a refusal, at the new one.
                aimed, aim = aim, self.aim
                self.give(line, aimed)

        self.ask(
            Question(
                ":",
                answer,
                hint="An order, such as: move C1 C2 3. Tab completes, and ↑ recalls.",
                preview=lambda line: self._preview(line, aim) if line.strip() else None,
                complete=lambda line: complete(line, state.setup.names, state.board.hexes, units),
                history=history,
            )
        )

    def action_reveal(self) -> None:
        def reveal() -> None:
            self.game.sit(self.game.viewer._replace(reveal=True))
            self._show_game(own=True)

        self.offer(
            yes_or_no(
                "Show what the seats have bought, to everyone at this screen?", "Show", reveal
            )
        )

    # Following the game.

    def on_screen_resume(self) -> None:
        self.app.clear_notifications()

    def _follow_others(self) -> None:
        if not self.game.has_moved_on():
            return
        try:
            self.game.catch_up()
        except HexfrontError as trouble:
            self.trouble, self.unsaved = str(trouble), True
        else:
            if self.unsaved:
                self.trouble, self.unsaved, self.status_bar.message = None, False, None
        self._show_game(own=False)

    def _show_game(self, own: bool, order: AnyOrder | None = None) -> None:
        game, before = self.game, self.shown.position
        after, seat = game.state.position, game.viewer.seat
        # The next battle has secrets of its own.
        if game.viewer.reveal and after.phase != "purchase":
            game.sit(game.viewer._replace(reveal=False))
        if not own and before.occasion != after.occasion:
            # A menu was for an occasion that has passed. Typed text stays, with the news.
            self.status_bar.message = self.status_bar.menu = None
            self.app.clear_notifications()
            self.show_preview()
        self._verdicts.clear()
        self.show(game.state, own, order)
        self.changed.publish(None)
        if not own and seat is not None and consent.is_called(seat, before, after):
            self.app.bell()
            if not self.is_active:  # Otherwise the guide line says so.
                self.notify(
                    game.state.say(hints.what_now(game.state)), title="Your turn", markup=False
                )
        if (
            after.phase == "over" != before.phase
            and self.is_active
            and not self.status_bar.question
        ):
            side_trips.standings(self)

    # What can be done now.

    def why_not(self, action: Action) -> str | None:
        if id(action) not in self._verdicts:
            self._verdicts[id(action)] = super().why_not(action) or self._refusal(action)
        return self._verdicts[id(action)] or self.why_not_on_screen(action)

    def _refusal(self, action: Action) -> str | None:
        if not action.order:
            return None
        verb = {"battle": "open_battle", "buy": "add_unit", "field": "add_unit", "pass": "drop_out"}
        verb |= {"overrun": "start_overrun", "set": "set_hex", "turn": "set_turn"}
        option = getattr(Options(self.game.history), verb.get(action.order.verb, action.order.verb))
        return str(option.why_not or "") or None

    def guidance(self) -> Content:
        state, viewer = self.game.state, self.game.viewer
        if self.trouble:
            return Content.styled(f"✗ {self.trouble}", "bold $error")
        if self.waiting:
            return Content.styled("Waiting for another terminal to finish writing…", "$warning")
        if self.minimap and (aim := self.minimap.aim_in_words()):
            return sentence(state.setup, aim)
        return what_to_do(state, viewer, {action.do for action in self.possible()})

    def rule(self) -> tuple[str, str]:
        from hexfront_engine.views.rule_help import rule_for

        return rule_for(self.game.state)

    # Other screens.

    def action_shop(self, how: str) -> None:
        filters.shop(self, how)

    def action_history(self) -> None:
        side_trips.history(self)

    def action_charts(self) -> None:
        side_trips.charts(self)

    def action_standings(self) -> None:
        side_trips.standings(self)

    def action_collection(self) -> None:
        side_trips.collection(self)

    def action_report(self) -> None:
        side_trips.report(self)

    def action_games(self) -> None:
        self.hexfront.go_to(None)
