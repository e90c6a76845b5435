import re
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from jinja2 import Template
from markdown_it import MarkdownIt

from hexfront_engine.views.history.history import MEASURES
from hexfront_engine.views.history.records import war_records
from hexfront_engine.views.reports import figures, render
from hexfront_engine.views.reports.chat import CHAT_MESSAGE
from tests.clock import WEEK
from tests.helpers import ENGAGE, PLAY, PURCHASE, RESOLVE, give
from tools.player import play_on

NASTY = [
    "<script>x</script>&amp;",
    "*a* _b_ `c` [/] [d](e)",
    "1. #|\\ ~~s~~ {{x}}",
    "- <!-- ]]> $x$ :a:",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(html)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)


@pytest.fixture
def report(hexfront):
    def write(kind, name="war", *options):
        hexfront("report", "--force", *options, "-o", f"r.{kind}", "--", name)
        text = Path(f"r.{kind}").read_text()
        return MarkdownIt("gfm-like", {"linkify": False}).render(text) if kind == "md" else text

    return write


@pytest.mark.parametrize("typed", NASTY)
def test_what_players_typed_comes_out_as_typed(new, report, typed):
    title = typed.replace("/", "").replace("\\", "")
    game = new(name=title, players=[typed, "Bo"])
    for order in (
        f'set C2 "{typed}" 6',
        "set C3 Bo 4",
        "move C2 C3",
        "next",
        f"buy Bo 5 {typed}",
        "next",
        "next",
        f"note {typed}",
    ):
        game.give(order)
    for kind in ("html", "md"):
        page = Page(report(kind, title))
        assert title in page.text
        assert page.text.count(typed) >= 4
        assert not {"script", "a", "s", "ol"} & set(page.tags)
    chat = Page(report("md", title, "--last-evening"))
    assert title in chat.text
    assert chat.text.count(typed) >= 3
    assert not {"script", "a", "s", "code", "table"} & set(chat.tags)
    drawn = list(ElementTree.fromstring(report("svg", title)).itertext())
    assert {title, typed} <= set(drawn)


@pytest.mark.parametrize("kind", ["html", "md"])
def test_a_report_tells_the_whole_story(new, report, kind):
    game = new(f"{RESOLVE} next; note Revenge!", players=3)
    play_on(game, Random(3), rounds=5)
    html = report(kind)
    text = Page(html).text
    assert len(re.findall(r"Battle \d+ at", text)) == len(game.history.battles) > 3
    assert all(f"Round {round}" in text for round in range(1, 7))
    assert all(
        part in text
        for part in (
            "Standings",
            "Revenge!",
            "Scout car",
            "neutered",
            "lost 23 → 30; 3 tokens hold C3",
        )
    )
    assert not re.search(r'\bsrc=|href="(?!#)|url\(|@import', html)


@pytest.mark.parametrize("kind", ["html", "md"])
def test_a_report_of_overrun_alone(new, report, kind):
    new(f"{PLAY} shrine 1113; next; concede Bo; note Close!", overrun=True)
    text = Page(report(kind)).text
    assert all(
        part in text
        for part in (
            "Ann 200 › Bo 180",
            "Atlas AS7-D",
            "2 of 14 points",
            "went on turn 1",
            "wins as the Defenders, against",
            "Close!",
        )
    )


def test_a_report_tells_of_a_force_only_once_it_is_no_secret(new, report):
    game = new(f"{PURCHASE} as Ann buy Ann 57 Secret")
    assert "Secret" not in report("html") + report("md")
    give(game, "next; next")
    assert "Secret" in report("html")
    assert "Secret" in report("md")


@pytest.mark.parametrize(
    ("together", "before", "secret"),
    [(False, PURCHASE, "buy Ann 57 Secret"), (True, "", "move C1 C2")],
)
def test_a_report_is_drawn_from_a_view_without_secrets(new, monkeypatch, together, before, secret):
    """No template tells of an open battle's forces today, so this looks at what they are handed."""
    table, handed = new(f"{before} {secret}", together=together), {}
    monkeypatch.setattr(Template, "render", lambda _, context: handed.update(context) or "")
    render("war", table.history, ".html", None)
    assert table.history.orders()[-1].endswith(secret)
    assert not any(secret in order for order in handed["history"].orders())
    assert handed["now"].position != table.state.position


