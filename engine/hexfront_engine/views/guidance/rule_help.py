"""The rule for each stage, as help gives it."""

from hexfront_engine.rules.fight.battles import POINTS_PER_COMMAND
from hexfront_engine.rules.game_state import GameState
from hexfront_engine.rules.overrun.tally import POINTS_TO_WIN, UNDERBID
from hexfront_engine.views.guidance.captions import THE_BAG

_RULES = {
    "move": "A turn starts with a gain: one token on your capital for each dot you own, if you "
    "hold that capital. Each token may then move one hex. Entering a hex with no enemy tokens "
    "claims it, and it stays yours when you leave. Entering one with enemy tokens is an attack. "
    "All moves come first, then the battles. The last player to hold their own capital wins.",
    "choose": "Several attacks are waiting. The attacker picks the order in which they are fought.",
    "purchase": "Each side has {token_points} points for each of its tokens in the hex, "
    "and may not overspend. Points left over are lost. Both get one command point "
    f"for each full {POINTS_PER_COMMAND} of the larger budget, and at least one. "
    "A side that buys nothing is beaten. A battle that is not worth a table can be rolled. "
    + THE_BAG,
    "battlefield": "The builder lays out the terrain, which need not be even. That is the first "
    "player after the attacker who is not the defender or the computer or, failing that, the "
    "attacker.",
    "deploy": "The defender picks a spawn point. The attacker places units first, then the "
    "defender. Units touch their spawn point unless they have Infiltrate.",
    "engage": "Fight on the table until a side has no active unit. A unit that can deal no more "
    "damage is neutered. Destroyed and neutered units are lost at their full cost.",
    "resolve": "Each side gives up its loss in tokens, rounded up: at 10 points a token, 23 "
    "cost 3. A beaten side gives up at least one, and the rest fall back to a neighbouring hex "
    "of its own, or are lost. The winner owns the hex. "
    "Nothing changes on the map until you go on.",
    "bid": "The players bid for the Defenders in tons, "
    f"each at least {UNDERBID} under the last bid. "
    "Whoever drops out plays the Watchers. The last bid is the most the Defenders may field.",
    "defenders": "The Defenders field 'Mechs up to the Winning Bid: any number of each Standard "
    "Design, and custom designs up to the copies in their Reserves. They deploy first, anywhere.",
    "watchers": "The Watchers are always Chazaqiel, Ramiel and Armaros. They deploy second, each "
    "on the north or west edge, with any facing.",
    "play": "A Watcher next to a shrine and facing it removes it for 5 Movement Points. Each turn "
    "scores the Defenders a point for each standing shrine. At the start of a turn, the Defenders "
    f"win with {POINTS_TO_WIN} points, or with a shrine standing and every Watcher destroyed. "
    "The Watchers win with no shrine standing. "
    "A shrine's hex is Prohibited Terrain, and blocks no line of sight.",
    "plan": (
        "Everyone has gained, and plans their moves in secret. The march makes them all at once. "
        "Of two moves that cross, the smaller turns back, or both if equal. "
        "A hex has room for two players: its owner first, and then the largest. Where two meet, "
        "a battle waits."
    ),
    "fight": (
        "The battles are settled in any order, several at once, "
        "and each player is in one at a time. Players with none can raid each other, "
        "which costs no tokens and pays the winner 5. "
        "The round ends when every battle is on the map."
    ),
    "waiting": "This fight has not begun. It can when both its players are free.",
    "pairing": (
        "Pairing avoids rematches first, then gives the bye to whoever has sat out least, "
        "and then keeps wins close. Any two players can be swapped before the round starts."
    ),
    "matches": (
        "Each table plays one game of Overrun, or gives its result from paper. "
        "Players rank by wins, then by the strength of their opponents, "
        "then by matches among those who are level."
    ),
    "done": "This match is done. Until the round ends, its result can be given again or undone.",
    "over": "The game is over. Undo takes back its end, and history and reports tell its story.",
}


def rule_for(state: GameState) -> tuple[str, str]:
    """Return the title and the text of the rule for the current stage."""
    stage: str = state.stage
    if state.setup.has_tables and stage in ("move", "fight"):
        stage = "matches" if state.setup.kind == "event" else "plan" if stage == "move" else stage
    title, text = stage.title(), _RULES[stage].format(token_points=state.setup.rules.token_points)
    if state.phase == "overrun":
        title = f"Overrun: {title}"
    if changed := [rule.lower() for rule in state.setup.rules.in_words()]:
        text += f"\nHouse rules in this game: {'; '.join(changed)}."
    return title, text
