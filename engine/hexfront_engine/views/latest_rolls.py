"""What rolled battles have just changed, for whoever moves the chips to match."""

from hexfront_engine.rules import orders
from hexfront_engine.text import listed, who
from hexfront_engine.views.history import History


def just_rolled(history: History) -> str | None:
    """What the latest run of rolls put on the map, until the next order."""
    if not next(history.backwards()).entry.resolves:
        return None
    results = []
    for _, entry in history.backwards():
        match history.orders_of(entry):
            case [orders.Roll(int(winner), int(left))]:
                results.append(f"{who(winner)} won {entry.hex} with {left:,} left")
            case [orders.Next() | orders.OpenBattle()] if entry.battle and not entry.reveals:
                continue
            case _:
                break
    return f"Rolled: {listed(reversed(results), most=4)}." if results else None
