"""Reading a file that a player brings, as text."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from hexfront_engine.errors import DiskTrouble, Malformed

ENCODINGS = {
    "utf-8": "",
    "utf-16": "",
    "windows-1252": "(Western)",
    "windows-1250": "(Central European)",
    "windows-1251": "(Cyrillic)",
    "cp932": "(Japanese Shift-JIS)",
    "mac-roman": "(Excel on a Mac)",
}
"""The encodings that players' programs write, to offer where a guess is wrong."""

WESTERN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""The encodings to choose among for text that has no preview, such as orders and boards."""
INTERNATIONAL = (*WESTERN, "cp1250", "cp1251", "cp932")
"""The encodings to choose among for lists. With Mac Roman too, chardet garbles Windows files."""


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except OSError as error:
        raise DiskTrouble(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > most:
        raise Malformed(f"{path.name} is larger than the limit of {most:,} bytes.")
    return raw


def encoding_of(raw: bytes, among: Sequence[str] = WESTERN) -> str:
    """Return Python's name for the encoding. Bytes that fit none are called UTF-8, and so fail."""
    import chardet  # noqa: PLC0415

    guess = chardet.detect(
        raw,
        max_bytes=len(raw) + 1,
        include_encodings=among,
        no_match_encoding=None,
        compat_names=False,
    )
    return guess["encoding"] or "utf-8"


def as_text(raw: bytes, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(raw)
    try:
        return raw.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise Malformed(f"This is not text in {encoding_label(encoding)}.") from error


def named_encoding(name: str) -> str:
    """Return Python's name for an encoding that a player has named."""
    try:
        "a".encode(name)  # Python also has codecs that are not for text, and this refuses them.
    except (LookupError, ValueError) as error:
        raise Malformed(
            f"There is no encoding called '{name[:40]}'. Usual ones are {', '.join(ENCODINGS)}."
        ) from error
    return codecs.lookup(name).name


def encoding_label(encoding: str) -> str:
    for name, use in ENCODINGS.items():
        if codecs.lookup(name).name == codecs.lookup(encoding).name:
            return f"{name} {use}".strip()
    return encoding
