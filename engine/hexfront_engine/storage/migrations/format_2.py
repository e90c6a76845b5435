"""Format 2 has the one fight's battle, Overrun, readiness and offer in the position itself.

Its files may still hold entries of format 1. Each entry is converted by itself, since a version
of undone play has nothing to tell what came before.
"""

from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from hexfront_engine.storage import pages
from hexfront_engine.storage.digests import digest
from hexfront_engine.text import player_placeholder

_OF_A_FIGHT = ("battle", "overrun", "ready", "offer")
_GAME_PHASES = ("move", "choose", "over")


def as_format_3(tables: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    meta = tables["meta"]["1"]
    if meta["holds"] == "collections":
        return tables
    if meta["holds"] == "undone play":
        play = tables["play"]["1"]
        return tables | {"play": {"1": play | {"entries": [*map(_entry, play["entries"])]}}}
    start = from_json(tables["pages"]["1"]["start"])
    if "overrun" in start:
        fight = {"id": 1, "phase": "overrun", "overrun": start.pop("overrun")}
        start |= {"phase": "fight", "fights": [fight]}
    first, *others = texts = [*map(_entry, pages.texts(tables["pages"]))]
    written = pages.continued(pages.first(start, first), 1, others)
    notes = [at for at, text in enumerate(texts) if from_json(text)["says"][0][0] == "note"]
    return tables | {
        "position": {"1": pages.fields_after(written, meta["done"] - 1)},
        "notes": {"1": {"entries": notes}},
        "pages": written,
    }


@lru_cache(maxsize=20_000)  # A game's versions share most of their entries.
def _entry(text: str) -> str:
    entry = {"id": digest(text)} | from_json(text)
    if "battle" in entry:
        entry["fight"] = entry["battle"]
    if "by" in entry and entry["orders"] == [f"as {player_placeholder(entry['by'])} next"]:
        entry["readiness"] = True
    if entry.get("resolves"):  # Format 1 left the battle's number out.
        entry["says"][0][1] = f"Battle {entry['battle']} at {entry['hex']} is resolved."
    if changes := entry.get("changes"):
        entry["changes"] = _changes(changes | _settlement(entry))
    return to_json(entry).decode()


def _settlement(entry: dict[str, Any]) -> dict[str, Any]:
    """Return the changes that add `settled_by`, and clear an Overrun that a result replaced."""
    changes, verb = entry["changes"], entry["orders"][-1].split()[0]
    if verb == "result":
        return {"battle.settled_by": "result", "overrun": None}
    if changes.get("phase") != "resolve" or "battle.settled_by" in changes:
        return {}
    if "overrun.winner" in changes:
        return {"battle.settled_by": "overrun"}
    how = "concession" if verb == "concede" else "walkover" if entry.get("reveals") else "fight"
    return {"battle.settled_by": how}


def _changes(old: dict[str, Any]) -> dict[str, Any]:
    new = {path: value for path, value in old.items() if path.split(".")[0] not in _OF_A_FIGHT}
    own = {f"fights.0.{path}": value for path, value in old.items() if path not in new}
    phase = old.get("phase")
    if battle := old.get("battle"):
        fight = {"id": battle["number"], "phase": phase, "battle": battle}
        return new | {"phase": "fight", "fights": [fight]}
    if "battle" in old:
        return new | {"fights": None}
    if "battle.number" in old:  # One battle was put on the map, and the next opened.
        own["fights.0.id"] = old["battle.number"]
    if phase and phase not in _GAME_PHASES:
        own["fights.0.phase"] = new.pop("phase")
    elif phase == "over" and "overrun.winner" in old:
        own |= {"fights.0.phase": "done", "fights.0.winner": old["winner"]}
    return new | own
