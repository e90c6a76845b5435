"""The keys that the panes answer, in the order of the footer. `GameScreen` adds its own."""

from collections.abc import Callable
from typing import Any

from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.rules.overrun.tally import UNDERBID
from hexfront_engine.views.options import Option, Options
from hexfront_tui.keymap import ARROWS, DIGITS, DIRECTIONS, Action, WithKey
from hexfront_tui.screens.game import campaign_menus
from hexfront_tui.screens.game.battle_pane import BattlePane
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.game_widget import GameWidget
from hexfront_tui.screens.game.minimap import Minimap
from hexfront_tui.screens.game.overrun_pane import OverrunPane
from hexfront_tui.screens.game.pane_area import PaneArea

_MOVING = ("move", "aim")
_BUYING = ("purchase", "defenders")
_BEFORE_RESOLVE = ("purchase", "battlefield", "deploy", "engage")


def needs(option: Callable[[Options], Option[Any]]) -> Callable[[GameWidget], str | None]:
    """A guard that gives the engine's answer."""
    return lambda pane: option(pane.options).why_not


def needs_unit(option: Callable[[Options], Option[Any]]) -> Callable[[ForcesPane], str | None]:
    return lambda pane: option(pane.options).why_not or pane.without_unit()


_can_move = needs(lambda options: options.move)
_can_add = needs(lambda options: options.add_unit)
_can_choose = needs(lambda options: options.open_battle)

# fmt: off
MOVE_THERE = Action(("enter", "m"), "Move there", Minimap.move_as_aimed, "Make the move that is shown", target=Minimap, guard=_can_move, stages=("aim",))

FOR_THE_PHASE = (
    Action(DIRECTIONS, "Step", WithKey(Minimap.step), "Move the stack one hex, the way that the key lies from S", target=Minimap, guard=_can_move, stages=_MOVING),
    Action(DIGITS, "How many", WithKey(Minimap.type_count), "Move only so many tokens: type the number first", target=Minimap, guard=_can_move, stages=_MOVING),
    Action(("enter", "m"), "Aim", Minimap.take_aim, "Show where the stack can go, and what an attack would be", target=Minimap, guard=_can_move, stages=("move",)),
    Action(("-", "backspace"), "Fewer", Minimap.one_fewer, "Move one token fewer", target=Minimap, guard=_can_move, stages=("aim",)),
    Action("+", "More", Minimap.one_more, "Move one token more", target=Minimap, guard=_can_move, stages=("aim",)),
    Action(("enter",), "Fight here", Minimap.open_battle, "Open the battle under the cursor", target=Minimap, guard=_can_choose, stages=("choose",)),
    Action(("space",), "Next stack", Minimap.next_stack, "Go to the next stack that can move", target=Minimap, stages=("move",)),
    Action(("space",), "Next battle", Minimap.next_battle, "Go to the next battle that is waiting", target=Minimap, stages=("choose",)),
    Action("d", "Roll", BattlePane.roll, "Settle the battle by a draw from a bag", target=BattlePane, guard=needs(lambda o: o.roll), stages=("purchase",)),
    Action("a", "Roll all", BattlePane.roll_all, "Roll every waiting battle that is not worth a table, onto the map", target=BattlePane, guard=needs(lambda o: o.roll_all), stages=("choose", "purchase")),
    Action(DIGITS, "Buy by cost", WithKey(ForcesPane.add_by_cost), "Buy a unit: type its cost, and a name if you like", target=ForcesPane, guard=_can_add, stages=("purchase",)),
    Action(DIGITS, "Field by tons", WithKey(ForcesPane.add_by_cost), "Field a 'Mech: type its tons, and a name if you like", target=ForcesPane, guard=_can_add, stages=("defenders",)),
    Action("b/", "Browse", ForcesPane.browse, "Pick from the collection, searching as you type", target=ForcesPane, guard=_can_add, stages=_BUYING),
    Action("f", "Fill", ForcesPane.fill, "Fill the budget from the collection", target=ForcesPane, guard=_can_add, stages=_BUYING),
    Action("p", "Cover and pass", ForcesPane.cover_force, "Hide the selected force until purchase ends, and pass the laptop", target=ForcesPane, guard=needs(lambda o: o.cover), stages=("purchase",)),
    Action("+", "Another", ForcesPane.add_another, "Add another of the selected unit", target=ForcesPane, guard=needs_unit(lambda o: o.add_unit), stages=_BUYING),
    Action(("x", "delete", "backspace"), "Drop", ForcesPane.drop, "Drop the selected unit", target=ForcesPane, guard=needs_unit(lambda o: o.drop), stages=_BUYING),
    Action("d", "Destroyed", ForcesPane.destroy, "Mark the selected unit destroyed", target=ForcesPane, guard=needs_unit(lambda o: o.destroy), stages=("engage", "play")),
    Action("x", "Neutered", ForcesPane.neuter, "Mark the selected unit neutered", target=ForcesPane, guard=needs_unit(lambda o: o.neuter), stages=("engage",)),
    Action("s", "Shrine", OverrunPane.remove_shrine, "Remove a shrine this turn", target=OverrunPane, guard=needs(lambda o: o.shrine), stages=("play",)),
    Action("a", "Active", ForcesPane.restore, "Mark the selected unit active again", target=ForcesPane, guard=needs_unit(lambda o: o.restore), stages=("engage", "play")),
    Action("/", "Find", ForcesPane.find_unit, "Find a unit by its name or id", target=ForcesPane, guard=ForcesPane.without_unit, stages=("battlefield", "deploy", "engage", "play")),
    Action("f", "Fall back", BattlePane.retreat, "Pick where the beaten side falls back to", target=BattlePane, guard=needs(lambda o: o.retreat), stages=("resolve",)),
    Action("r", "Result", BattlePane.result, "Settle the battle from its totals", target=BattlePane, guard=needs(lambda o: o.result), stages=BATTLE_PHASES),
    Action("w", "Walkover", BattlePane.walkover, "Settle the battle with no loss to the winner", target=BattlePane, guard=needs(lambda o: o.result), stages=_BEFORE_RESOLVE),
    Action(DIGITS, "Bid", WithKey(OverrunPane.bid), "Bid: type the tons", target=OverrunPane, guard=needs(lambda o: o.bid), stages=("bid",)),
    Action("b", f"{UNDERBID} lower", OverrunPane.underbid, "Make the highest bid that is allowed", target=OverrunPane, guard=lambda pane: pane.options.bid.why_not or pane.without_bid(), stages=("bid",)),
    Action("p", "Drop out", OverrunPane.drop_out, "Drop out of the bidding, and play the Watchers", target=OverrunPane, guard=needs(lambda o: o.drop_out), stages=("bid",)),
)

