"""Forces that spend as much of a budget as can be spent.

A set of reachable totals is one integer, with bit n set if n points can be spent. Knowing what
the later slots can reach, each slot is chosen without ever running into a dead end.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain, zip_longest
from typing import NamedTuple, TypeVar

from hexfront_engine import limits
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Refused

T = TypeVar("T")
_Path = tuple[int, int, int, "_Path"] | None
"""The slots filled so far, last first: the slot, its points and figures, and the rest."""

_EFFORT = 60_000
"""How many choices are tried to improve the number of figures. It never costs any points."""


class Proposal(NamedTuple):
    title: str
    entries: list[Miniature]

    @property
    def cost(self) -> int:
        return sum(entry.cost for entry in self.entries)


class _Slot(NamedTuple):
    """Copies of one cost, of which any number is taken, or a unique's versions: at most one."""

    entries: list[Miniature]
    one_only: bool = False

    def choices(self) -> list[tuple[int, int]]:
        """Return the points and figures of each way to fill the slot, with the empty way last."""
        if self.one_only:
            return [*((entry.cost, 1) for entry in self.entries), (0, 0)]
        cost = self.entries[0].cost
        return [(cost * number, number) for number in range(len(self.entries), -1, -1)]

    def taken(self, points: int, number: int) -> list[Miniature]:
        if self.one_only and number:
            return [next(entry for entry in self.entries if entry.cost == points)]
        return self.entries[:number]


def fill(spare: Sequence[tuple[Miniature, int]], budget: int) -> list[Proposal]:
    """Propose up to three different forces, given each entry and how many copies are free."""
    if budget > limits.FILL_BUDGET:
        raise Refused(
            f"A budget can be filled up to {limits.FILL_BUDGET:,}, and this is {budget:,}."
        )
    by_cost, uniques = _grouped(spare, budget)
    slots = [*map(_Slot, by_cost.values()), *uniques]
    slots.sort(key=lambda slot: max(entry.cost for entry in slot.entries))
    noun = "'Mechs" if spare and spare[0][0].tons else "figures"
    proposals = (
        Proposal(f"Fewest {noun}", _best(slots[::-1], budget, sign=1)),
        Proposal(f"Most {noun}", _best(slots, budget, sign=-1)),
        Proposal("A mix", _best(_mixed(by_cost, uniques, budget), budget, sign=0)),
    )
    different: dict[tuple[int, ...], Proposal] = {}
    for proposal in proposals:
        proposal.entries.sort(key=lambda entry: (-entry.cost, entry.name))
        different.setdefault(tuple(sorted(map(id, proposal.entries))), proposal)
    return [proposal for proposal in different.values() if proposal.entries]


def _grouped(
    spare: Sequence[tuple[Miniature, int]], budget: int
) -> tuple[dict[int, list[Miniature]], list[_Slot]]:
    """Group the copies that could fit by cost, apart from uniques that have several versions."""
    copies = defaultdict[int, list[list[Miniature]]](list)
    versions = defaultdict[str, list[Miniature]](list)
    for entry, free in spare:
        if free > 0 and (cost := entry.cost) <= budget:
            if entry.unique:
                versions[entry.name_and_cost.name].append(entry)
            else:
                copies[cost].append([entry] * min(free, budget // cost))
    for first, *others in versions.values():
        if not others:
            copies[first.cost].append([first])
    by_cost = {cost: _interleaved(lists)[: budget // cost] for cost, lists in copies.items()}
    uniques = [_Slot(entries, one_only=True) for entries in versions.values() if len(entries) > 1]
    return by_cost, uniques


def _interleaved(lists: Sequence[Sequence[T]]) -> list[T]:
    return [item for item in chain.from_iterable(zip_longest(*lists)) if item is not None]


def _mixed(by_cost: dict[int, list[Miniature]], uniques: list[_Slot], budget: int) -> list[_Slot]:
    """Give each copy a slot, with the types taking turns. Bands of cost stand in for no type."""
    singles = (_Slot([entry]) for entries in by_cost.values() for entry in entries)
    by_type = defaultdict[str, list[_Slot]](list)
    for slot in (*singles, *uniques):
        entry = slot.entries[0]
        by_type[entry.type.casefold() or str(entry.cost.bit_length())].append(slot)
    queues = [_middling_first(slots, budget // max(2, len(by_type))) for slots in by_type.values()]
    return _interleaved(sorted(queues, key=lambda slots: -slots[0].entries[0].cost))


def _middling_first(slots: list[_Slot], share: int) -> list[_Slot]:
    """Put typical figures before extreme ones, and different ones before second copies."""
    typical = min(share, sorted(slot.entries[0].cost for slot in slots)[len(slots) // 2])
    by_name = defaultdict[str, list[_Slot]](list)
    for slot in sorted(slots, key=lambda slot: abs(slot.entries[0].cost - typical)):
        by_name[slot.entries[0].name].append(slot)
    return _interleaved(list(by_name.values()))


def _reachable(choices: list[list[tuple[int, int]]], budget: int) -> list[int]:
    """Return, for each slot and for the end, the totals that can be reached from there on."""
    reach, within = [1], (2 << budget) - 1
    for ways in reversed(choices):
        totals = 0
        for points, _ in ways:
            totals |= reach[-1] << points
        reach.append(totals & within)
    return reach[::-1]


def _best(slots: list[_Slot], budget: int, sign: int) -> list[Miniature]:
    """Spend the most: with the fewest figures (sign 1), the most (-1) or the first slots (0)."""
    choices = [slot.choices() for slot in slots]
    reach = _reachable(choices, budget)
    # The cost at which the later slots would give the best number of figures that can be hoped for.
    pick = max if sign > 0 else min
    costs = [pick(entry.cost for entry in slot.entries) for slot in slots]
    hope = list(accumulate(reversed(costs), pick))[::-1]
    best: tuple[int, _Path] | None = None
    stack: list[tuple[int, int, int, _Path]] = [(0, reach[0].bit_length() - 1, 0, None)]
    seen: dict[tuple[int, int], int] = {}
    effort = 0
    while stack and not (best and (sign == 0 or effort > _EFFORT)):
        at, left, score, path = stack.pop()
        if not left:
            if not best or score < best[0]:
                best = score, path
            continue
        was_here = seen.get((at, left), score + 1) <= score
        if was_here or (best and score + sign * left / hope[at] > best[0] - 1):
            continue
        seen[at, left] = score
        effort += len(choices[at])
        for points, number in reversed(choices[at]):
            if points <= left and reach[at + 1] >> (left - points) & 1:
                filled = (at, points, number, path) if number else path
                stack.append((at + 1, left - points, score + sign * number, filled))
    force, path = [], best[1] if best else None
    while path:
        at, points, number, path = path
        force += slots[at].taken(points, number)
    return force
