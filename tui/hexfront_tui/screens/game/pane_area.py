"""The panes of a game, and which is in front. game.tcss lays them out by the classes set here."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.reactive import var

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.views.guidance import just_played
from hexfront_tui.bindings import FIRST, each_key
from hexfront_tui.formatting.battle import shows_whole
from hexfront_tui.screens.game.battle_pane import BattlePane
from hexfront_tui.screens.game.campaign_menus import CampaignMenus
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.game_widget import Pane
from hexfront_tui.screens.game.log_pane import LogPane
from hexfront_tui.screens.game.matches_pane import MatchesPane
from hexfront_tui.screens.game.messages import LookAt
from hexfront_tui.screens.game.minimap import Minimap
from hexfront_tui.screens.game.overrun_pane import OverrunPane
from hexfront_tui.screens.game.resources_pane import ResourcesPane
from hexfront_tui.screens.game.tables_pane import FightsPane, TablesPane
from hexfront_tui.textual_patches import required_var

_PANE_KEYS = {"M": "minimap", "R": "resources", "B": "battle", "O": "overrun", "L": "log"}
_BESIDE_THE_MAP = 43
"""The columns that a battle leaves to the other panes, unless its forces need those too."""


def needed_pane(view: GameView) -> str:
    state = view.state
    if state.phase == "overrun" or state.setup.kind == "overrun":
        return "overrun"
    if state.open_battle and state.fight.is_open:
        return "battle"
    has_tables = state.position.fights and not just_played.has_just_marched(view.history)
    return "tables" if state.setup.kind == "event" or has_tables else "minimap"


class PaneArea(CampaignMenus):
    BINDINGS = [
        Binding("]", "next_fight(1)", "Next table", tooltip="Go to the next fight", group=FIRST),
        Binding("[", "next_fight(-1)", tooltip="Go to the fight before"),
        Binding("tab", "next_pane(1)", "Pane", tooltip="Go to the next pane"),
        Binding("shift+tab", "next_pane(-1)"),
        *each_key("MRBOL", "go_to_pane", key_display="M R B O L", tooltip="Go to the Minimap, Resources, Battle, Overrun or Log"),
        Binding("T", "go_to_tables", "Tables", tooltip="Go to the Tables pane"),
        Binding("escape", "back_out", tooltip="Return to the pane that the phase needs"),
        Binding("T", "set_turn", tooltip="End this turn without moving, or correct whose turn it is"),
    ]  # fmt: skip

    front: var[str] = required_var(bindings=True)
    """The id of the pane that has the focus, or has lent it to a prompt. It gets the room."""

    def __init__(self, view: GameView, collections: CollectionSource, recap: list[Content]) -> None:
        super().__init__()
        setup = view.state.setup
        self.minimap = Minimap(view) if setup.kind == "campaign" else None
        self.battle, self.overrun = BattlePane(view, collections), OverrunPane(collections)
        panes: list[Pane] = [self.overrun, LogPane(recap)]
        if self.minimap:
            panes = [self.minimap, ResourcesPane(id="resources"), self.battle, *panes]
            panes += [FightsPane()] if setup.together else []
        elif setup.kind == "event":
            panes = [MatchesPane(), ResourcesPane(id="resources"), *panes]
        self.panes = {str(pane.id): pane for pane in panes}
        self.set_reactive(PaneArea.front, needed_pane(view))

    def compose(self) -> ComposeResult:
        panes = [pane.bound_to(PaneArea.view, self.view) for pane in self.panes.values()]
        self._set_classes()
        yield from (pane for pane in panes if isinstance(pane, TablesPane))
        yield Container(*(pane for pane in panes if not isinstance(pane, TablesPane)), id="others")

    def on_mount(self) -> None:
        self.watch_front()

    @property
    def has_tables(self) -> bool:
        """Whether there is a Tables pane, with something in it."""
        is_in_use = bool(self.state.position.fights) or self.state.setup.kind == "event"
        return "tables" in self.panes and is_in_use

    @property
    def forces(self) -> ForcesPane:
        return self.battle if self.minimap and self.battle.is_in_play(self.state) else self.overrun

    @property
    def holds_computers_move(self) -> bool:
        """Whether the map stays in front of a battle that the computer has just opened."""
        is_held = self.front == "minimap" and self.state.open_battle is not None
        return is_held and just_played.has_just_moved(self.view.history)

    def watch_view(self, before: GameView, view: GameView) -> None:
        needed = needed_pane(view)
        has_changed = view.state.turn_key != before.state.turn_key
        was_held = self.front == "minimap" and just_played.has_just_moved(before.history)
        only_looked = view.state.position == before.state.position
        if has_changed and just_played.has_just_moved(view.history):
            self.front = "minimap"  # Its moves must be seen before its battle covers them.
        elif self.front == "tables" and not self.has_tables:
            self.front = needed  # The Tables pane is hidden now.
        elif only_looked and self.front == "tables":
            pass
        elif needed != needed_pane(before) or (has_changed and was_held):
            self.front = needed
        self._set_classes()

    def watch_front(self) -> None:
        self._set_classes()
        self.screen.set_focus(self.panes[self.front], scroll_visible=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget.has_focus and event.widget.id in self.panes:
            self.front = event.widget.id

    def on_resize(self) -> None:
        self._set_classes()

    def _set_classes(self) -> None:
        state, (width, height) = self.state, self.size or self.app.size
        is_buying_or_fighting = state.open_battle and state.phase in BATTLE_PHASES[:-1]
        flags = {
            f"-{state.setup.kind}": True,
            f"-front-{self.front}": True,
            "-front-fight": self.front in ("battle", "overrun"),
            "-large-board": len(state.board.rows) > 5,
            "-has-battle": state.open_battle or state.position.attackers,
            "-has-overrun": state.overrun,
            "-has-tables": state.position.fights or state.setup.kind == "event",
            "-long-forces": is_buying_or_fighting
            and not shows_whole(state, width - _BESIDE_THE_MAP - 4, height - 2),
        }
        if (classes := {name for name, is_set in flags.items() if is_set}) != self.classes:
            self.set_classes(classes)
            # Otherwise the panes are first painted once more in their old places.
            self.screen.refresh(layout=True)

    def pane_for(self, key: str) -> Pane | None:
        """Return a pane that has a use for a key, the one that the phase needs first."""
        panes = [self.panes[needed_pane(self.view)], *self.panes.values()]
        return next((pane for pane in panes if pane.has_use_for(key)), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "go_to_tables":
            return self.has_tables
        if action == "next_fight":
            return "tables" in self.panes and bool(self.state.position.fights)
        return super().check_action(action, parameters)

    def action_go_to_pane(self, key: str) -> None:
        if (name := _PANE_KEYS[key]) not in self.panes:
            raise Refused(f"This game has no {name.title()} pane.")
        self.front = name

    def action_go_to_tables(self) -> None:
        self.front = "tables"

    def action_next_pane(self, step: int) -> None:
        names = [n for n in self.panes if n != "tables" or self.has_tables or n == self.front]
        self.front = names[(names.index(self.front) + step) % len(names)]

    def action_back_out(self) -> None:
        self.front = needed_pane(self.view)

    def action_next_fight(self, step: int) -> None:
        """Go to the next fight, passing over those that wait or are done while any is played."""
        fights, shown = self.state.position.fights[::step], self.state.open_fight
        after = fights.index(shown) + 1 if shown else 0
        in_turn = fights[after:] + fights[:after]
        unfinished = [f for f in in_turn if f.is_open or (f.players and f.phase != "done")]
        fight = (unfinished or in_turn)[0]
        self.front = "overrun" if fight.overrun_in_play else "battle" if fight.is_open else "tables"
        self.post_message(LookAt(fight.id))
