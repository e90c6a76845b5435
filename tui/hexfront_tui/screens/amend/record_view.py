"""A reopened battle as lines: its forces, and each side's old and new sum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.message import Message

from hexfront_engine.rules.fight.outcomes import arithmetic
from hexfront_engine.rules.fight_state import Side
from hexfront_engine.text import player_placeholder
from hexfront_engine.views.guidance import hints
from hexfront_engine.views.options import UnitPlace
from hexfront_tui.formatting.forces import force_lines, selected_line, two_forces
from hexfront_tui.formatting.styled_text import muted, name_of, sentence
from hexfront_tui.formatting.text_layout import BLANK, wrapped
from hexfront_tui.screens.amend.amendments import Amendments
from hexfront_tui.widgets.line_view import LineView

_LABEL = 6
"""Columns for "Was" and "Now"."""


class ForcesView(LineView):
    @dataclass
    class Clicked(Message):
        unit: UnitPlace

    def line_to_show(self, lines: Sequence[Content]) -> int | None:
        return selected_line(lines)

    def action_select(self, seat: int, place: int) -> None:
        self.post_message(self.Clicked(UnitPlace(seat, place)))


def forces_lines(draft: Amendments, selected: UnitPlace, width: int) -> list[Content]:
    setup, battle = draft.now.setup, draft.record.battle

    def force(side: Side, each: int) -> list[Content]:
        role = "attacked" if side is battle.attacker else "defended"
        fate = "won" if side.seat == battle.winner else "was beaten"
        return [
            sentence(setup, f"{player_placeholder(side.seat)} {role} and {fate}"),
            *force_lines(side.seat, draft.units(side.seat), selected, each, "No units entered"),
        ]

    how = wrapped(sentence(setup, hints.how_settled(battle) or "", "$muted"), width)
    forces = two_forces(lambda each: [force(side, each) for side in battle.sides], width, 0)
    return [*how, BLANK, *forces] if battle.settled_by else forces


def sum_lines(draft: Amendments, width: int) -> list[Content]:
    return [line for side in draft.record.battle.sides for line in _sums(draft, side, width)]


def _sums(draft: Amendments, side: Side, width: int) -> Iterator[Content]:
    setup, proposal = draft.now.setup, draft.proposals.get(side.seat)
    if not proposal:
        unchanged = muted(f": {arithmetic(draft.record.battle, side)}")
        yield from wrapped(name_of(setup, side.seat) + unchanged, width, hang=2)
        return
    is_stuck = proposal.tokens and not proposal.hexes
    effect = proposal.effect(proposal.order.hex)
    yield from wrapped(
        sentence(setup, effect, "bold $error" if is_stuck else "bold $primary"), width
    )
    for label, text in (
        ("Was", muted(proposal.old_sum)),
        ("Now", Content.styled(proposal.new_sum, "bold")),
    ):
        first, *others = wrapped(text, width - _LABEL)
        yield muted(f"  {label}".ljust(_LABEL)) + first
        yield from (line.pad_left(_LABEL) for line in others)
