"""Finishing a half-typed order."""

from collections.abc import Iterable, Sequence

from hexfront_engine.rules import house_rules
from hexfront_engine.rules.orders.grammar import FORMS, quoted
from hexfront_engine.rules.orders.parser import first_word
from hexfront_engine.rules.overrun.tally import SHRINES
from hexfront_engine.rules.position import LEVELS


def complete(
    line: str, players: Sequence[str], hexes: Iterable[str], units: Iterable[str]
) -> str | None:
    """The line with its last word finished by the first verb, player, hex or unit that fits."""
    verb, rest = first_word(line.lstrip())
    if " " not in line.lstrip():
        return _finish(line, verb, FORMS)
    form = FORMS.get(verb.lower())
    if form and "order" in form.parts and (inner := first_word(rest)[1]):
        whole = complete(inner, players, hexes, units)
        return whole and line.removesuffix(inner) + whole
    rule = first_word(rest)[0].lower()
    for part in form.parts if form else ():
        word, after = first_word(rest)
        open_quote = word.startswith('"')
        if part == "number" and form and "name" in form.parts and not word.isdigit():
            return _finish(line, rest, units)
        if not after or open_quote:
            names = [quoted(name) for name in players]
            choices = {
                "player": names,
                "player|none": [*names, "none"],
                "hex": hexes,
                "shrine": SHRINES,
                "level": [*LEVELS, "off"],
                "rule": house_rules.KEYS,
                "value": house_rules.choices(rule) if rule in house_rules.KEYS else (),
            }
            return _finish(line, rest, choices.get(part, ()))
        rest = after
    return None


def _finish(line: str, start: str, choices: Iterable[str]) -> str | None:
    for choice in choices if start else ():
        if choice.lower().startswith(start.lower()):
            return line + choice[len(start) :]
        if choice.lower().startswith(f'"{start.lower()}'):
            return line.removesuffix(start) + choice
    return None
