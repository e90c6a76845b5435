"""Players' text, and the small parts that sentences are made of."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from hexfront_engine import limits
from hexfront_engine.errors import Malformed

_FIRST_MARK = 0xE000
MARKS = "".join(chr(_FIRST_MARK + seat) for seat in range(limits.MAX_ENTRANTS))

# Joiners and emoji tags are invisible, but Persian, Indic scripts and flags cannot do without them.
_SPELLING_AIDS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_UNPRINTABLE = {"Cc", "Cf", "Co", "Cs", "Zl", "Zp"}
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("łøđðħı‘’ʼ´“”–—", "loddhi''''\"\"--", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def player_placeholder(seat: int) -> str:
    """Stand in for a player in a sentence, so that a saved sentence follows a rename.

    The mark is a private-use character, which `validate_text` keeps out of all that players type.
    """
    return MARKS[seat]


def named(text: str, names: Sequence[str]) -> str:
    """Put the players' names where `player_placeholder` left their marks."""
    return text.translate(dict(enumerate(names, _FIRST_MARK)))


def split_at_players(text: str) -> list[str | int]:
    """Return a sentence's words and, where `player_placeholder` marked a player, the seat."""
    parts = re.split(f"([{MARKS}])", text)
    return [MARKS.index(part) if at % 2 else part for at, part in enumerate(parts) if part]


def option_hint(options: str) -> str:
    """Add a command's options to advice that holds without them, as it must on a phone."""
    return f" [Or: {options}]"


def without_option_hints(text: str) -> str:
    return re.sub(r" \[Or: --.*?\](?!\S)", "", text)


def marked_seats(text: str) -> list[int]:
    return sorted({part for part in split_at_players(text) if isinstance(part, int)})


def _unprintable(character: str) -> bool:
    if character in "\ufffe\uffff":  # Not even XML can hold these.
        return True
    return unicodedata.category(character) in _UNPRINTABLE and character not in _SPELLING_AIDS


def validate_text(text: str, what: str, longest: int) -> str:
    """Return typed text without its outer spaces, if it is safe to keep and to draw."""
    text = text.strip(" \t\r\n\u00a0\u3000")
    if len(text) > longest:
        raise Malformed(
            f"{what} can have at most {longest:,} characters, and this has {len(text):,}."
        )
    if not text.isprintable():
        for character in filter(_unprintable, text):
            if unicodedata.category(character) == "Cs":  # What Python makes of undecodable bytes.
                raise Malformed(f"{what} must be in UTF-8, and this is in another encoding.")
            raise Malformed(f"{what} cannot hold a control character (U+{ord(character):04X}).")
    return text


def sanitize(text: str) -> str:
    """Make unchecked text, such as a file's name, safe to show. Line breaks stay."""
    return "".join("\ufffd" if c != "\n" and _unprintable(c) else c for c in text)


def folded(text: str) -> str:
    """The form in which names are compared: whatever their case, spacing or accents' encoding."""
    return " ".join(unicodedata.normalize("NFC", text.casefold()).split())


def unaccented(text: str) -> str:
    """The form in which names are searched: as they are typed on a keyboard with no accents."""
    text = folded(text)
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS))
    return folded("".join(letter for letter in letters if not unicodedata.combining(letter)))


def whole_number(typed: str) -> int | None:
    """Parse a number of up to nine digits, with or without commas between the thousands."""
    is_number = re.fullmatch(r"\d{1,9}|\d{1,3}(,\d{3}){1,2}", typed)
    return int(typed.replace(",", "")) if is_number else None


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join as "A, B and C"."""
    words = list(items)
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def who_have(seats: Sequence[int]) -> str:
    """Return "Ann has" or "Ann and Bo have", to start a sentence."""
    return f"{listed(map(player_placeholder, seats))} {'has' if len(seats) == 1 else 'have'}"
