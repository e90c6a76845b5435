"""Where a game stands, as finished data that every client only lays out."""
