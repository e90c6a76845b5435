"""What is shown of a game: what may be done now, hints, history, JSON and reports."""
