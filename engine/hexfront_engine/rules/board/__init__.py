"""Hex geometry, board files, dealing and fairness."""
