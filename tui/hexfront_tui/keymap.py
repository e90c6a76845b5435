"""What a key does. Bindings, the footer, the palette, help and docs/keys.md all read these.

Each screen lists its actions in its `KEYMAP`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from textual.widget import Widget

from hexfront_engine.rules.fight_state import BATTLE_PHASES
from hexfront_engine.text import listed

Target = TypeVar("Target", bound=Widget)

KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "tab": "Tab",
    "shift+tab": "Shift+Tab",
}
ARROWS = ("up", "down", "left", "right")
LIST_KEYS = ("up", "down", "pageup", "pagedown", "home", "end")
DIGITS = tuple("1234567890")
DIRECTIONS = tuple("wedxza")
"""The keys around S, clockwise from north-west, as `Direction` is."""

MORE_KEY = ";"
"""On every screen, it shows the keys that the footer had no room for."""

_KEY_GROUPS = {ARROWS: "←↑↓→", LIST_KEYS: "↑↓", DIGITS: "0-9", DIRECTIONS: "weadzx"}
_STAGE_NAMES: dict[str, str] = {
    "campaign": "a campaign",
    "move": "moving",
    "aim": "aiming a move",
    "choose": "choosing a battle",
    **{phase: phase for phase in BATTLE_PHASES},
    "bid": "Overrun's bidding",
    "defenders": "Overrun's fielding",
    "play": "Overrun's play",
    "over": "a finished game",
}
"""In the order of play."""


@dataclass(frozen=True)
class WithKey(Generic[Target]):
    """A method that is told which of its action's keys was pressed."""

    method: Callable[[Target, str], object]


class Action:
    """A method of a widget, with its keys and its guard. mypy checks that they fit each other."""

    def __init__(
        self,
        keys: Sequence[str],
        label: str,
        run: Callable[[Target], object] | WithKey[Target],
        help: str,
        *,
        target: type[Target] | None = None,
        guard: Callable[[Target], str | None] | None = None,
        stages: tuple[str, ...] = (),
        host_only: bool = False,
        pinned: Literal["always", "with room"] | None = None,
        shown_as: str = "",
    ) -> None:
        """
        Args:
            keys: Textual's names for them, or the characters. A string is one key a character.
            label: For the footer. An action with none stays out of it.
            target: The class of the widget that is run and guarded, if it is not the screen.
            guard: Gives the reason why it cannot be done now, or None.
            stages: Where the keys have this meaning. With none, everywhere.
            host_only: It reaches beyond one seat, so an invited player does not have it.
            pinned: When it keeps its place at the right of the footer.
        """
        self.keys, self.label, self.help = tuple(keys), label, help
        self.target: type[Widget] | None = target
        self.stages, self.host_only, self.pinned = stages, host_only, pinned
        self.shown_as = shown_as or _KEY_GROUPS.get(self.keys, "")
        self._run: Callable[[Any], object] | WithKey[Any] = run
        self._guard: Callable[[Any], str | None] | None = guard

    @property
    def shown(self) -> str:
        return self.shown_as or KEY_NAMES.get(self.keys[0], self.keys[0])

    @property
    def takes_key(self) -> bool:
        return isinstance(self._run, WithKey)

    def why_not(self, target: Widget) -> str | None:
        return self._guard(target) if self._guard else None

    def run(self, target: Widget, key: str) -> None:
        if isinstance(self._run, WithKey):
            self._run.method(target, key)
        else:
            self._run(target)


def stages_in_words(*actions: Action) -> str:
    """Where any of them has its meaning, to follow "It is for"."""
    stages = {stage for action in actions for stage in action.stages}
    if "move" in stages:
        stages.discard("aim")  # Aiming is a part of moving.
    phases = [phase for phase in BATTLE_PHASES if phase in stages]
    in_battle = f"a battle's {listed(phases, 'or')} phase" if phases else ""
    names = (
        in_battle if stage in phases else name
        for stage, name in _STAGE_NAMES.items()
        if stage in stages
    )
    return listed(dict.fromkeys(names), "or")


def lines_moved_by(key: str, page: int) -> int:
    """For one of the `LIST_KEYS`, in a view that is `page` lines high."""
    page, all_the_way = max(1, page - 1), 10**9
    moves = {
        "up": -1,
        "down": 1,
        "pageup": -page,
        "pagedown": page,
        "home": -all_the_way,
        "end": all_the_way,
    }
    return moves.get(key, 0)
