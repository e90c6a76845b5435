"""The shape that shows, without colour, whose a hex is.

A letter beside a number would read as the name of a hex, and names may share their initials or
be in any script. Each shape is one cell wide, and solid, so that none looks like a digit.
"""

_SHAPES = "▲●■◆▼♣♠♥"
EMBLEMS = "".join(_SHAPES[turn:] + _SHAPES[:turn] for turn in range(4))
"""The emblems by seat, so a player keeps theirs when renamed and when someone joins.

An event can have more players than there are shapes or colours, so each pair of those is used once.
"""
