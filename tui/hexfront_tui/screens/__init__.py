"""Whole screens. They own the game, carry orders to it, and tell the panes what to draw."""
