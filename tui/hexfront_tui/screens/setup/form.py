"""The choices for a new game as lines, each beside the key that changes it."""

from collections.abc import Iterator

from textual.content import Content

from hexfront_engine.rules import house_rules
from hexfront_tui.formatting.board import fairness_lines
from hexfront_tui.formatting.styled_text import key_label, muted, presses, section_heading
from hexfront_tui.formatting.text_layout import BLANK, spread, wrapped
from hexfront_tui.screens.setup.draft import Draft

RULE_KEYS = {"rounding": "r", "beaten": "b", "last-stand": "l"}


def form_lines(draft: Draft, width: int) -> list[Content]:
    lines = [_line("p", Content.styled("Players, in turn order", "bold"), "", width)]
    for seat, (name, colour) in enumerate(zip(draft.players, draft.colours, strict=False)):
        swatch = Content.styled(f" {colour} ", f"$ink-{colour} on $fill-{colour}")
        lines.append(
            _line(str(seat + 1), Content.styled(name, f"bold $seat-{colour}"), swatch, width)
        )
    first = "at random" if draft.first_seat is None else draft.players[draft.first_seat]
    lines += [
        BLANK,
        _line("f", "First", first, width),
        _line("g", "Game's name", draft.name, width),
    ]
    if draft.kind == "overrun":
        return lines
    board, letters = draft.pictured
    return [
        *lines,
        BLANK,
        section_heading("House rules", width),
        *_rule_lines(draft.rules, width),
        BLANK,
        *fairness_lines(board, draft.colours, width, letters),
    ]


def _rule_lines(rules: house_rules.HouseRules, width: int) -> Iterator[Content]:
    for rule, value in rules.as_typed().items():
        is_unusual = rule in rules.unusual()
        shown = Content.styled(value, "bold $warning" if is_unusual else "")
        yield _line(RULE_KEYS[rule], rule.capitalize().replace("-", " "), shown, width)
        if is_unusual:
            meaning = wrapped(muted(house_rules.meaning(rule)), width - 3)
            yield from (line.pad_left(3) for line in meaning)


def _line(key: str, label: Content | str, value: Content | str, width: int) -> Content:
    value = Content.assemble(value).truncate(width // 2, ellipsis=True)
    return presses(spread(Content.assemble(key_label(key), "  ", label), value, width), key)
