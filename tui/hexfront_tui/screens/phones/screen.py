"""The seats, with which have a phone, and what to try when one cannot connect."""

from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from hexfront_engine.errors import Refused
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.text import player_placeholder
from hexfront_tui.bindings import each_key
from hexfront_tui.formatting.styled_text import (
    key_label,
    muted,
    player_label,
    presses,
    sentence,
)
from hexfront_tui.formatting.text_layout import BLANK, fit, paragraphs
from hexfront_tui.screens.base_screen import GO_BACK, SHOW_HELP
from hexfront_tui.screens.live_screen import LiveScreen
from hexfront_tui.screens.phones.code import CodeScreen
from hexfront_tui.screens.phones.serving import Serving
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, yes_or_no
from hexfront_tui.widgets.row_list import RowList
from hexfront_tui.widgets.title_bar import TitleBar
from hexfront_web import addresses
from hexfront_web.keys import WATCH, Holder


def show_phones(game_screen: LiveScreen[Any], host: str | None, port: int | None) -> None:
    """Serve the game until that screen closes, and list the seats. Refuses if it cannot."""
    live = game_screen.live
    if live.is_gone:
        raise Refused(live.view.trouble)
    serving = next((each for each in game_screen.query(Serving) if not each.server.has_ended), None)
    if serving is None:
        serving = Serving(live, host, port)
        game_screen.mount(serving)
    game_screen.app.push_screen(PhonesScreen(live, serving))


