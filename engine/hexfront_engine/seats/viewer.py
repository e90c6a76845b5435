"""Who is looking: the table, a seat or a watcher."""

from typing import NamedTuple


class Viewer(NamedTuple):
    """Who is at a terminal. With no seat and not watching, it is the table."""

    seat: int | None = None
    watching: bool = False
    reveal: bool = False
    """The table has asked to see what the seats have bought or planned."""
    looks_at: int | None = None
    """The id of the fight that was chosen, where several can be open."""

    @property
    def is_table(self) -> bool:
        return self.seat is None and not self.watching


TABLE = Viewer()
