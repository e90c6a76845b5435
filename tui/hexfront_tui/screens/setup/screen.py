"""Setting up a game, beside a live picture of its board."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules import house_rules
from hexfront_engine.rules.board.dealing import blank
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.new_game import new_campaign, new_overrun
from hexfront_engine.rules.setup import COLOURS, Setup, player_name, player_names
from hexfront_tui import keymap
from hexfront_tui.formatting.board import bare_faces, fairness_lines
from hexfront_tui.formatting.styled_text import clickable, key_label, muted, section_heading
from hexfront_tui.formatting.text_layout import BLANK, first_that_fits, spread, wrapped
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Question, yes_or_no
from hexfront_tui.widgets.title_bar import title_bar


class SetupScreen(BaseScreen[None]):
    KEYMAP = keymap.SETUP
    CSS_PATH = "setup.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]

    def __init__(self, kind: str) -> None:
        super().__init__()
        self.kind, self.seed = kind, manage.fresh_seed()
        self.players: list[str] = []
        self.colours = list(COLOURS)
        self.first: int | None = None
        self.rules = house_rules.HouseRules().as_typed()
        self.board: Board | None = None
        """One that was edited or loaded. Otherwise it is dealt."""
        self.game_name = self.hexfront.saves.suggest(kind.title())
        self.form = LineView(self._form_lines, id="choices", title="Setup")
        self.map = HexMap()
        self.map.border_title = "Board"

    @property
    def stage(self) -> str:
        return self.kind

    def compose(self) -> ComposeResult:
        self.set_class(self.kind == "overrun", "-no-board")
        self.redraw()
        yield title_bar("New campaign" if self.kind == "campaign" else "New Overrun")
        with Horizontal(classes="body"):
            yield self.form
            yield self.map
        yield self.status_bar

    def on_mount(self) -> None:
        self._ask_for_players([])

    def make(self, players: list[str]) -> Setup:
        first = self.first if self.first is not None and self.first < len(players) else None
        if self.kind == "overrun":
            return new_overrun(players, self.seed, first=first, colours=self.colours)
        return new_campaign(
            players,
            self.seed,
            first=first,
            board=self.board,
            rules=self.rules,
            colours=self.colours,
        )

    def _pictured(self) -> tuple[Board, list[str]]:
        """The board and its letters. Until there are enough players, stand-ins take the seats."""
        for players in (self.players, list("ABCDEFGH"[: max(2, len(self.players))])):
            with suppress(HexfrontError):
                setup = self.make(players)
                return setup.board, setup.letters
        return self.board or blank(4), list("ABCDEFGH")

    # Drawing.

    def redraw(self) -> None:
        board, letters = self._pictured()
        self.map.show(board, bare_faces(board, self.colours, letters), {})
        self.form.redraw()
        super().redraw()

    def guidance(self) -> Content:
        try:
            self.make(self.players)
        except HexfrontError as fault:
            key = " Press e to lay one out." if isinstance(fault, Refused) else " Press p."
            return Content.styled(f"{fault}{key}", "$warning")
        paper = " To carry on from paper, start and press c on each hex." * (
            self.kind == "campaign"
        )
        ready = Content.assemble("Press ", key_label("Enter"), " to start.")
        return first_that_fits(self.app.size.width - 2, ready + muted(paper), ready)

    def _form_lines(self, width: int) -> list[Content]:
        def line(key: str, label: Content | str, value: Content | str) -> Content:
            text = spread(
                Content.assemble(key_label(key), "  ", label),
                Content.assemble(value).truncate(width // 2, ellipsis=True),
                width,
            )
            return clickable(text, f"screen.press('{key}')")

        board, letters = self._pictured()
        lines = [line("p", Content.styled("Players, in turn order", "bold"), "")]
        for seat, (name, colour) in enumerate(zip(self.players, self.colours, strict=False)):
            swatch = Content.styled(f" {colour} ", f"$ink-{colour} on $fill-{colour}")
            lines.append(line(str(seat + 1), Content.styled(name, f"bold $seat-{colour}"), swatch))
        first = (
            self.players[self.first]
            if self.first is not None and self.first < len(self.players)
            else "at random"
        )
        lines += [BLANK, line("f", "First", first), line("g", "Game's name", self.game_name)]
        if self.kind == "overrun":
            return lines
        lines += [BLANK, section_heading("House rules", width)]
        for key, name in zip("rbl", self.rules, strict=True):
            changed = self.rules[name] != house_rules.choices(name)[0]
            lines.append(
                line(
                    key,
                    name.capitalize().replace("-", " "),
                    Content.styled(self.rules[name], "bold $warning" * changed),
                )
            )
            lines += [
                text.pad_left(3) for text in wrapped(muted(house_rules.meaning(name)), width - 3)
            ] * changed
        return [*lines, BLANK, *fairness_lines(board, self.colours, width, letters)]

    # Choices.

    def _ask_for_players(self, so_far: list[str]) -> None:
        """A name at a time until an empty one, or all at once with commas between."""

        def answer(typed: str) -> None:
            names = [*so_far, *(player_name(name) for name in typed.split(",") if name.strip())]
            most = 2 if self.kind == "overrun" else limits.MAX_PLAYERS
            finished = not typed.strip() or ("," in typed and len(names) > 1) or len(names) >= most
            self.players = player_names(names) if finished or len(names) > 1 else names
            if not finished:
                self._ask_for_players(self.players)

        def preview(typed: str) -> None:
            self.players = [*so_far, *(player_name(n) for n in typed.split(",") if n.strip())][
                : limits.MAX_PLAYERS
            ]
            self.redraw()

        hint = "Type a name and Enter." + " With no name, Enter ends the list." * (len(so_far) > 1)
        before = self.players

        def cancel() -> None:
            self.players = before
            self.redraw()
            if not before:
                self.dismiss()

        self.ask(
            Question(
                f"Player {len(so_far) + 1}:", answer, hint=hint, preview=preview, cancel=cancel
            )
        )

    def action_players(self) -> None:
        def answer(typed: str) -> None:
            self.players = player_names([name for name in typed.split(",") if name.strip()])

        self.ask(
            Question(
                "Players:", answer, ", ".join(self.players), "In turn order, with commas between."
            )
        )

    def action_colour(self, number: str) -> None:
        seat = int(number) - 1
        if seat >= len(self.players):
            raise Refused(f"There is no player {number}.")
        # Take the next colour that nobody has or, if every one is taken, swap.
        ring = [*COLOURS, *COLOURS][COLOURS.index(self.colours[seat]) + 1 :][: len(COLOURS) - 1]
        other = self.colours.index(
            next((c for c in ring if c not in self.colours[: len(self.players)]), ring[0])
        )
        self.colours[seat], self.colours[other] = self.colours[other], self.colours[seat]

    def action_first(self) -> None:
        following = 0 if self.first is None else self.first + 1
        self.first = following if following < len(self.players) else None

    def action_name(self) -> None:
        def answer(typed: str) -> None:
            self.game_name = self.hexfront.saves.unused(typed)

        self.ask(Question("Game's name:", answer, self.game_name, replace=True))

    def action_rule(self, name: str) -> None:
        usual, other = house_rules.choices(name)
        self.rules[name] = other if self.rules[name] == usual else usual

    def action_deal(self) -> None:
        def deal() -> None:
            self.seed, self.board = manage.fresh_seed(), None
            if len(self.players) == 5:
                self.say(
                    "Five seats cannot be symmetric, so they have one board. It is roughly fair."
                )

        self.offer(
            yes_or_no("Throw away the board that you laid out?", "Deal", deal)
        ) if self.board else deal()

    def action_edit(self) -> None:
        from hexfront_tui.screens.setup.board_editor import BoardEditorScreen

        def use(board: Board | None) -> None:
            self.board = board or self.board
            self.redraw()

        self.app.push_screen(
            BoardEditorScreen(self._pictured()[0], self.colours, self.players), use
        )

    def action_flip(self) -> None:
        self.toggle_class("-board-only")

    def action_start(self) -> None:
        setup, saves = self.make(self.players), self.hexfront.saves
        self.patiently(
            lambda: self.hexfront.go_to(Game(saves, manage.create(saves, self.game_name, setup)))
        )
