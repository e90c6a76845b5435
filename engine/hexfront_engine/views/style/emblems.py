"""The shape that shows, without colour, whose a hex is.

A letter beside a number would read as the name of a hex, and names may share their initials or
be in any script. Each shape is one cell wide, and solid, so that none looks like a digit.
"""

EMBLEMS = "▲●■◆▼♣♠♥"
"""By seat, so a player keeps theirs when they are renamed and when someone joins."""
