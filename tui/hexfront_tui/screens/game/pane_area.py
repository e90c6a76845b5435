"""The panes of a game on one screen: which show, which has the focus, and keeping them drawn."""

from itertools import islice

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.dom import DOMNode
from textual.geometry import Region
from textual.widget import Widget

from hexfront_engine.errors import Refused
from hexfront_engine.games.game import Game
from hexfront_engine.rules.game_state import GameState
from hexfront_tui.formatting.resources import resource_lines
from hexfront_tui.formatting.styled_text import muted, sentence
from hexfront_tui.formatting.text_layout import fit, wrapped
from hexfront_tui.keymap import Action
from hexfront_tui.screens.base_screen import BaseScreen
from hexfront_tui.screens.game import layout
from hexfront_tui.screens.game.battle_pane import BattlePane
from hexfront_tui.screens.game.forces_pane import ForcesPane
from hexfront_tui.screens.game.log_pane import LogPane
from hexfront_tui.screens.game.minimap import Minimap
from hexfront_tui.screens.game.overrun_pane import OverrunPane
from hexfront_tui.screens.game.top_line import banner
from hexfront_tui.widgets.line_view import LineView

_BOTTOM = 2


class TableScreen(BaseScreen[None]):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.shown = game, game.state
        self.unsaved = False
        self.trouble: str | None = None
        """What is wrong with the save itself, for as long as it is."""
        state, viewer = game.state, game.viewer
        self.banner = LineView(self._banner_lines, id="banner")
        self.lesson = LineView(self._lesson_lines, id="lesson") if state.setup.example else None
        self.minimap = Minimap(state, viewer) if state.setup.kind == "campaign" else None
        self.resources = LineView(
            lambda width: resource_lines(self.shown, width), id="resources", title="Resources"
        )
        self.battle, self.overrun = BattlePane(state, viewer), OverrunPane(state, viewer)
        self.log_pane = LogPane(game.history)
        campaign = [self.minimap, self.resources, self.battle] if self.minimap else []
        self.panes: dict[str, Widget] = {
            str(pane.id): pane for pane in (*campaign, self.overrun, self.log_pane)
        }
        self.front = layout.needed_pane(state)
        self.panes[self.front].add_class("-front")
        self._places: dict[str, Region] | None = None

    def compose(self) -> ComposeResult:
        # Before they are mounted, so that the first frame is the real one.
        self._arrange()
        self.battle.show(self.shown)
        if self.minimap:
            self.minimap.redraw()
        yield self.banner
        yield from filter(None, [self.lesson])
        yield from self.panes.values()
        yield self.status_bar

    def on_mount(self) -> None:
        if not self.log_pane.display and not self.lesson:
            self._say_where_we_were()

    def _say_where_we_were(self) -> None:
        """With no room for the log, the last order and note stand in for it until a key."""
        history = self.game.history
        latest = next(history.backwards())
        if latest.number:
            notes = [note for note in islice(history.notes(), 1) if note != latest]
            texts = (
                sentence(history.setup, point.entry.says[-1].text, "$muted")
                for point in (*notes, latest)
            )
            self.say(
                Content("\n").join(
                    [*(fit(text, self.app.size.width - 2) for text in texts), self.guidance()]
                )
            )

    @property
    def stage(self) -> str:
        return "aim" if self.minimap and self.minimap.aiming else self.shown.position.stage

    @property
    def forces(self) -> ForcesPane:
        return self.overrun if self.shown.position.phase == "overrun" else self.battle

    # Drawing.

    def show(self, state: GameState, own: bool, order: object = None) -> None:
        """Draw a new position. Another terminal's order moves nothing that the player placed."""
        before, self.shown = self.shown, state
        self.battle.show(state)
        self.overrun.show(state)
        self.log_pane.show(self.game.history)
        self.resources.redraw()
        if self.minimap:
            self.minimap.take_in(state)
            if own or not self.minimap.cursor_is_the_players:
                self.minimap.follow(before, order)
        if own:
            self.forces.select_newcomer(before)
        needed = layout.needed_pane(state)
        if needed != layout.needed_pane(before):
            self.bring_forward(needed)
        self._arrange()
        self.redraw()

    def redraw(self) -> None:
        if self.minimap:
            self.minimap.redraw()
        for sheet in filter(None, (self.banner, self.lesson, self.forces)):
            sheet.redraw()
        super().redraw()

    def on_shown(self) -> None:
        self.status_bar.message = None
        self.redraw()

    def _banner_lines(self, width: int) -> list[Content]:
        saved = (
            Content.styled("✗ not saved", "bold $error")
            if self.unsaved
            else muted("waiting" if self.waiting else "saved")
        )
        return [banner(self.game.name, self.shown, self.game.viewer, saved, width)]

    def _lesson_lines(self, width: int) -> list[Content]:
        from hexfront_tui.screens.game.lessons import lesson_for

        return wrapped(lesson_for(self.shown), width)

    # Room and focus.

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, height = self.app.size
        top = 1
        if self.lesson:
            top += len(self._lesson_lines(width - 2))
            self.lesson.styles.height = top - 1
        # On a narrow screen the guide usually takes two lines.
        room = Region(0, top, width, max(0, height - top - _BOTTOM - (width < 70)))
        shapes = self.minimap.map.shapes if self.minimap else ()
        fight = (
            self.overrun
            if self.front == "overrun" and (self.shown.position.overrun or width < layout.WIDE)
            else self.battle
        )
        places = layout.arrange(
            room, self.shown, self.front, shapes, lambda *size: len(fight.lines(*size))
        )
        if places == self._places:
            return
        self._places = places
        for name, pane in self.panes.items():
            pane.display = name in places
            if place := places.get(name):
                pane.styles.offset = place.offset
                pane.styles.width, pane.styles.height = place.size
        if self.minimap and (place := places.get("minimap")):
            self.minimap.fit_caption(
                layout.map_needs_its_frame_off(place, self.shown, shapes), place.height
            )

    def bring_forward(self, name: str) -> None:
        """Panes never take Textual's focus: they would repaint whenever the prompt borrowed it."""
        if name not in self.panes:
            raise Refused(f"Overrun played alone has no {name.title()} pane.")
        if name != self.front:
            self.panes[self.front].remove_class("-front")
            self.front = name
            self.panes[name].add_class("-front")
            self._arrange()

    def on_click(self, event: events.Click) -> None:
        for node in event.widget.ancestors_with_self if event.widget else ():
            if node.id in self.panes:
                self.bring_forward(node.id)

    def target(self, name: str) -> DOMNode:
        """A pane comes forward when one of its keys is pressed."""
        pane = self.forces if name == "forces" else self.panes[name]
        self.bring_forward(str(pane.id))
        return pane

    def why_not_on_screen(self, action: Action) -> str | None:
        position = self.shown.position
        if not self.minimap and action.do.startswith(("minimap", "charts", "standings")):
            return "Overrun played alone has no map."
        if action.do == "reveal" and not (self.game.viewer.is_table and self.battle.has_secrets):
            return "Only the table can reveal, and only what a seat has bought."
        if (
            action.do.startswith(("forces:unit", "shop('another')"))
            and not self.forces.has_unit_selected
        ):
            return "No unit is selected."
        if action.do == "overrun:underbid" and not self.overrun.game.bids:
            return "There is no bid to go under yet. Type the tons of the opening bid."
        if action.do == "battle:retreat" and position.battle and not self.battle.retreating:
            return (
                "No tokens of yours fall back."
                if self.game.viewer.seat is not None
                else "No tokens fall back."
            )
        return None

    def action_pane(self, key: str) -> None:
        self.bring_forward(
            {"M": "minimap", "R": "resources", "B": "battle", "O": "overrun", "L": "log"}[key]
        )

    def action_next_pane(self, key: str) -> None:
        names = list(self.panes)
        self.bring_forward(
            names[(names.index(self.front) + (1 if key == "tab" else -1)) % len(names)]
        )

    def action_back_out(self) -> None:
        if self.minimap and self.minimap.aiming:
            self.minimap.aiming = None
        elif self.minimap and self.minimap.show_threats:
            self.minimap.show_threats = False
        else:
            self.bring_forward(layout.needed_pane(self.shown))

    def action_arrow(self, key: str) -> None:
        pane = self.panes[self.front]
        if isinstance(pane, LogPane):
            pane.action_step(key)
        elif isinstance(pane, ForcesPane) and (self.shown.position.sides or not self.minimap):
            pane.arrow(key)
        elif self.minimap:
            self.minimap.arrow(key)
