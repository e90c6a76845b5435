"""How much time the Watchers have, and where they must stand."""

from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, Overrun
from hexfront_engine.text import player_placeholder

_SAFE = POINTS_TO_WIN - 1
_COLUMNS, _ROWS = 15, 17


def due(game: Overrun) -> int | None:
    """The last turn on which the Watchers can remove the next shrine and still win."""
    if game.step != "play" or not game.standing:
        return None
    return game.turn + (_SAFE - game.points) // len(game.standing)


def must_go_now(game: Overrun) -> int:
    return max(0, game.points + len(game.standing) - _SAFE)


def certain_winner(game: Overrun) -> int | None:
    """Who wins whatever else happens on the table."""
    if not game.standing:
        return game.watchers
    return game.defenders if game.watchers_destroyed else None


def in_words(game: Overrun) -> str:
    winner = certain_winner(game)
    if winner is not None:
        why = "Every Watcher is destroyed" if game.standing else "No shrine stands"
        return f"{why}: {player_placeholder(winner)} is certain to win when this turn ends."
    if urgent := must_go_now(game):
        return f"{('One shrine', 'Two shrines', 'Three shrines')[urgent - 1]} must go this turn."
    return f"The {'next' if len(game.standing) > 1 else 'last'} shrine is due by turn {due(game)}."


def approaches(shrine: str) -> list[tuple[str, str]]:
    """Each hex of a standard mapsheet from which a shrine is removed, with the way to face."""
    column, row = int(shrine[:2]), int(shrine[2:])
    upper = row - column % 2  # Even columns sit half a hex lower.
    around = (
        (column, row - 1, "S"),
        (column + 1, upper, "SW"),
        (column + 1, upper + 1, "NW"),
        (column, row + 1, "N"),
        (column - 1, upper + 1, "NE"),
        (column - 1, upper, "SE"),
    )
    # The last row of an even column is only half a hex, where no 'Mech can stand.
    whole = ((c, r, face) for c, r, face in around if c <= _COLUMNS and r < _ROWS + c % 2)
    return [(f"{c:02}{r:02}", face) for c, r, face in whole]
