"""An Overrun tournament: its pairings and its standings. Each match is a fight like any other."""
