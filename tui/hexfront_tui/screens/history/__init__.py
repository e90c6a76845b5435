"""A game's past: stepping through it, and its charts."""
