"""Reading a file that a player brings, as text."""

import codecs
import os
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
"""What players' programs write."""

# With more encodings to choose from, even just Mac Roman, chardet garbles small Windows files.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_DETECTED = frozenset([*_UNICODE, "cp1252", "cp1250", "cp1251", "cp932"])
# Most lists are Western, and without this a short one with "Señor" and "Légion" passes for cp1250.
_HEAD_START: dict[str | None, float] = {"cp1252": 1.15}


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            # Asking for far more than there is takes longer than the reading. A pipe has no size.
            raw = file.read(min(os.fstat(file.fileno()).st_size or most, most) + 1)
    except OSError as error:
        raise DiskTrouble(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > most:
        raise Malformed(f"{path.name} is larger than the limit of {most:,} bytes.")
    return raw


def encoding_of(raw: bytes) -> str:
    """Python's name for the encoding. Bytes that fit none are called UTF-8, and fail as that."""
    # `chardet.detect` is this and then a guess at the language. That guess unpacks 23 MB of models
    # even for plain ASCII, and takes twenty times as long for each file.
    from chardet import EncodingEra  # noqa: PLC0415
    from chardet.pipeline.orchestrator import _run_pipeline_core  # noqa: PLC0415

    # One bad byte must not turn a file that is marked as UTF-8 into another encoding.
    among = frozenset(["utf-8-sig"]) if raw.startswith(codecs.BOM_UTF8) else _DETECTED
    ranked = _run_pipeline_core(
        raw,
        EncodingEra.ALL,
        len(raw) + 1,
        include_encodings=among,
        no_match_encoding=None,
        full_ranking=True,
    )
    best = max(ranked, key=lambda each: each.confidence * _HEAD_START.get(each.encoding, 1))
    return best.encoding or "utf-8"


def as_text(raw: bytes, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(raw)
    try:
        return raw.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise Malformed(f"This is not text in {encoding_label(encoding)}.") from error


def named_encoding(name: str) -> str:
    """Python's name for an encoding that a player has named."""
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
