"""Which words go on which line of a hex. The stack gets the middle, as large as it can be."""

from collections.abc import Callable
from functools import lru_cache, partial

from hexfront_tui.drawing import labels, numerals
from hexfront_tui.drawing.faces import Face, Stack
from hexfront_tui.drawing.labels import CROSS, SPACE, Label, fitted, width_of
from hexfront_tui.drawing.tiling import Shape

Block = list[Label]
Digits = Callable[[int], list[str]]

_SIZES: tuple[tuple[int, Digits], ...] = (
    (5, partial(numerals.big, scale=2)),
    (3, partial(numerals.big, scale=1)),
    (3, numerals.medium),
    (3, numerals.narrow),
)
"""The lines that each size of digits takes, the largest first."""

_POINT = 2
"""The columns that a tip of one line has for text."""
_OVERFLOW = 4
"""The columns that a tip may use, slopes included, for text that has no other place."""


@lru_cache(maxsize=2048)
def lettering(face: Face, shape: Shape, *, outlined: bool, big: bool) -> dict[int, Label]:
    """Return the text to centre on each line of a hex, counting lines from its top."""
    room = shape.width - 1
    # On an outline, what is written in a tip of one line would seem to be between three hexes.
    tips_are_lines = outlined and shape.tip == 1
    if tips_are_lines and (inside := _all_inside(face, room, shape.body)):
        return dict(enumerate(inside, shape.tip))
    block = _big_stacks(face, room, shape.body) if big and not tips_are_lines else None
    block = block or _small_stacks(face, room, shape.body)
    tip_room = shape.width // 2 - 1 if shape.tip > 1 else _POINT
    head = _name(face, tip_room + 1)
    foot = fitted(labels.dots(face), tip_room)
    if len(block) > shape.body:
        *block, foot = block
    elif (shape.tip == 1 or shape.body == 2) and max(1, len(block)) < shape.body:
        above: Block = [()] * (shape.body - 1 - len(block))
        block, foot = [*above, *block, fitted(labels.dots(face), room)], ()
    elif shape.body == 1 and not block:
        block, foot = [fitted(labels.dots(face), room)], ()
    elif (tips_are_lines or shape.width < 8) and not face.is_capital:
        foot = ()  # It would run into the names of the next row.
    lines = dict(enumerate(block, shape.tip + (shape.body - len(block)) // 2))
    return lines | {shape.tip - 1: head, shape.pitch: foot}


def _name(face: Face, room: int) -> Label:
    """Return the hex's name with its key, even if that takes more than the room."""
    return fitted(labels.names(face), max(room, len(face.name + face.sign + face.key)))


def _all_inside(face: Face, room: int, lines: int) -> Block | None:
    """Fit the name and the dots into the hex's body too, if the stacks leave them a line."""
    block = _small_stacks(face, room, lines - 1) or [()]
    if len(block) >= lines:
        return None
    if len(block) < lines - 1:
        return [_name(face, room), *block, fitted(labels.dots(face), room)]
    name = _name(face, room - 3)
    dots = fitted(labels.dots(face), room - width_of(name) - 1)
    return [(*name, SPACE, *dots), *block] if dots else None


def _small_stacks(face: Face, room: int, lines: int) -> Block:
    """Lay out the stacks in ordinary digits. What `lines` cannot hold goes in the lower tip."""
    block = _small_counts(face, room, lines - 1 if face.threats else lines)
    if face.threats and len(block) <= lines:
        block.append(fitted(labels.threats(face), room if len(block) < lines else _OVERFLOW))
    return block


def _small_counts(face: Face, room: int, lines: int) -> Block:
    holder = face.holder
    if not holder:
        return []
    if face.attacker:
        if lines < 2 and (both := fitted(labels.battles(face.attacker, holder), room)):
            return [both]
        attack = fitted(labels.stacks(face.attacker, in_battle=True), room - 1)
        defences = labels.stacks(holder, in_battle=True)
        defence = fitted(defences, room if lines > 1 else _OVERFLOW)
        return [(*attack, CROSS), defence]
    if not holder.tokens:
        return [((holder.emblem, f"$ink-{holder.colour}"),)]
    if holder.free in (0, holder.tokens):
        return [fitted(labels.stacks(holder), room)]
    if lines < 2:
        return [fitted(labels.partly_free(holder), room)]
    return [fitted(labels.stacks(holder), room), fitted(labels.free_tokens(holder), room)]


def _big_stacks(face: Face, room: int, lines: int) -> Block | None:
    """Lay out the stacks in the largest digits that fit, or return None if none do."""
    if not face.holder or not face.holder.tokens:
        return None
    threats = [fitted(labels.threats(face), room)] if face.threats else []
    for height, digits in _SIZES:
        spare = lines - height - len(threats)
        if spare < 0:
            continue
        if face.attacker:
            block = _big_battle(face.attacker, face.holder, digits, captioned=spare > 0)
        else:
            block = _big_stack(face.holder, digits, room, captioned=spare > 0)
        # Digits that reached the side would run into the neighbour's.
        if _fit(block, room if digits is numerals.narrow else room - 2):
            return block + threats
    return None


def _fit(block: Block, room: int) -> bool:
    return all(width_of(label) <= room for label in block)


def _big_stack(stack: Stack, digits: Digits, room: int, *, captioned: bool) -> Block:
    ink = f"$ink-{stack.colour}"
    style = f"$ready-{stack.colour}" if stack.free else ink
    rows: Block = [((row, style),) for row in digits(stack.tokens)]
    if captioned:
        return [*rows, fitted(labels.owners(stack), room - 4)]
    side: Block = [((stack.emblem, f"bold {ink}"),)]
    if stack.free:
        _, count, sign = labels.free_tokens(stack)
        side.append(sign if stack.free == stack.tokens else count)
    spaced = _beside(side, [(SPACE,)], rows)
    return spaced if _fit(spaced, room - 2) else _beside(side, rows)


def _big_battle(attacker: Stack, defender: Stack, digits: Digits, *, captioned: bool) -> Block:
    sides = []
    for stack in (attacker, defender):
        style = f"$seat-{stack.colour}"
        rows: Block = [((row, style),) for row in digits(stack.tokens)]
        emblem = ((stack.emblem, f"bold {style}"),)
        if captioned:
            sides.append([*rows, ((stack.emblem.center(width_of(rows[0])), f"bold {style}"),)])
        elif stack is attacker:
            sides.append(_beside([emblem], rows))
        else:
            sides.append(_beside(rows, [emblem]))
    # Without the spaces, and without colour, 3 against 2 would read as 32.
    return _beside(sides[0], [(), (SPACE, CROSS, SPACE)], sides[1])


def _beside(*blocks: Block) -> Block:
    """Join blocks side by side, aligned at the top."""
    lines: Block = [()] * max(map(len, blocks))
    for block in blocks:
        width = max(map(width_of, block))
        for number in range(len(lines)):
            label = block[number] if number < len(block) else ()
            lines[number] += (*label, (" " * (width - width_of(label)), ""))
    return lines
