"""Opening and closing the fights of a round: its battles, and raids for those who have none."""

from hexfront_engine.errors import Refused
from hexfront_engine.rules.fight.battles import command_points, opening
from hexfront_engine.rules.fight_state import Battle, Fight, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.position import meeting
from hexfront_engine.text import player_placeholder

RAID_POINTS = 200
"""Each side's budget where there is no battle size."""
RAID_PRIZE = 5


def is_free(state: GameState, seat: int) -> bool:
    return state.position.fight_of(seat) is None


def waiting(state: GameState) -> list[Battle]:
    """Return the battles that are not open yet, in reading order."""
    return [f.battle for f in state.position.fights if f.battle and f.phase == "waiting"]


def openable(state: GameState) -> list[Battle]:
    return [each for each in waiting(state) if all(is_free(state, seat) for seat in each.seats)]


def waiting_at(state: GameState, hex: str) -> Fight:
    fight = state.position.fight_at(state.hex(hex))
    if not fight or fight.phase != "waiting":
        raise Refused(
            f"The battle at {hex} is open already." if fight else f"No battle waits in {hex}."
        )
    return fight


def open_battle(state: GameState, hex: str) -> LogLines:
    fight = waiting_at(state, hex)
    for seat in fight.seats:
        if not is_free(state, seat):
            raise Refused(f"{player_placeholder(seat)} is in another fight.")
    fight.phase = "purchase"
    yield opening(state.at(fight).battle)


def why_not_raid(state: GameState, seat: int) -> str | None:
    position = state.position
    if seat in position.resigned:
        return f"{player_placeholder(seat)} has resigned."
    if seat in position.computers:
        return f"The computer plays for {player_placeholder(seat)}, and does not raid."
    if seat in position.turn.raiders:
        return f"{player_placeholder(seat)} has had a raid in this round."
    return None if is_free(state, seat) else f"{player_placeholder(seat)} is in another fight."


def raiders(state: GameState) -> list[int]:
    return [seat for seat in state.setup.seats if not why_not_raid(state, seat)]


def raid(state: GameState, *seats: int) -> LogLines:
    if len(set(seats)) == 1:
        raise Refused("A raid takes two different players.")
    for seat in seats:
        if why_not := why_not_raid(state, seat):
            raise Refused(why_not)
    position, budget = state.position, state.setup.rules.battle_size or RAID_POINTS
    attacker, defender = (Side(seat=seat, tokens=0, budget=budget) for seat in seats)
    battle = Battle(
        number=0,
        hex="",
        attacker=attacker,
        defender=defender,
        builder=attacker.seat,
        command_points=command_points(budget),
    )
    position.raids += 1
    position.fights.append(
        Fight(id=position.battles + position.raids, phase="purchase", battle=battle)
    )
    yield opening(battle)


def close(state: GameState) -> LogLines:
    fight, battle = state.fight, state.battle
    state.position.turn.closed.append(fight.id)
    if battle.is_raid:
        state.position.fights.remove(fight)
        yield LogLine(
            "battle",
            f"The raid of {player_placeholder(battle.attacker.seat)} on "
            f"{player_placeholder(battle.defender.seat)} is called off.",
        )
        return
    fight.phase = "waiting"
    for side in battle.sides:
        side.units, side.sealed = [], False
    yield LogLine("battle", f"{battle.title} is put back to wait.")


def after_fight(state: GameState, fight: Fight) -> LogLines:
    position, battle = state.position, fight.battle
    assert battle
    if battle.settled_by != "roll":
        position.games[meeting(*battle.seats)] = position.games.get(meeting(*battle.seats), 0) + 1
    if battle.is_raid:
        position.turn.raiders = sorted([*position.turn.raiders, *battle.seats])
        said = (
            f"The raid of {player_placeholder(battle.attacker.seat)} on "
            f"{player_placeholder(battle.defender.seat)} is over."
        )
        if battle.winner is not None:
            position.turn.raid_winners = sorted([*position.turn.raid_winners, battle.winner])
            said += (
                f" {player_placeholder(battle.winner)} gets {RAID_PRIZE} tokens when the round "
                "ends."
            )
        yield LogLine("battle", said)


def pay_raids(state: GameState) -> LogLines:
    for seat in state.position.turn.raid_winners:
        if state.has_capital(seat):
            state.add(state.board.capitals[seat], RAID_PRIZE)
            yield LogLine("turn", f"{player_placeholder(seat)}'s raid pays {RAID_PRIZE} tokens.")
        else:
            yield LogLine(
                "turn", f"{player_placeholder(seat)} has no capital, so their raid pays nothing."
            )
    state.position.turn.raid_winners = []
