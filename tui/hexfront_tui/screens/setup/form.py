"""The choices for a new game as lines, each beside the key that changes it."""

from collections.abc import Iterator

from textual.content import Content

from hexfront_engine.rules import house_rules, lengths
from hexfront_engine.rules.board import fairness
from hexfront_tui.formatting.fairness import fairness_lines
from hexfront_tui.formatting.styled_text import key_label, muted, presses, section_heading
from hexfront_tui.formatting.text_layout import BLANK, spread, wrapped
from hexfront_tui.screens.setup.choices import GameChoices

RULE_KEYS = {
    "rounds": "n",
    "token-points": "t",
    "battle-size": "s",
    "rounding": "r",
    "beaten": "b",
    "last-stand": "l",
}
LENGTH_KEYS = "oau"
_WAYS = {
    False: ("In turns", "As in the write-up. Best for two or three: one battle at a time."),
    True: ("Together", "Secret moves, and a table for every player. Best for four or more."),
}


def form_lines(draft: GameChoices, width: int, height: int) -> list[Content]:
    first = "at random" if draft.first_seat is None else draft.players[draft.first_seat]
    has_turns = draft.kind != "event" and not draft.together
    players = Content.styled("Players, in turn order" if has_turns else "Players", "bold")
    name = _line("g", "Game's name", draft.name, width)
    if draft.kind == "event":
        names = wrapped(Content(", ".join(draft.players)), width - 3)
        return [
            _line("p", players, str(len(draft.players)), width),
            *(line.pad_left(3) for line in names),
            _line(RULE_KEYS["rounds"], "Rounds", draft.rounds, width),
            name,
        ]
    lines = [_line("p", players, "", width), *_player_lines(draft, width)]
    lines += [_line("f", "First", first, width), name] if has_turns else [name]
    if draft.kind == "overrun":
        return lines
    lines.append(_line("x", "Board", _board_source(draft), width))
    caveat = fairness.caveat(draft.together)
    sections = [
        [section_heading("How does the group play?", width), *_way_lines(draft, width)],
        [section_heading("How long do you have?", width), *_length_lines(draft, width)],
        [section_heading("House rules", width), *_rule_lines(draft, width)],
        [*fairness_lines(draft.pictured, draft.colours, width), *wrapped(muted(caveat), width)],
    ]
    has_room = len(lines) + sum(len(section) + 1 for section in sections) <= height
    for section in sections:
        lines += [BLANK, *section] if has_room else section
    return lines


def _radio(key: str, label: str, is_on: bool) -> Content:
    shown = Content.styled(f"● {label}", "bold") if is_on else muted("○ ") + Content(label)
    return presses(Content.assemble(key_label(key), "  ", shown), key)


def _remark(text: str, width: int) -> list[Content]:
    return [line.pad_left(3) for line in wrapped(muted(text), width - 3)]


def _way_lines(draft: GameChoices, width: int) -> Iterator[Content]:
    for together, (name, good_for) in _WAYS.items():
        yield _radio("w", name, together == draft.together)
        yield from _remark(good_for, width)


def rule_title(rule: str) -> str:
    return rule.capitalize().replace("-", " ")


def _player_lines(draft: GameChoices, width: int) -> Iterator[Content]:
    for seat, (name, colour) in enumerate(zip(draft.players, draft.colours, strict=False)):
        marks = Content.styled(f" {colour} ", f"$ink-{colour} on $fill-{colour}")
        if level := draft.levels.get(name):
            marks = muted(f"{level} ") + marks
        yield _line(str(seat + 1), Content.styled(name, f"bold $seat-{colour}"), marks, width)


def _board_source(draft: GameChoices) -> str:
    if draft.board:
        return "laid out"
    return "one Catan box" if draft.catan else "dealt"


def _length_lines(draft: GameChoices, width: int) -> Iterator[Content]:
    for key, length in zip(LENGTH_KEYS, lengths.offered(draft.together), strict=True):
        yield _radio(key, length.name, length is draft.length)
    if draft.length and draft.rules.rounds:
        yield from _remark(f"{draft.length.expect} {lengths.AN_HOUR_A_GAME}", width)


def _rule_lines(draft: GameChoices, width: int) -> Iterator[Content]:
    values, unusual = draft.rules.spelled(), draft.rules.unusual()
    yield _line("k", "Starting tokens", str(draft.tokens), width)
    for rule, key in RULE_KEYS.items():
        shown = Content.styled(values[rule], "bold $warning" if rule in unusual else "")
        yield _line(key, rule_title(rule), shown, width)
        if rule in unusual and rule not in house_rules.RANGES:
            yield from _remark(house_rules.meaning(rule, values[rule]), width)


def _line(key: str, label: Content | str, value: Content | str, width: int) -> Content:
    value = Content.assemble(value).truncate(width // 2, ellipsis=True)
    return presses(spread(Content.assemble(key_label(key), "  ", label), value, width), key)
