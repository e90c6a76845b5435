"""How much each term of the score counts. `make tune` looks for better values."""

from typing import NamedTuple


class Weights(NamedTuple):
    """A score is in tokens: losing one of its own in a battle counts -1. These are `hard`'s."""

    rivalry: float = 1.0
    """For a token that a rival loses."""
    claim: float = 0.8
    """For a dot that it owns when its turn ends."""
    income: float = 1.2
    """For a dot that it should still own when it next gains."""
    denial: float = 1.2
    """For a dot taken from a rival."""
    control: float = 3.0
    """For a dot near which it is stronger than its rivals."""
    exposure: float = 0.9
    """Against a token that rivals could destroy before it moves again."""
    mass: float = 0.1
    """For keeping tokens in few stacks."""
    march: float = 0.05
    """Against each step between a token and the capital that it is after."""
    idleness: float = 0.04
    """Against each step between a token and land that is not yet its own."""
    capture: float = 5.0
    """For each token of income that a rival loses with their capital."""
    victory: float = 1.0
    """For winning now, as a share of everyone's strength."""
    siege: float = 0.3
    """For a capital that could fall to it soon, as a share of taking it now."""
    defeat: float = 1.5
    """Against losing its capital, as a share of its own strength."""
    alarm: float = 0.4
    """Against a capital that could fall in a later turn, as a share of losing it now."""

    # These shape the terms above.
    cover: float = 0.4
    """How far friends next door put a rival off attacking a stack."""
    second_line: float = 0.4
    """What a token two steps from a hex adds to its control, where a nearer one adds 1."""
    foresight: float = 0.6
    """How much of a siege or an alarm is left for each further turn that it lies ahead."""
    patience: float = 0.1
    """How much more land is worth for each turn's income that is standing on the board."""
