"""The one list of kept versions, which the start screen and history both open."""
