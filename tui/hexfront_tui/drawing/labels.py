"""The ways to write each thing on a hex, the fullest first. Nothing is told by colour alone."""

import unicodedata
from collections.abc import Iterable, Iterator

from hexfront_tui.drawing.faces import Face, Stack

Run = tuple[str, str]
"""Text and its style: `bold reverse $text-colour on $ground-colour`, or any part of that."""
Label = tuple[Run, ...]

SPACE: Run = " ", ""
CROSS: Run = "×", "bold $ink-battle"


def width_of(label: Label) -> int:
    return sum(len(text) for text, _ in label)


def fitted(labels: Iterable[Label], room: int) -> Label:
    """Return the first label that fits, or an empty one."""
    return next((label for label in labels if width_of(label) <= room), ())


def plate(colour: str) -> str:
    """Return the style for text on a patch of colour. It is reversed to show without colour too."""
    return f"bold reverse {colour} on $on-chip"


def short(tokens: int) -> str:
    """Write a count in at most three characters, rounding down to thousands from 1,000."""
    return str(tokens) if tokens < 1000 else f"{min(tokens // 1000, 99)}k"


def names(face: Face) -> Iterator[Label]:
    name = face.name + face.sign, f"$soft-{face.paint}"
    if face.key:
        yield name, SPACE, (f" {face.key} ", plate("$rim-reach"))
        yield name, (face.key, plate("$rim-reach"))
    yield (name,)


def dots(face: Face) -> Iterator[Label]:
    texts = [f"{face.dots}•"]
    if face.dots is None:
        texts = ["gap", "—"]
    elif face.is_capital:
        texts = [f"★ {face.dots}•", f"★{face.dots}•", f"★{face.dots}"]
    return (((text, f"$soft-{face.paint}"),) for text in texts)


def stacks(stack: Stack, *, in_battle: bool = False) -> Iterator[Label]:
    """Yield labels of an emblem and a count. `free_tokens` labels a stack that can partly move."""
    # With sixteen colours, a patch of the player's own would not show on their hex.
    style, sign = plate(f"$seat-{stack.colour}" if in_battle else f"$counter-{stack.colour}"), ""
    if stack.free == stack.tokens:
        style, sign = plate("$ready"), "▸"
    emblem, count = stack.emblem, f"{sign}{stack.tokens}"
    for text in (
        f" {emblem} {count} ",
        f"{emblem} {count}",
        f"{emblem}{count}",
        f"{emblem}{sign}{short(stack.tokens)}",
        f"{emblem}{short(stack.tokens)}",
    ):
        yield ((text, style),)


def free_tokens(stack: Stack) -> Iterator[Label]:
    for text in (f" ▸{stack.free} ", f"▸{stack.free}", "▸"):
        yield ((text, plate("$ready")),)


def partly_free(stack: Stack) -> Iterator[Label]:
    """Yield one-line labels for a stack and how many of its tokens can move."""
    _, count, sign = free_tokens(stack)
    for free in (count, sign):
        yield from ((*whole, *free) for whole in stacks(stack))


def battles(attacker: Stack, defender: Stack) -> Iterator[Label]:
    """Yield one-line labels for both stacks of a battle."""
    attacks, defences = stacks(attacker, in_battle=True), stacks(defender, in_battle=True)
    for attack, defence in zip(attacks, defences, strict=True):
        yield *attack, CROSS, *defence


def owners(stack: Stack) -> Iterator[Label]:
    """Yield the captions that can go under a stack's big digits."""
    emblem = stack.emblem, f"bold $ink-{stack.colour}"
    if stack.free:
        yield from ((emblem, SPACE, *free) for free in free_tokens(stack))
    elif all(map(_takes_one_cell, stack.player)):
        for name in (stack.player, stack.player.partition(" ")[0]):
            yield emblem, SPACE, (name, f"$soft-{stack.colour}")
    yield (emblem,)


def _takes_one_cell(character: str) -> bool:
    """Check that a character is one cell wide and not right-to-left, which terminals reorder."""
    return character.isascii() or (
        unicodedata.category(character) in ("Lu", "Ll")
        and unicodedata.bidirectional(character) == "L"
        and unicodedata.east_asian_width(character) not in ("W", "F")
    )


def threats(face: Face) -> Iterator[Label]:
    """Yield labels for the threats to a hex. They have no plate, which marks real tokens."""
    runs = [
        (f"!{stack.emblem}{short(stack.tokens)}", f"bold $seat-{stack.colour} on $fill-battle")
        for stack in face.threats
    ]
    yield tuple(runs)
    for shown in range(len(runs) - 1, 0, -1):
        yield *runs[:shown], ("+", f"bold $ink-{face.paint}")
    style = runs[0][1]
    yield (runs[0],)
    yield ((f"!{short(face.threats[0].tokens)}", style),)
    yield (("!", style),)
