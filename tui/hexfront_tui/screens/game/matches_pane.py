"""The Tables pane of an event: pairing, results from paper, and who comes and goes."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase, digits

from textual.binding import Binding

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight.rules import match_result
from hexfront_engine.rules.orders.parser import find_player
from hexfront_engine.rules.position import Match
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import offer_terms
from hexfront_tui.formatting.styled_text import name_of, sentence
from hexfront_tui.screens.game.messages import LookAt
from hexfront_tui.screens.game.tables_pane import TablesPane
from hexfront_tui.widgets.prompts import Ask, Choice, Question, completed

_IN_A_MATCH = ("waiting", "bid", "defenders", "watchers", "play", "done")


class MatchesPane(TablesPane):
    BINDINGS = [
        Binding("s", "swap", "Swap", tooltip="Swap a player at the selected table with another"),
        Binding("b", "give_bye", "Bye", tooltip="Give a bye by hand"),
        Binding("x", "unpair", "Unpair", tooltip="Clear the round's pairs and byes"),
        Binding("r", "result", "Result", tooltip="Give the selected match's result, from paper or for a no-show"),
        Binding("o", "start_overrun", "Begin", tooltip="Keep the selected match's Overrun here"),
        Binding("J", "enter", "Join", tooltip="Add a player, or bring back one who left"),
        Binding("X", "resign", "Leave", tooltip="Take a player out of the event"),
        Binding("A", "amend_match", "Amend", tooltip="Change who won a match of an earlier round"),
    ]  # fmt: skip
    STAGES = {
        **dict.fromkeys(("swap", "give_bye", "unpair"), ("pairing",)),
        "result": _IN_A_MATCH,
        "start_overrun": ("waiting",),
    }
    NEEDS = {"swap": "pair", "give_bye": "pair"}

    def _ask_who(self, label: str, hint: str, then: Callable[[int], object]) -> None:
        """Ask for a player by name, since an event has too many players for a key each."""
        setup = self.state.setup
        self.post_message(
            Ask(
                Question(
                    sentence(setup, label),
                    lambda typed: then(find_player(typed.strip(), setup.names)),
                    hint=f"{hint} The start of a name will do.",
                    complete=partial(completed, setup.names),
                )
            )
        )

    def _numbered(self, seats: Sequence[int], then: Callable[[int], object]) -> list[Choice]:
        setup = self.state.setup
        return [
            Choice(str(number), name_of(setup, seat), partial(then, seat))
            for number, seat in enumerate(seats, 1)
        ]

    def action_swap(self) -> None:
        def ask_other(one: int) -> None:
            self._ask_who(
                f"Swap {player_placeholder(one)} with:",
                "A player at another table, or with the bye.",
                lambda other: self.give(self.options.swap(one, other)),
            )

        self.offer("Swap whom?", self._numbered(self._rows[self.cursor or 0].seats, ask_other))

    def action_give_bye(self) -> None:
        hint = "Their opponent is then unpaired."
        self._ask_who("A bye for:", hint, lambda seat: self.give(orders.Pair(seat, None)))

    def action_unpair(self) -> None:
        self.give(orders.Unpair())

    def action_result(self) -> None:
        fight, fights = self.state.fight, self.state.position.fights
        at = fights.index(fight)
        unfinished = [each for each in fights[at + 1 :] + fights[:at] if each.phase != "done"]

        def settle(winner: int | None) -> None:
            self.give(orders.At(fight.seats[0], orders.Result(winner)))
            if unfinished and self.view.viewer.is_table:
                self.post_message(LookAt(unfinished[0].id))

        both_lose = Choice("-", "Both lose", partial(settle, None))
        self.offer(f"Who won at table {at + 1}?", [*self._numbered(fight.seats, settle), both_lose])

    def action_start_overrun(self) -> None:
        coin = Choice("enter", "Flip a coin", partial(self.give, orders.StartOverrun()))
        openers = self._numbered(
            self.state.sides, lambda seat: self.give(orders.StartOverrun(seat))
        )
        self.offer("Who opens the bidding?", [coin, *openers])

    def action_enter(self) -> None:
        hint = "They are in the next pairing, or in this one if it is under way."
        question = Question("Who joins?", lambda name: self.give(orders.Enter(name)), hint=hint)
        self.post_message(Ask(question))

    def action_resign(self) -> None:
        def confirm(seat: int) -> None:
            cost = offer_terms.cost_of_resigning(self.state, seat)
            self.ask_whether(cost, "Leave", orders.Resign(seat))

        if (seat := self.view.viewer.seat) is None:
            self._ask_who("Who leaves?", "They stay in the standings.", confirm)
        else:
            confirm(seat)

    def action_amend_match(self) -> None:
        def ask_winner(match: Match) -> None:
            def amend(winner: int | None) -> None:
                self.give(orders.AmendMatch(match.number, winner))

            so_far = match_result(match.players, match.winner)
            choices = [
                *self._numbered(match.players, amend),
                Choice("-", "Both lose", partial(amend, None)),
            ]
            self.offer(f"In round {match.round}, {so_far}. Who won?", choices)

        def ask_match(seat: int) -> None:
            own = [match for match in self.options.amend_match.choices if seat in match.players]
            if not own:
                raise Refused(f"{player_placeholder(seat)} had no match in an earlier round.")
            choices = [
                Choice(
                    key,
                    sentence(self.state.setup, _described(match, seat)),
                    partial(ask_winner, match),
                )
                for key, match in zip(digits[1:] + ascii_lowercase, own, strict=False)
            ]
            self.offer("Which match?", choices)

        self._ask_who("Amend a match of:", "Either of its players.", ask_match)


def _described(match: Match, seat: int) -> str:
    (other,) = set(match.players) - {seat}
    return f"Round {match.round}, against {player_placeholder(other)}"
