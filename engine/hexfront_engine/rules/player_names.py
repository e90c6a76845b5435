"""What a player may be called."""

from collections.abc import Sequence

from hexfront_engine import limits
from hexfront_engine.errors import Malformed
from hexfront_engine.text import folded, validate_text


def player_name(typed: str) -> str:
    name = validate_text(typed, "A player's name", limits.ORDER_LINE)
    name = validate_text(" ".join(name.split()), "A player's name", limits.PLAYER_NAME)
    if not name.strip("\u200c\u200d"):
        raise Malformed("A player's name cannot be empty.")
    if "," in name or '"' in name:
        raise Malformed(f"A player's name cannot hold a comma or a double quote, as {name} does.")
    if folded(name) == "none":
        raise Malformed("A player cannot be called 'none': in orders, that means nobody.")
    return name


def player_names(
    typed: Sequence[str], least: int = limits.MIN_PLAYERS, most: int = limits.MAX_PLAYERS
) -> list[str]:
    if not least <= len(typed) <= most:
        raise Malformed(
            f"A game has {least} to {most} players, not {len(typed)}. Put commas between the names."
        )
    names = [player_name(name) for name in typed]
    for seat, name in enumerate(names):
        if folded(name) in map(folded, names[:seat]):
            raise Malformed(f"Two players are called {name}. Names must differ by more than case.")
    return names
