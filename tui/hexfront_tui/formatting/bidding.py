"""Overrun's bidding: the ladder of bids, beside what is being bid for."""

from textual.content import Content

from hexfront_engine.rules.overrun.tally import DEFENDERS, WATCHER_NAMES, WATCHERS, Overrun
from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import count, listed, player_placeholder
from hexfront_engine.views.guidance import bidding, captions, hints
from hexfront_tui.formatting.big_number import with_number
from hexfront_tui.formatting.forces import half_of
from hexfront_tui.formatting.shrines import shrine_lines
from hexfront_tui.formatting.styled_text import (
    muted,
    name_of,
    progress_bar,
    seat_colour,
    section_heading,
    sentence,
)
from hexfront_tui.formatting.text_layout import BLANK, beside, fit, paragraphs, wrapped

_LADDER = 10
_TWO_COLUMNS = 72


def bidding_lines(setup: Setup, game: Overrun, width: int, height: int) -> list[Content]:
    each, roomy = half_of(width) if width >= _TWO_COLUMNS else width, height >= 28
    bids = [*_latest_bid(setup, game, each, 2 if roomy else 1), *_ladder(setup, game, each)]
    forces, watchers = _forces(game, each), _watchers(each)
    if each == width:
        lines = [*bids, *forces, *watchers]
    elif roomy:
        lines = [*beside([bids, [*watchers, BLANK, *forces]], each), BLANK]
    else:
        lines = beside([[*bids, *watchers], forces], each)
    rules = paragraphs(map(muted, hints.BIDDING), width)
    return [*lines, *shrine_lines(game, width, roomy), BLANK, *rules]


def _latest_bid(setup: Setup, game: Overrun, width: int, scale: int) -> list[Content]:
    lines = wrapped(sentence(setup, captions.opening(game)), width)
    if not game.bid:
        return [*lines, BLANK]
    texts = [sentence(setup, f"tons, bid by {player_placeholder(game.other(game.bidder))}", "bold")]
    if game.highest_bid >= 1:
        highest = f"{player_placeholder(game.bidder)}'s highest legal bid is {game.highest_bid:,}."
        texts.append(sentence(setup, highest))
    if warning := hints.bid_warning(game.highest_bid):
        texts.append(Content.styled(f"! {warning}", "bold $warning"))
    if scale == 1 or width < 40:
        return [
            *lines,
            *with_number(game.bid, 1, "$primary", texts[:1], width),
            *paragraphs(texts[1:], width),
        ]
    return [*lines, BLANK, *with_number(game.bid, scale, "$primary", texts, width), BLANK]


def _ladder(setup: Setup, game: Overrun, width: int) -> list[Content]:
    if not game.bids:
        return []
    lines = [section_heading("Bids", width)]
    for at, tons in list(enumerate(game.bids))[-_LADDER:]:
        seat = game.seats[at % 2]
        bar = progress_bar(tons, game.bids[0], width - 21, seat_colour(setup, seat))
        lines.append(Content.assemble(fit(name_of(setup, seat), 12), f" {tons:>5,} t ", bar))
    return [*lines, BLANK]


def _forces(game: Overrun, width: int) -> list[Content]:
    if game.bid:
        title = f"What {count(game.bid, 'ton')} would field"
        forces = [(force.title, force.mechs) for force in bidding.forces_for(game.bid)]
    else:
        title = "What a bid would field"
        forces = [
            (f"{tons} tons", bidding.forces_for(tons)[0].mechs) for tons in bidding.USUAL_BIDS
        ]
    if not forces:
        return []
    texts = (Content.assemble((f"{name}: ", "bold"), mechs) for name, mechs in forces)
    skills = muted(f"The Defenders: {DEFENDERS.skills}")
    return [section_heading(title, width), *paragraphs([*texts, skills], width, hang=2)]


def _watchers(width: int) -> list[Content]:
    names = Content.styled(listed(WATCHER_NAMES), "bold")
    facts = muted(f"{WATCHERS.skills}. {WATCHERS.deployment}.")
    return [section_heading("Against the Watchers", width), *paragraphs([names, facts], width)]
