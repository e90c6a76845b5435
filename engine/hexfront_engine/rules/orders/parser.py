"""The one parser, for the command line, the order line and replays."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from hexfront_engine import limits
from hexfront_engine.errors import Ambiguous, Malformed
from hexfront_engine.rules.orders import As, At, Join, Order, Roll, SetHex
from hexfront_engine.rules.orders.grammar import EVENT_FORMS, FORMS, PHRASES, Form, Part
from hexfront_engine.rules.position import LEVELS, Level
from hexfront_engine.text import folded, listed, validate_text, whole_number

_WORD = re.compile(r'"([^"]*)"(?:\s+|$)|(\S+)\s*')
# A word that was meant as a number, even if it is not a usable one. 007 is a figure's id.
_NUMERIC = re.compile(r"(?!0+[1-9]\d*$)[-+]?\d[\d.,]*")
_SPACED_NEWCOMER = re.compile(r'([^"\s]+ [^"\d]+) ([A-Za-z]\d+(?: +\d+)?)')


def parse(line: str, players: Sequence[str]) -> Order:
    validate_text(line.replace("\t", " "), "An order", limits.ORDER_LINE)
    verb, rest = first_word(line.replace("\t", " ").strip())
    if phrase := PHRASES.get(folded(line)):
        return phrase()
    form = FORMS.get(verb.lower())
    if (short := EVENT_FORMS.get(verb.lower())) and len(_WORD.findall(rest)) == short.needed:
        form = short
    if form is None:
        raise Malformed(_unknown(verb))
    if form.order is Join:
        _require_one_word_name(rest)
    values: list[object] = []
    for index, part in enumerate(form.parts):
        if not rest:
            break
        word, after = first_word(rest)
        if part == "order":
            value, after = _inner_order(form, rest, players), ""
            values.append(value)
        elif part in ("name", "text"):
            values.append(rest)
            after = ""
        elif form.parts[index + 1 : index + 2] == ("name",) and not _NUMERIC.fullmatch(word):
            values.append(None)
            after = rest
        else:
            values.append(_value(part, word, players))
        rest = after
    if rest:
        raise Malformed(f"'{rest[:40]}' is too much. {_usage(form)}")
    if len(values) < form.needed:
        raise Malformed(f"Something is missing. {_usage(form)}")
    order = form.order(*values)
    if isinstance(order, SetHex) and (order.seat is None) != (order.tokens is None):
        raise Malformed(_usage(form))
    if isinstance(order, Roll) and len(values) == 1:
        raise Malformed(f"Something is missing. {_usage(form)}")
    return order


def first_word(text: str) -> tuple[str, str]:
    """Split off one word, or one phrase in double quotes."""
    match = _WORD.match(text)
    return (match[2] or match[1], text[match.end() :]) if match else ("", "")


def find_player(word: str, players: Sequence[str], *, whole_name: bool = False) -> int:
    """The seat of the one player whose name is this word, or starts with it."""
    start, names = folded(word), [folded(name) for name in players]
    if start in names:
        return names.index(start)
    fits = [
        seat
        for seat, name in enumerate(names)
        if start and name.startswith(start) and not whole_name
    ]
    if len(fits) > 1:
        raise Ambiguous(f"'{word}' could be {listed((players[seat] for seat in fits), 'or')}.")
    if not fits:
        raise Malformed(f"Nobody here is called '{word[:40]}'. The players are {listed(players)}.")
    return fits[0]


def number(word: str) -> int:
    if (value := whole_number(word)) is None:
        raise Malformed(f"'{word[:40]}' is not a whole number from 0 to 999,999,999.")
    return value


def level(word: str) -> Level | None:
    for each in LEVELS:
        if folded(word) == each:
            return each
    if folded(word) != "off":
        raise Malformed(f"'{word[:40]}' is not a level. Write {listed([*LEVELS, 'off'], 'or')}.")
    return None


def _value(part: Part, word: str, players: Sequence[str]) -> object:
    match part:
        case "number":
            return number(word)
        case "hex" | "shrine":
            return word.upper()[:40]
        case "newcomer":
            return word
        case "rule" | "value":
            return folded(word)
        case "level":
            return level(word)
        case "player|none" if word.lower() == "none":
            return None
        case _:
            return find_player(word, players)


def _require_one_word_name(after_join: str) -> None:
    """Refuse an unquoted name with a space, which would otherwise be reported as a bad hex."""
    if match := _SPACED_NEWCOMER.fullmatch(after_join):
        name, rest = match.groups()
        raise Malformed(f'A name with a space goes in double quotes: join "{name}" {rest}')


def _inner_order(outer: Form, text: str, players: Sequence[str]) -> Order:
    verb = first_word(text)[0].lower()
    if verb == As.verb:
        raise Malformed("An order can be given as only one player, who is named first.")
    if verb == At.verb and outer.order is At:
        raise Malformed("An order can go to only one fight.")
    return parse(text, players)


def _usage(form: Form) -> str:
    return f"Write it as: {form.usage}"


def _unknown(verb: str) -> str:
    if not verb:
        return "The order is empty."
    close = get_close_matches(verb.lower()[:40], FORMS, n=1)
    hint = f"Did you mean '{close[0]}'?" if close else f"The orders are {', '.join(FORMS)}."
    return f"'{verb[:40]}' is not an order. {hint}"
