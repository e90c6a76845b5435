"""Editing and importing a player's miniatures."""
