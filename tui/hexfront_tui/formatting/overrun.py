"""A game of Overrun as lines of text, for the Overrun pane and for history."""

from itertools import cycle

from textual.content import Content

from hexfront_engine.rules.overrun import clock
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, SHRINES, Overrun
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import who
from hexfront_engine.views import hints
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.drawing.numerals import big
from hexfront_tui.formatting.forces import force_lines, two_forces
from hexfront_tui.formatting.styled_text import (
    badge,
    muted,
    name_of,
    progress_bar,
    seat_colour,
    seat_style,
    section_heading,
    sentence,
)
from hexfront_tui.formatting.text_layout import (
    BLANK,
    beside,
    centred,
    fit,
    flowed,
    paragraphs,
    spread,
    wrapped,
)

_ARROWS = {"S": "↓", "SW": "↙", "NW": "↖", "N": "↑", "NE": "↗", "SE": "↘"}
_CARD = 25
_LADDER = 10


def overrun_lines(
    setup: Setup,
    game: Overrun,
    width: int,
    height: int,
    selected: UnitPlace | None = None,
    *,
    all_bids: bool = False,
) -> list[Content]:
    scale = 2 if height >= 19 else 1
    if height >= 34 and width >= 70:
        scale = 4
    space = [BLANK] if height >= 24 else []
    if game.step == "bid":
        return _bidding(setup, game, width, scale)
    above = _bids(setup, game, width)
    if game.turn:
        shrines = _shrine_cards if height >= 30 and width >= 3 * _CARD else _shrine_rows
        above = [*space, *_score(setup, game, width, scale), *space]
        above += [section_heading("Shrines: stand in, and face", width), *shrines(game, width)]
    below = (
        [BLANK, *_bids(setup, game, width)]
        if game.turn and (all_bids or game.step == "over")
        else []
    )
    if height >= 30:
        above += [BLANK, section_heading("'Mechs", width)]
    forces = two_forces(
        lambda each: [
            _side(setup, game, seat, each, selected) for seat in (game.defenders, game.watchers)
        ],
        width,
        height - len(above) - len(below) - 1,
    )
    lines = [*above, BLANK, *forces, *below]
    return [line for line in lines if line.plain] if 0 < height < len(lines) else lines


def _with_number(
    number: int, scale: int, style: str, texts: list[Content], width: int
) -> list[Content]:
    """A big number, with sentences beside it."""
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


def _bidding(setup: Setup, game: Overrun, width: int, scale: int) -> list[Content]:
    how = "won the coin flip, and opens" if game.coin else "opens"
    lines = [sentence(setup, f"{who(game.seats[0])} {how} the bidding."), BLANK]
    if game.bid:
        texts = [sentence(setup, f"tons, bid by {who(game.other(game.bidder))}", "bold")]
        if game.highest_bid >= 1:
            texts.append(
                sentence(setup, f"{who(game.bidder)}'s highest legal bid is {game.highest_bid:,}.")
            )
        if warning := hints.bid_warning(game.highest_bid):
            texts.append(Content.styled(f"! {warning}", "bold $warning"))
        lines += [
            *_with_number(game.bid, min(scale, 2), "$primary", texts, width),
            BLANK,
            section_heading("Bids", width),
        ]
    for at, tons in list(enumerate(game.bids))[-_LADDER:]:
        seat = game.seats[at % 2]
        gauge = progress_bar(tons, game.bids[0], width - 21, seat_colour(setup, seat))
        lines.append(Content.assemble(fit(name_of(setup, seat), 12), f" {tons:>5,} t ", gauge))
    if game.bids:
        lines.append(BLANK)
    return [
        *paragraphs(lines, width),
        *paragraphs(map(muted, hints.BIDDING), width),
    ]


def _bids(setup: Setup, game: Overrun, width: int) -> list[Content]:
    bids = (
        Content.styled(f"{setup.letters[s]} {tons:,}", seat_style(setup, s))
        for s, tons in zip(cycle(game.seats), game.bids, strict=False)
    )
    return wrapped(Content.assemble(muted("Bids: "), muted(" › ").join(bids)), width, hang=6)


