"""A number to be read across a table, with sentences beside it."""

from textual.content import Content

from hexfront_tui.drawing.numerals import big
from hexfront_tui.formatting.text_layout import BLANK, paragraphs


def with_number(
    number: int, scale: int, style: str, texts: list[Content], width: int
) -> list[Content]:
    numeral = big(number, scale)
    indent = max(len(numeral[0]), 7 * scale) + 3
    lines = paragraphs(texts, width - indent)
    lines = [BLANK] * max(0, (len(numeral) - len(lines)) // 2) + lines
    height = max(len(numeral), len(lines))
    left = [
        Content.styled(row.center(indent - 2).ljust(indent), style)
        for row in [*numeral, *[""] * height]
    ]
    return [a + b for a, b in zip(left, [*lines, *[BLANK] * height], strict=False)][:height]
