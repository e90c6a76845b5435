"""Reading what earlier releases wrote. Nothing outside this folder knows an old format.

A file is converted as it is read. Only a write changes it, and that keeps the original first.
"""

from typing import Any

from hexfront_engine.storage.migrations import format_1, format_2


def upgraded(tables: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Return a file's tables in today's layout. Its `meta` keeps the old number until a write."""
    format = tables["meta"]["1"]["format"]
    if format <= 1:
        tables = format_1.as_format_2(tables)
    return format_2.as_format_3(tables) if format <= 2 else tables
