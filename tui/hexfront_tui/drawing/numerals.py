"""Numbers that can be read across a table."""

_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
}


def big(number: int, scale: int) -> list[str]:
    """Lines of half blocks. Each dot of the 3 × 5 glyphs is `scale` columns wide."""
    glyphs = [_GLYPHS[digit].split() for digit in str(number)]
    rows = [".".join(glyph[row] for glyph in glyphs) for row in range(5)]
    pixels = [
        [dot == "#" for dot in row for _ in range(scale)] for row in rows for _ in range(scale)
    ]
    pixels.append([False] * len(pixels[0]))
    return [
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(pixels[::2], pixels[1::2], strict=False)
    ]
