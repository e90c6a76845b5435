"""The panes of a game: which show, where, and which is in front."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.reactive import var
from textual.widget import Widget

from hexfront_engine.collection.source import CollectionSource
from hexfront_engine.errors import Refused
from hexfront_engine.games.game_view import GameView
from hexfront_engine.views.guidance import just_played
from hexfront_tui.screens import sizes
from hexfront_tui.screens.game import layout
from hexfront_tui.screens.game.battle_pane import BattlePane
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.game_widget import GameWidget
from hexfront_tui.screens.game.lessons import Lesson, lesson_lines
from hexfront_tui.screens.game.log_pane import LogPane
from hexfront_tui.screens.game.minimap import Minimap
from hexfront_tui.screens.game.overrun_pane import OverrunPane
from hexfront_tui.screens.game.resources_pane import ResourcesPane
from hexfront_tui.textual_patches import required_var

NO_MAP = "Overrun played alone has no map."

_PANE_KEYS = {"M": "minimap", "R": "resources", "B": "battle", "O": "overrun", "L": "log"}


class PaneArea(GameWidget):
    front: var[str] = required_var(bindings=True)
    """The id of the pane that gets the room and the arrow keys.

    Panes never take Textual's focus: they would repaint whenever the prompt borrowed it.
    """

    def __init__(self, view: GameView, collections: CollectionSource, recap: list[Content]) -> None:
        super().__init__()
        setup = view.state.setup
        self.lesson = Lesson() if setup.example else None
        self.minimap = Minimap(view) if setup.kind == "campaign" else None
        self.battle, self.overrun = BattlePane(view, collections), OverrunPane(collections)
        self.log_pane = LogPane(recap)
        panes: list[GameWidget] = [self.overrun, self.log_pane]
        if self.minimap:
            panes = [self.minimap, ResourcesPane(), self.battle, *panes]
        self.panes = {str(pane.id): pane for pane in panes}
        self.set_reactive(PaneArea.front, layout.needed_pane(view.state))
        self.panes[self.front].add_class("-front")
        self._places: dict[str, Region] | None = None

    def compose(self) -> ComposeResult:
        children = [self.lesson, *self.panes.values()] if self.lesson else self.panes.values()
        bound = [child.bound_to(PaneArea.view, self.view) for child in children]
        self._arrange_panes()  # Before they are mounted, so that the first frame is the real one.
        yield from bound

    @property
    def forces(self) -> ForcesPane:
        return self.battle if self.minimap and self.battle.is_in_play(self.state) else self.overrun

    @property
    def holds_computers_move(self) -> bool:
        """Whether the map stays in front of a battle that the computer has just opened."""
        is_held = self.front == "minimap" and self.state.open_battle is not None
        return is_held and just_played.has_just_moved(self.view.history)

    @property
    def log_has_room(self) -> bool:
        place = (self._places or {}).get("log")
        return place is not None and place.height >= layout.LOG_AT_LEAST

    def pane_of(self, kind: type[Widget]) -> Widget:
        if kind is ForcesPane:
            return self.forces
        for pane in (self, *self.panes.values()):
            if isinstance(pane, kind):
                return pane
        raise Refused(NO_MAP)

    # Room.

    def watch_view(self, before: GameView, view: GameView) -> None:
        needed = layout.needed_pane(view.state)
        has_changed = view.state.turn_key != before.state.turn_key
        was_held = self.front == "minimap" and just_played.has_just_moved(before.history)
        if has_changed and just_played.has_just_moved(view.history):
            self.front = "minimap"  # Its moves must be seen before its battle covers them.
        elif needed != layout.needed_pane(before.state) or (has_changed and was_held):
            self.front = needed
        self._arrange_panes()

    def watch_front(self, before: str, front: str) -> None:
        # Only the two frames change. Restyling their children too would redraw the whole map.
        self.panes[before].remove_class("-front", update=False)
        self.panes[front].add_class("-front", update=False)
        self.app.stylesheet.update_nodes([self.panes[before], self.panes[front]])
        self._arrange_panes()

    def on_resize(self) -> None:
        self._arrange_panes()

    def _arrange_panes(self) -> None:
        screen = self.app.size
        # Until the first layout: the screen without its top line, the guide and the footer.
        width, height = self.size or (screen.width, screen.height - 2 - sizes.guide_lines(screen))
        top = 0
        if self.lesson:
            self.lesson.holds_computers_move = is_held = self.holds_computers_move
            self.lesson.styles.height = top = len(lesson_lines(self.state, is_held, width - 2))
        room, tall = Region(0, top, width, max(0, height - top)), screen.height >= sizes.TALL
        shapes = self.minimap.map.shapes if self.minimap else ()
        places = layout.arrange(room, self.state, self.front, shapes, self._lines_wanted, tall)
        if places == self._places:
            return
        self._places = places
        for name, pane in self.panes.items():
            pane.display = name in places
            if place := places.get(name):
                pane.styles.offset = place.offset
                pane.styles.width, pane.styles.height = place.size
        if self.minimap and (place := places.get("minimap")):
            frameless = layout.map_needs_its_frame_off(place, self.state, shapes)
            self.minimap.fit_caption(frameless, place.height)

    def _lines_wanted(self, width: int, height: int) -> int:
        has_tally = self.state.overrun or self.app.size.width < sizes.WIDE
        pane = self.overrun if self.front == "overrun" and has_tally else self.battle
        return len(pane.lines_for(self.state, width, height))

    # Keys and clicks.

    def bring_forward(self, widget: Widget) -> None:
        for node in widget.ancestors_with_self:
            if node.id in self.panes:
                self.front = node.id

    def on_click(self, event: events.Click) -> None:
        if event.widget:
            self.bring_forward(event.widget)

    def go_to_pane(self, key: str) -> None:
        if (name := _PANE_KEYS[key]) not in self.panes:
            raise Refused(f"Overrun played alone has no {name.title()} pane.")
        self.front = name

    def next_pane(self, key: str) -> None:
        names, step = list(self.panes), 1 if key == "tab" else -1
        self.front = names[(names.index(self.front) + step) % len(names)]

    def back_out(self) -> None:
        if self.minimap and self.minimap.aim:
            self.minimap.aim = None
        elif self.minimap and (self.minimap.shows_threats or self.minimap.suggestion):
            self.minimap.shows_threats, self.minimap.suggestion = False, None
        else:
            self.front = layout.needed_pane(self.state)

    def arrow(self, key: str) -> None:
        pane = self.panes[self.front]
        if isinstance(pane, LogPane):
            pane.scroll_by_key(key)
        elif isinstance(pane, ForcesPane) and (self.state.sides or not self.minimap):
            pane.arrow(key)
        elif self.minimap:
            self.minimap.arrow(key)
