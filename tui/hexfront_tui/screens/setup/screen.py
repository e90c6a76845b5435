"""Setting up a game, beside a live picture of its board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var

from hexfront_engine import limits
from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules import house_rules, lengths
from hexfront_engine.rules.board import dealing
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.new_game import starting_tokens
from hexfront_engine.rules.orders.parser import number
from hexfront_engine.rules.player_names import player_name, player_names
from hexfront_engine.rules.position import LEVELS, Level
from hexfront_engine.rules.setup import GameKind
from hexfront_tui.base_app import OpenGame
from hexfront_tui.bindings import LIST_KEYS, each_key
from hexfront_tui.drawing.faces import bare_faces
from hexfront_tui.formatting.styled_text import key_label, muted
from hexfront_tui.formatting.text_layout import first_that_fits
from hexfront_tui.screens.base_screen import GO_BACK, SHOW_HELP, BaseScreen
from hexfront_tui.screens.setup.board_editor import BoardEditorScreen
from hexfront_tui.screens.setup.choices import GameChoices
from hexfront_tui.screens.setup.form import LENGTH_KEYS, RULE_KEYS, form_lines, rule_title
from hexfront_tui.screens.sizes import narrow_below
from hexfront_tui.textual_patches import required_var
from hexfront_tui.widgets.hex_map import HexMap
from hexfront_tui.widgets.line_view import LineView
from hexfront_tui.widgets.prompts import Choice, Menu, Question, yes_or_no
from hexfront_tui.widgets.title_bar import TitleBar

_FOR_ANY_GAME = {"start_game", "change_players", "name_game", "scroll_form", "go_back", "more_keys"}
_TITLES = {"campaign": "New campaign", "overrun": "New Overrun", "event": "New event"}
_LEVEL_HINT = "Guard only keeps a seat warm. Easy and hard play to win."


class SetupScreen(BaseScreen[None]):
    CSS_PATH = "setup.tcss"
    HORIZONTAL_BREAKPOINTS = narrow_below(76)
    BINDINGS = [
        Binding("enter", "start_game", "Start", tooltip="Start the game"),
        Binding("w", "switch_way", "Turns or together", tooltip="Switch between playing in turns and everyone at once"),
        Binding("k", "ask_for_tokens", tooltip="Set the tokens that each player starts with"),
        *each_key(LENGTH_KEYS, "choose_length", "How long", key_display="o a u", tooltip="Fill in the rules for one evening, a few evenings, or until the last capital"),
        Binding("c", "choose_computer", "Computer", tooltip="Have the computer play a seat, or add a seat for it"),
        Binding("d", "deal_again", "Deal again", tooltip="Deal another board"),
        Binding("e", "edit_board", "Edit board", tooltip="Copy the board on your table, or load a board file"),
        Binding("p", "change_players", "Players", tooltip="Change the players"),
        *each_key("12345678", "change_colour", "Colour", key_display="1-8", tooltip="Change a player's colour"),
        Binding("f", "change_first", "First", tooltip="Change who goes first"),
        Binding("g", "name_game", tooltip="Name the game"),
        Binding("x", "switch_catan", tooltip="Deal from one Catan box, or as usual"),
        Binding(RULE_KEYS["rounds"], "ask_for_rule('rounds')", tooltip="Set the last round"),
        Binding(RULE_KEYS["token-points"], "ask_for_rule('token-points')", tooltip="Set the points that a token buys"),
        Binding(RULE_KEYS["battle-size"], "ask_for_rule('battle-size')", tooltip="Set the largest budget"),
        Binding(RULE_KEYS["rounding"], "switch_rule('rounding')", tooltip="Switch the house rule for rounding"),
        Binding(RULE_KEYS["beaten"], "switch_rule('beaten')", tooltip="Switch the house rule for a beaten side"),
        Binding(RULE_KEYS["last-stand"], "switch_rule('last-stand')", tooltip="Switch the house rule for a last stand"),
        Binding("tab", "toggle_board", "Board", tooltip="Show the board alone, or the form again"),
        *each_key(LIST_KEYS, "scroll_form", "", key_display="↑↓", tooltip="Scroll the form"),
        SHOW_HELP,
        GO_BACK,
    ]  # fmt: skip

    draft: var[GameChoices] = required_var(bindings=True)

    def __init__(self, kind: GameKind) -> None:
        super().__init__()
        self.set_reactive(
            SetupScreen.draft, GameChoices(kind, self.app.saves.suggest(kind.title()))
        )
        self.form = LineView(id="choices", title="Setup")
        self.map = HexMap("Board")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        kind = self.draft.kind
        applies = kind == "campaign" or action in _FOR_ANY_GAME
        applies |= kind == "overrun" and action in ("change_colour", "change_first")
        applies |= kind == "event" and parameters == ("rounds",)
        return applies and super().check_action(action, parameters)

    def why_not(self, action: str) -> str | None:
        if action == "change_first" and self.draft.together:
            return "A campaign played together has no first player."
        return None

    def compose(self) -> ComposeResult:
        self.set_class(self.draft.kind != "campaign", "-no-board")
        self.watch_draft(self.draft)
        yield TitleBar(_TITLES[self.draft.kind])
        with Horizontal(classes="body"):
            yield self.form
            yield self.map
        yield self.status_bar

    def on_mount(self) -> None:
        self._ask_for_players([])

    def watch_draft(self, draft: GameChoices) -> None:
        if draft.kind == "campaign":
            self.map.show(draft.pictured, bare_faces(draft.pictured, draft.colours), {})
        self.form.update(lambda width: form_lines(draft, width, self.form.size.height))

    def guidance(self) -> Content:
        try:
            kind = self.draft.setup.kind
        except HexfrontError as fault:
            return Content.styled(f"{fault} {self._remedy(fault)}", "$warning")
        ready = Content.assemble("Press ", key_label("Enter"), " to start.")
        if kind != "campaign":
            return ready
        if rounds := self.draft.rules.rounds:
            ready = Content(f"It ends on points after round {rounds:,}. ") + ready
        else:
            keys = Content(", ").join(map(key_label, LENGTH_KEYS))
            ready = Content.assemble(
                "In turns or together (", key_label("w"), ")? How long (", keys, ")? ", ready
            )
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
        """Seat these players. A lone player in a campaign gets the computer to play against."""
        if len(names) == 1 and self.draft.kind == "campaign":
            self.draft = replace(self.draft, players=[player_name(names[0])]).with_rival()
        else:
            self._seat(player_names(names, most=max(limits.MAX_PLAYERS, self.draft.most_players)))

    def _ask_for_players(self, so_far: Sequence[str]) -> None:
        """Ask for a name at a time until an empty one, or for all at once with commas between."""
        most = self.draft.most_players

        def with_typed(typed: str) -> list[str]:
            return [*so_far, *(player_name(name) for name in typed.split(",") if name.strip())]

        def answer(typed: str) -> None:
            names = with_typed(typed)
            finished = not typed.strip() or ("," in typed and len(names) > 1) or len(names) >= most
            if finished:
                self._seat_all(names)
            else:
                self._seat(player_names(names, most=most) if len(names) > 1 else names)
                self._ask_for_players(self.draft.players)

        def cancel() -> None:
            self._seat(so_far)
            if not so_far:
                self.action_go_back()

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
                preview=lambda typed: self._seat(with_typed(typed)[:most]),
                cancel=cancel,
                between_lines=", ",
            )
        )

    def action_change_players(self) -> None:
        def answer(typed: str) -> None:
            self._seat_all([name for name in typed.split(",") if name.strip()])

        hint = "In turn order, with commas between."
        self.ask(
            Question("Players:", answer, ", ".join(self.draft.players), hint, between_lines=", ")
        )

    def action_change_colour(self, number: str) -> None:
        if int(number) > len(self.draft.players):
            raise Refused(f"There is no player {number}.")
        self.draft = self.draft.with_next_colour(int(number) - 1)

    def action_change_first(self) -> None:
        first = self.draft.first_seat
        self.draft = replace(self.draft, first=0 if first is None else first + 1)

    def action_choose_computer(self) -> None:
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

    def action_name_game(self) -> None:
        def answer(typed: str) -> None:
            self.draft = replace(self.draft, name=self.app.saves.unused(typed))

        self.ask(Question("Game's name:", answer, self.draft.name, replace=True))

    def action_switch_rule(self, rule: str) -> None:
        value = house_rules.following(rule, self.draft.rules.spelled()[rule])
        self.draft = self.draft.with_rules({rule: value})

    def action_ask_for_rule(self, rule: str) -> None:
        def answer(typed: str) -> None:
            self.draft = self.draft.with_rules({rule: typed})

        hint = house_rules.what_to_type(rule)
        now = self.draft.rounds if rule == "rounds" else self.draft.rules.spelled()[rule]
        self.ask(Question(f"{rule_title(rule)}:", answer, now, hint, replace=True))

    def action_choose_length(self, key: str) -> None:
        length = lengths.offered(self.draft.together)[LENGTH_KEYS.index(key)]
        self.draft = self.draft.with_length(length)

    def action_switch_way(self) -> None:
        self.draft = self.draft.played_otherwise()

    def action_ask_for_tokens(self) -> None:
        def answer(typed: str) -> None:
            self.draft = replace(self.draft, tokens=starting_tokens(number(typed.strip())))

        hint = "On each capital, before the first gain."
        self.ask(Question("Starting tokens:", answer, str(self.draft.tokens), hint, replace=True))

    def action_scroll_form(self, key: str) -> None:
        self.form.scroll_by_key(key)

    def action_deal_again(self) -> None:
        self._deal(self.draft.dealt_again())

    def action_switch_catan(self) -> None:
        draft = replace(self.draft, catan=not self.draft.catan)
        if draft.catan and len(draft.players) > max(dealing.CATAN_PLAYERS):
            raise Refused(f"One Catan box is too small for {len(draft.players)} players.")
        self._deal(draft)

    def _deal(self, draft: GameChoices) -> None:
        def deal() -> None:
            self.draft = replace(draft, board=None)
            if promised := dealing.promise(len(draft.players), draft.catan):
                self.say(promised)

        if draft.board:
            self.offer(yes_or_no("Throw away the board that you laid out?", "Deal", deal))
        else:
            deal()

    def action_edit_board(self) -> None:
        def use(board: Board | None) -> None:
            if board:
                self.draft = replace(self.draft, board=board)

        draft = self.draft
        self.app.push_screen(BoardEditorScreen(draft.pictured, draft.colours, draft.players), use)

    def action_toggle_board(self) -> None:
        self.toggle_class("-board-only")

    def action_start_game(self) -> None:
        saves, name, setup = self.app.saves, self.draft.name, self.draft.setup
        self.write(
            lambda: Game(saves, manage.create(saves, name, setup)),
            lambda game: self.post_message(OpenGame(game)),
        )
