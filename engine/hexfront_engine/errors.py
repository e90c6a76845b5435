"""Everything that can go wrong and is not a bug. Each message is written for a player."""


class HexfrontError(Exception):
    """Something was not done, and nothing was changed."""


class Malformed(HexfrontError):
    """Typed text or a file cannot be understood."""


class Ambiguous(HexfrontError):
    """A name fits more than one thing."""


class Refused(HexfrontError):
    """The rules or the seat do not allow it now."""


class Revealing(Refused):
    """A refusal whose reason tells something of a side's force."""

    def __init__(self, reason: str, seat: int) -> None:
        super().__init__(reason)
        self.seat = seat


class Stale(Refused):
    """The order was aimed at a position that has since moved on."""


class AlreadyDone(Stale):
    """Someone else has just given the same order, so there is nothing left to do."""


class Busy(HexfrontError):
    """Another terminal is writing."""

    def __init__(self, reason: str, progress: object = None) -> None:
        super().__init__(reason)
        self.progress = progress
        """Changes whenever someone gets a write done, which tells a queue from a stall."""


class DiskTrouble(HexfrontError):
    """A file could not be read or written."""


class Missing(DiskTrouble):
    """A file is not there."""


class Damaged(HexfrontError):
    """A file is not as Hexfront wrote it."""


class TooNew(HexfrontError):
    """A file was written by a later release."""
