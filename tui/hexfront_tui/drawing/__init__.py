"""The map as characters, and the players' colours. The screen, `show` and reports share these."""
