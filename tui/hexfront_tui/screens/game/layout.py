"""Where each pane of the game screen goes. The one that is needed gets the room."""

from collections.abc import Callable, Sequence

from textual.geometry import Region, clamp

from hexfront_engine.rules.game_state import GameState
from hexfront_tui.drawing.tiling import Shape, fits, size_of
from hexfront_tui.formatting.battle import shows_whole
from hexfront_tui.screens.sizes import WIDE

CAPTION_BESIDE = 22
_SIDE_AT_LEAST = 35
LOG_AT_LEAST = 5
_MAP_AT_LEAST = 43
"""The columns in which 19 hexes still show."""
_ALL_PANES = 35
"""With this many lines of room, every pane shows whatever the forces need, if only as a line."""
_BORDER = 2
FOLDED = _BORDER + 1
"""The height of a pane that shows one line."""
_FRAME = 4
"""The columns that a pane's border and padding take."""

Wanted = Callable[[int, int], int]


def needed_pane(state: GameState) -> str:
    if state.phase == "overrun" or state.setup.kind == "overrun":
        return "overrun"
    return "battle" if state.open_battle else "minimap"


def arrange(
    room: Region, state: GameState, front: str, shapes: Sequence[Shape], wanted: Wanted, tall: bool
) -> dict[str, Region]:
    """The panes that show, by id. `front` has the focus, and always does.

    `wanted` gives the lines that the battle, or the tally if that is in front, needs at a size.
    """
    if state.setup.kind == "overrun" and room.width >= WIDE:
        tally, log = room.split_vertical(-max(36, room.width // 4))
        return {"overrun": tally, "log": log}
    if room.width >= WIDE and tall:
        return _everything(room, state, front, wanted)
    if front in ("battle", "overrun"):
        spare = min(
            room.height - _BORDER - wanted(room.width - _FRAME, room.height - _BORDER),
            room.height // 3,
        )
        return (
            _stacked(room, **{front: None, "log": spare})
            if spare >= LOG_AT_LEAST
            else {front: room}
        )
    if state.setup.kind == "overrun":
        return {"log": room}
    beside = _beside_the_map(room, state, shapes)
    if front == "minimap" and not beside:
        return {"minimap": room}
    map_room, side = room.split_vertical(room.width - beside) if beside else (None, room)
    heights: dict[str, int | None] = {"resources": _resources(state)}
    spare = side.height - _resources(state) - LOG_AT_LEAST
    if state.position.attackers and not state.open_battle and spare > FOLDED:
        heights["battle"] = min(spare, _BORDER + wanted(side.width - _FRAME, 0))
    places = _stacked(side, **heights, log=None)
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
    position, resources = state.position, _resources(state)
    tally = state.overrun and "overrun" in (front, state.phase)
    # The map keeps its size if it can. A map that jumps is tiring, and slow to send.
    map_room, side = room.split_vertical(-max(47, room.width // 3))
    spare = room.height - resources - FOLDED - LOG_AT_LEAST
    battle = FOLDED
    if position.attackers and not state.open_battle and not tally:
        battle = _BORDER + clamp(wanted(side.width - _FRAME, spare - _BORDER), 1, spare - 2)
    if state.open_battle and not tally:
        battle = max(_BORDER + wanted(side.width - _FRAME, spare - _BORDER), spare - 2)
        if state.phase != "resolve" and not _fight_fits(state, side.width, spare):
            if places := _room_for_the_fight(room, state, front):
                return places
            battle = spare
    if not tally and (battle <= spare or front == "minimap"):
        heights = {"resources": resources, "battle": min(battle, spare), "overrun": FOLDED}
        return {"minimap": map_room} | _stacked(side, **heights, log=None)
    left, side = room.split_vertical(-max(60, room.width * 2 // 5))
    fight = {"battle": FOLDED, "overrun": None} if tally else {"battle": None, "overrun": FOLDED}
    log = max(LOG_AT_LEAST, room.height // 4)
    return _stacked(left, minimap=None, log=log) | _stacked(side, resources=resources, **fight)


def _fight_fits(state: GameState, width: int, height: int) -> bool:
    return shows_whole(state, width - _FRAME, height - _BORDER)


def _room_for_the_fight(room: Region, state: GameState, front: str) -> dict[str, Region] | None:
    """The forces take what they need from the map, unless the player has turned to another pane."""
    if front == "minimap":
        return None
    for width in (room.width // 2, room.width - _MAP_AT_LEAST):
        if _fight_fits(state, width, room.height):
            left, right = room.split_vertical(-width)
            heights = {"resources": _resources(state), "overrun": FOLDED, "log": LOG_AT_LEAST}
            return _stacked(left, minimap=None, **heights) | {"battle": right}
    if front != "battle":
        return None
    fight, row = room.split_horizontal(-FOLDED)
    if room.height < _ALL_PANES and not _fight_fits(state, fight.width, fight.height):
        return {"battle": room}
    places = {"battle": fight}
    for pane, share in (("minimap", 4), ("resources", 3), ("overrun", 3)):
        places[pane], row = row.split_vertical(row.width // share)
    return places | {"log": row}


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
