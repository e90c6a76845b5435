"""Small pieces of styled text. Players' words go through `Content`, so they are never markup."""

from textual.binding import Binding
from textual.content import Content
from textual.style import Style

from hexfront_engine.rules.setup import Setup
from hexfront_engine.text import split_at_players
from hexfront_engine.views.style.emblems import EMBLEMS


def muted(text: str) -> Content:
    return Content.styled(text, "$muted")


def seat_colour(setup: Setup, seat: int) -> str:
    return f"$seat-{setup.colours[seat]}"


def seat_style(setup: Setup, seat: int) -> str:
    return f"bold {seat_colour(setup, seat)}"


def name_of(setup: Setup, seat: int) -> Content:
    return Content.styled(setup.names[seat], seat_style(setup, seat))


def badge(setup: Setup, seat: int) -> Content:
    """Return the emblem that marks a player's hexes, on their colour."""
    colour = setup.colours[seat]
    return Content.styled(f" {EMBLEMS[seat]} ", f"bold $ink-{colour} on $fill-{colour}")


def player_label(setup: Setup, seat: int) -> Content:
    return Content.assemble(badge(setup, seat), " ", name_of(setup, seat))


def name_plate(setup: Setup, seat: int) -> Content:
    """Return a player's name on their colour, reversed so that it stands out without colour too."""
    colour = setup.colours[seat]
    style = f"bold reverse $fill-{colour} on $ink-{colour}"
    return Content.styled(f" {EMBLEMS[seat]} {setup.names[seat]} ", style)


def sentence(setup: Setup, text: str, style: str = "") -> Content:
    """Style one of the engine's sentences, with each player named in their colour."""
    named = [name_of(setup, p) if isinstance(p, int) else p for p in split_at_players(text)]
    return Content.assemble(*named).stylize_before(style) if style else Content.assemble(*named)


def key_label(name: str, label: str = "") -> Content:
    return Content.assemble((name, "bold $primary"), f" {label}" if label else "")


def clickable(text: Content, action: str) -> Content:
    return text.stylize(Style.from_meta({"@click": action}))


def presses(text: Content, key: str) -> Content:
    """Make a click on the text do what the key does."""
    (binding,) = Binding.make_bindings([Binding(key, "")])  # It turns ? into question_mark.
    return clickable(text, f"app.simulate_key({binding.key!r})")


def progress_bar(part: int, whole: int, width: int, style: str) -> Content:
    """Draw a bar in heavy and light lines, which read without colour. Only the whole fills it."""
    filled = max(min(part, 1), width * min(part, whole) // max(whole, 1))
    return Content.assemble(("━" * filled, style), ("─" * (width - filled), "$edge"))


def section_heading(text: str, width: int) -> Content:
    return Content.assemble((text, "bold $primary"), " ", ("─" * (width - len(text) - 1), "$edge"))
