"""The menus that change a campaign outside its moves: corrections, rules, and who is playing."""

from functools import partial

from textual.content import Content

from hexfront_engine.rules import house_rules, orders
from hexfront_engine.rules.campaign.players import free_name
from hexfront_engine.rules.orders.grammar import quoted
from hexfront_engine.rules.position import LEVELS
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.guidance import captions
from hexfront_tui.formatting.styled_text import muted
from hexfront_tui.screens.game.messages import AskForRest
from hexfront_tui.screens.game.minimap import Minimap
from hexfront_tui.widgets.prompts import Ask, Choice, Question, player_choices


def correct_hex(pane: Minimap) -> None:
    hex = pane.hex

    def ask_tokens(seat: int) -> None:
        label, hint = (
            f"{player_placeholder(seat)}'s tokens in {hex}:",
            "How many are on the table? 0 is fine.",
        )
        pane.post_message(AskForRest(f"set {hex} {player_placeholder(seat)}", label, hint))

    players = player_choices(pane.state.setup, pane.options.set_hex.choices, ask_tokens)
    nobody = Choice("-", "Nobody", partial(pane.give, orders.SetHex(hex, None)))
    pane.offer(f"Who has {hex}?", [*players, nobody])


def correct_turn(pane: Minimap) -> None:
    """Most who come here want to skip a player, and a correction would cost the next their gain."""

    def ask_round(seat: int) -> None:
        hint = "Which round is it? With none, the round stays. There is no gain."
        pane.post_message(AskForRest(f"turn {player_placeholder(seat)}", "Round:", hint))

    active = player_placeholder(pane.state.position.active)
    end_turn = Choice("enter", "End this turn", partial(pane.give, orders.Next()))
    players = player_choices(pane.state.setup, pane.options.set_turn.choices, ask_round)
    question = (
        f"End {active}'s turn, so that the next player gains? Or say whose turn it is, "
        "with no gain."
    )
    pane.offer(question, [end_turn, *players])


def resign(pane: Minimap) -> None:
    if (seat := pane.view.viewer.seat) is None:
        pane.offer("Who resigns?", pane.players(pane.options.resign.choices, orders.Resign))
    else:
        pane.ask_whether(captions.RESIGN, "Resign", orders.Resign(seat))


def finish(pane: Minimap) -> None:
    """Ending with the round comes first, since it gives everyone as many turns."""
    choices = [
        Choice("enter", "End with this round", partial(pane.give, order))
        for order in pane.options.end_with_round.choices
    ]
    choices.append(Choice("y", "Finish now", partial(pane.give, orders.Finish())))
    pane.offer(f"{pane.options.finish_warning} Finish the campaign?", choices)


def change_rule(pane: Minimap) -> None:
    values = pane.state.setup.rules.spelled()

    def change(key: str) -> None:
        if key in house_rules.RANGES:
            hint = house_rules.what_to_type(key)
            start, label = f"rule {key}", f"{key}:"
            pane.post_message(
                AskForRest(start, label, hint, values[key], replace=True, hint_first=True)
            )
        else:
            pane.give(orders.SetRule(key, house_rules.following(key, values[key])))

    choices = [
        Choice(str(number), Content.assemble(f"{key} ", muted(values[key])), partial(change, key))
        for number, key in enumerate(pane.options.set_rule.choices, 1)
    ]
    pane.offer("Change which house rule?", choices)


def seat_newcomer(pane: Minimap) -> None:
    hexes, tokens = pane.options.join.choices, pane.options.join_tokens

    def ask_hex(typed: str) -> None:
        name = free_name(pane.state, typed)
        hint = (
            f"Such as {listed(hexes[:3], 'or')}. They start with {count(tokens, 'token')}, "
            "unless a number follows."
        )
        start, label = f"join {quoted(name)}", f"{name}'s capital:"
        pane.post_message(AskForRest(start, label, hint, hexes[0], replace=True, hint_first=True))

    hint = "They take the last seat, and play when their turn comes."
    pane.post_message(Ask(Question("Who joins?", ask_hex, hint=hint)))


def mark_away_or_back(pane: Minimap) -> None:
    setup, computers = pane.state.setup, pane.state.position.computers
    seats = pane.options.computer.choices

    def switch(seat: int) -> orders.Computer:
        return orders.Computer(seat, None if seat in computers else "guard")

    def ask_level(seat: int) -> None:
        levels = [
            Choice(level[0], level, partial(pane.give, orders.Computer(seat, level)))
            for level in LEVELS
        ]
        pane.offer(f"How does the computer play for {player_placeholder(seat)}?", levels)

    if not pane.view.viewer.is_table and seats:
        pane.give(switch(seats[0]))
        return
    choices = [
        choice._replace(
            label=Content.assemble(choice.label, " back" if seat in computers else " away")
        )
        for seat, choice in zip(seats, pane.players(seats, switch), strict=True)
    ]
    to_win = partial(pane.offer, "For whom?", player_choices(setup, seats, ask_level))
    question = "Who is away, or back? The computer guards an empty chair."
    pane.offer(question, [*choices, Choice("+", "Choose a level", to_win)])
