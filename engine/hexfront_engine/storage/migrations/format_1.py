"""Format 1 has the setup as a string in `meta`, no id, and no table but that and `pages`."""

from typing import Any

from pydantic_core import from_json

from hexfront_engine.storage import pages


def as_format_2(tables: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Convert the tables. The position and the notes are left for the next migration to add."""
    meta = dict(tables["meta"]["1"])
    if meta["holds"] != "game":
        return tables
    setup = from_json(meta.pop("setup"))
    meta["seats"] = dict.fromkeys(setup["names"], "0")
    meta["id_seed"] = pages.text(tables["pages"], 0)
    return {"meta": {"1": meta}, "setup": {"1": setup}, "pages": tables["pages"]}
