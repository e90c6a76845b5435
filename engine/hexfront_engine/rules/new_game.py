"""Making the setup of a new game."""

from collections.abc import Mapping, Sequence
from random import Random

from hexfront_engine import limits
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.rules.board.dealing import deal, deal_catan
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.house_rules import HouseRules, require_event_rule
from hexfront_engine.rules.player_names import player_names
from hexfront_engine.rules.position import Level
from hexfront_engine.rules.setup import COLOURS, Setup
from hexfront_engine.text import count


def new_campaign(
    players: Sequence[str],
    seed: int,
    *,
    first: int | None = None,
    board: Board | None = None,
    catan: bool = False,
    together: bool = False,
    tokens: int = 0,
    rules: Mapping[str, str] | None = None,
    computers: Mapping[int, Level] | None = None,
    colours: Sequence[str] = COLOURS,
) -> Setup:
    names, dice = player_names(players), Random(seed)
    if together and first is not None:
        raise Refused("A campaign played together has no first player.")
    # Drawn even when named, so that a seed deals the same board either way.
    drawn = dice.randrange(len(names))
    if board and len(board.capitals) != len(names):
        raise Refused(
            f"The board has {count(len(board.capitals), 'capital')}, "
            f"but there are {len(names)} players."
        )
    dealer = deal_catan if catan else deal
    return Setup(
        kind="campaign",
        names=names,
        colours=list(colours[: len(names)]),
        together=together,
        tokens=starting_tokens(tokens),
        first=0 if together else drawn if first is None else first,
        first_drawn=first is None and not together,
        rows=list((board or dealer(len(names), dice)).rows),
        seed=None if board else seed,
        catan=catan and not board,
        computers=dict(computers or {}),
        rules=starting_rules(together).changed(rules or {}),
    )


def starting_tokens(tokens: int) -> int:
    if not 0 <= tokens <= limits.START_TOKENS:
        raise Refused(f"Players start with 0 to {limits.START_TOKENS} tokens, not {tokens:,}.")
    return tokens


def starting_rules(together: bool) -> HouseRules:
    """Return the default rules. Together, `beaten=half` keeps a large stack from slipping away."""
    return HouseRules(beaten="half" if together else "retreat")


def new_event(players: Sequence[str], seed: int, rules: Mapping[str, str] | None = None) -> Setup:
    names = player_names(players, limits.MIN_ENTRANTS, limits.MAX_ENTRANTS)
    for key in rules or {}:
        require_event_rule(key)
    return Setup(
        kind="event",
        names=names,
        colours=[COLOURS[seat % len(COLOURS)] for seat in range(len(names))],
        first=0,
        seed=seed,
        rules=HouseRules().changed(rules or {}),
    )


def new_overrun(
    players: Sequence[str], seed: int, *, first: int | None = None, colours: Sequence[str] = COLOURS
) -> Setup:
    if len(players) != 2:
        raise Malformed(
            f"Overrun has 2 players, not {len(players)}. Put a comma between the names."
        )
    return Setup(
        kind="overrun",
        names=player_names(players),
        colours=list(colours[:2]),
        first=Random(seed).randrange(2) if first is None else first,
        first_drawn=first is None,
    )
