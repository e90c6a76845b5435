"""Adding to a force from the game screen, by way of a collection."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexfront_engine.errors import HexfrontError, Refused
from hexfront_engine.games.game import Game

if TYPE_CHECKING:
    from hexfront_tui.screens.game.screen import GameScreen


@dataclass
class Filters:
    """What a player is browsing for. It lasts from battle to battle."""

    type: str = ""
    faction: str = ""
    affordable: bool = False


def shop(screen: "GameScreen", how: str) -> None:
    from hexfront_engine.collection.purchase import catalogue

    game, selection = screen.game, screen.forces.selection
    if selection is None:
        raise Refused("There is no force to add to here.")
    seat, state = selection.seat, game.state
    in_battle = state.position.phase == "purchase"
    if in_battle and state.side(seat).hidden:
        raise Refused(f"{state.setup.names[seat]}'s force is hidden. Press v to reveal it.")
    if how == "another":
        screen.give(
            catalogue.another(state, seat, screen.forces.selected_unit()[1], game.collections)
        )
        return
    earlier = game.history.forces_of(seat) if in_battle else []
    if how == "repeat":
        if not (again := earlier and catalogue.same_again(state, seat, earlier[0])):
            why = "Nothing more of the last force fits" if earlier else "This is their first force"
            raise Refused(f"{state.setup.names[seat]} has nothing to repeat. {why}.")
        screen.give(again)
        return
    for_sale = catalogue.Catalogue(state, seat, game.collections, earlier)
    if not for_sale.entries:
        raise Refused(
            f"{state.setup.names[seat]} has no collection yet. Press k to make one, or type a cost."
        )
    filters = screen.filters.setdefault(seat, Filters()) if in_battle else Filters()
    if how == "fill":
        from hexfront_tui.screens.purchase.fill import FillScreen

        screen.app.push_screen(FillScreen(screen, for_sale, filters))
    else:
        from hexfront_tui.screens.purchase.browse import BrowseScreen

        screen.app.push_screen(BrowseScreen(screen, for_sale, filters))


def unit_names(game: Game) -> list[str]:
    """What the order line can complete after `buy` or `field`."""
    position = game.state.position
    if position.stage not in ("purchase", "defenders"):
        return []
    buyers = position.sides if game.viewer.seat is None else [game.viewer.seat]
    try:
        owned = [
            entry for seat in buyers for entry in game.collections.of(game.state.setup.names[seat])
        ]
        if position.overrun:
            return [entry.name for entry in (*game.collections.designs(), *owned) if entry.tons]
    except HexfrontError:
        return []
    return [entry.name for entry in owned if entry.points]
