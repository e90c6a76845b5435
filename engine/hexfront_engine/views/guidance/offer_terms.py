"""What an offer would cost the side that accepts it, and what conceding or resigning costs."""

from hexfront_engine.rules import orders
from hexfront_engine.rules.fight.rolling import percent
from hexfront_engine.rules.fight_state import Battle, Side
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.play import try_out
from hexfront_engine.seats import offers
from hexfront_engine.text import count, player_placeholder
from hexfront_engine.views.guidance import captions, roll_hints


def in_words(state: GameState) -> str:
    assert state.offer
    order, seat = offers.offered(state), state.fight.other(state.offer.by)
    after, player = try_out(state, order)[0], player_placeholder(seat)
    if isinstance(order, orders.Shrine):
        assert state.overrun
        assert after.overrun
        return (
            f"The Defenders would have {count(after.overrun.points, 'point')}, "
            f"not {state.overrun.points}."
        )
    if not state.open_battle:
        return "That ends the match." if isinstance(order, orders.Result) else ""
    side = state.side(seat)
    discarded = f" {captions.DISCARDED}" if state.phase == "purchase" else ""
    if isinstance(order, orders.Close):
        return discarded.strip()
    if state.battle.is_raid:
        return (
            f"A raid costs no tokens.{discarded if isinstance(order, orders.StartOverrun) else ''}"
        )
    if order == orders.Roll():
        prospect = roll_hints.prospect(state.battle, side)
        chance, keeps = percent(prospect.chance), round(prospect.keeps)
        return (
            f"{player} wins {chance} of rolls, keeping about {keeps:,} of "
            f"{count(side.tokens, 'token')}, "
            f"and otherwise loses them all.{discarded}"
        )
    if isinstance(order, orders.StartOverrun):
        stake = count(min(each.tokens for each in state.battle.sides), "token")
        return f"The stake is {stake}, which the loser gives up with {state.battle.hex}.{discarded}"
    return result_in_words(after.battle, after.side(seat))


def result_in_words(battle: Battle, side: Side) -> str:
    """Say what a settled battle does to one side, in words that can be read out."""
    assert side.outcome
    player, left = player_placeholder(side.seat), side.outcome.tokens_left
    if battle.is_raid:
        return f"{player} {'wins' if side.seat == battle.winner else 'loses'} the raid."
    loses = f"loses {side.tokens_lost:,} of {count(side.tokens, 'token')}"
    if side.seat == battle.winner:
        return (
            f"{player} holds {battle.hex}, and {loses if left < side.tokens else 'loses nothing'}."
        )
    how = "conceded" if battle.settled_by == "concession" else "is beaten"
    if left:
        return (
            f"{player} {how}: {loses}, and {left:,} fall{'s' * (left == 1)} back to "
            f"{side.outcome.retreat}."
        )
    is_trapped = side.outcome.given_up < side.tokens
    return f"{player} {how}: {loses}{', with nowhere to fall back' * is_trapped}."


def losses_so_far(state: GameState, winner: int | None) -> list[tuple[int, int | None]]:
    """Return each side, the winner first, with the loss from which a new result would start.

    That is the loss on offer, or else the one agreed, or else what is marked. None is no figure.
    """
    if state.offer and isinstance(order := offers.offered(state), orders.Result):
        state = try_out(state, order)[0]
    battle = state.battle
    has_figures = battle.settled_by in ("result", "fight", "concession")
    is_marked = any(side.loss for side in battle.sides)
    return [
        (side.seat, side.outcome.lost_points)
        if side.outcome and has_figures
        else (side.seat, side.loss if is_marked or side.seat == winner else None)
        for side in battle.winner_first(winner)
    ]


def cost_of_conceding(state: GameState, seat: int) -> str:
    """Say what conceding would cost, with the losses as they stand."""
    if not state.open_battle or state.battle.is_raid:
        return f"Conceding gives the game to {player_placeholder(state.fight.other(seat))}."
    after = try_out(state, orders.Concede(seat))[0]
    side = after.side(seat)
    assert side.outcome
    lost, left = count(side.tokens_lost, "token"), side.outcome.tokens_left
    if left:
        return (
            f"Conceding costs {player_placeholder(seat)} {lost}, "
            f"with {left:,} falling back to {side.outcome.retreat}."
        )
    return f"Conceding costs {player_placeholder(seat)} {lost}, all that they have there."


def cost_of_resigning(state: GameState, seat: int) -> str:
    if state.setup.kind == "event":
        fight = state.position.fight_of(seat)
        forfeit = (
            f" and loses the match against {player_placeholder(fight.other(seat))}"
            if fight and fight.phase != "done"
            else ""
        )
        return (
            f"{player_placeholder(seat)} leaves the event{forfeit}. The table can bring them back."
        )
    hexes = count(len(state.hexes_of(seat)), "hex", "hexes")
    return (
        f"{player_placeholder(seat)} gives up {count(state.tokens_of(seat), 'token')} and "
        f"{hexes}, and is out for good."
    )
