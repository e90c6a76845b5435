"""Playing a game: the screen, its panes and their keys."""
