"""Dark and light, each for full colour and for a terminal's own sixteen."""

from dataclasses import replace

from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from hexfront_engine.views.style.colours import COLOURS

# Three tones of each paint, so that no hex has the colour of its neighbour. They stay distinct, and
# keep their hue, when they are rounded to 256 colours, as they usually are over SSH.
_DARK_TONES = {
    "red": ("#721f24", "#8e272b", "#ac2e2f"),
    "blue": ("#1f4596", "#2857b2", "#2f6acc"),
    "green": ("#14562c", "#1a742f", "#259148"),
    "yellow": ("#62560f", "#7f7314", "#9c871a"),
    "purple": ("#4a2a88", "#5f2fa8", "#7647c4"),
    "cyan": ("#0d565f", "#127480", "#188f9e"),
    "orange": ("#8c4210", "#ae5416", "#cc691c"),
    "pink": ("#862562", "#a42e7a", "#c44494"),
    "neutral": ("#25262b", "#313339", "#3e4047"),
    "gap": ("#18191d", "#1d1e23", "#222329"),
}
_LIGHT_TONES = {
    "red": ("#f08c90", "#f7a8ab", "#fcc6c8"),
    "blue": ("#7aa6f0", "#9ac4fa", "#bedcfe"),
    "green": ("#7cc890", "#a3dfb0", "#c6f0ce"),
    "yellow": ("#e0c858", "#eadc84", "#f9f0b4"),
    "purple": ("#b296ea", "#cdb6f7", "#e2d4fd"),
    "cyan": ("#6cccd4", "#9ce0e6", "#c4f2f4"),
    "orange": ("#f8a860", "#fec48f", "#ffdebc"),
    "pink": ("#f094d0", "#f8b4e2", "#fed4f0"),
    "neutral": ("#c8c9cc", "#d6d7d9", "#e4e4e6"),
    "gap": ("#eaeae8", "#eeeeec", "#f2f2f0"),
}


def theme_name(dark: bool, sixteen: bool) -> str:
    name = "hexfront-dark" if dark else "hexfront-light"
    return f"{name}-16" if sixteen else name


def _player(name: str, **uses: str) -> dict[str, str]:
    """Name the theme variables for one player's colour.

    `seat` is for their name. On their hexes, a stack is in `ink` or on a `counter`, in `ready`
    if it can move, and the rest is `soft`.
    """
    return {f"{use}-{name}": colour for use, colour in uses.items()}


def _full_colour(dark: bool) -> Theme:
    def either(on_dark: str, on_light: str) -> str:
        return on_dark if dark else on_light

    # The greys are nearly pure, or 256 colours would round them all to black or white.
    background, primary = either("#141519", "#f6f6f4"), either("#f2b357", "#9c5a00")
    ink, ready = either("#ffffff", "#141519"), either("#ffeb99", "#141519")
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
        "ready": ink,
        "fill-battle": either("#050506", "#ffffff"),
        "ink-battle": ink,
        "soft-battle": either("#aeb1bc", "#505259"),
        "ink-neutral": ink,
        "soft-gap": either("#6c6e78", "#8b8d94"),
        "soft-neutral": either("#aeb1bc", "#505259"),
    }
    for name, (shade, fill, tint) in (_DARK_TONES if dark else _LIGHT_TONES).items():
        variables |= {f"shade-{name}": shade, f"fill-{name}": fill, f"tint-{name}": tint}
    for name, colour in COLOURS.items():
        soft = Color.parse(variables[f"fill-{name}"]).blend(Color.parse(ink), 0.75).hex
        text = either(colour.on_dark, colour.on_light)
        variables |= _player(name, seat=text, counter=text, ink=ink, soft=soft, ready=ready)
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
        "seam": "ansi_black",
        "ready": "ansi_bright_white" if dark else "ansi_black",
        "fill-battle": "ansi_black" if dark else "ansi_bright_white",
        "ink-battle": "ansi_bright_white" if dark else "ansi_black",
        "soft-battle": "ansi_white" if dark else "ansi_black",
        "soft-gap": "ansi_bright_black",
        "soft-neutral": "ansi_bright_white" if dark else "ansi_black",
    }
    for name, colour in COLOURS.items():
        ink = "ansi_bright_white" if colour.ansi in ("red", "blue", "magenta") else "ansi_black"
        text = colour.ansi_on_dark if dark else colour.ansi
        variables |= _player(
            name,
            seat=f"ansi_{text}",
            fill=f"ansi_{colour.ansi}",
            counter="ansi_white" if dark else "ansi_bright_black",
            ink=ink,
            soft=ink,
            ready=ink,
        )
    return replace(
        base,
        name=theme_name(dark, sixteen=True),
        primary=primary,
        accent=primary,
        variables=variables,
    )


THEMES = [make(dark) for make in (_full_colour, _sixteen_colours) for dark in (True, False)]
