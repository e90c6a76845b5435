"""Reading format 1 as format 2. Only a write changes the file, and it keeps the original first."""

from typing import Any

from pydantic_core import from_json

from hexfront_engine.storage import pages


def from_format_1(tables: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """What format 2 adds beyond this has defaults. The index of notes is built when needed."""
    meta = dict(tables["meta"]["1"])
    if meta["holds"] != "game":
        return tables
    setup = from_json(meta.pop("setup"))
    meta["seats"] = dict.fromkeys(setup["names"], "0")
    return {
        "meta": {"1": meta},
        "setup": {"1": setup},
        "position": {"1": pages.fields_after(tables["pages"], meta["done"] - 1)},
        "pages": tables["pages"],
    }
