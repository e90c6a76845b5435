"""JSON as the saves hold it. pydantic's own takes longer to load than a list takes to import."""

from typing import Any

import jiter
import orjson


def to_json(value: object) -> str:
    """Ten times as fast as Python's `json` for one entry of a collection."""
    return orjson.dumps(value).decode()


def from_json(text: str | bytes) -> Any:
    """Raises ValueError for what is not JSON, or is nested too deeply."""
    # This is the parser inside pydantic. orjson's would round a seed of more than 19 digits.
    return jiter.from_json(text.encode() if isinstance(text, str) else text, cache_mode="keys")
