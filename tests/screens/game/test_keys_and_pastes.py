"""Nothing that a player types, pastes or needs is dropped without a sign."""

from pathlib import Path

import pytest

from tests.helpers import BOUGHT, RESOLVE


async def test_a_letter_of_another_layout_gets_a_hint_and_can_still_be_typed(new, sit):
    async with sit(new()) as player:
        await player.press("т")
        assert "Switch the keyboard to Latin letters" in player.words
        await player.press("j", *"ход", "enter")
        assert player.last_order == "note ход"


@pytest.mark.parametrize(
    ("key", "pasted", "said"),
    [
        (":", "move C1 C2\nnext", "That paste has 2 lines, and this takes one."),
        ("j", "x" * 5000, "That paste has 5,000 characters, and 4,000 fit."),
        ("escape", "next", "Press j for a note, or : for an order"),
    ],
    ids=["lines", "long", "no prompt"],
)
async def test_a_paste_that_cannot_be_taken_says_why(new, sit, key, pasted, said):
    async with sit(new()) as player:
        await player.press(key)
        await player.paste(pasted)
        assert said in player.words
        assert player.app.screen.status_bar.typed == ""


async def test_a_note_takes_every_line_of_a_paste(new, sit):
    async with sit(new()) as player:
        await player.press("j")
        await player.paste("A truce\r\n\r\nuntil May.\n")
        await player.press("enter")
        assert player.last_order == "note A truce until May."


@pytest.mark.parametrize("dragged", [r"Our\ war\ \(1\).md ", "'Our war (1).md'", "Our war (1).md"])
async def test_a_dragged_path_is_understood(new, sit, dragged):
    async with sit(new()) as player:
        await player.press("E", "ctrl+u")
        await player.paste(dragged)
        await player.press("enter")
    assert Path("Our war (1).md").exists()


async def test_at_50_columns_the_footer_has_a_key_for_what_it_left_out(new, sit):
    async with sit(new(BOUGHT), (50, 24)) as player:
        footers = ""
        for _ in range(14):
            assert "; More" in player.footer
            footers += player.footer
            await player.press(";")
        assert all(key in footers for key in ("r Result", "C Concede", "f Fill"))


async def test_a_long_guide_covers_no_pane(new, sit):
    async with sit(new(), (50, 24)) as player:
        await player.type(":nonsense")
        await player.settle()
        lines = player.text.splitlines()
        guide = next(y for y, line in enumerate(lines) if "'nonsense' is not an order" in line)
        assert len(lines) - guide > 4
        assert lines[guide - 1].startswith("┗")


async def test_resuming_recaps_the_last_evening_and_one_key_lists_what_to_lay_out(new, sit):
    async with sit(new(f"{RESOLVE} next")) as player:
        assert all(text in player.words for text in ("1 battle", "W lists what to lay out"))
        assert "P lets phones in" in player.words
        await player.press("W")
        assert "Catan" in player.words
