"""What has been changed so far in a reopened battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hexfront_engine.errors import Refused
from hexfront_engine.rules import orders
from hexfront_engine.rules.fight_state import Unit
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.views.guidance.amending import AmendmentPreview, propose


@dataclass(frozen=True)
class Amendments:
    now: GameState
    record: GameState
    proposals: Mapping[int, AmendmentPreview] = field(default_factory=dict)
    """A proposal for each seat whose side differs from the record."""

    @property
    def amendments(self) -> list[orders.Amend]:
        return [proposal.order for proposal in self.proposals.values()]

    def units(self, seat: int) -> list[Unit]:
        """Return a side's units with their amended fates."""
        units, proposal = self.record.side(seat).units, self.proposals.get(seat)
        if not proposal or not proposal.order.fates:
            return units
        fated = zip(units, proposal.order.fates, strict=True)
        return [unit.model_copy(update={"status": fate}) for unit, fate in fated]

    def with_fate(self, seat: int, place: int, fate: Status) -> "Amendments":
        fates = [unit.status for unit in self.units(seat)]
        if not fates:
            raise Refused("This force was not entered unit by unit. Type its loss instead.")
        fates[place - 1] = fate
        if fates == [unit.status for unit in self.record.side(seat).units]:
            return self._with(seat, None)
        return self._with(seat, propose(self.now, self.record, seat, fates))

    def with_total(self, seat: int, points: int) -> "Amendments":
        outcome = self.record.side(seat).outcome
        if outcome and points == outcome.lost_points:
            return self._with(seat, None)
        return self._with(seat, propose(self.now, self.record, seat, points))

    def with_hex(self, seat: int, hex: str) -> "Amendments":
        proposal = self.proposals[seat]
        return self._with(seat, proposal._replace(order=replace(proposal.order, hex=hex)))

    def in_position(self, now: GameState) -> "Amendments":
        """Redo the proposals for a new position, keeping a picked hex where possible."""
        draft = Amendments(now, self.record)
        for seat, old in self.proposals.items():
            if seat not in now.position.resigned:
                new = propose(now, self.record, seat, old.order.fates or old.order.points)
                draft = draft._with(seat, new)
                if old.order.hex in new.hexes:
                    draft = draft.with_hex(seat, old.order.hex)
        return draft

    def _with(self, seat: int, proposal: AmendmentPreview | None) -> "Amendments":
        proposals = {other: each for other, each in self.proposals.items() if other != seat}
        if proposal:
            proposals[seat] = proposal
        return replace(self, proposals=proposals)