NOW_AND_THEN = (
    Action("o", "Overrun", BattlePane.start_overrun, "Settle the battle with a game of Overrun", target=BattlePane, guard=needs(lambda o: o.start_overrun), stages=("purchase",)),
    Action("l", "Last force", ForcesPane.repeat_last_force, "Repeat this player's last force, as far as it fits", target=ForcesPane, guard=_can_add, stages=("purchase",)),
    Action("i", "Infiltrate", ForcesPane.switch_infiltrate, "Switch Infiltrate for the selected unit", target=ForcesPane, guard=needs_unit(lambda o: o.infiltrate), stages=("purchase", "battlefield", "deploy")),
    Action("S", "Earlier shrine", OverrunPane.remove_shrine_earlier, "Record a shrine that went on an earlier turn", target=OverrunPane, guard=needs(lambda o: o.shrine), stages=("play",)),
    Action("C", "Concede", ForcesPane.concede, "Concede", target=ForcesPane, guard=needs(lambda o: o.concede), stages=(*_BEFORE_RESOLVE, "play")),
    Action("v", "Reveal", BattlePane.reveal, "As the table, see what the seats have bought", target=BattlePane, guard=needs(lambda o: o.reveal), stages=("purchase",), host_only=True),
    Action("i", "Idea", Minimap.suggest, "Show what the computer would do, changing nothing", target=Minimap, guard=_can_move, stages=("move",)),
    Action("t", "Threats", Minimap.toggle_threats, "Show or hide what each enemy could bring to each hex next turn", target=Minimap),
    Action("g", "Go to", Minimap.jump, "Put the cursor on a hex, by its row and place", target=Minimap),
    Action("c", "Correct", campaign_menus.correct_hex, "Correct the owner and tokens of the hex under the cursor", target=Minimap, guard=needs(lambda o: o.set_hex), stages=("move", "choose", "purchase")),
)

SELDOM = (
    Action("A", "Away", campaign_menus.mark_away_or_back, "Mark a player as away, so that the computer stands in, or as back", target=Minimap, guard=needs(lambda o: o.computer)),
    Action("J", "", campaign_menus.seat_newcomer, "Seat a player who joins late", target=Minimap, guard=needs(lambda o: o.join), stages=("move",)),
    Action("r", "", campaign_menus.change_rule, "Change a house rule", target=Minimap, guard=needs(lambda o: o.set_rule), stages=("move",)),
    Action("F", "", campaign_menus.finish, "Finish the campaign now, on points", target=Minimap, guard=needs(lambda o: o.finish), stages=("move",)),
    Action("e", "", BattlePane.enter_draw, "Enter a draw that was made by hand", target=BattlePane, guard=needs(lambda o: o.roll_by_hand), stages=("purchase",)),
    Action("T", "", campaign_menus.correct_turn, "End this turn without moving, or correct whose turn it is", target=Minimap, guard=needs(lambda o: o.set_turn), stages=("move",)),
    Action("X", "", campaign_menus.resign, "Resign from the campaign", target=Minimap, guard=needs(lambda o: o.resign), stages=("move",)),
)

BETWEEN_PANES = (
    Action(ARROWS, "", WithKey(PaneArea.arrow), "Move the map's cursor, aim a move, or select a unit", target=PaneArea),
    Action(("tab", "shift+tab"), "Pane", WithKey(PaneArea.next_pane), "Go to the next pane", target=PaneArea),
    Action("MRBOL", "", WithKey(PaneArea.go_to_pane), "Go to the Minimap, Resources, Battle, Overrun or Log", target=PaneArea, shown_as="M R B O L"),
    Action(("escape",), "", PaneArea.back_out, "Cancel, and return to the pane that the phase needs", target=PaneArea),
)
# fmt: on
