"""What one viewer may do now, with which units and hexes, and why not.

Every client draws its keys, buttons and guidance from this one answer. It is worked out by asking
the rules and the seats, and only from what the viewer may see.
"""

from hexfront_engine.views.options.base import Option
from hexfront_engine.views.options.battle import BattleOptions
from hexfront_engine.views.options.campaign import CampaignOptions
from hexfront_engine.views.options.forces import Force, ForceOptions, UnitPlace
from hexfront_engine.views.options.round import RoundOptions
from hexfront_engine.views.options.turn import TurnOptions

__all__ = ["Force", "Option", "Options", "UnitPlace"]


class Options(TurnOptions, CampaignOptions, ForceOptions, BattleOptions, RoundOptions):
    """Each option is worked out when it is first asked for."""
