import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.helpers import PLAY, PURCHASE, RESOLVE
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
    def write(kind, name="war"):
        hexfront("report", "--force", "-o", f"r.{kind}", "--", name)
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
    drawn = list(ElementTree.fromstring(report("svg", title)).itertext())
    assert {title, typed} <= set(drawn)


@pytest.mark.parametrize("kind", ["html", "md"])
def test_a_report_tells_the_whole_story(new, report, kind):
    game = new(f"{RESOLVE} next; note Revenge!", players=3)
    play_on(game, Random(3), rounds=5)
    html = report(kind)
    text = Page(html).text
    assert len(re.findall(r"Battle \d+ at", text)) == len(game.history.fights) > 3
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
    assert not re.search(r"\b(src|href)=|url\(|@import", html)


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
            "won as the Defenders",
            "Close!",
        )
    )


def test_a_report_shows_no_purchase_under_way_and_overwrites_nothing(new, report, hexfront):
    new(f"{PURCHASE} as Ann buy Ann 57 Secret")
    assert "Secret" not in report("html") + report("md")
    Path("mine.md").write_text("mine")
    hexfront("report", "war", "-o", "mine.md", status=1)
    assert Path("mine.md").read_text() == "mine"


def test_a_rounds_map_is_from_after_its_last_battle_and_before_the_next_gain(new):
    history = new("next; set C2 Ann 1; set C3 Bo 6; move C3 C2; next; result Bo 20; next").history
    assert history.rounds[1].position.tokens == {"C1": 5, "C2": 4, "C5": 5}
    assert history.trend("tokens") == [[5, 10], [9, 9]]
    assert [tuple(record) for record in history.war_records()] == [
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
