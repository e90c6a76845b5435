"""Where a game stands, and what to do next.

Sentences mark players with `player_placeholder`. Nothing here changes a position.
"""

from hexfront_engine.rules.campaign import ending, turns
from hexfront_engine.rules.fight import rolling
from hexfront_engine.rules.fight_state import Battle
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import LIGHTEST_DESIGN, POINTS_TO_WIN, UNDERBID, Overrun
from hexfront_engine.seats import offers, readiness
from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.text import count, listed, player_placeholder, who_have
from hexfront_engine.views.guidance import captions, round_hints

SAY_READY = "say you are ready"


def what_now(state: GameState) -> str:
    """Who does what, in one short sentence or two."""
    position, active = state.position, player_placeholder(state.position.active)
    if state.phase == "over":
        return f"{captions.what_won(state)}."
    if state.offer:
        words = offers.in_words(state, offers.offered(state))
        return f"{player_placeholder(state.offer.by)} offers: {words}."
    if game := state.overrun_in_play:
        return _in_overrun(game)
    if state.setup.kind == "event":
        return round_hints.in_event(state)
    if state.open_battle:
        return _in_battle(state.phase, state.open_battle)
    if state.setup.together:
        return round_hints.played_together(state)
    if state.phase == "choose":
        return f"{active} picks the next battle: {listed(state.waiting_battles(), 'or', most=6)}."
    if level := position.computers.get(position.active):
        return f"The computer plays for {active}, as {level}."
    if free := sum(map(state.movable, position.tokens)):
        return f"{active} has {count(free, 'token')} that can move."
    return f"{active} has no more tokens to move."


def guide(state: GameState, viewer: Viewer) -> str:
    """`what_now`, with who is ready, and whom this viewer is waiting for."""
    if state.setup.has_tables and not state.open_fight and state.phase != "over":
        return f"{round_hints.for_seat(state, viewer.seat)} {what_now(state)}".strip()
    waiting = readiness.waiting_for(state)
    sentences = [
        what_now(state),
        *(f"{player_placeholder(seat)} is ready." for seat in state.ready),
    ]
    needs_others = state.ready or state.offer or not viewer.is_table
    if waiting and viewer.seat not in waiting and needs_others and state.phase != "waiting":
        sentences += _waiting(state, waiting)
    return " ".join(sentences)


def _waiting(state: GameState, seats: list[int]) -> list[str]:
    position = state.position
    if people := [player_placeholder(seat) for seat in seats if seat not in position.computers]:
        return [f"Waiting for {listed(people)}."]
    if state.phase in ("move", "choose"):
        return []
    if state.phase == "purchase":
        return ["The computer agrees only to a plain roll. Anything else is for the table."]
    return ["Only the table can go on for the computer."]


def how_settled(battle: Battle) -> str | None:
    """What decided a battle, from resolve on. For a roll, that is the story of the draw."""
    beaten = listed(player_placeholder(seat) for seat in battle.seats if seat != battle.winner)
    match battle.settled_by:
        case "roll" if battle.undone_rolls:
            return f"{rolling.story(battle)} {rolling.undone_in_words(battle)}"
        case "roll":
            return rolling.story(battle)
        case "walkover":
            return f"A walkover: {beaten} fielded nothing."
        case "concession":
            return f"{beaten} conceded."
        case "result":
            return "Fought on the table, and entered as totals."
        case "fight":
            return "Fought on the table."
        case "overrun":
            return "Settled with Overrun."
    return None


def duties(state: GameState) -> list[str]:
    """Who does what in this phase of a battle."""
    battle = state.battle
    attacker, defender = map(player_placeholder, battle.seats)
    match state.phase:
        case "purchase":
            return [
                "Points left over are lost. "
                f"{player_placeholder(battle.builder)} will build the battlefield."
            ]
        case "battlefield":
            return [
                f"{player_placeholder(battle.builder)} lays out the terrain, "
                "which need not be even.",
                f"Then {defender} picks a spawn point.",
            ]
        case "deploy":
            infiltrators = [
                f"{player_placeholder(side.seat)}'s {unit.label}"
                for side in battle.sides
                for unit in side.units
                if unit.infiltrate
            ]
            placing = "Every unit touches its spawn point."
            if infiltrators:
                placing = f"◇ May infiltrate: {listed(infiltrators)}."
            return [
                f"1. {defender} picks a spawn point.",
                f"2. {attacker} places units first, then {defender}.",
                placing,
            ]
        case "engage":
            return [
                "Fight until a side has no active unit.",
                "✗ destroyed   ⊘ neutered   ◇ Infiltrate",
            ]
    return [what_now(state)]


