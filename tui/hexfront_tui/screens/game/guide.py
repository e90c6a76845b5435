"""The line that says what to do next."""

from itertools import islice

from textual.content import Content

from hexfront_engine.games.game_view import GameView
from hexfront_engine.views import hints
from hexfront_tui.formatting.styled_text import key_label, muted, sentence
from hexfront_tui.formatting.text_layout import fit


def what_to_do(view: GameView) -> Content:
    if view.trouble:
        return Content.styled(f"✗ {view.trouble}", "bold $error")
    if view.save_status == "waiting":
        return Content.styled("Waiting for another terminal to finish writing…", "$warning")
    line = sentence(view.state.setup, hints.guide(view.state, view.viewer))
    if view.options.is_called:
        line = Content.assemble((" Your turn ", "bold reverse $success"), " ", line)
    match view.options.expected:
        case "accept":
            return line + _press("y", "accept")
        case "next":
            return line + _press("n", view.options.next_does)
    return line


def where_we_were(view: GameView, width: int) -> list[Content]:
    """The last note and order, for a screen with no room for the log."""
    latest = next(view.history.backwards())
    if not latest.number:
        return []
    notes = [note for note in islice(view.history.notes(), 1) if note != latest]
    said = (point.entry.says[-1].text for point in (*notes, latest))
    return [fit(sentence(view.state.setup, text, "$muted"), width) for text in said]


def _press(key: str, to_do: str) -> Content:
    return Content.assemble(muted(" Press "), key_label(key), muted(f" to {to_do}."))
