"""Numbers that can be read across a table."""

from itertools import product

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
_QUARTERS = dict(zip(map("".join, product(".#", repeat=4)), " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█", strict=True))


def big(number: int, scale: int) -> list[str]:
    """Draw a number in half blocks. Each dot of the 3 × 5 glyphs is `scale` columns wide."""
    rows = _rows(number)
    pixels = [
        [dot == "#" for dot in row for _ in range(scale)] for row in rows for _ in range(scale)
    ]
    pixels.append([False] * len(pixels[0]))
    return [
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(pixels[::2], pixels[1::2], strict=False)
    ]


def medium(number: int) -> list[str]:
    """Draw a number in three lines of quarter blocks, three columns to a digit."""
    rows = [""] * 5
    for digit in str(number):
        widths = (1, 2, 1) if digit == "1" else (2, 1, 2)
        for at, row in enumerate(_GLYPHS[digit].split()):
            rows[at] += "".join(dot * width for dot, width in zip(row, widths, strict=True)) + "."
    return _in_quarters([row[:-1] for row in rows])


def narrow(number: int) -> list[str]:
    """Draw a number in three lines of quarter blocks, two columns to a digit."""
    return _in_quarters(_rows(number))


def _in_quarters(rows: list[str]) -> list[str]:
    columns = range(0, len(rows[0]), 2)
    pairs = [[row[x : x + 2].ljust(2, ".") for x in columns] for row in (*rows, "")]
    return [
        "".join(_QUARTERS[above + below] for above, below in zip(upper, lower, strict=True))
        for upper, lower in zip(pairs[::2], pairs[1::2], strict=True)
    ]


def _rows(number: int) -> list[str]:
    glyphs = [_GLYPHS[digit].split() for digit in str(number)]
    return [".".join(glyph[row] for glyph in glyphs) for row in range(5)]
