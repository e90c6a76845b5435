"""Where each pane of the game screen goes. The one that is needed gets the room."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from hexfront_engine.rules.game_state import GameState
from hexfront_tui.drawing.tiling import Shape, fits, size_of

WIDE, TALL = 110, 30
"""From this size, every pane shows at once."""

CAPTION_BESIDE = 22
_SIDE_AT_LEAST = 35
_LOG_AT_LEAST = 5
_BORDER = 2
_FRAME = 4
"""The columns that a pane's border and padding take."""

Wanted = Callable[[int, int], int]


def needed_pane(state: GameState) -> str:
    position = state.position
    if position.phase == "overrun" or state.setup.kind == "overrun":
        return "overrun"
    return "battle" if position.battle else "minimap"


def arrange(
    room: Region, state: GameState, front: str, shapes: Sequence[Shape], wanted: Wanted
) -> dict[str, Region]:
    """The panes that show, by id. `front` has the focus, and always does.

    `wanted` gives the lines that the battle, or the tally if that is in front, needs at a size.
    """
    if state.setup.kind == "overrun" and room.width >= WIDE:
        tally, log = room.split_vertical(-max(36, room.width // 4))
        return {"overrun": tally, "log": log}
    if room.width >= WIDE and room.bottom >= TALL:
        return _everything(room, state, front, wanted)
    if front in ("battle", "overrun"):
        spare = min(
            room.height - _BORDER - wanted(room.width - _FRAME, room.height - _BORDER),
            room.height // 3,
        )
        return (
            _stacked(room, **{front: None, "log": spare})
            if spare >= _LOG_AT_LEAST
            else {front: room}
        )
    if state.setup.kind == "overrun":
        return {"log": room}
    beside = _beside_the_map(room, state, shapes)
    if front == "minimap" and not beside:
        return {"minimap": room}
    map_room, side = room.split_vertical(room.width - beside) if beside else (None, room)
    places = _stacked(side, resources=_resources(state), log=None)
    return places | {"minimap": map_room} if map_room else places


def _resources(state: GameState) -> int:
    return len(state.setup.names) + 1 + _BORDER


def _stacked(room: Region, **heights: int | None) -> dict[str, Region]:
    """From the top down. The pane with no height takes what is left."""
    left = max(_BORDER + 1, room.height - sum(filter(None, heights.values())))
    regions, y = {}, room.y
    for pane, height in heights.items():
        regions[pane] = Region(room.x, y, room.width, height or left)
        y += height or left
    return regions


def _everything(room: Region, state: GameState, front: str, wanted: Wanted) -> dict[str, Region]:
    position, folded, resources = state.position, _BORDER + 1, _resources(state)
    tally = position.overrun and "overrun" in (front, position.phase)
    # The map keeps its size if it can. A map that jumps is tiring, and slow to send.
    map_room, side = room.split_vertical(-max(47, room.width // 3))
    spare = room.height - resources - folded - _LOG_AT_LEAST
    battle = _BORDER + min(5, max(1, len(position.attackers)))
    if position.battle and not tally:
        battle = max(_BORDER + wanted(side.width - _FRAME, spare - _BORDER), spare - 2)
    if battle <= spare and not tally:
        return {"minimap": map_room} | _stacked(
            side, resources=resources, battle=battle, overrun=folded, log=None
        )
    left, side = room.split_vertical(-max(60, room.width * 2 // 5))
    fight = {"battle": folded, "overrun": None} if tally else {"battle": None, "overrun": folded}
    log = max(_LOG_AT_LEAST, room.height // 4)
    return _stacked(left, minimap=None, log=log) | _stacked(side, resources=resources, **fight)


def _beside_the_map(room: Region, state: GameState, shapes: Sequence[Shape]) -> int:
    """How wide a column can stand beside the whole board, or 0 if none can."""
    columns, lines = room.width - _SIDE_AT_LEAST - _BORDER, room.height - _BORDER - 2
    shape = next((shape for shape in shapes[:-1] if fits(state.board, shape, columns, lines)), None)
    return min(47, room.width - size_of(state.board, shape)[0] - _BORDER) if shape else 0


def map_needs_its_frame_off(place: Region, state: GameState, shapes: Sequence[Shape]) -> bool:
    """Whether the board has proper hexes only at the full height, with its caption beside it."""
    framed = any(
        fits(state.board, s, place.width - _BORDER, place.height - _BORDER - 1) for s in shapes[:-1]
    )
    return not framed and fits(state.board, shapes[-2], place.width - CAPTION_BESIDE, place.height)
