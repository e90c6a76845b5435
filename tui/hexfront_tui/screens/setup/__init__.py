"""Setting up a new game, and laying out its board."""
