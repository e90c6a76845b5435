"""Dark and light, each for full colour and for a terminal's own sixteen."""

from dataclasses import replace

from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from hexfront_engine.views.colours import COLOURS


def theme_name(dark: bool, sixteen: bool) -> str:
    name = "hexfront-dark" if dark else "hexfront-light"
    return f"{name}-16" if sixteen else name


def _player(name: str, text: str, fill: str, ink: str, soft: str) -> dict[str, str]:
    uses = {"seat": text, "chip": text, "fill": fill, "ink": ink, "soft": soft}
    return {f"{use}-{name}": colour for use, colour in uses.items()}


def _full_colour(dark: bool) -> Theme:
    def either(on_dark: str, on_light: str) -> str:
        return on_dark if dark else on_light

    # The greys are nearly pure, or 256 colours would round them all to black or white.
    background, primary = either("#141519", "#f6f6f4"), either("#f2b357", "#9c5a00")
    variables = {
        "muted": either("#8f929e", "#64666e"),
        "edge": either("#41434d", "#bebfc4"),
        "selected": either("#34363f", "#dedfe2"),
        "block-cursor-background": either("#34363f", "#dedfe2"),
        "block-cursor-blurred-background": either("#34363f", "#dedfe2"),
        "scrollbar": either("#8f929e", "#64666e"),
        "on-chip": background,
        "rim-cursor": either("#ffffff", "#141519"),
        "rim-reach": either("#c9913c", "#d18f1f"),
        "rim-battle": either("#f2b357", "#b86a00"),
        "fill-neutral": either("#2e3038", "#dcdcde"),
        "ink-neutral": either("#aeb1bc", "#505259"),
        "fill-gap": either("#1c1d22", "#eeeeec"),
        "ink-gap": either("#6c6e78", "#8b8d94"),
        "soft-gap": either("#6c6e78", "#8b8d94"),
        "soft-neutral": either("#aeb1bc", "#505259"),
    }
    for name, colour in COLOURS.items():
        text, fill = (
            (colour.on_dark, colour.dark_fill) if dark else (colour.on_light, colour.light_fill)
        )
        ink = either("#ffffff", "#141519")
        variables |= _player(
            name, text, fill, ink, Color.parse(fill).blend(Color.parse(ink), 0.7).hex
        )
    return Theme(
        theme_name(dark, sixteen=False),
        dark=dark,
        primary=primary,
        accent=primary,
        secondary=either("#7fb5ff", "#1f5ec4"),
        success=either("#7fd88f", "#17733d"),
        warning=either("#ecd367", "#7d6700"),
        error=either("#ff8790", "#b82536"),
        foreground=either("#dcdee5", "#222329"),
        background=background,
        surface=either("#1d1e23", "#ececea"),
        panel=either("#25272d", "#e2e2e0"),
        variables=variables,
    )


def _sixteen_colours(dark: bool) -> Theme:
    base = BUILTIN_THEMES["ansi-dark" if dark else "ansi-light"]
    primary = "ansi_yellow" if dark else "ansi_blue"
    variables = base.variables | {
        "muted": "ansi_white" if dark else "ansi_bright_black",
        "edge": "ansi_bright_black",
        "selected": "ansi_bright_black" if dark else "ansi_white",
        "on-chip": "ansi_black" if dark else "ansi_bright_white",
        "rim-cursor": "ansi_bright_white" if dark else "ansi_black",
        "rim-reach": "ansi_bright_yellow",
        "rim-battle": "ansi_bright_yellow",
        "fill-neutral": "ansi_bright_black" if dark else "ansi_white",
        "ink-neutral": "ansi_bright_white" if dark else "ansi_black",
        "fill-gap": "ansi_black" if dark else "ansi_bright_white",
        "ink-gap": "ansi_bright_black",
        "soft-gap": "ansi_bright_black",
        "soft-neutral": "ansi_bright_white" if dark else "ansi_black",
    }
    for name, colour in COLOURS.items():
        ink = "ansi_bright_white" if colour.ansi in ("red", "blue", "magenta") else "ansi_black"
        # The plain blue of many terminals cannot be read on black.
        text = "bright_blue" if dark and colour.ansi == "blue" else colour.ansi
        variables |= _player(name, f"ansi_{text}", f"ansi_{colour.ansi}", ink, ink)
    return replace(
        base,
        name=theme_name(dark, sixteen=True),
        primary=primary,
        accent=primary,
        variables=variables,
    )


THEMES = [make(dark) for make in (_full_colour, _sixteen_colours) for dark in (True, False)]