def _score(setup: Setup, game: Overrun, width: int, scale: int) -> list[Content]:
    colour = seat_colour(setup, game.defenders)
    if game.winner is None:
        urgent = clock.must_go_now(game) or clock.certain_winner(game) is not None
        verdict = sentence(setup, clock.in_words(game), "bold $warning" if urgent else "bold")
    else:
        side = game.role(game.winner).name
        verdict = sentence(setup, f"★ {who(game.winner)} wins as the {side}.", "bold")
    dot = " " if width >= 54 else ""
    track = Content.assemble(
        (f"●{dot}" * game.points, colour), (f"○{dot}" * (POINTS_TO_WIN - game.points), "$muted")
    )
    by_turn = " + ".join(map(str, game.scores())) or "none yet"
    texts = [
        Content.assemble(
            (f"of {POINTS_TO_WIN} points", "bold"),
            muted(" · "),
            (f"Turn {game.turn}" if game.winner is None else "Game over", "bold $primary"),
        ),
        track,
        muted(f"By turn: {by_turn}"),
        verdict,
    ]
    return _with_number(game.points, scale, colour, texts, width)


def _shrine_cards(game: Overrun, width: int) -> list[Content]:
    """Each shrine among its neighbours, as they lie on the mapsheet."""
    cards = []
    for number, hex in enumerate(SHRINES, 1):
        places = dict.fromkeys(_ARROWS, BLANK)
        if hex in game.removed:
            middle = muted(f"✗ {hex} went on turn {game.removed[hex]}")
        else:
            middle = Content.styled(f" {number} ▲ {hex} ", "bold $on-chip on $primary")
            for place, face in clock.approaches(hex):
                places[face] = Content.assemble(place, muted(f" {_ARROWS[face]}{face}"))
        upper, lower = (
            spread(places[w], places[e], _CARD - 4) for w, e in (("SE", "SW"), ("NE", "NW"))
        )
        rows = (BLANK, places["S"], upper, middle, lower, places["N"])
        cards.append([centred(row, width // 3) for row in rows])
    return beside(cards, width // 3, gap=0)


def _shrine_rows(game: Overrun, width: int) -> list[Content]:
    lines = []
    for number, hex in enumerate(SHRINES, 1):
        if hex in game.removed:
            lines.append(muted(f"{number} ✗ {hex} removed on turn {game.removed[hex]}"))
            continue
        start = Content.assemble(muted(f"{number} "), (f"▲ {hex} ", "bold $primary"))
        places = [
            Content.assemble(place, muted(f" {face}")) for place, face in clock.approaches(hex)
        ]
        rows = flowed(places, width - start.cell_length, gap=2 if width > 64 else 1)
        lines += [start + rows[0], *(row.pad_left(start.cell_length) for row in rows[1:])]
    return lines


def _side(
    setup: Setup, game: Overrun, seat: int, width: int, selected: UnitPlace | None
) -> list[Content]:
    defends = seat == game.defenders
    tons = (
        Content.assemble((f"{game.tons:,}", "bold"), muted(f" of {game.bid:,} t"))
        if defends
        else BLANK
    )
    role = game.role(seat)
    head = spread(Content.assemble(badge(setup, seat), " ", (role.name, "bold")), tons, width)
    skills = f"Piloting {role.piloting} Gunnery {role.gunnery}"
    lines = [head, spread(name_of(setup, seat), muted(skills), width)]
    if not game.turn:
        gauge = (
            progress_bar(game.tons, game.bid or 0, width, seat_colour(setup, seat))
            if defends
            else progress_bar(0, 1, width, "")
        )
        lines.append(gauge)
    lines += force_lines(seat, game.mechs(seat), selected, width, "No 'Mech fielded")
    if not game.turn:
        lines += [BLANK, *wrapped(muted(role.deployment), width)]
    return lines
