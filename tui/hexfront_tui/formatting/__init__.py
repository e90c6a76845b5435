"""The game as lines of styled text, for whichever screen shows it."""
