"""A sentence or two on what a set of moves is after, where the moves do not say so themselves."""

from hexfront_engine.computer.forecast import forecast
from hexfront_engine.computer.outlook import muster
from hexfront_engine.computer.situation import Situation
from hexfront_engine.text import listed, player_placeholder

MOST_AIMS = 3
MOST_HEXES = 4


def intent(situation: Situation, placed: list[int]) -> str:
    """`placed` is where the tokens are once the moves are made."""
    player = player_placeholder(situation.me.seat)
    entered = [
        hex
        for hex in situation.terrain.hexes
        if placed[hex] > situation.placed[hex] and situation.owners[hex] != situation.me.seat
    ]
    capitals = {player.capital: player.seat for player in situation.holders}
    capitals[situation.me.capital] = situation.me.seat
    others = [hex for hex in entered if hex not in capitals]
    aims = [
        *(_on_capital(situation, hex, capitals[hex]) for hex in entered if hex in capitals),
        _defence(situation, placed),
        _attacks(situation, [hex for hex in others if situation.is_defended(hex)]),
    ]
    if not any(hex in capitals for hex in entered):
        aims.append(_march(situation, placed))
    aims = [aim for aim in aims if aim]
    if not aims:
        return ""
    first, *rest = aims[:MOST_AIMS]
    if not rest:
        return f"{player} {first}."
    return f"{player} {first}. {player} also {listed(rest)}."


def _on_capital(situation: Situation, hex: int, seat: int) -> str:
    defended, name = situation.is_defended(hex), situation.terrain.names[hex]
    if seat == situation.me.seat:
        return f"{'fights to retake' if defended else 'retakes'} their capital at {name}"
    return (
        f"{'storms' if defended else 'walks into'} {player_placeholder(seat)}'s capital at {name}"
    )


def _defence(situation: Situation, placed: list[int]) -> str:
    me = situation.me
    if not me.has_capital or not situation.rivals:
        return ""
    beside = {rival.seat: muster(rival.tokens, me.approaches)[1] for rival in situation.rivals}
    seat = max(beside, key=beside.__getitem__)
    if beside[seat] and forecast(round(beside[seat]), placed[me.capital]).chance < 0.5:
        return f"guards the capital against {player_placeholder(seat)}"
    return ""


def _attacks(situation: Situation, hexes: list[int]) -> str:
    if not hexes:
        return ""
    owners = [situation.owners[hex] for hex in hexes]
    rivals = [player_placeholder(seat) for seat in situation.players if seat in owners]
    return f"attacks {listed(rivals)} at {_names(situation, hexes)}"


def _march(situation: Situation, placed: list[int]) -> str:
    """Describe the army's direction, if a good part of it goes one way."""
    target = situation.target
    nearer = sum(
        (before - after) * steps
        for before, after, steps in zip(
            situation.placed, placed, situation.steps_to_target, strict=True
        )
    )
    if abs(nearer) <= sum(placed) / 3:
        return ""
    if nearer < 0:
        return "falls back" if situation.weights.march else ""
    if target is situation.me:
        return "marches home"
    if situation.weights.march:
        return f"brings tokens up towards {player_placeholder(target.seat)}'s capital"
    return ""


def _names(situation: Situation, hexes: list[int]) -> str:
    return listed((situation.terrain.names[hex] for hex in hexes), most=MOST_HEXES)