def what_next_does(state: GameState, seat: int | None) -> str:
    """Return the words that follow "Press n to"."""
    position = state.position
    if seat is not None and state.stage in readiness.STAGES_FOR_BOTH:
        return SAY_READY
    if state.setup.has_tables and not state.open_fight:
        return round_hints.what_next_does(state, seat) or SAY_READY
    if state.phase == "resolve" and state.battle.is_raid:
        return "end the raid"
    if state.phase == "move" and not position.attackers and _ends_on_points(state):
        return "end the last turn"
    return {
        "move": "fight" if position.attackers else "end the turn",
        "choose": "open the first",
        "purchase": "go on",
        "battlefield": "deploy",
        "deploy": "engage",
        "engage": "resolve",
        "resolve": "put it on the map",
        "defenders": "go on",
        "watchers": "start turn 1",
        "play": "end the turn",
    }.get(state.stage, "go on")


def _ends_on_points(state: GameState) -> bool:
    return ending.is_last_round(state) and not turns.still_to_play(state)


def _in_battle(phase: str, battle: Battle) -> str:
    attacker, defender = map(player_placeholder, battle.seats)
    fallen = [side.seat for side in battle.sides if not side.stands]
    match phase:
        case "waiting":
            return f"{attacker} and {defender} have a battle waiting at {battle.hex}."
        case "purchase":
            return f"{attacker} and {defender} buy their forces."
        case "battlefield":
            return f"{player_placeholder(battle.builder)} builds the battlefield."
        case "deploy":
            return f"{defender} picks a spawn point. {attacker} places first."
        case "engage" if fallen:
            return f"{who_have(fallen)} no active unit."
        case "engage":
            return f"{attacker} and {defender} fight. Mark each loss."
    if battle.winner is None:
        return "Both sides are beaten" + (
            "." if battle.is_raid else f", and {battle.hex} goes neutral."
        )
    return f"{player_placeholder(battle.winner)} wins {battle.hex or 'the raid'}."


def _in_overrun(game: Overrun) -> str:
    bidder = player_placeholder(game.bidder)
    match game.step:
        case "bid" if not game.bids:
            return f"{bidder} opens the bidding."
        case "bid" if game.highest_bid < 1:
            return f"{bidder} cannot bid lower, and must drop out."
        case "bid":
            return f"{bidder} bids {count(game.highest_bid, 'ton')} or less, or drops out."
        case "defenders":
            return (
                f"{player_placeholder(game.defenders)} fields the Defenders: "
                f"{count(game.tons_left, 'ton')} left."
            )
        case "watchers":
            return (
                f"{player_placeholder(game.watchers)} deploys "
                "the Watchers on the north or west edge."
            )
    return clock.in_words(game)


BIDDING = (
    f"Each bid is at least {UNDERBID} tons under the last. Whoever drops out plays the Watchers.",
    "The Defenders field up to the last bid, and score for each standing shrine each turn. "
    f"They win at {POINTS_TO_WIN} points.",
)


def bid_warning(tons: int) -> str | None:
    if 1 <= tons < LIGHTEST_DESIGN:
        return f"Under {LIGHTEST_DESIGN} tons, no Standard Design fits."
    return None


def headline(state: GameState) -> str:
    """Where a game stands, for a list of games."""
    position = state.position
    if state.phase == "over":
        if position.winner is None:
            return "over, no winner"
        return (
            "won by "
            f"{player_placeholder(position.winner)}{' on points' * (position.ending == 'points')}"
        )
    round = captions.round_label(state).lower()
    if state.setup.has_tables:
        return f"{round}, {round_hints.headline(state.at(None))}"
    if state.open_battle:
        return f"{round}, {player_placeholder(position.active)}'s battle at {state.open_battle.hex}"
    if game := state.overrun:
        steps = {"bid": "bidding", "play": f"turn {game.turn}"}
        return f"Overrun, {steps.get(game.step, 'deploying')}"
    return f"{round}, {player_placeholder(position.active)}'s turn"
