"""Where to stand, and which way to face, to remove each shrine."""

from textual.content import Content

from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import SHRINES, Overrun
from hexfront_tui.formatting.styled_text import muted, section_heading
from hexfront_tui.formatting.text_layout import BLANK, beside, centred, flowed, spread

_ARROWS = {"S": "↓", "SW": "↙", "NW": "↖", "N": "↑", "NE": "↗", "SE": "↘"}

_CARD = 25


def shrine_lines(game: Overrun, width: int, roomy: bool) -> list[Content]:
    draw = _cards if roomy and width >= 3 * _CARD else _rows
    return [section_heading("Shrines: stand in, and face", width), *draw(game, width)]


def _cards(game: Overrun, width: int) -> list[Content]:
    """Draw each shrine among its neighbours, as they lie on the mapsheet."""
    cards = []
    for number, hex in enumerate(SHRINES, 1):
        places = dict.fromkeys(_ARROWS, BLANK)
        if hex in game.removed:
            middle = muted(f"✗ {hex} went on turn {game.removed[hex]}")
        else:
            middle = Content.styled(f" {number} ✦ {hex} ", "bold $on-chip on $primary")
            for place, face in clock.approaches(hex):
                places[face] = Content.assemble(place, muted(f" {_ARROWS[face]}{face}"))
        upper, lower = (
            spread(places[w], places[e], _CARD - 4) for w, e in (("SE", "SW"), ("NE", "NW"))
        )
        rows = (BLANK, places["S"], upper, middle, lower, places["N"])
        cards.append([centred(row, width // 3) for row in rows])
    return beside(cards, width // 3, gap=0)


def _rows(game: Overrun, width: int) -> list[Content]:
    lines = []
    for number, hex in enumerate(SHRINES, 1):
        if hex in game.removed:
            lines.append(muted(f"{number} ✗ {hex} removed on turn {game.removed[hex]}"))
            continue
        start = Content.assemble(muted(f"{number} "), (f"✦ {hex} ", "bold $primary"))
        places = [
            Content.assemble(place, muted(f" {face}")) for place, face in clock.approaches(hex)
        ]
        rows = flowed(places, width - start.cell_length, gap=2 if width > 64 else 1)
        lines += [start + rows[0], *(row.pad_left(start.cell_length) for row in rows[1:])]
    return lines
