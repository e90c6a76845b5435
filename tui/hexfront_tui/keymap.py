"""Every key of every screen. Bindings, the footer, the palette, help and docs/keys.md read this."""

from typing import NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.text import listed


class Action(NamedTuple):
    keys: tuple[str, ...]
    """As Textual names them, or the character itself."""
    label: str
    """For the footer. An action with none stays out of it."""
    do: str
    """A Textual action, after "pane:" if it is not the screen's. "{key}" is the key pressed."""
    help: str
    stages: tuple[str, ...] = ()
    """Where the key has this meaning. With none, everywhere."""
    order: orders.Order | type[orders.Order] | None = None
    """What the engine is asked about, to learn whether this can be done now."""
    host_only: bool = False
    """It reaches beyond one seat, so an invited player does not have it."""
    shown_as: str = ""

    @property
    def shown(self) -> str:
        return self.shown_as or KEY_NAMES.get(self.keys[0], self.keys[0])

    @property
    def takes_key(self) -> bool:
        return "{key}" in self.do


KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "tab": "Tab",
    "shift+tab": "Shift+Tab",
}
ARROWS = ("up", "down", "left", "right")
DIGITS = tuple("1234567890")
DIRECTIONS = tuple("wedxza")
"""The keys around S, clockwise from north-west, as `Direction` is."""

_LIST = ("up", "down", "pageup", "pagedown", "home", "end")
_MOVING = ("move", "aim")
_BATTLE = ("purchase", "battlefield", "deploy", "engage", "resolve")
_BUYING = ("purchase", "defenders")

# fmt: off
HELP = Action(("?",), "Help", "help", "Show the keys, and the rule for this phase")
QUIT = Action(("q",), "Quit", "app.quit", "Quit. Every order is already saved")
THEME = Action(("D",), "", "app.switch_theme", "Switch between dark and light")
BACK = Action(("escape", "q"), "Back", "dismiss", "Go back")
CHOOSE = Action(_LIST, "", "rows:step('{key}')", "Move through the list", shown_as="↑↓")
UNDO = Action(("u",), "Undo", "undo", "Take back the latest order", order=orders.Undo())

