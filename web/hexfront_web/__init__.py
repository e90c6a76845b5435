"""The phones: a second client of the live game. It never imports Textual, and holds no rule."""
