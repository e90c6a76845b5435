"""The prompts in which an order is typed: whole, or the rest of one that a key began."""

from collections.abc import Callable
from itertools import islice

from textual.content import Content

from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.errors import HexfrontError
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.games.staleness import ClientVersion
from hexfront_engine.views.guidance.completion import complete
from hexfront_tui.formatting.styled_text import sentence
from hexfront_tui.screens.game.messages import AskForRest
from hexfront_tui.widgets.prompts import Question

GiveTyped = Callable[[str, ClientVersion], object]

_MOST_RECALLED = 100


def rest_of_order(live: LiveGame, asked: AskForRest, give: GiveTyped) -> Question:
    """Ask for the rest of an order. It applies to the position in which it was begun."""
    state, seen = live.view.state, live.view.seen

    def whole(text: str) -> str:
        return f"{live.view.state.as_typed(asked.start)} {text}"

    def preview(text: str) -> Content | None:
        if not text or (asked.hint_first and text == asked.text):
            return None
        return _preview(live, whole(text), seen)

    return Question(
        sentence(state.setup, asked.label),
        answer=lambda text: give(whole(text), seen),
        text=asked.text,
        replace=asked.replace,
        between_lines=asked.between_lines,
        hint=sentence(state.setup, asked.hint),
        preview=preview,
    )


def order_line(live: LiveGame, typed_before: list[str], give: GiveTyped) -> Question:
    """Ask for a whole order. What is typed is added to `typed_before`, latest first."""
    state, seen, units = live.view.state, live.view.seen, _unit_names(live)
    latest = islice(live.view.history.backwards(), _MOST_RECALLED)
    given = (state.as_typed(line) for _, entry in latest for line in reversed(entry.orders))

    def answer(line: str) -> None:
        nonlocal seen
        if line.strip():
            typed_before.insert(0, line.strip())
            # It is for the position in which typing began. After a refusal, for the new one.
            begun_in, seen = seen, live.view.seen
            give(line, begun_in)

    return Question(
        ":",
        answer,
        hint="An order, such as: move C1 C2 3. Tab completes, and ↑ recalls.",
        preview=lambda line: _preview(live, line, seen) if line.strip() else None,
        complete=lambda line: complete(line, state.setup.names, state.board.hexes, units),
        history=list(dict.fromkeys([*typed_before, *given])),
    )


def _preview(live: LiveGame, line: str, seen: ClientVersion) -> Content:
    says, warnings, _ = live.game.preview(line, seen)
    setup, cautions = live.view.state.setup, "".join(f" ! {text}" for text in warnings)
    outcome = sentence(setup, f"Enter: {says[0] if says else line}", "$muted")
    return outcome + sentence(setup, cautions, "$warning")


def _unit_names(live: LiveGame) -> list[str]:
    """List the names that can be completed after `buy` or `field`."""
    state, collections = live.view.state, live.game.collections
    try:
        return [
            entry.name
            for seat in live.view.options.add_unit.choices
            for entry in Catalogue(state, seat, collections, []).entries
        ]
    except HexfrontError:  # Damaged collections need not keep anyone from typing an order.
        return []
