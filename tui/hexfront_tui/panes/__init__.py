"""The panes of the game screen. They draw a position and post orders, and hold no rules."""