GAME = (
    Action(("y",), "Accept", "accept", "Accept what the other side offers", order=orders.Accept()),
    Action(("enter", "m"), "Move there", "minimap:confirm", "Make the move that is shown", ("aim",), orders.Move),
    Action(("n",), "Next", "next", "End the phase", order=orders.Next()),
    Action(DIRECTIONS, "Step", "minimap:step('{key}')", "Move the stack one hex, the way that the key lies from S", _MOVING, orders.Move, shown_as="weadzx"),
    Action(DIGITS, "How many", "minimap:count('{key}')", "Move only so many tokens: type the number first", _MOVING, orders.Move, shown_as="0-9"),
    Action(("enter", "m"), "Aim", "minimap:aim", "Show where the stack can go, and what an attack would be", ("move",), orders.Move),
    Action(("-", "backspace"), "Fewer", "minimap:adjust(-1)", "Move one token fewer", ("aim",), orders.Move),
    Action(("+",), "More", "minimap:adjust(1)", "Move one token more", ("aim",), orders.Move),
    Action(("enter",), "Fight here", "minimap:open_battle", "Open the battle under the cursor", ("choose",), orders.OpenBattle),
    Action(("space",), "Next stack", "minimap:cycle", "Go to the next stack that can move", ("move",)),
    Action(("space",), "Next battle", "minimap:cycle", "Go to the next battle that is waiting", ("choose",)),
    Action(DIGITS, "Buy by cost", "forces:by_cost('{key}')", "Buy a unit: type its cost, and a name if you like", ("purchase",), orders.Buy, shown_as="0-9"),
    Action(DIGITS, "Field by tons", "forces:by_cost('{key}')", "Field a 'Mech: type its tons, and a name if you like", ("defenders",), orders.Field, shown_as="0-9"),
    Action(("b", "/"), "Browse", "shop('browse')", "Pick from the collection, searching as you type", _BUYING, orders.Drop),
    Action(("f",), "Fill", "shop('fill')", "Fill the budget from the collection", _BUYING, orders.Drop),
    Action(("+",), "Another", "shop('another')", "Add another of the selected unit", _BUYING, orders.Drop),
    Action(("x", "delete", "backspace"), "Drop", "forces:unit('drop')", "Drop the selected unit", _BUYING, orders.Drop),
    Action(("d",), "Destroyed", "forces:unit('destroy')", "Mark the selected unit destroyed", ("engage", "play"), orders.Destroy),
    Action(("x",), "Neutered", "forces:unit('neuter')", "Mark the selected unit neutered", ("engage",), orders.Neuter),
    Action(("s",), "Shrine", "overrun:shrine", "Remove a shrine this turn", ("play",), orders.Shrine),
    Action(("a",), "Active", "forces:unit('restore')", "Mark the selected unit active again", ("engage", "play"), orders.Restore),
    Action(("f",), "Fall back", "battle:retreat", "Pick where the beaten side falls back to", ("resolve",), orders.Retreat),
    Action(("r",), "Result", "battle:result", "Settle the battle from its totals", _BATTLE, orders.Result),
    Action(("w",), "Walkover", "battle:walkover", "Settle the battle with no loss to the winner", _BATTLE[:-1], orders.Result),
    Action(DIGITS, "Bid", "overrun:bid('{key}')", "Bid: type the tons", ("bid",), orders.Bid, shown_as="0-9"),
    Action(("b",), "5 lower", "overrun:underbid", "Make the highest bid that is allowed", ("bid",), orders.Bid),
    Action(("p",), "Drop out", "overrun:drop_out", "Drop out of the bidding, and play the Watchers", ("bid",), orders.Pass()),
    Action(("s",), "Standings", "standings", "Show the final standings", ("over",)),
    UNDO,
    Action(("U",), "Redo", "redo", "Bring back what was undone", order=orders.Redo()),
    Action((":",), "Order", "order_line", "Type an order. Tab completes, and ↑ recalls", order=orders.Note),
    Action(("o",), "Overrun", "battle:overrun", "Settle the battle with a game of Overrun", ("purchase",), orders.StartOverrun),
    Action(("l",), "Last force", "shop('repeat')", "Repeat this player's last force, as far as it fits", ("purchase",), orders.Buy),
    Action(("i",), "Infiltrate", "forces:unit('infiltrate')", "Switch Infiltrate for the selected unit", _BATTLE[:3], orders.Infiltrate),
    Action(("S",), "Earlier shrine", "overrun:earlier_shrine", "Record a shrine that went on an earlier turn", ("play",), orders.Shrine),
    Action(("C",), "Concede", "forces:concede", "Concede", (*_BATTLE[:-1], "play"), orders.Concede),
    Action(("v",), "Reveal", "reveal", "As the table, see what the seats have bought", ("purchase",), host_only=True),
    Action(("t",), "Threats", "minimap:threats", "Show or hide what each enemy could bring to each hex next turn"),
    Action(("g",), "Go to", "minimap:jump", "Put the cursor on a hex, by its row and place"),
    Action(("c",), "Correct", "minimap:correct", "Correct the owner and tokens of the hex under the cursor", ("move", "choose", "purchase"), orders.SetHex),
    Action(("h",), "History", "history", "Step through the game so far"),
    Action(("j",), "Note", "note", "Jot a note in the log", order=orders.Note),
    Action(("T",), "", "minimap:set_turn", "Correct whose turn it is, and the round", ("move",), orders.SetTurn),
    Action(("X",), "", "minimap:resign", "Resign from the campaign", ("move",), orders.Resign),
    Action(("H",), "", "charts", "Show the charts and the war record"),
    Action(("k",), "", "collection", "Edit a collection of miniatures"),
    Action(("E",), "", "report", "Write a report: .html, .md or .svg", host_only=True),
    Action(ARROWS, "", "arrow('{key}')", "Move the map's cursor, aim a move, or select a unit", shown_as="←↑↓→"),
    Action(("tab", "shift+tab"), "Pane", "next_pane('{key}')", "Go to the next pane"),
    Action(tuple("MRBOL"), "", "pane('{key}')", "Go to the Minimap, Resources, Battle, Overrun or Log", shown_as="M R B O L"),
    Action(("escape",), "", "back_out", "Cancel, and return to the pane that the phase needs"),
    Action(("G",), "", "games", "Go to the start screen", host_only=True),
    THEME, HELP, QUIT,
)

