"""Names that Windows forbids, as do exFAT and some network shares on any system."""

import errno
import os
import re
from pathlib import Path

from hexfront_engine import system
from hexfront_engine.errors import Malformed

_FORBIDDEN = '<>:"|?*'
_DEVICES = {"con", "conin$", "conout$", "prn", "aux", "nul"} | {
    port + digit for port in ("com", "lpt") for digit in "123456789¹²³"
}
_ESCAPED = ".%"
"""Starts an escaped name. No game's name can start with a dot."""


def _fault(name: str) -> str | None:
    """What some disks forbid in this name of a file or folder."""
    for character in _FORBIDDEN:
        if character in name:
            return f"'{character}' in a name"
    stem = name.partition(".")[0].rstrip()
    if stem.lower() in _DEVICES:
        return f"the name '{stem}', which Windows keeps for a device"
    if name.endswith((".", " ")):
        return "a dot or a space at the end of a name"
    return None


def require_allowed(folder: Path, name: str) -> None:
    """Refuse a name that the disk forbids. The system's own error would be misleading."""
    fault = _fault(name)
    if fault and (system.IS_WINDOWS or _is_refused(folder, name)):
        raise Malformed(
            f"Cannot make '{name}': the disk that holds {folder.absolute()} does not allow "
            f"{fault}. Choose another name."
        )


def _is_refused(folder: Path, name: str) -> bool:
    """Find out whether the disk refuses a name, by making a trial file."""
    trial = folder / f".{os.urandom(6).hex()}.{name}"
    try:
        trial.touch(0o600, exist_ok=False)
        trial.unlink()
    except OSError as error:
        return error.errno in (errno.EINVAL, errno.ENOENT, errno.EILSEQ) and folder.is_dir()
    return False


def portable(name: str) -> str:
    """The name itself or, if some disks forbid it, one that all allow."""
    if not _fault(name):
        return name
    return _ESCAPED + re.sub(rf"[{_FORBIDDEN}%]|[. ]$", lambda m: f"%{ord(m[0]):02X}", name)


def original(name: str) -> str:
    """The reverse of `portable`."""
    if not name.startswith(_ESCAPED):
        return name
    return re.sub(r"%([0-9A-F]{2})", lambda m: chr(int(m[1], 16)), name.removeprefix(_ESCAPED))
