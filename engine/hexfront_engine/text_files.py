"""Reading a file that a player brings, as text."""

from pathlib import Path

from hexfront_engine.errors import DiskTrouble, Malformed


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except OSError as error:
        raise DiskTrouble(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > most:
        raise Malformed(f"{path.name} is larger than the limit of {most:,} bytes.")
    return raw


def as_text(raw: bytes) -> str:
    from charset_normalizer import from_bytes  # noqa: PLC0415

    # Left to choose among all encodings it garbles small files, so it gets those that Windows
    # writes. Names and numbers can look like noise to it, so none is ruled out for that.
    best = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if best is None:
        raise Malformed("This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(best)
