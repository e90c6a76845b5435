"""What is written on each hex. Nothing is told by colour alone."""

from collections.abc import Sequence
from typing import NamedTuple

from hexfront_engine.rules.board.geometry import Hex
from hexfront_engine.rules.game_state import GameState

Run = tuple[str, str]
"""Text and its style, in Textual's words."""
Label = tuple[Run, ...]
Wordings = tuple[Label, ...]
"""Ways to write one line, the fullest first. The first that fits is drawn."""


class Face(NamedTuple):
    paint: str
    """A player's colour, "neutral" or "gap"."""
    name: Wordings
    stack: Wordings
    dots: Wordings


def fitted(wordings: Wordings, room: int) -> Label:
    return next((label for label in wordings if sum(len(text) for text, _ in label) <= room), ())


def short(tokens: int) -> str:
    """At most three characters, rounding down from a thousand."""
    return str(tokens) if tokens < 1000 else f"{min(tokens // 1000, 99)}k"


def plain(*texts: str, style: str = "") -> Wordings:
    return tuple(((text, style),) for text in texts)


def bare_face(hex: Hex, paint: str, stack: Wordings = ()) -> Face:
    dots = (
        plain(f"{hex.dots}•")
        if hex.capital_of is None
        else plain(f"★ {hex.dots}•", f"★{hex.dots}•")
    )
    return Face(paint, plain(hex.name), stack, dots)


def faces_of(
    state: GameState, moves: Sequence[tuple[str, str, int]] | None = None
) -> dict[str, Face]:
    position, colours = state.position, state.setup.colours
    faces = {}
    for hex in state.board:
        owner = position.owners.get(hex.name)
        if owner is None:
            faces[hex.name] = bare_face(hex, "neutral")
        else:
            faces[hex.name] = bare_face(hex, colours[owner], _stack(state, hex.name, owner))
        if min(position.attackers.get(hex.name, 0), position.tokens.get(hex.name, 0)) >= 100:
            # Two such stacks may leave no room for the owner's letter beside them.
            face, letter = faces[hex.name], (state.setup.letters[position.owners[hex.name]], "bold")
            faces[hex.name] = face._replace(
                dots=((letter, (" ", ""), *face.dots[-1]), (letter, *face.dots[-1]), *face.dots)
            )
    return faces


def chip(state: GameState, seat: int) -> str:
    """The style of one player's tokens on a hex that may be another's."""
    colour = state.setup.colours[seat]
    return f"bold $on-chip on $chip-{colour}"


def _stack(state: GameState, name: str, owner: int) -> Wordings:
    position, letters = state.position, state.setup.letters
    letter, tokens, free = letters[owner], position.tokens.get(name, 0), state.movable(name)
    if attackers := position.attackers.get(name):
        theirs, style = letters[position.active], chip(state, position.active)
        return tuple(
            ((attack, style), (cross, ""), (defence, "bold"))
            for attack, cross, defence in (
                (f" {theirs} {attackers} ", " × ", f"{letter} {tokens}"),
                (f"{theirs}{attackers}", " × ", f"{letter}{tokens}"),
                (f"{theirs}{attackers}", "×", f"{letter}{tokens}"),
                (short(attackers), "×", f"{letter}{short(tokens)}"),
                (short(attackers), "×", short(tokens)),
            )
        )
    if not free:
        return plain(
            f"{letter} {tokens or '·'}", f"{letter} {short(tokens)}", style="bold" if tokens else ""
        )
    ready, moved = "bold reverse", f"+{tokens - free}" if tokens > free else ""
    return (
        ((f" {letter} ", "bold"), (f" ▸{free} ", ready), (f"{moved} ", "")),
        ((f"{letter} ", "bold"), (f"▸{free}", ready), (moved, "")),
        ((letter, "bold"), (f"▸{free}", ready), (moved, "")),
        ((f"{letter} ", "bold"), (f"{short(tokens)}▸", ready)),
    )


def threatened(state: GameState, face: Face, threats: Sequence[tuple[int, int]]) -> Face:
    """A face with what each enemy could bring. The dots give way only if both do not fit."""
    letters = state.setup.letters
    runs = [(f"!{short(tokens)}{letters[seat]}", chip(state, seat)) for seat, tokens in threats]
    fewer = ((*runs[:shown], ("+", "bold")) for shown in range(len(runs) - 1, 0, -1))
    wordings = (tuple(runs), *fewer, ((runs[0][0][:-1], runs[0][1]),), (("!", runs[0][1]),))
    if not face.stack:
        return face._replace(stack=wordings)
    return face._replace(dots=((*face.dots[-1], (" ", ""), *runs), *wordings))


def keyed(face: Face, key: str) -> Face:
    """A face that shows the key which moves a stack onto it."""
    name, mark = face.name[0][0], "bold $on-chip on $rim-reach"
    return face._replace(
        name=((name, (" ", ""), (f" {key} ", mark)), (name, (key, mark)), *face.name)
    )
