"""Setting up a game, beside a live picture of its board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules import house_rules
from hexfront_engine.rules.board import dealing
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.player_names import player_name, player_names
from hexfront_engine.rules.position import LEVELS, Level
from hexfront_tui.base_app import OpenGame
from hexfront_tui.drawing.faces import bare_faces
from hexfront_tui.formatting.styled_text import key_label, muted
from hexfront_tui.formatting.text_layout import first_that_fits
from hexfront_tui.keymap import LIST_KEYS, Action, WithKey
from hexfront_tui.screens.base_screen import BACK, HELP, BaseScreen
from hexfront_tui.screens.setup.board_editor import BoardEditorScreen
from hexfront_tui.screens.setup.draft import Draft
from hexfront_tui.screens.setup.form import LENGTH_KEYS, RULE_KEYS, form_lines, rule_title
from hexfront_tui.screens.sizes import narrow_below
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, Question, yes_or_no
from hexfront_tui.widgets.title_bar import TitleBar

_CAMPAIGN = ("campaign",)
_LEVEL_HINT = "Guard only keeps a seat warm. Easy and hard play to win."


class SetupScreen(BaseScreen[None]):
    CSS_PATH = "setup.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(76)

    draft: var[Draft] = required_var(bindings=True)

    def __init__(self, kind: Literal["campaign", "overrun"]) -> None:
        super().__init__()
        self.set_reactive(SetupScreen.draft, Draft(kind, self.app.saves.suggest(kind.title())))
        self.form = LineView(id="choices", title="Setup")
        self.map = HexMap("Board")

    @property
    def stage(self) -> str:
        return self.draft.kind

    def compose(self) -> ComposeResult:
        self.set_class(self.draft.kind == "overrun", "-no-board")
        self.watch_draft(self.draft)
        yield TitleBar("New campaign" if self.draft.kind == "campaign" else "New Overrun")
        with Horizontal(classes="body"):
            yield self.form
            yield self.map
        yield self.status_bar

    def on_mount(self) -> None:
        self._ask_for_players([])

    def watch_draft(self, draft: Draft) -> None:
        board = draft.pictured
        self.map.show(board, bare_faces(board, draft.colours), {})
        self.form.update(lambda width: form_lines(draft, width, self.form.size.height))

    def guidance(self) -> Content:
        try:
            kind = self.draft.setup.kind
        except HexfrontError as fault:
            return Content.styled(f"{fault} {self._remedy(fault)}", "$warning")
        ready = Content.assemble("Press ", key_label("Enter"), " to start.")
        if kind == "overrun":
            return ready
        if rounds := self.draft.rules.rounds:
            ready = Content(f"It ends on points after round {rounds:,}. ") + ready
        else:
            keys = Content(", ").join(map(key_label, LENGTH_KEYS))
            ready = Content.assemble("How long do you have (", keys, ")? ", ready)
        paper = muted(" To carry on from paper, start and press c on each hex.")
        return first_that_fits(self.app.size.width - 2, ready + paper, ready)

    def _remedy(self, fault: HexfrontError) -> str:
        if not isinstance(fault, Refused):
            return "Press p."
        return "Press e to lay one out." if self.draft.board else "Press x for a dealt board."

    # Players.

    def _seat(self, players: Sequence[str]) -> None:
        self.draft = replace(self.draft, players=players)

    def _seat_all(self, names: Sequence[str]) -> None:
        """Someone alone gets the computer to play against."""
        if len(names) == 1 and self.draft.kind == "campaign":
            self.draft = replace(self.draft, players=[player_name(names[0])]).with_rival()
        else:
            self._seat(player_names(names))

    def _ask_for_players(self, so_far: Sequence[str]) -> None:
        """A name at a time until an empty one, or all at once with commas between."""
        most = 2 if self.draft.kind == "overrun" else limits.MAX_PLAYERS

        def with_typed(typed: str) -> list[str]:
            return [*so_far, *(player_name(name) for name in typed.split(",") if name.strip())]

        def answer(typed: str) -> None:
            names = with_typed(typed)
            finished = not typed.strip() or ("," in typed and len(names) > 1) or len(names) >= most
            if finished:
                self._seat_all(names)
            else:
                self._seat(player_names(names) if len(names) > 1 else names)
                self._ask_for_players(self.draft.players)

        def cancel() -> None:
            self._seat(so_far)
            if not so_far:
                self.go_back()

        hint = "Type a name and Enter."
        if len(so_far) > 1:
            hint += " With no name, Enter ends the list."
        elif so_far and self.draft.kind == "campaign":
            hint += " With no name, you play the computer."
        self.ask(
            Question(
                f"Player {len(so_far) + 1}:",
                answer,
                hint=hint,
                preview=lambda typed: self._seat(with_typed(typed)[: limits.MAX_PLAYERS]),
                cancel=cancel,
                between_lines=", ",
            )
        )

    def change_players(self) -> None:
        def answer(typed: str) -> None:
            self._seat_all([name for name in typed.split(",") if name.strip()])

        hint = "In turn order, with commas between."
        self.ask(
            Question("Players:", answer, ", ".join(self.draft.players), hint, between_lines=", ")
        )

    def change_colour(self, number: str) -> None:
        if int(number) > len(self.draft.players):
            raise Refused(f"There is no player {number}.")
        self.draft = self.draft.with_next_colour(int(number) - 1)

    def change_first(self) -> None:
        first = self.draft.first_seat
        self.draft = replace(self.draft, first=0 if first is None else first + 1)

    def choose_computer(self) -> None:
        def add() -> None:
            self.draft = self.draft.with_rival()
            self._choose_level(self.draft.players[-1])

        seats = [
            Choice(str(number), name, partial(self._choose_level, name))
            for number, name in enumerate(self.draft.players, 1)
        ]
        if len(seats) < limits.MAX_PLAYERS:
            seats.append(Choice("+", "A new player", add))
        self.offer(Menu("For whom does the computer play?", seats))

    def _choose_level(self, player: str) -> None:
        def use(level: Level | None) -> None:
            self.draft = self.draft.with_level(player, level)

        levels = [Choice(level[0], level.title(), partial(use, level)) for level in LEVELS]
        person = Choice("p", "A person", partial(use, None))
        self.offer(Menu(f"Who plays {player}? {_LEVEL_HINT}", [*levels, person]))

    # The game.

    def name_game(self) -> None:
        def answer(typed: str) -> None:
            self.draft = replace(self.draft, name=self.app.saves.unused(typed))

        self.ask(Question("Game's name:", answer, self.draft.name, replace=True))

    def switch_rule(self, rule: str) -> None:
        value = house_rules.following(rule, self.draft.rules.spelled()[rule])
        self.draft = self.draft.with_rules({rule: value})

    def ask_for_rule(self, rule: str) -> None:
        def answer(typed: str) -> None:
            self.draft = self.draft.with_rules({rule: typed})

        hint = house_rules.what_to_type(rule)
        now = self.draft.rules.spelled()[rule]
        self.ask(Question(f"{rule_title(rule)}:", answer, now, hint, replace=True))

    def choose_length(self, key: str) -> None:
        self.draft = self.draft.with_rules(LENGTH_KEYS[key].rules)

    def scroll_form(self, key: str) -> None:
        self.form.scroll_by_key(key)

    def deal_again(self) -> None:
        self._deal(self.draft.dealt_again())

    def switch_catan(self) -> None:
        draft = replace(self.draft, catan=not self.draft.catan)
        if draft.catan and len(draft.players) > max(dealing.CATAN_PLAYERS):
            raise Refused(f"One Catan box is too small for {len(draft.players)} players.")
        self._deal(draft)

    def _deal(self, draft: Draft) -> None:
        def deal() -> None:
            self.draft = replace(draft, board=None)
            if promised := dealing.promise(len(draft.players), draft.catan):
                self.say(promised)

        if draft.board:
            self.offer(yes_or_no("Throw away the board that you laid out?", "Deal", deal))
        else:
            deal()

    def edit_board(self) -> None:
        def use(board: Board | None) -> None:
            if board:
                self.draft = replace(self.draft, board=board)

        draft = self.draft
        self.app.push_screen(BoardEditorScreen(draft.pictured, draft.colours, draft.players), use)

    def toggle_board(self) -> None:
        self.toggle_class("-board-only")

    def start_game(self) -> None:
        saves, name, setup = self.app.saves, self.draft.name, self.draft.setup
        self.write(
            lambda: Game(saves, manage.create(saves, name, setup)),
            lambda game: self.post_message(OpenGame(game)),
        )

    # fmt: off
    KEYMAP = (
        Action(("enter",), "Start", start_game, "Start the game"),
        Action(tuple(LENGTH_KEYS), "How long", WithKey(choose_length), "Fill in the rules for one evening, a few evenings, or until the last capital", stages=_CAMPAIGN, shown_as="o a u"),
        Action("c", "Computer", choose_computer, "Have the computer play a seat, or add a seat for it", stages=_CAMPAIGN),
        Action("d", "Deal again", deal_again, "Deal another board", stages=_CAMPAIGN),
        Action("e", "Edit board", edit_board, "Copy the board on your table, or load a board file", stages=_CAMPAIGN),
        Action("p", "Players", change_players, "Change the players"),
        Action("12345678", "Colour", WithKey(change_colour), "Change a player's colour", shown_as="1-8"),
        Action("f", "First", change_first, "Change who goes first"),
        Action("g", "", name_game, "Name the game"),
        Action("x", "", switch_catan, "Deal from one Catan box, or as usual", stages=_CAMPAIGN),
        Action(RULE_KEYS["rounds"], "", partial(ask_for_rule, rule="rounds"), "Set the last round", stages=_CAMPAIGN),
        Action(RULE_KEYS["token-points"], "", partial(ask_for_rule, rule="token-points"), "Set the points that a token buys", stages=_CAMPAIGN),
        Action(RULE_KEYS["battle-size"], "", partial(ask_for_rule, rule="battle-size"), "Set the largest budget", stages=_CAMPAIGN),
        Action(RULE_KEYS["rounding"], "", partial(switch_rule, rule="rounding"), "Switch the house rule for rounding", stages=_CAMPAIGN),
        Action(RULE_KEYS["beaten"], "", partial(switch_rule, rule="beaten"), "Switch the house rule for a beaten side", stages=_CAMPAIGN),
        Action(RULE_KEYS["last-stand"], "", partial(switch_rule, rule="last-stand"), "Switch the house rule for a last stand", stages=_CAMPAIGN),
        Action(("tab",), "Board", toggle_board, "Show the board alone, or the form again", stages=_CAMPAIGN),
        Action(LIST_KEYS, "", WithKey(scroll_form), "Scroll the form"),
        HELP, BACK,
    )
    # fmt: on
