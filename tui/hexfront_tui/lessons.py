"""The rule for each stage, as help gives it, and the example campaign's lesson for it."""

from textual.content import Content

from hexfront_engine.rules import house_rules
from hexfront_engine.rules.game_state import GameState

_RULES = {
    "move": "A turn starts with a gain: one token on your capital for each dot you own, if you "
    "hold that capital. Each token may then move one hex. Entering a hex with no enemy tokens "
    "claims it, and it stays yours when you leave. Entering one with enemy tokens is an attack. "
    "All moves come first, then the battles. The last player to hold their own capital wins.",
    "choose": "Several attacks are waiting. The attacker picks the order in which they are fought.",
    "purchase": "Each side has 10 points for each of its tokens in the hex, and may not "
    "overspend. Points left over are lost. Both get one command point for each full 100 of the "
    "larger budget, and at least one. A side that buys nothing is beaten.",
    "battlefield": "The builder lays out the terrain, which need not be even. That is the first "
    "player after the attacker who is not the defender or, with two players, the attacker.",
    "deploy": "The defender picks a spawn point. The attacker places units first, then the "
    "defender. Units touch their spawn point unless they have Infiltrate.",
    "engage": "Fight on the table until a side has no active unit. A unit that can deal no more "
    "damage is neutered. Destroyed and neutered units are lost at their full cost.",
    "resolve": "Each side gives up its loss in tokens, rounded up: 23 points cost 3. A beaten "
    "side gives up at least one, and the rest fall back to a neighbouring hex of its own, or are "
    "lost. The winner owns the hex. Nothing changes on the map until you go on.",
    "bid": "The players bid for the Defenders in tons, each at least 5 under the last bid. "
    "Whoever drops out plays the Watchers. The last bid is the most the Defenders may field.",
    "defenders": "The Defenders field 'Mechs up to the Winning Bid: any number of each Standard "
    "Design, and custom designs up to the copies in their Reserves. They deploy first, anywhere.",
    "watchers": "The Watchers are always Chazaqiel, Ramiel and Armaros. They deploy second, each "
    "on the north or west edge, with any facing.",
    "play": "A Watcher next to a shrine and facing it removes it for 5 Movement Points. Each turn "
    "scores the Defenders a point for each standing shrine. At the start of a turn, the Defenders "
    "win with 14 points, or with a shrine standing and every Watcher destroyed. The Watchers win "
    "with no shrine standing. A shrine's hex is Prohibited Terrain, and blocks no line of sight.",
    "over": "The game is over. Undo takes back its end, and history and reports tell its story.",
}

# Between bars is a key.
_LESSONS = {
    "engage": "The fight is on your real table, and here you mark the losses. Pick a unit with "
    "|↑↓←→| and press |d| for destroyed. When one side has none left, press |n|.",
    "resolve": "Lost points cost tokens, and the Battle pane shows the sum. Nothing has changed "
    "yet: |n| puts it on the map, and |u| undoes anything, as far back as the start.",
    "move": "Each dot you own brings a token to your capital ★. Put the cursor on a ▸ stack and "
    "press one of |w e a d z x|, or |Enter| to aim first. Enter an enemy stack to attack, "
    "then |n|.",
    "choose": "Several battles are waiting. |Space| goes to the next, and |Enter| fights it.",
    "purchase": "Each token is 10 points. Type a |cost| and Enter, or press |f| to fill the budget "
    "from the collection. |→| goes to the other side. |n| goes on. "
    "That was the whole game: |G| leaves.",
    "battlefield": "Lay out terrain on the real table, and press |n|.",
    "deploy": "Place the miniatures in the order shown, and press |n|.",
}


def rule_for(state: GameState) -> tuple[str, str]:
    stage = state.position.stage
    changed = [house_rules.meaning(key).lower() for key in state.setup.rules.unusual()]
    house = f"\nHouse rules in this game: {'; '.join(changed)}." * bool(changed)
    return (
        "Overrun: " * (state.position.phase == "overrun") + stage.title(),
        _RULES[stage] + house,
    )


def lesson_for(state: GameState) -> Content:
    text = _LESSONS.get(
        state.position.stage, "|?| gives the rule and the keys for every phase. |G| leaves."
    )
    parts = ((part, "bold $primary" if at % 2 else "") for at, part in enumerate(text.split("|")))
    return Content.assemble(*parts)
