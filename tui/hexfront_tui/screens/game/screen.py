"""The game screen. It carries the panes' orders to the live game, and opens the other screens."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from hexfront_engine import wall_clock
from hexfront_engine.collection.purchase import shared_box
from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.order_processor import Reply
from hexfront_engine.rules import orders
from hexfront_engine.seats import readiness
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import captions, hints, mistakes
from hexfront_engine.views.guidance.mistakes import Mistake
from hexfront_engine.views.guidance.rule_help import rule_for
from hexfront_tui.base_app import OpenStartScreen
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.formatting.text_layout import fit
from hexfront_tui.keymap import Action
from hexfront_tui.screens import sizes
from hexfront_tui.screens.base_screen import HELP, QUIT, THEME
from hexfront_tui.screens.game import guide, keymap, order_prompts
from hexfront_tui.screens.game.messages import (
    AskForRest,
    ChosenByMouse,
    Give,
    GiveInTurn,
    OpenCatalogue,
    Reveal,
)
from hexfront_tui.screens.game.pane_area import NO_MAP, PaneArea
from hexfront_tui.screens.game.recap import recap_of
from hexfront_tui.screens.game.report_prompt import ask_for_report
from hexfront_tui.screens.game.top_line import TopLine
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.phones import OpenPhones
from hexfront_tui.screens.purchase.filters import Filters
from hexfront_tui.widgets.menu_line import MenuLine
from hexfront_tui.widgets.prompts import Choice, Menu, player_choices, yes_or_no


class GameScreen(LiveScreen[None]):
    is_thinking = var(False, init=False, bindings=True)
    """The computer is working out its turn."""

    def __init__(self, live: LiveGame, news: str = "") -> None:
        super().__init__(live)
        self._news = news
        self._recap = [] if self.state.setup.example else recap_of(live.view)
        self.panes = PaneArea(live.view, live.game.collections, self._recap)
        self._filters = defaultdict[int, Filters](Filters)
        self._typed_orders: list[str] = []
        self._last_next = 0
        self._refused: Action | None = None
        """The latest key's action, if its guard refused it."""

    def compose(self) -> ComposeResult:
        yield TopLine().bound_to(GameScreen.view, self.view)
        yield self.panes.bound_to(GameScreen.view, self.view)
        self.status_bar.reserve(sizes.guide_lines(self.app.size))
        yield self.status_bar

    def on_mount(self) -> None:
        self.run_worker(self.live.follow())
        if self._news:
            self.say(Content.styled(self._news, "bold $warning"))
        elif self._recap and not self.panes.log_has_room:  # It stands here until the first key.
            lines = [fit(text, self.app.size.width - 2) for text in self._recap[:2]]
            self.say(Content("\n").join([*lines, self.guidance()]))

    def on_resize(self, event: events.Resize) -> None:
        self.status_bar.reserve(sizes.guide_lines(event.size))

    # What can be done now.

    @property
    def stage(self) -> str:
        minimap = self.panes.minimap
        return "aim" if minimap and minimap.aim else self.state.stage

    def guidance(self) -> Content:
        minimap, panes = self.panes.minimap, self.panes
        if trouble := guide.trouble(self.view):
            return trouble
        if minimap and (words := minimap.in_words()):
            return sentence(self.state.setup, words)
        if self.is_thinking:
            return sentence(
                self.state.setup, f"{player_placeholder(self.state.position.active)} is thinking…"
            )
        line = guide.what_to_do(self.view, panes.forces.selection, panes.holds_computers_move)
        notice = guide.notice(self.view)
        return Content.assemble(notice, " ", line) if notice else line

    def rule(self) -> tuple[str, str]:
        return rule_for(self.state)

    def target_of(self, action: Action) -> Widget:
        return self.panes.pane_of(action.target) if action.target else self

    def perform(self, action: Action, key: str) -> None:
        """A pane comes forward when one of its keys is pressed."""
        self._refused = None
        if self.why_not_old(action):
            self._refused = action
        else:
            self.panes.bring_forward(self.target_of(action))
        super().perform(action, key)

    def _without_map(self) -> str | None:
        return None if self.panes.minimap else NO_MAP

    # Following the game.

    def watch_view(self, before: GameView, view: GameView) -> None:
        was, now = before.state, view.state
        if (
            before.history.hidden - view.history.hidden
            and now.phase != "resolve"
            and now.open_battle
        ):
            self.tell(Reply([], shared_box.shortages(view.state, self.live.game.collections)))
        if before.save_status == "failed" and view.save_status != "failed":
            self.status_bar.message = None
        if not view.own_order:
            self.call_after_refresh(self._drop_outdated_refusal)
            if was.turn_key != now.turn_key:
                # A menu was for an occasion that has passed. Typed text stays, with the news.
                self.status_bar.message, self.status_bar.menu = None, None
                self.app.clear_notifications()
                self.show_preview()
            if view.viewer.seat is not None and readiness.is_called(view.viewer.seat, was, now):
                self._call_player()
        just_ended = now.phase == "over" and was.phase != "over"
        if just_ended and self.panes.minimap and self.is_active and not self.status_bar.question:
            self.show_standings()

    def _drop_outdated_refusal(self) -> None:
        if self._refused and not self.why_not_old(self._refused):
            self._refused, self.status_bar.message = None, None

    def _call_player(self) -> None:
        self.app.bell()
        if not self.is_active:  # Otherwise the guide line says so.
            self.notify(self.state.say(hints.what_now(self.state)), title="Your turn", markup=False)

    def on_screen_resume(self) -> None:
        self.app.clear_notifications()

    def on_paste(self) -> None:
        self.refuse("Nothing was pasted. Press j for a note, or : for an order, and paste again.")

    @on(ChosenByMouse)
    def clear_message(self) -> None:
        self.status_bar.message = None

    # Giving orders.

    @on(Give)
    def give_for_pane(self, message: Give) -> None:
        with self.refusals_shown():
            self.give(message.order)

    @on(AskForRest)
    def ask_for_rest(self, message: AskForRest) -> None:
        self.ask(order_prompts.rest_of_order(self.live, message, self.give))

    def type_order(self) -> None:
        self.ask(order_prompts.order_line(self.live, self._typed_orders, self.give))

    @on(GiveInTurn)
    def give_for_pane_in_turn(self, message: GiveInTurn) -> None:
        with self.refusals_shown():
            self.give_in_turn(message.orders)

    def _cannot_go_on(self) -> str | None:
        if self.panes.holds_computers_move or not self.options.auto.why_not:
            return None
        return self.options.next.why_not

    def go_on(self) -> None:
        if self.panes.holds_computers_move:
            self.panes.front = "battle"
        elif self.options.auto.why_not:
            go_on = partial(self.give, orders.Next(), self.view.seen)
            mistake = mistakes.before_next(self.view.history, wall_clock.now(), self._last_next)
            self._last_next = wall_clock.now()
            self._ask_first(mistake, go_on)
        elif not self.is_thinking:
            self.is_thinking = True
            self._play_computers_turn(self.view)

    @work
    async def _play_computers_turn(self, view: GameView) -> None:
        """In a thread, so that keys are answered while it thinks."""
        from hexfront_engine.games import computer_turn  # noqa: PLC0415

        auto = await asyncio.to_thread(computer_turn.planned_auto, view.state, Random())
        self.is_thinking = False
        with self.refusals_shown():
            self.give(auto, view.seen)

    def deal_with_unsaved(self) -> None:
        def give_again() -> None:
            for given in self.live.give_again():
                self.when_written(given, self.tell)

        choices = [
            Choice("g", "Give again", give_again),
            Choice("x", "Drop", self.live.discard_unsaved),
        ]
        self.offer(Menu(self.view.quit_warning or "", choices))

    def _ask_first(self, mistake: Mistake | None, then: Callable[[], object]) -> None:
        if mistake:
            self.offer(
                yes_or_no(sentence(self.state.setup, mistake.question), mistake.answer, then)
            )
        else:
            then()

    def on_menu_line_key_pressed(self, message: MenuLine.KeyPressed) -> None:
        if message.key == "n":  # A held key dismisses the question, and must not then go on.
            self._last_next = wall_clock.now()

    def undo(self) -> None:
        undo = partial(self.give, orders.Undo(), self.view.seen)
        self._ask_first(mistakes.before_undo(self.view.history, orders.Undo()), undo)

    def redo(self) -> None:
        self.give(orders.Redo())

    def accept(self) -> None:
        self.give(orders.Accept())

    def decline(self) -> None:
        self.give(orders.Decline())

    def jot_note(self) -> None:
        self.ask_for_rest(AskForRest("note", "Note:", captions.NOTE, between_lines=" "))

    @on(Reveal)
    def ask_to_reveal(self) -> None:
        question = "Show what the seats have bought, to everyone at this screen?"
        self.offer(yes_or_no(question, "Show", self.live.reveal))

    # Other screens. Most are imported when first wanted, so as not to delay the start.

    @on(OpenCatalogue)
    def open_catalogue(self, message: OpenCatalogue) -> None:
        from hexfront_tui.screens.purchase.browse import BrowseScreen  # noqa: PLC0415
        from hexfront_tui.screens.purchase.fill import FillScreen  # noqa: PLC0415

        filters = Filters() if self.state.overrun else self._filters[message.seat]
        with self.refusals_shown():
            if message.to_fill:
                self.app.push_screen(FillScreen(self.live, message.seat, filters), self._filled)
            else:
                self.app.push_screen(BrowseScreen(self.live, message.seat, filters))

    def _filled(self, reply: Reply | None) -> None:
        if reply:
            self.tell(reply)

    def show_history(self) -> None:
        from hexfront_tui.screens.history.screen import HistoryScreen  # noqa: PLC0415

        self.app.push_screen(HistoryScreen(self.live), self._changed_in_history)

    def _changed_in_history(self, reply: Reply | None) -> None:
        if reply and not self.view.displaced:  # Otherwise the guide says more.
            self.say(sentence(self.state.setup, " ".join(reply.says)))

    def show_charts(self) -> None:
        from hexfront_tui.screens.history.charts import ChartsScreen  # noqa: PLC0415

        self.app.push_screen(ChartsScreen(self.view.history))

    def show_standings(self) -> None:
        from hexfront_tui.screens.game.standings import AfterStandings, StandingsScreen  # noqa: PLC0415

        def afterwards(wish: AfterStandings | None) -> None:
            then = {
                "history": self.show_history,
                "report": self.write_report,
                "last evening": self.write_last_evening,
                "undo": self.undo,
            }
            if wish:
                with self.refusals_shown():
                    then[wish]()

        self.app.push_screen(StandingsScreen(self.live), afterwards)

    def edit_collection(self) -> None:
        from hexfront_tui.screens.collection.screen import CollectionScreen  # noqa: PLC0415

        setup, seats = self.state.setup, self.options.edit_collection.choices

        def edit(seat: int) -> None:
            self.app.push_screen(CollectionScreen(setup.names[seat]))

        if len(seats) == 1:
            edit(seats[0])
        else:
            self.offer(Menu("Whose collection?", player_choices(setup, seats, edit)))

    def write_report(self) -> None:
        ask_for_report(self)

    def write_last_evening(self) -> None:
        ask_for_report(self, last_evening=True)

    def show_lay_out(self) -> None:
        from hexfront_tui.screens.game.lay_out import lay_out_screen  # noqa: PLC0415

        self.app.push_screen(lay_out_screen(self.state))

    def show_phones(self) -> None:
        self.post_message(OpenPhones(self))

    def leave_game(self) -> None:
        self.before_leaving(partial(self.post_message, OpenStartScreen()))

    # fmt: off
    KEYMAP = (
        Action("!", "Not saved", deal_with_unsaved, "Give again, or drop, the orders that could not be saved", guard=lambda screen: None if screen.view.unsaved else "No order has failed to save."),
        Action("y", "Accept", accept, "Accept what the other side offers", guard=lambda screen: screen.options.accept.why_not),
        Action("N", "Decline", decline, "Decline what is on offer, or withdraw it", guard=lambda screen: screen.options.decline.why_not),
        keymap.MOVE_THERE,
        Action("n", "Next", go_on, "End the phase, or play the computer's turn", guard=_cannot_go_on),
        *keymap.FOR_THE_PHASE,
        Action("s", "Standings", show_standings, "Show the standings", guard=_without_map, stages=("over",)),
        Action("u", "Undo", undo, "Take back the latest order", guard=lambda screen: screen.options.undo.why_not, pinned="with room"),
        Action("U", "Redo", redo, "Bring back what was undone", guard=lambda screen: screen.options.redo.why_not),
        Action(":", "Order", type_order, "Type an order. Tab completes, and ↑ recalls", guard=lambda screen: screen.options.note.why_not, pinned="with room"),
        *keymap.NOW_AND_THEN,
        Action("h", "History", show_history, "Step through the game so far"),
        Action("j", "Note", jot_note, "Jot a note in the log", guard=lambda screen: screen.options.note.why_not),
        Action("s", "Standings", show_standings, "Show who is ahead on points, and why", guard=_without_map, stages=("move",)),
        *keymap.SELDOM,
        Action("P", "Phones", show_phones, "Let players take their seats on their phones", guard=lambda screen: None if screen.view.viewer.is_table else captions.ONLY_THE_TABLE_SERVES, host_only=True),
        Action("W", "", show_lay_out, "List what to lay out on a real board", guard=_without_map),
        Action("H", "", show_charts, "Show the charts and the war record", guard=_without_map),
        Action("k", "", edit_collection, "Edit a collection of miniatures", guard=lambda screen: screen.options.edit_collection.why_not),
        Action("E", "Report", write_report, "Write a report: .html, .md or .svg", host_only=True),
        Action("Y", "Last evening", write_last_evening, "Write the last evening alone, as a message for a chat", host_only=True),
        *keymap.BETWEEN_PANES,
        Action("G", "", leave_game, "Go to the start screen", host_only=True),
        THEME, HELP, QUIT,
    )
    # fmt: on
