"""A collection that is written down in any ordinary shape never comes back different in silence."""

import csv
import io

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hexfront_engine.collection.merging import Merge
from tests.collection.reading import saved
from tests.collection.test_workbooks import workbook
from tests.helpers import DEPTH

NAMES = [
    *("Fen Scouts", "Al Johnston (Heron)", "Heron IIC", "Crane CR-2-3T", "Zoë’s Own", "Mech™"),
    *("Rover Mk 2", "Sgt. Ida 'Ace' Voss", "Peasant Company", "Totalitarian", "Foot, Heavy"),
    *("Go-cho Ito", "Egypt", "Hex X2", "SM1 Tank Destroyer", "Heron (Crane) Prime", "Point Guard"),
]
HEADINGS = {
    "name": ["Name", "unit_name", "Figure", "MINIATURE"],
    "points": ["Points", "points_each", "Pts.", "Cost", "PV"],
    "tons": ["Tons", "Tonnage", "Weight (t)", "Mass"],
    "copies": ["Qty", "Copies owned", "# owned", "Have"],
}
COSTS = {
    "points": ["{} pts", "{}pts.", "({} points)", "[{}pts]", "- {} pts", "– {}p"],
    "tons": ["{}t", "{} tons", "({} t)", "[{}t]", "- {} tonnes"],
}
COPIES = ["{n}x {name} {cost}", "{name} x{n} {cost}", "{name} {cost} x{n}", "{n} × {name} {cost}"]


def as_table(box, unit, dice):
    fields = dice.sample(["name", unit, "copies", "notes"], 4)
    rows = [[dice.choice(HEADINGS.get(field, ["Notes"])) for field in fields]]
    total = sum(cost * copies for _, cost, copies in box)
    last = [(dice.choice(["Total", "TOTAL:", "Grand total"]), total, 9)] * dice.randint(0, 1)
    for name, cost, copies in box + last:
        cells = {"name": name, unit: cost, "notes": dice.choice(["", "blue; chipped"])}
        cells["copies"] = dice.choice(
            {0: [0, "-", "no"], 1: [1, "x", "TRUE"]}.get(copies, [copies])
        )
        rows.append([cells[field] for field in fields])
    title = [["My box"], []] * dice.randint(0, 1)
    shape = dice.choice([",", ";", "\t", "markdown", "xlsx"])
    if shape == "xlsx":
        return "a.xlsx", workbook(title + rows)
    if shape == "markdown":
        rows.insert(1, ["---"] * 4)
        return "a.md", "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
    csv.writer(text := io.StringIO(), delimiter=shape).writerows(title + rows)
    return "a.csv", text.getvalue()


def as_lines(box, unit, dice):
    cost_form, line_form = dice.choice(COSTS[unit]), dice.choice(COPIES)
    bullet, total = dice.choice(["", "- ", "• ", "1. "]), sum(c * n for _, c, n in box)
    lines = dice.choice([[], ["My box"], [f"Reds {cost_form.format(total)}", ""]])
    for name, cost, copies in box:
        form = "{name} {cost}" if copies == 1 else line_form
        lines.append(bullet + form.format(n=copies, name=name, cost=cost_form.format(cost)))
    lines += dice.choice([[], [f"Total: {cost_form.format(total)}"]])
    return "a.txt", dice.choice(["\n", "\r\n"]).join(lines)


@settings(max_examples=300 * DEPTH, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from(NAMES), st.integers(1, 120), st.integers(0, 3)),
        min_size=1,
        max_size=6,
        unique_by=lambda entry: entry[0],
    ),
    st.sampled_from(["points", "tons"]),
    st.randoms(use_true_random=True),
)
def test_it_comes_back_the_same_or_is_refused_with_a_cause(home, box, unit, dice):
    shape = dice.choice([as_table, as_lines])
    if shape is as_lines:  # Nobody writes a line for what they do not own.
        box = [(name, cost, max(copies, 1)) for name, cost, copies in box]
    name, content = shape(box, unit, dice)
    if isinstance(content, str):
        content = content.encode(dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    listing = saved(home, name, content)
    if listing.refusal:
        assert "could be a title" in listing.refusal
        return
    entries = Merge([], [listing]).entries
    if listing.encoding not in (None, "ascii", "cp1252") and not listing.encoding.startswith("utf"):
        # The account shows a guess like this with a name, and naming the encoding mends it.
        entries = Merge([], [saved(home, name, content, encoding="cp1252")]).entries
    assert [(entry.name, getattr(entry, unit), entry.copies) for entry in entries] == box