START = (
    Action(("enter",), "Resume", "resume", "Open the selected game, in the seat last used"),
    Action(("c",), "New campaign", "new('campaign')", "Set up a campaign"),
    Action(("o",), "New Overrun", "new('overrun')", "Set up a game of Overrun alone"),
    Action(("e",), "Example", "example", "Learn the game from a campaign in mid-battle"),
    Action(("s",), "Seat", "seat", "Open the selected game as the table, a player or a watcher"),
    Action(("r",), "Rename", "rename", "Rename the selected game"),
    Action(("p",), "Rename player", "rename_player", "Rename a player of the selected game"),
    Action(("x", "delete"), "Delete", "delete", "Delete the selected game. It can be brought back"),
    Action(("b",), "Bring back", "shelf", "Bring back a deleted or abandoned game"),
    Action(("k",), "Collections", "collection", "Edit a collection of miniatures"),
    CHOOSE, THEME, HELP, QUIT,
)

SETUP = (
    Action(("enter",), "Start", "start", "Start the game"),
    Action(("d",), "Deal again", "deal", "Deal another board", ("campaign",)),
    Action(("e",), "Edit board", "edit", "Copy the board on your table, or load a board file", ("campaign",)),
    Action(("p",), "Players", "players", "Change the players"),
    Action(DIGITS[:8], "Colour", "colour('{key}')", "Change a player's colour", shown_as="1-8"),
    Action(("f",), "First", "first", "Change who goes first"),
    Action(("g",), "", "name", "Name the game"),
    Action(("r",), "", "rule('rounding')", "Switch the house rule for rounding", ("campaign",)),
    Action(("b",), "", "rule('beaten')", "Switch the house rule for a beaten side", ("campaign",)),
    Action(("l",), "", "rule('last-stand')", "Switch the house rule for a last stand", ("campaign",)),
    Action(("tab",), "Board", "flip", "Show the board alone, or the form again", ("campaign",)),
    HELP, BACK,
)

EDITOR = (
    Action(("enter",), "Use", "use", "Play on this board"),
    Action(DIGITS, "Dots", "dots('{key}')", "Set the dots, and go on to the next hex", shown_as="0-9"),
    Action((".",), "Gap", "gap", "Make a gap, and go on to the next hex"),
    Action(("c",), "Capital", "capital", "Put a capital here, or take it away"),
    Action(("l",), "Load", "load", "Load a board file"),
    Action(("s",), "Save", "save", "Save a board file"),
    Action(("+",), "Bigger", "grow(1)", "Add a ring of hexes"),
    Action(("-",), "Smaller", "grow(-1)", "Take away the outer ring"),
    Action(("u",), "Undo", "undo", "Take back the latest change"),
    Action(ARROWS, "", "arrow('{key}')", "Move the cursor", shown_as="←↑↓→"),
    HELP, BACK._replace(do="leave"),
)

MARKET = (
    Action(("enter", "+"), "Add", "add", "Add the selected entry to the force. Again adds another"),
    Action(("=",), "Fill", "fill", "Fill the budget, obeying the filters"),
    Action(("[",), "Type", "filter('type')", "Show only the next type"),
    Action(("]",), "Faction", "filter('faction')", "Show only the next faction"),
    Action(("$",), "Affordable", "affordable", "Show only what is still affordable"),
    Action(("<",), "Drop last", "drop", "Drop the unit added last"),
    CHOOSE._replace(keys=_LIST[:4]), HELP, BACK._replace(keys=("escape",), label="Done"),
)

FILL = (
    Action(("enter",), "Take", "take", "Add the selected force"),
    Action(DIGITS[:3], "Take that one", "take('{key}')", "Add the force with this number", shown_as="1-3"),
    Action(ARROWS, "Choose", "step('{key}')", "Select another force", shown_as="←↑↓→"),
    BACK,
)

