"""What is said of a hex, and what a move would lead to."""

from collections import Counter

from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import battles
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import try_out
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import roll_hints


def move_preview(state: GameState, move: orders.Move) -> str:
    """What a move would lead to. Refuses as the move itself would."""
    after = try_out(state, move)[0]
    mover, owner = state.position.active, state.position.owners.get(move.end)
    if owner == mover:
        return f"{move.end} would hold {count(after.position.tokens[move.end], 'token')}."
    said, odds = f"Claims {move.end}.", ""
    if move.end in after.position.attackers:
        battle = battles.forecast(after, move.end)
        said = (
            f"Attack: {battle.attacker.budget:,} points against "
            f"{player_placeholder(battle.defender.seat)}'s "
            f"{battle.defender.budget:,}, {count(battle.command_points, 'command point')}."
        )
        odds = f" {roll_hints.odds_in_words(battle)}"
        after.put(move.end, mover)
    seats_hit = [mover] if owner is None else [mover, owner]
    stakes = (
        f"{player_placeholder(seat)} {after.income(seat) - state.income(seat):+}"
        for seat in seats_hit
    )
    return f"{said} Income: {', '.join(stakes)}.{odds}"


def threats(state: GameState, seat: int) -> dict[str, list[tuple[int, int]]]:
    """For each hex, what each enemy could move into it next turn: seat and tokens, most first."""
    position, reach = state.position, dict[str, Counter[int]]()
    for hex, enemy in position.owners.items():
        gain = state.income(enemy) if state.board.capitals[enemy] == hex else 0
        if enemy != seat and (tokens := position.tokens.get(hex, 0) + gain):
            for neighbour in state.board.neighbours(hex):
                reach.setdefault(neighbour, Counter())[enemy] += tokens
    return {hex: sorted(by.items(), key=lambda t: (-t[1], t[0])) for hex, by in reach.items()}


def describe_hex(state: GameState, name: str) -> str:
    position, hex = state.position, state.board.hexes[name]
    owner, tokens = position.owners.get(name), position.tokens.get(name, 0)
    capital = "" if hex.capital_of is None else f", {player_placeholder(hex.capital_of)}'s capital"
    facts = f"{name}: {count(hex.dots, 'dot')}{capital}."
    if owner is None:
        return f"{facts} Neutral."
    if attackers := position.attackers.get(name):
        attack = f"{player_placeholder(position.active)} attacks with {attackers:,}"
        return f"{facts} {attack} against {player_placeholder(owner)}'s {tokens:,}."
    held = f"{facts} {player_placeholder(owner)} has {count(tokens, 'token')}"
    if not (tokens and state.phase == "move" and owner == position.active):
        return f"{held}."
    free = state.movable(name)
    return f"{held}, free to move." if free == tokens else f"{held}; {free or 'none'} can move."
