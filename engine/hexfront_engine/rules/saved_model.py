"""The base of every model that goes into a save."""

from pydantic import BaseModel, ConfigDict


class SavedModel(BaseModel):
    """Its validator is built on first use, which shortens start-up."""

    model_config = ConfigDict(defer_build=True, extra="forbid")