COLLECTION = (
    Action(("a",), "Add", "add", "Add an entry"),
    Action(("enter", "e"), "Edit", "edit", "Edit the selected entry"),
    Action(("+",), "One more", "copies(1)", "Own one more"),
    Action(("-",), "One fewer", "copies(-1)", "Own one fewer"),
    Action(("x", "delete"), "Remove", "remove", "Remove the selected entry"),
    Action(("/",), "Search", "search", "Search as you type"),
    Action(("i",), "Import", "import", "Import a file or a folder", host_only=True),
    Action(("p",), "Paste", "paste", "Paste lines from a spreadsheet or the fan index"),
    Action(("o",), "Other player", "other", "Go to another player's collection", host_only=True),
    Action(("d",), "Designs", "designs", "Go to the Standard Designs that the group has added", host_only=True),
    Action(("s",), "Share", "share", "Have this player use another's collection", host_only=True),
    Action(("E",), "Export", "export", "Write the collection as CSV", host_only=True),
    Action(("R",), "Recover", "recover", "Bring back the newest good backup of damaged collections", host_only=True),
    CHOOSE, HELP, BACK,
)

HISTORY = (
    CHOOSE._replace(label="Step", help="Step by order"),
    Action(("left", "right"), "Turn", "by_turn('{key}')", "Step by turn", shown_as="←→"),
    Action(("[", "]"), "Battle", "by_battle('{key}')", "Step by battle", shown_as="[ ]"),
    Action(("enter",), "Reopen", "reopen", "Reopen this battle or Overrun, as it ended"),
    Action(("/",), "Search", "search", "Search the log"),
    Action(("p",), "Player", "filter_player", "Show only the next player's orders"),
    Action(("x",), "Hex", "filter_hex", "Show only what happened in one hex"),
    Action(("k",), "Kind", "filter_kind", "Show only the next kind of event"),
    Action(("c",), "Charts", "charts", "Show the charts and the war record"),
    Action(("N",), "New game from here", "branch", "Start a new game from this point. This one stays as it is", host_only=True),
    Action(("tab",), "Pane", "flip", "On a small screen, show the next pane"),
    HELP, BACK,
)

FORM = (
    Action(("enter",), "Save", "save", "Save the entry"),
    Action(("tab", "down"), "Next field", "app.focus_next", "Go to the next field"),
    Action(("shift+tab", "up"), "", "app.focus_previous", "Go to the field before"),
    BACK._replace(keys=("escape",)),
)
PASTE = (Action(("tab",), "Import", "save", "Import what was pasted or typed"), BACK._replace(keys=("escape",)))
CHARTS = (Action(("tab", "right"), "Next chart", "flip", "On a small screen, show the next chart"), BACK)
SHELF = (Action(("enter",), "Bring back", "bring_back", "Bring back the selected game"), CHOOSE, BACK)
READING = (Action(_LIST, "Scroll", "page:step('{key}')", "Scroll", shown_as="↑↓"), BACK)
STANDINGS = (
    Action(("escape", "enter"), "See the map", "dismiss", "Go back to the game"),
    Action(("h",), "History", "dismiss('h')", "Step through the game"),
    Action(("E",), "Report", "dismiss('E')", "Write a report", host_only=True),
    Action(("u",), "Undo", "dismiss('u')", "Take back the end"),
    QUIT,
)
# fmt: on

TABLES = {
    "Start screen": START,
    "Setting up": SETUP,
    "Board editor": EDITOR,
    "Game": GAME,
    "Browsing a collection to buy": MARKET,
    "Filling the budget": FILL,
    "Editing a collection": COLLECTION,
    "History": HISTORY,
}


def stages_in_words(action: Action) -> str:
    words = {
        "aim": "a move being aimed",
        "bid": "Overrun's bidding",
        "defenders": "Overrun's fielding",
        "play": "Overrun's play",
        "over": "a finished game",
    }
    return listed((words.get(stage, stage) for stage in action.stages), "or")
