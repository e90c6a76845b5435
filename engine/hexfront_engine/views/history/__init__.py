"""A game's past: its log, evenings, records and turning points."""
