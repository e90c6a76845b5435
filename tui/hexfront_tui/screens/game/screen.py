"""The game screen. It carries the panes' orders to the live game, and opens the other screens."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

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
from hexfront_engine.views.options import Option
from hexfront_tui.base_app import OpenStartScreen
from hexfront_tui.bindings import FIRST, HOST_ONLY, PINNED_IF_WIDE
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.formatting.text_layout import fit
from hexfront_tui.screens.base_screen import LEAVE, SHOW_HELP, SWITCH_THEME
from hexfront_tui.screens.game import guide, order_prompts
from hexfront_tui.screens.game.lessons import Lesson
from hexfront_tui.screens.game.messages import (
    AskForRest,
    ChosenByMouse,
    Give,
    GiveInTurn,
    LookAt,
    OpenCatalogue,
    Reveal,
)
from hexfront_tui.screens.game.pane_area import PaneArea
from hexfront_tui.screens.game.recap import recap_of
from hexfront_tui.screens.game.report_prompt import ask_for_report
from hexfront_tui.screens.game.top_line import TopLine
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.phones import OpenPhones
from hexfront_tui.screens.purchase.filters import Filters
from hexfront_tui.screens.sizes import TALL, WIDE
from hexfront_tui.widgets.menu_line import MenuLine
from hexfront_tui.widgets.prompts import Choice, Menu, player_choices, yes_or_no

_HOST_ONLY = ("show_phones", "write_report", "write_last_evening", "leave_game")


class GameScreen(LiveScreen[None]):
    CSS_PATH = "game.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (78, "-medium"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-middling"), (40, "-tall")]
    BINDINGS = [
        Binding("!", "deal_with_unsaved", "Not saved", tooltip="Give again, or drop, the orders that could not be saved", group=FIRST),
        Binding("y", "accept", "Accept", tooltip="Accept what the other side offers", group=FIRST),
        Binding("N", "decline", "Decline", tooltip="Decline what is on offer, or withdraw it", group=FIRST),
        Binding("n", "go_on", "Next", tooltip="End the phase, or play the computer's turn", group=FIRST),
        Binding("u", "undo", "Undo", tooltip="Take back the latest order, of the selected fight if there are several", group=PINNED_IF_WIDE),
        Binding("U", "redo", "Redo", tooltip="Bring back what was undone"),
        Binding(":", "type_order", "Order", tooltip="Type an order. Tab completes, and ↑ recalls", group=PINNED_IF_WIDE),
        Binding("h", "show_history", "History", tooltip="Step through the game so far"),
        Binding("j", "jot_note", "Note", tooltip="Jot a note in the log"),
        Binding("s", "show_standings", "Standings", tooltip="Show who is ahead, and why"),
        Binding("P", "show_phones", "Phones", tooltip="Let players take their seats on their phones"),
        Binding("W", "show_lay_out", tooltip="List what to lay out on a real board"),
        Binding("H", "show_charts", tooltip="Show the charts and the war record"),
        Binding("k", "edit_collection", tooltip="Edit a collection of miniatures"),
        Binding("E", "write_report", "Report", tooltip="Write a report: .html, .md or .svg"),
        Binding("Y", "write_last_evening", "Last evening", tooltip="Write the last evening alone, as a message for a chat"),
        Binding("G", "leave_game", tooltip="Go to the start screen"),
        SWITCH_THEME,
        SHOW_HELP,
        LEAVE,
    ]  # fmt: skip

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

    def compose(self) -> ComposeResult:
        yield TopLine().bound_to(GameScreen.view, self.view)
        if self.state.setup.example:
            yield Lesson()
        yield self.panes.bound_to(GameScreen.view, self.view)
        yield self.status_bar

    def on_mount(self) -> None:
        self.run_worker(self.live.follow())
        self.watch(self.panes, "front", self._show_lesson)
        self._follow_fights(None)
        if self._news:
            self.say(Content.styled(self._news, "bold $warning"))
        elif self._recap:
            self.call_after_refresh(self._show_recap)

    def _show_recap(self) -> None:
        """Show the recap in the guide line until the first key, if the log has no room for it."""
        if self.panes.panes["log"].size.height < 3 and not self.status_bar.message:
            lines = [fit(text, self.app.size.width - 2) for text in self._recap[:2]]
            self.say(Content("\n").join([*lines, self.guidance()]))

    # What can be done now.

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
        forces, is_held = panes.forces, panes.holds_computers_move
        line = (minimap and guide.whose_plan(self.view, minimap.mover)) or guide.what_to_do(
            self.view, forces.selection, forces.can_fill, is_held
        )
        notice = guide.notice(self.view)
        return Content.assemble(notice, " ", line) if notice else line

    def rule(self) -> tuple[str, str]:
        return rule_for(self.state)

    def why_not(self, action: str) -> str | None:
        options, kind = self.options, self.state.setup.kind
        match action:
            case _ if action in _HOST_ONLY and self.app.invited:
                return HOST_ONLY
            case "deal_with_unsaved" if not self.view.unsaved:
                return "No order has failed to save."
            case "go_on" if not (self.panes.holds_computers_move or options.main_action):
                return options.next.why_not
            case "accept" | "decline" | "undo" | "redo" | "edit_collection":
                option: Option[Any] = getattr(options, action)
                return option.why_not
            case "type_order" | "jot_note":
                return options.note.why_not
            case "show_standings" if kind == "overrun":
                return "Overrun played alone has no standings."
            case "show_lay_out" | "show_charts" if kind != "campaign":
                return "Only a campaign has a map."
            case "show_phones" if not self.view.viewer.is_table:
                return captions.ONLY_THE_TABLE_SERVES
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "show_standings" and self.panes.pane_for("s"):
            return False
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        """Bring forward the pane that has a use for a key, so that Textual finds its binding."""
        if self.status_bar.is_asking or event.key in self.active_bindings:
            return
        if pane := self.panes.pane_for(event.key):
            self.panes.front = str(pane.id)
            return
        widgets = (self.panes, *self.panes.panes.values())
        if uses := [
            binding.tooltip for each in widgets for binding in each.bindings_for(event.key)
        ]:
            event.stop()
            if self.panes.minimap and self.panes.minimap.aim:
                self.refuse("First make this move with Enter, or cancel it with Esc.")
                return
            self.refuse(
                f"That key does nothing just now. At other times: {'. '.join(dict.fromkeys(uses))}."
            )

    # Following the game.

    def watch_view(self, before: GameView, view: GameView) -> None:
        was, now = before.state, view.state
        if (
            before.history.hidden - view.history.hidden
            and now.phase != "resolve"
            and now.open_battle
            and now.focus == was.focus
        ):
            self.tell(Reply([], shared_box.shortages(view.state, self.live.game.collections)))
        if view.history.hidden - before.history.hidden:
            self._typed_orders.clear()  # Or the next player could recall what was just covered.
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
        self.call_later(self._show_lesson)
        if was.position is not now.position:
            self.call_later(self._follow_fights, before)
        just_ended = now.phase == "over" and was.phase != "over" and now.setup.kind != "overrun"
        if just_ended and self.is_active and not self.status_bar.question:
            self.action_show_standings()

    def _drop_outdated_refusal(self) -> None:
        if self.refused_action and not self.refused_action[0].why_not(self.refused_action[1]):
            self.refused_action, self.status_bar.message = None, None

    def _show_lesson(self) -> None:
        for lesson in self.query(Lesson):
            lesson.show_for(self.state, self.panes.holds_computers_move)

    def _follow_fights(self, before: GameView | None) -> None:
        """Turn a seat to its own fight when that opens, and the table to one it has just opened."""
        now, seat = self.state.position, self.view.viewer.seat
        if not self.state.setup.has_tables:
            return
        had = (
            {f.id for f in before.state.position.fights if f.is_open or f.players}
            if before
            else set()
        )
        opened = [f for f in now.fights if (f.is_open or f.players) and f.id not in had]
        if any(seat in fight.seats for fight in opened):
            self.live.look_at(None)
        elif opened and seat is None and (self.view.own_order or not self.state.open_fight):
            self.live.look_at(opened[0].id)

    @on(LookAt)
    def look_at(self, message: LookAt) -> None:
        self.live.look_at(message.fight)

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

    def action_type_order(self) -> None:
        self.ask(order_prompts.order_line(self.live, self._typed_orders, self.give))

    @on(GiveInTurn)
    def give_for_pane_in_turn(self, message: GiveInTurn) -> None:
        with self.refusals_shown():
            self.give_in_turn(message.orders)

    def action_go_on(self) -> None:
        order = self.options.main_action.order if self.options.main_action else orders.Next()
        if self.panes.holds_computers_move:
            self.panes.front = "battle"
        elif not isinstance(order, orders.Auto):
            go_on = partial(self.give, order, self.view.seen)
            mistake = mistakes.before_next(self.view.history, wall_clock.now(), self._last_next)
            self._last_next = wall_clock.now()
            self._ask_first(mistake if order == orders.Next() else None, go_on)
        elif not self.is_thinking:
            self.is_thinking = True
            self._play_computers_turn(self.view)

    @work
    async def _play_computers_turn(self, view: GameView) -> None:
        """Plan the computer's turn in a thread, so that keys are answered while it thinks."""
        from hexfront_engine.games import computer_turn  # noqa: PLC0415

        auto = await asyncio.to_thread(computer_turn.planned_auto, view.state, Random())
        self.is_thinking = False
        with self.refusals_shown():
            self.give(auto, view.seen)

    def action_deal_with_unsaved(self) -> None:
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

    def action_undo(self) -> None:
        (order,) = self.options.undo.require()
        undo = partial(self.give, order, self.view.seen)
        self._ask_first(mistakes.before_undo(self.view.history, order), undo)

    def action_redo(self) -> None:
        self.give(orders.Redo())

    def action_accept(self) -> None:
        self.give(orders.Accept())

    def action_decline(self) -> None:
        self.give(orders.Decline())

    def action_jot_note(self) -> None:
        self.ask_for_rest(AskForRest("note", "Note:", captions.NOTE, between_lines=" "))

    @on(Reveal)
    def ask_to_reveal(self) -> None:
        if self.app.invited:
            self.refuse(HOST_ONLY)
            return
        question = "Show what the seats have bought or planned, to everyone at this screen?"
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

    def action_show_history(self) -> None:
        from hexfront_tui.screens.history.screen import HistoryScreen  # noqa: PLC0415

        self.app.push_screen(HistoryScreen(self.live), self._changed_in_history)

    def _changed_in_history(self, reply: Reply | None) -> None:
        if reply and not self.view.displaced:  # Otherwise the guide says more.
            self.say(sentence(self.state.setup, " ".join(reply.says)))

    def action_show_charts(self) -> None:
        from hexfront_tui.screens.history.charts import ChartsScreen  # noqa: PLC0415

        self.app.push_screen(ChartsScreen(self.view.history))

    def action_show_standings(self) -> None:
        from hexfront_tui.screens.game.standings import AfterStandings, StandingsScreen  # noqa: PLC0415

        def afterwards(wish: AfterStandings | None) -> None:
            then = {
                "history": self.action_show_history,
                "report": self.action_write_report,
                "last evening": self.action_write_last_evening,
                "undo": self.action_undo,
            }
            if wish:
                with self.refusals_shown():
                    then[wish]()

        self.app.push_screen(StandingsScreen(self.live), afterwards)

    def action_edit_collection(self) -> None:
        from hexfront_tui.screens.collection.screen import CollectionScreen  # noqa: PLC0415

        setup, seats = self.state.setup, self.options.edit_collection.choices

        def edit(seat: int) -> None:
            self.app.push_screen(CollectionScreen(setup.names[seat]))

        if len(seats) == 1:
            edit(seats[0])
        else:
            self.offer(Menu("Whose collection?", player_choices(setup, seats, edit)))

    def action_write_report(self) -> None:
        ask_for_report(self)

    def action_write_last_evening(self) -> None:
        ask_for_report(self, last_evening=True)

    def action_show_lay_out(self) -> None:
        from hexfront_tui.screens.game.board_setup import BoardSetupScreen  # noqa: PLC0415

        self.app.push_screen(BoardSetupScreen(self.state))

    def action_show_phones(self) -> None:
        self.post_message(OpenPhones(self))

    def action_leave_game(self) -> None:
        self.before_leaving(partial(self.post_message, OpenStartScreen()))
