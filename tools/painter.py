"""A terminal's screen as a PNG. It needs the DejaVu Sans Mono font."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN = 12, 24, 12
# Each as left, top, right and bottom in eighths, so that neighbours meet as a terminal's do.
QUARTERS = ((4, 4, 8, 8), (0, 4, 4, 8), (4, 0, 8, 4), (0, 0, 4, 4))
BLOCKS = {c: [(0, 7 - n, 8, 8)] for n, c in enumerate("▁▂▃▄▅▆▇█")} | {
    c: [quarter for bit, quarter in enumerate(QUARTERS) if n >> bit & 1]
    for n, c in enumerate("▗▖▄▝▐▞▟▘▚▌▙▀▜▛█", 1)
}
BRAILLE = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
ANSI = {
    "black": "#000000", "red": "#cd3131", "green": "#0dbc79", "brown": "#d6c410",
    "blue": "#2456c8", "magenta": "#bc3fbc", "cyan": "#11a8cd", "white": "#c8c8c8",
    "brightblack": "#555555", "brightred": "#f14c4c", "brightgreen": "#23d18b",
    "brightbrown": "#f5f543", "brightblue": "#5b9eff", "brightmagenta": "#d670d6",
    "bfightmagenta": "#d670d6", "brightcyan": "#29b8db", "brightwhite": "#ffffff",
}  # fmt: skip


@cache
def _font(bold):
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20)


def _colours(char):
    ink = "#e5e5e5" if char.fg == "default" else ANSI.get(char.fg, f"#{char.fg}")
    paper = "#101010" if char.bg == "default" else ANSI.get(char.bg, f"#{char.bg}")
    return (paper, ink) if char.reverse else (ink, paper)


def paint(screen, gap=0):
    """`gap` is the pixels above each line that only its background fills, as on macOS."""
    size = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, "#0b0b0d")
    draw = ImageDraw.Draw(image)
    cells = [
        (MARGIN + x * WIDTH, MARGIN + y * HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for x, y, char in cells:
        draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), _colours(char)[1])
    for x, y, char in cells:
        ink = _colours(char)[0]
        if char.data in BLOCKS:
            for block in BLOCKS[char.data]:
                left, right = (x + eighths * WIDTH // 8 for eighths in block[::2])
                top, bottom = (y + gap + eighths * (HEIGHT - gap) // 8 for eighths in block[1::2])
                draw.rectangle((left, top, right - 1, bottom - 1), ink)
        elif "\u2800" <= char.data <= "\u28ff":  # Braille, which the font lacks.
            for bit, (column, row) in enumerate(BRAILLE):
                if ord(char.data[0]) >> bit & 1:
                    draw.circle((x + 3 + 6 * column, y + 3 + 6 * row), 1.6, ink)
        elif char.data.strip():
            draw.text((x, y), char.data, ink, _font(char.bold and char.data.isascii()))
        if char.strikethrough:
            draw.line((x, y + HEIGHT // 2, x + WIDTH, y + HEIGHT // 2), ink)
    return image