def test_a_report_overwrites_nothing(new, hexfront):
    new()
    Path("mine.md").write_text("mine")
    hexfront("report", "war", "-o", "mine.md", status=1)
    assert Path("mine.md").read_text() == "mine"


def test_a_rounds_map_is_from_after_its_last_battle_and_before_the_next_gain(new):
    history = new("next; set C2 Ann 1; set C3 Bo 6; move C3 C2; next; result Bo 20; next").history
    assert history.rounds[1].position.tokens == {"C1": 5, "C2": 4, "C5": 5}
    assert history.trend("tokens") == [[5, 10], [9, 9]]
    assert [record[:5] for record in war_records(history)] == [
        (0, 0, 1, 20, 10),
        (1, 1, 0, 10, 20),
    ]


@pytest.mark.parametrize("kind", ["html", "md"])
def test_a_report_tells_each_battle_and_change_as_what_it_was(new, report, kind):
    again = "set C2 Ann 6; set C3 Bo 4; turn Ann; move C2 C3; next;"
    new(
        f"{RESOLVE} next; next; amend 1 Ann 9 C3; join Cy A3 4; computer Cy guard;"
        f"{again} roll Ann 5; next; {again} concede Bo; next; {again} buy Bo 5; next; next;"
        "rule rounds 9; finish"
    )
    text = Page(report(kind)).text
    for part in (
        "Fought on the table.",
        "lost 9 → 10 (amended from 23); 5 tokens hold C3",
        "Amendment: in battle 1 at C3, Ann lost 9 points, not 23. C3 has 2 tokens more.",
        "Cy joined, with 4 tokens and a capital in A3.",
        "computer, guard",
        "Drawn by hand: Ann's 6 against Bo's 4.",
        "Bo conceded.",
        "A walkover: Ann fielded nothing.",
        "Correction: Bo has 4 tokens in C3.",
        "House rules: it ends on points after round 9.",
        "Won by Bo on points",
        "Ahead of Ann on dots, 10 to 7",
    ):
        assert part in text


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


@pytest.fixture
def two_evenings(new, clock):
    game = new(f"note Before; {ENGAGE} note During; concede Bo; next; note After; set C4 Bo 2")
    clock.wait(WEEK)
    give(game, "note Again; next; move C3 C4; next; roll Ann 5; next")
    return game


@pytest.mark.parametrize("kind", ["html", "md"])
def test_play_is_told_by_evening_with_notes_where_they_were_written(two_evenings, report, kind):
    assert in_order(
        Page(report(kind)).text,
        *("Thursday 3 September 2026", "Round 1, unfinished", "Before", "Battle 1 at C3"),
        *("During", "After", "Bo has 2 tokens in C4", "Thursday 10 September 2026"),
        *("Round 1, continued", "Again", "Round 2", "Battle 2 at C4"),
    )


def test_a_rounds_map_marks_its_battles_and_what_changed_hands(two_evenings, report):
    html = report("html")
    drawn = re.search(r'<svg[^>]*"The map during round 2".*?</svg>', html, re.DOTALL)[0]
    groups = {g.get("class"): g for g in ElementTree.fromstring(drawn)}
    assert [name for name in groups if name and "changed" in name] == ["red changed"]
    assert drawn.count("changed") == drawn.count("swords") == 1
    assert groups["red changed"].find("text").text == "C4"
    assert groups["swords"].get("transform").startswith(groups["red changed"].get("transform"))
    assert "Ann took C4 from Bo." in Page(html).text
    as_text = report("md").rpartition("<pre>")[2]
    assert re.findall(r"[A-E]\d[×+]+", as_text) == ["C4×+"]


