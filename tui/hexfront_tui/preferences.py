"""What one account's screen remembers. Losing it loses nothing of a game, so trouble is ignored."""

import json
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from hexfront_engine.seats.viewer import Viewer
from hexfront_engine.storage.disk import write_atomically


def _path() -> Path:
    return user_config_path("hexfront", appauthor=False) / "preferences.json"


def _all() -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_path().read_bytes()))
    return {}


def recall(key: str) -> object:
    return _all().get(key)


def remember(key: str, value: object) -> None:
    """Store a preference, or delete it if the value is None."""
    preferences = _all()
    if preferences.get(key) != value:
        kept = {k: v for k, v in (preferences | {key: value}).items() if v is not None}
        with suppress(OSError):
            _path().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_path(), json.dumps(kept, indent=1).encode())


def last_seat(save: Path) -> Viewer:
    seat = recall(f"seat in {save}")
    return Viewer(seat) if isinstance(seat, int) else Viewer(watching=seat == "watch")


def remember_seat(save: Path, viewer: Viewer) -> None:
    remember(f"seat in {save}", "watch" if viewer.watching else viewer.seat)
