"""What an amendment would come to, for a client that lets the table try one out."""

from collections.abc import Sequence
from typing import NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.rules.campaign import amendments, corrections
from hexfront_engine.rules.fight import outcomes
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.text import player_placeholder


class AmendmentPreview(NamedTuple):
    old_sum: str
    new_sum: str
    tokens: int
    """The tokens to add to the map or, if negative, to take from it."""
    hexes: list[str]
    """Where that can be done, the likeliest first. Empty if no token changes."""
    order: orders.Amend
    """The order to give, which names the likeliest hex."""

    def effect(self, hex: str | None) -> str:
        if not self.tokens:
            return f"{player_placeholder(self.order.seat)} keeps the same tokens."
        change = (
            f"{player_placeholder(self.order.seat)} has {amendments.more_or_fewer(self.tokens)}"
        )
        return f"{change} in {hex}." if hex else f"{change}, and no hex of theirs can take that."


def propose(
    now: GameState, record: GameState, seat: int, loss: int | Sequence[Status]
) -> AmendmentPreview:
    """The loss is a total, or each unit's fate. Refuses as the amendment itself would."""
    corrections.require_not_resigned(now, seat)
    if isinstance(loss, int):
        points, fates = loss, tuple[Status, ...]()
    else:
        points, fates = amendments.loss_with(record.side(seat), loss), tuple(loss)
    change, side = amendments.difference(record, seat, points), record.side(seat)
    hexes = amendments.hexes_for(now, record, seat, change) if change.tokens else []
    outcome = change.amended.model_copy(update={"amended_from": None})
    return AmendmentPreview(
        old_sum=outcomes.arithmetic(record.battle, side),
        new_sum=outcomes.arithmetic(record.battle, side.model_copy(update={"outcome": outcome})),
        tokens=change.tokens,
        hexes=hexes,
        order=orders.Amend(record.battle.number, seat, points, next(iter(hexes), None), fates),
    )
