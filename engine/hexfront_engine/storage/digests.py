"""Short names for texts, by which files and entries refer to one another."""

import hashlib

from pydantic_core import from_json


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def entry_id(text: str) -> str:
    """Return the name by which kept versions know a stored entry."""
    return str(from_json(text).get("id") or digest(text))
