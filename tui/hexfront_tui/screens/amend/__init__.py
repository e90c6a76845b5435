"""Reopening an old battle, to change what a side lost."""
