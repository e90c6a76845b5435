"""How much each term of the score counts. `make tune` looks for better values."""

from typing import NamedTuple


class Weights(NamedTuple):
    """A score is in tokens: losing one of its own in a battle counts -1."""

    rivalry: float
    """For a token that a rival loses."""
    claim: float
    """For a dot that it takes, however briefly."""
    income: float
    """For a dot that it should still own when it next gains."""
    denial: float
    """For a dot taken from a rival."""
    control: float
    """For a dot near which it is stronger than its rivals."""
    exposure: float
    """Against a token that rivals could destroy before it moves again."""
    mass: float
    """For keeping tokens in few stacks."""
    march: float
    """Against each step between a token and the capital that it is after."""
    idleness: float
    """Against each step between a token and land that is not yet its own."""
    capture: float
    """For each token of income that a rival loses with their capital."""
    victory: float
    """For winning now, as a share of everyone's strength."""
    siege: float
    """For a capital that could fall to it soon, as a share of taking it now."""
    defeat: float
    """Against losing its capital, as a share of its own strength."""
    alarm: float
    """Against a capital that could fall in a later turn, as a share of losing it now."""

    # These shape the terms above.
    cover: float
    """How far friends next door put a rival off attacking a stack."""
    boldness: float
    """The power to which a rival's odds are raised, to give the chance that they attack and win."""
    teamwork: float
    """How far a second rival adds to the threat from a first."""
    spare: float
    """The share of their tokens in reach that rivals would spare to take one hex."""
    initiative: float
    """What a rival's token adds to their control of a hex, since they move next."""
    spite: float
    """How much the losses of several rivals count in all, where a single rival's count 1."""
    second_line: float
    """What a token two steps from a hex adds to its control, where a nearer one adds 1."""
    homeland: float
    """How much of a hex's worth in control is left for each step that it lies from home."""
    foresight: float
    """How much of a siege or an alarm is left for each further turn that it lies ahead."""
    patience: float
    """How much more land is worth for each turn's income that is standing on the board."""


MELEE = Weights(
    rivalry=0.82,
    claim=0.47,
    income=2.9,
    denial=0.75,
    control=1.4,
    exposure=1.9,
    mass=0.18,
    march=0.014,
    idleness=0.027,
    capture=4.2,
    victory=1.1,
    siege=0.31,
    defeat=0.9,
    alarm=0.4,
    cover=0.52,
    boldness=4.1,
    teamwork=0.72,
    spare=0.58,
    initiative=1.5,
    spite=0.85,
    second_line=0.46,
    homeland=0.74,
    foresight=0.44,
    patience=0.062,
)
"""Against several rivals, who all move before it does, it keeps out of harm's way."""

DUEL = Weights(
    rivalry=0.76,
    claim=0.12,
    income=3.7,
    denial=1.7,
    control=4.5,
    exposure=2.0,
    mass=0.17,
    march=0.018,
    idleness=0.022,
    capture=3.2,
    victory=1.5,
    siege=0.18,
    defeat=0.79,
    alarm=1.1,
    cover=0.66,
    boldness=4.0,
    teamwork=0.37,
    spare=0.32,
    initiative=1.5,
    spite=1.0,
    second_line=0.4,
    homeland=0.59,
    foresight=0.8,
    patience=0.07,
)
"""Against one, all that it gives up goes to that rival, so ground counts for more."""