class PhonesScreen(LiveScreen[None]):
    CSS_PATH = "phones.tcss"
    AUTO_FOCUS = "RowList"
    BINDINGS = [
        Binding("enter", "show_code", "Show code", priority=True, tooltip="Show the selected seat's code, or replace its phone"),
        *each_key("123456789w", "pick", "", key_display="1-9 w", tooltip="Show the code of that seat, or the one for spare screens"),
        Binding("x,delete", "withdraw", "Withdraw", tooltip="Shut out the selected seat's phone, or the spare screens"),
        Binding("a", "pick_address", "Address", tooltip="Serve on another of the laptop's addresses"),
        SHOW_HELP,
        GO_BACK,
    ]  # fmt: skip

    def __init__(self, live: LiveGame, serving: Serving) -> None:
        super().__init__(live)
        self.serving = serving
        self.title_bar = TitleBar("Phones", muted(serving.server.site.url))
        self.rows = RowList(self._row, "Seats")
        self.advice = LineView(self._advice, id="page", title="If a phone cannot connect")
        self._showing: tuple[Holder, CodeScreen] | None = None

    def compose(self) -> ComposeResult:
        self.rows.show(len(self.holders), self._first_without_phone())
        yield self.title_bar
        yield self.rows
        yield self.advice
        yield self.status_bar

    def on_mount(self) -> None:
        self.serving.changed.subscribe(self, lambda _: self.watch_view())
        self.serving.sat.subscribe(self, self._sat)

    def watch_view(self) -> None:
        self.rows.show(len(self.holders))
        self.refresh_bindings()

    @property
    def holders(self) -> list[Holder]:
        return [*self.state.setup.seats, WATCH]

    @property
    def selected(self) -> Holder:
        return self.holders[min(self.rows.cursor, len(self.holders) - 1)]

    def _first_without_phone(self) -> int:
        keys = self.serving.server.keys
        return next((at for at, each in enumerate(self.holders) if not keys.has_phone(each)), 0)

    def _row(self, index: int, width: int) -> Content:
        if index >= len(self.holders):  # A join was undone, and the list is about to shrink.
            return BLANK
        holder, setup = self.holders[index], self.state.setup
        if isinstance(holder, int):
            key = str(holder + 1) if holder < 9 else ""
            label = player_label(setup, holder)
        else:
            key, label = "w", Content("Spare screens")
        status = muted(self.serving.server.keys.in_words(holder))
        if pages := self.serving.room.connected(holder):
            connected = f"● {pages} connected" if holder == WATCH else "● connected"
            status = Content.styled(connected, "bold $success")
        label = fit(label, min(30, width - 18))
        return Content.assemble(
            presses(key_label(key), key) if key else " ", " ", label, " ", status
        )

    def _advice(self, width: int) -> list[Content]:
        host = self.serving.server.host
        others = [each for each in addresses.own_addresses()[:-1] if each != host]
        tips = [
            "Put the phone on the laptop's Wi-Fi, and turn off its mobile data and any VPN.",
            "Guest networks keep devices apart. Use a phone's hotspot instead: join it from the "
            "laptop, then press a. It needs no internet.",
            f"Let the laptop's firewall take connections on port {self.serving.server.port}. "
            "On macOS, allow Python instead.",
            "Scan with the Camera app. On Android, let the browser see Nearby devices.",
        ]
        if others:
            tips.insert(
                1, f"Press a to try another of the laptop's addresses: {', '.join(others)}."
            )
        return paragraphs((Content(f"• {tip}") for tip in tips), width, hang=2)

    def guidance(self) -> Content:
        if self.serving.server.is_stranded:
            return Content.styled(f"{addresses.NO_NETWORK} Then press a.", "bold $warning")
        return muted("Pick a seat, and have its player scan the code.")

    # Codes.

    def action_pick(self, key: str) -> None:
        index = len(self.holders) - 1 if key == "w" else int(key) - 1
        if key != "w" and index not in self.state.setup.seats:
            raise Refused(f"There is no seat {key}.")
        self.rows.highlighted = index
        self.action_show_code()

    @on(RowList.OptionSelected)
    async def show_clicked(self) -> None:
        await self.run_action("show_code")

    def action_show_code(self) -> None:
        holder, keys = self.selected, self.serving.server.keys
        show = partial(self.write, partial(keys.new_link, holder), partial(self._show, holder))
        if isinstance(holder, int) and keys.has_phone(holder):
            question = f"{player_placeholder(holder)} has a phone. Replace it with the one that scans the code?"
            self.offer(yes_or_no(sentence(self.state.setup, question), "Replace", show))
        else:
            show()

    def _show(self, holder: Holder, link: str) -> None:
        def hidden(_: None) -> None:
            self._showing = None
            self.write(partial(self.serving.server.keys.let_lapse, link), lambda _: None)

        title, advice = Content("Any number of spare screens"), "They watch, and give no orders."
        if isinstance(holder, int):
            title = sentence(self.state.setup, f"{player_placeholder(holder)}'s seat")
            advice = "Whoever scans it first gets the seat."
        screen = CodeScreen(title, self.serving.server.site.join_url(link), advice)
        self._showing = holder, screen
        self.app.clear_notifications()  # The news of who sat down last would cover the code.
        self.app.push_screen(screen, hidden)

    def _sat(self, seat: int) -> None:
        if self._showing and self._showing[0] == seat:
            self._showing[1].action_go_back()
            self.rows.highlighted = self._first_without_phone()

    # Withdrawing, and moving.

    def action_withdraw(self) -> None:
        holder = self.selected

        def done(_: None) -> None:
            self.serving.room.keys_changed()
            self.say("Withdrawn, with any link that was still good.")

        whose = (
            f"{player_placeholder(holder)}'s phone"
            if isinstance(holder, int)
            else "every spare screen"
        )
        write = partial(self.write, partial(self.serving.server.keys.withdraw, holder), done)
        self.offer(yes_or_no(sentence(self.state.setup, f"Withdraw {whose}?"), "Withdraw", write))

    def action_pick_address(self) -> None:
        choices = [
            Choice(str(number), host, partial(self.call_later, self._move_to, host))
            for number, host in enumerate(addresses.own_addresses()[:9], 1)
        ]
        self.offer(Menu("Serve on which address? Phones must then scan again.", choices))

    async def _move_to(self, host: str) -> None:
        with self.refusals_shown():
            await self.serving.move_to(host)
        self.title_bar.detail = muted(self.serving.server.site.url)
        self.advice.update()
        self.watch_view()
