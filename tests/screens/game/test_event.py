"""An event, run from the terminal alone."""

NINE = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def pairs(player):
    return [match["players"] for match in player.position["matches"]]


async def test_an_organiser_runs_nine_players_from_the_start_screen(sit):
    async with sit() as player:
        await player.press("v")
        await player.paste("\n".join(NINE))
        await player.press("enter")
        assert "Rounds 4" in player.words
        await player.press("n", "3", "enter", "enter")
        await player.press(*"nn", *"r1" * 4, "n")
        assert (player.position["round"], player.position["phase"]) == (2, "pairing")

        await player.press("J", *"Jo", "enter", "X", *"iv", "enter", "y", *"nn")
        assert {name for pair in pairs(player) for name in pair} | {*player.position["byes"]} == {
            *NINE[:-1],
            "Jo",
        }
        await player.press(*"r2" * 3, *"r-", "n")

        loser = player.game.state.setup.names[player.game.state.position.matches[0].players[1]]
        await player.press("A", *loser, "enter", "1", "2")
        assert player.last_order == f"amend 1 {loser}"
        await player.press(*"nn", *"r1" * 4, "n")
        assert player.position["phase"] == "over"
        await player.see("3 rounds, 12 matches")


async def test_two_players_are_swapped_and_a_rematch_is_pointed_out(new, sit):
    played = "pair Ann Bo; pair Cy Di; next; result Ann; result Cy; next; pair Ann Cy; pair Bo Di"
    async with sit(new(played, players=4, event=True)) as player:
        await player.press("s", "2", *"bo", "enter")
        assert sorted(map(sorted, pairs(player))) == [["Ann", "Bo"], ["Cy", "Di"]]
        assert "rematch" in player.words
        await player.press("n")
        assert "have met before. Start the round all the same?" in player.words


async def test_a_match_is_kept_on_the_screen_beside_the_standings(new, sit):
    async with sit(new("pair Ann Bo; pair Cy Di; next", players=4, event=True)) as player:
        await player.press("]", "o", "1")
        await player.type("200")
        await player.press("p")
        await player.type("100")
        await player.press(*"ny", "n", *"s1s2s3", "n")
        assert [match["winner"] for match in player.position["matches"]] == [None, "Di"]
        assert "Di Ahead of" in player.words
        await player.press("u")
        assert player.position["matches"][1]["phase"] == "overrun"
