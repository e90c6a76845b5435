"""Saved games: the one writer, following a game as it is played, and managing whole games."""
