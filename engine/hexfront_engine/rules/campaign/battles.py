"""The battles of a turn, which are opened one after another."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.campaign import turns
from hexfront_engine.rules.fight.battles import new_battle, opening
from hexfront_engine.rules.fight_state import Battle, Fight
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.text import listed, player_placeholder


def forecast(state: GameState, hex: str) -> Battle:
    """The battle that the stacks now in an attacked hex make."""
    position = state.position
    attacker, defender = position.active, position.owners[hex]
    stacks = {attacker: position.attackers[hex], defender: position.tokens[hex]}
    unable = {defender, *position.resigned, *position.computers}
    builder = next((seat for seat in state.seats_after(attacker) if seat not in unable), attacker)
    return new_battle(state.setup.rules, position.battles + 1, hex, stacks, builder)


def go_on(state: GameState) -> LogLines:
    """Open the only battle left, offer the choice of several, or end the turn."""
    waiting = state.waiting_battles()
    if not waiting:
        yield from turns.end_turn(state)
    elif len(waiting) == 1:
        yield from open_battle(state, waiting[0])
    else:
        state.position.phase = "choose"
        yield LogLine(
            "battle",
            f"{player_placeholder(state.position.active)} has battles in {listed(waiting)}.",
        )


def open_battle(state: GameState, hex: str) -> LogLines:
    position = state.position
    if state.hex(hex) not in position.attackers:
        raise Refused(f"No battle waits in {hex}. Choose {listed(state.waiting_battles(), 'or')}.")
    battle = forecast(state, hex)
    position.battles, position.phase = battle.number, "fight"
    position.fights = [Fight(id=battle.number, phase="purchase", battle=battle)]
    yield opening(battle)
