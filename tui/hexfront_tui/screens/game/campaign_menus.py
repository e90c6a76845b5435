"""The keys that change a game outside its moves: its rules, its players and its end."""

from functools import partial

from textual.binding import Binding
from textual.content import Content

from hexfront_engine.rules import house_rules, orders
from hexfront_engine.rules.campaign.players import free_name
from hexfront_engine.rules.orders.grammar import quoted
from hexfront_engine.rules.position import LEVELS
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.guidance import captions, offer_terms
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.game.game_widget import GameActions
from hexfront_tui.screens.game.messages import AskForRest, Reveal
from hexfront_tui.widgets.prompts import Ask, Choice, Question, player_choices


class CampaignMenus(GameActions):
    """A base of the widget that holds the panes, so that these keys work from any of them."""

    BINDINGS = [
        Binding("A", "computer", "Away", tooltip="Mark a player as away, so that the computer stands in, or as back"),
        Binding("v", "reveal", "Reveal", tooltip="As the table, see what the seats have bought or planned"),
        Binding("J", "join", tooltip="Seat a player who joins late"),
        Binding("r", "set_rule", tooltip="Change a house rule"),
        Binding("F", "finish", tooltip="Finish the game now, as it stands"),
        Binding("X", "resign", tooltip="Resign from the campaign"),
    ]  # fmt: skip
    STAGES = {
        **dict.fromkeys(("join", "set_turn", "resign"), ("move",)),
        "reveal": ("move", "purchase"),
        "set_rule": ("move", "pairing"),
        "finish": ("move", "fight", "pairing", "done"),
    }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        setup = self.state.setup
        if action == "computer" and setup.kind != "campaign":
            return False
        if action == "set_turn" and not setup.in_turns:
            return False
        return super().check_action(action, parameters)

    def action_reveal(self) -> None:
        self.post_message(Reveal())

    def action_set_turn(self) -> None:
        """Offer to end the turn first. Correcting whose turn it is would skip a player's gain."""

        def ask_round(seat: int) -> None:
            hint = "Which round is it? With none, the round stays. There is no gain."
            self.post_message(AskForRest(f"turn {player_placeholder(seat)}", "Round:", hint))

        end_turn = Choice("enter", "End this turn", partial(self.give, orders.Next()))
        players = player_choices(self.state.setup, self.options.set_turn.choices, ask_round)
        question = (
            f"End {player_placeholder(self.state.position.active)}'s turn, so that the next player gains? "
            "Or say whose turn it is, with no gain."
        )
        self.offer(question, [end_turn, *players])

    def action_resign(self) -> None:
        if (seat := self.view.viewer.seat) is None:
            self.offer("Who resigns?", self.players(self.options.resign.choices, orders.Resign))
        else:
            question = f"{offer_terms.cost_of_resigning(self.state, seat)} {captions.RESIGN}"
            self.ask_whether(question, "Resign", orders.Resign(seat))

    def action_finish(self) -> None:
        """Offer first to end with the round, since that gives everyone as many turns."""
        choices = [
            Choice("enter", "End with this round", partial(self.give, order))
            for order in self.options.end_with_round.choices
        ]
        choices.append(Choice("y", "Finish now", partial(self.give, orders.Finish())))
        self.offer(f"{self.options.finish_warning} Finish the {self.state.setup.kind}?", choices)

    def action_set_rule(self) -> None:
        values = self.state.setup.rules.spelled()

        def change(key: str) -> None:
            if key in house_rules.RANGES:
                start, hint = f"rule {key}", house_rules.what_to_type(key)
                self.post_message(
                    AskForRest(start, f"{key}:", hint, values[key], replace=True, hint_first=True)
                )
            else:
                self.give(orders.SetRule(key, house_rules.following(key, values[key])))

        choices = [
            Choice(str(number), Content(f"{key} ") + muted(values[key]), partial(change, key))
            for number, key in enumerate(self.options.set_rule.choices, 1)
        ]
        self.offer("Change which house rule?", choices)

    def action_join(self) -> None:
        hexes, tokens = self.options.join.choices, self.options.join_tokens

        def ask_hex(typed: str) -> None:
            name = free_name(self.state, typed)
            hint = (
                f"Such as {listed(hexes[:3], 'or')}. They start with {count(tokens, 'token')}, "
                "unless a number follows."
            )
            start, label = f"join {quoted(name)}", f"{name}'s capital:"
            self.post_message(
                AskForRest(start, label, hint, hexes[0], replace=True, hint_first=True)
            )

        self.post_message(Ask(Question("Who joins?", ask_hex, hint="They take the last seat.")))

    def action_computer(self) -> None:
        setup, computers = self.state.setup, self.state.position.computers
        seats = self.options.computer.choices

        def switch(seat: int) -> orders.Computer:
            return orders.Computer(seat, None if seat in computers else "guard")

        def ask_level(seat: int) -> None:
            levels = [
                Choice(level[0], level, partial(self.give, orders.Computer(seat, level)))
                for level in LEVELS
            ]
            self.offer(f"How does the computer play for {player_placeholder(seat)}?", levels)

        if not self.view.viewer.is_table and seats:
            self.give(switch(seats[0]))
            return
        choices = [
            choice._replace(
                label=Content.assemble(choice.label, " back" if seat in computers else " away")
            )
            for seat, choice in zip(seats, self.players(seats, switch), strict=True)
        ]
        to_win = partial(self.offer, "For whom?", player_choices(setup, seats, ask_level))
        question = "Who is away, or back? The computer guards an empty chair."
        self.offer(question, [*choices, Choice("+", "Choose a level", to_win)])