def test_a_stack_is_a_bare_number_and_the_largest_text_on_its_hex(new, report):
    new("set C2 Ann 6; set C3 Bo 120; set C4 Bo 12; move C2 C3")
    texts = ElementTree.fromstring(report("svg")).iter("{http://www.w3.org/2000/svg}text")
    stacks = {t.text: int(t.get("font-size")) for t in texts if t.get("class") == "stack"}
    assert set(stacks) == {"5", "6", "12", "120"}
    assert min(stacks.values()) > 15


def test_the_last_evening_alone_is_one_chat_message(two_evenings, report):
    page = Page(report("md", "war", "--last-evening"))
    assert in_order(
        page.text,
        "war, Thursday 10 September 2026: rounds 1 to 2, 1 battle.",
        "Round 2: Ann leads",
        "1 battle was rolled: Ann won 1.",
        "“Again”",
        "Ann took C4 from Bo.",
    )
    assert "During" not in page.text
    assert not {"table", "pre"} & set(page.tags)


def test_a_chat_message_tells_once_who_came_and_went_even_when_it_is_cut(new, report):
    game = new("join Ed C3; resign Cy", players=["Ann", "Bo", "Cy"])
    chat = report("md", "war", "--last-evening")
    assert (chat.count("Ed joined"), chat.count("Cy resigned")) == (1, 1)
    for _ in range(30):
        game.give(f"note {'and so on ' * 20}")
    chat = report("md", "war", "--last-evening")
    assert "more in the full report" in chat
    assert (chat.count("Ed joined"), chat.count("Cy resigned")) == (1, 1)


def test_a_long_evening_is_cut_to_fit_a_chat_and_says_so(new, report):
    game = new(players=[f"{letter}{'_' * 23}" for letter in "ABCDEFGH"])
    play_on(game, Random(1), entries=150)
    game.give(f"note {'*' * 2000}")
    assert "more in the full report" in report("md", "war", "--last-evening")
    assert len(Path("r.md").read_text()) <= CHAT_MESSAGE


def test_the_last_evening_is_only_markdown_and_hides_a_purchase(new, report, hexfront):
    new(f"{PURCHASE} as Ann buy Ann 57 Secret")
    refused = hexfront("report", "war", "--last-evening", "-o", "r.html", status=1)
    assert "must end in .md" in refused.stderr
    chat = report("md", "war", "--last-evening")
    assert "Ann is attacking Bo, 6 against 4." in chat
    assert "Secret" not in chat


@pytest.mark.parametrize("overrun", [False, True])
def test_a_game_that_has_not_begun_has_reports(new, report, overrun):
    new("note Soon.", overrun=overrun)
    assert all(
        "Soon." in report(*kind) for kind in (["html"], ["md"], ["md", "war", "--last-evening"])
    )


@pytest.mark.parametrize("measure", MEASURES)
def test_no_line_of_a_chart_lies_on_another(new, measure):
    lines = figures.chart(new("next;" * 12, players=6).history, measure).lines
    for one, other in combinations(lines, 2):
        assert all(abs(a[1] - b[1]) > 2 for a, b in zip(one, other, strict=True))


def test_a_vast_campaign_has_maps_of_evenly_spaced_rounds(new, report, monkeypatch):
    monkeypatch.setattr("hexfront_engine.views.reports.MOST_HEXES", 3 * 19)
    new("next;" * 12)
    html = report("html")
    assert re.findall(r"The map after round (\d)", html) == ["2", "4", "6"]
    assert "Round 5" in html


@pytest.mark.parametrize("kind", ["html", "md"])
def test_a_round_in_which_nobody_played_has_its_news_and_no_section(new, report, kind):
    new("move C1 C2; next; move C5 C4; next; note Last orders; finish")
    page = report(kind)
    assert re.findall(r"<h3>(Round \d[^<]*)", page) == ["Round 1"]
    assert in_order(Page(page).text, "Ann claimed C2.", "Last orders", "The table calls time")
