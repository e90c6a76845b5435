"""What is said of a hex, and what a move would lead to."""

from collections import Counter
from typing import NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import battles, ending
from hexfront_engine.rules.fight.battles import new_battle
from hexfront_engine.rules.fight_state import Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import try_out
from hexfront_engine.rules.position import MarchMove
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.guidance import roll_hints


class MovePreview(NamedTuple):
    verb: str
    """For the button that makes the move."""
    text: str


def move_preview(state: GameState, move: orders.Move) -> MovePreview:
    """Say what a move would lead to. Refuses as the move itself would."""
    after, mover = try_out(state, move)[0], state.mover_in(move.start)
    assert mover is not None
    if state.setup.together:
        return MovePreview("Plan", _planned(state, after, mover, move.end))
    owner = state.position.owners.get(move.end)
    if owner == mover:
        return MovePreview(
            "Move", f"{move.end} would hold {count(after.position.tokens[move.end], 'token')}."
        )
    verb, said, odds = "Move", f"Claims {move.end}.", ""
    if move.end in after.position.attackers:
        battle = battles.forecast(after, move.end)
        verb, said, odds = (
            "Attack",
            f"Attack: {_budgets(battle)}.",
            f" {roll_hints.odds_in_words(battle)}",
        )
        after.put(move.end, mover)
    if ending.holders(after) == [mover] != ending.holders(state):
        is_final = state.setup.rules.last_stand == "off"
        outcome = "wins the campaign as the turn ends" if is_final else "starts a last stand"
        said = f"{said} Taking this capital {outcome}."
    seats_hit = [mover] if owner is None else [mover, owner]
    stakes = (
        f"{player_placeholder(seat)} {after.income(seat) - state.income(seat):+}"
        for seat in seats_hit
    )
    return MovePreview(verb, f"{said} Income: {', '.join(stakes)}.{odds}")


def _budgets(battle: Battle) -> str:
    return (
        f"{battle.attacker.budget:,} points against {player_placeholder(battle.defender.seat)}'s "
        f"{battle.defender.budget:,}, {count(battle.command_points, 'command point')}"
    )


def _planned(state: GameState, after: GameState, seat: int, hex: str) -> str:
    there = planned_stacks(after, seat)[hex]
    said = f"{hex} would have {count(there, 'token')} of {player_placeholder(seat)}'s."
    if state.is_held_by_enemy(hex, of=seat):
        battle = new_battle(state.setup.rules, 0, hex, {seat: there} | state.stacks(hex), seat)
        said = f"If they stay: {_budgets(battle)}. {roll_hints.odds_in_words(battle)}"
    return f"{said} {could_meet(state, seat, hex)}"


def planned_stacks(state: GameState, seat: int) -> Counter[str]:
    """Return where a player's tokens would be if all their planned moves were made."""
    stacks = Counter({hex: state.position.tokens.get(hex, 0) for hex in state.hexes_of(seat)})
    for start, end, tokens in state.position.plan_of(seat).moves:
        stacks[start] -= tokens
        stacks[end] += tokens
    return stacks


def could_meet(state: GameState, seat: int, hex: str) -> str:
    most = [
        f"{player_placeholder(enemy)}'s {tokens:,}"
        for enemy, tokens in threats(state, seat).get(hex, ())
    ]
    return f"At most {listed(most)} could be there." if most else "Nobody else can reach it."


def threats(state: GameState, seat: int) -> dict[str, list[tuple[int, int]]]:
    """For each hex, what each enemy could have in it after their next move, the most first."""
    position, reach = state.position, dict[str, Counter[int]]()
    has_gained = state.setup.together and position.phase == "move"
    for hex, enemy in position.owners.items():
        gain = state.income(enemy) if state.board.capitals[enemy] == hex and not has_gained else 0
        if enemy != seat and (tokens := position.tokens.get(hex, 0) + gain):
            for each in state.board.neighbours(hex) + ([hex] if state.setup.together else []):
                reach.setdefault(each, Counter())[enemy] += tokens
    return {hex: sorted(by.items(), key=lambda t: (-t[1], t[0])) for hex, by in reach.items()}


def describe_hex(state: GameState, name: str) -> str:
    position, hex = state.position, state.board.hexes[name]
    owner, tokens = position.owners.get(name), position.tokens.get(name, 0)
    capital = "" if hex.capital_of is None else f", {player_placeholder(hex.capital_of)}'s capital"
    facts = f"{name}: {count(hex.dots, 'dot')}{capital}."
    if len(stacks := state.stacks(name)) == 2:
        (attacker, attackers), (defender, defenders) = stacks.items()
        return (
            f"{facts} {player_placeholder(attacker)} attacks with {attackers:,} against "
            f"{player_placeholder(defender)}'s {defenders:,}."
        )
    if owner is None:
        return f"{facts} Neutral."
    held = f"{facts} {player_placeholder(owner)} has {count(tokens, 'token')}"
    plan = position.plan_of(owner)
    if moves := [f"{n:,} to {end}" for start, end, n in plan.moves if start == name]:
        return f"{held}, and plans to move {listed(moves)}."
    if not (tokens and state.phase == "move" and owner == state.mover_in(name)) or plan.hidden:
        return f"{held}."
    free = state.movable(name)
    return f"{held}, free to move." if free == tokens else f"{held}; {free or 'none'} can move."


def arrows(state: GameState) -> list[MarchMove]:
    """Return what a map marks: the plans that can be seen, the march, or the last turn's moves."""
    position = state.position
    if state.setup.together and position.phase != "move":
        return position.march
    by_seat = {seat: plan.moves for seat, plan in position.plans.items()}
    return [
        MarchMove(seat=seat, start=start, end=end, tokens=tokens)
        for seat, moves in (by_seat or {position.last_mover: position.last_moves}).items()
        for start, end, tokens in moves
    ]
