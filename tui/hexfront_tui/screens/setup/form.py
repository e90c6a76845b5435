"""The choices for a new game as lines, each beside the key that changes it."""

from collections.abc import Iterator

from textual.content import Content

from hexfront_engine.rules import house_rules, lengths
from hexfront_tui.formatting.fairness import fairness_lines
from hexfront_tui.formatting.styled_text import key_label, muted, presses, section_heading
from hexfront_tui.formatting.text_layout import BLANK, spread, wrapped
from hexfront_tui.screens.setup.draft import Draft

RULE_KEYS = {
    "rounds": "n",
    "token-points": "t",
    "battle-size": "s",
    "rounding": "r",
    "beaten": "b",
    "last-stand": "l",
}
LENGTH_KEYS = {"o": lengths.ONE_EVENING, "a": lengths.A_FEW_EVENINGS, "u": lengths.LAST_CAPITAL}


def form_lines(draft: Draft, width: int, height: int) -> list[Content]:
    first = "at random" if draft.first_seat is None else draft.players[draft.first_seat]
    lines = [
        _line("p", Content.styled("Players, in turn order", "bold"), "", width),
        *_player_lines(draft, width),
        _line("f", "First", first, width),
        _line("g", "Game's name", draft.name, width),
    ]
    if draft.kind == "overrun":
        return lines
    board = draft.pictured
    lines.append(_line("x", "Board", _board_source(draft), width))
    sections = [
        [section_heading("How long do you have?", width), *_length_lines(draft.rules)],
        [section_heading("House rules", width), *_rule_lines(draft.rules, width)],
        fairness_lines(board, draft.colours, width),
    ]
    has_room = len(lines) + sum(len(section) + 1 for section in sections) <= height
    for section in sections:
        lines += [BLANK, *section] if has_room else section
    return lines


def rule_title(rule: str) -> str:
    return rule.capitalize().replace("-", " ")


def _player_lines(draft: Draft, width: int) -> Iterator[Content]:
    for seat, (name, colour) in enumerate(zip(draft.players, draft.colours, strict=False)):
        marks = Content.styled(f" {colour} ", f"$ink-{colour} on $fill-{colour}")
        if level := draft.levels.get(name):
            marks = muted(f"{level} ") + marks
        yield _line(str(seat + 1), Content.styled(name, f"bold $seat-{colour}"), marks, width)


def _board_source(draft: Draft) -> str:
    if draft.board:
        return "laid out"
    return "one Catan box" if draft.catan else "dealt"


def _length_lines(rules: house_rules.HouseRules) -> Iterator[Content]:
    for key, length in LENGTH_KEYS.items():
        label = muted("○ ") + Content(length.name)
        if length.is_set_in(rules):
            label = Content.styled(f"● {length.name}", "bold")
        yield presses(Content.assemble(key_label(key), "  ", label), key)


def _rule_lines(rules: house_rules.HouseRules, width: int) -> Iterator[Content]:
    values, unusual = rules.spelled(), rules.unusual()
    for rule, key in RULE_KEYS.items():
        shown = Content.styled(values[rule], "bold $warning" if rule in unusual else "")
        yield _line(key, rule_title(rule), shown, width)
        if rule in unusual and rule not in house_rules.RANGES:
            meaning = wrapped(muted(house_rules.meaning(rule)), width - 3)
            yield from (line.pad_left(3) for line in meaning)


def _line(key: str, label: Content | str, value: Content | str, width: int) -> Content:
    value = Content.assemble(value).truncate(width // 2, ellipsis=True)
    return presses(spread(Content.assemble(key_label(key), "  ", label), value, width), key)
