"""The example campaign's lesson for each stage."""

from textual.content import Content

from hexfront_engine.rules.game_state import GameState
from hexfront_tui.formatting.styled_text import key_label
from hexfront_tui.widgets.caption import Caption

# Between bars is a key.
_LESSONS = {
    "engage": "You are Birch Guard. The fight is on your real table, and here you mark the losses. Pick a unit with "
    "|↑↓←→| and press |d| for destroyed. When one side has none left, press |n|.",
    "resolve": "Lost points cost tokens, and the Battle pane shows the sum. Nothing has changed "
    "yet: |n| puts it on the map, and |u| undoes anything, as far back as the start.",
    "move": "Each dot you own brings a token to your capital ★. Put the cursor on a ▸ stack and "
    "press one of |w e a d z x|, or |Enter| to aim first. Move onto an enemy stack to "
    "attack, then |n|.",
    "choose": "Several battles are waiting. |Space| goes to the next, and |Enter| fights it.",
    "purchase": "Tokens buy points. Type a |cost| and Enter, or press |f| to fill the budget. |→| "
    "goes to the other side, and |n| goes on. With no figures to hand, |d| rolls for it.",
    "battlefield": "Lay out terrain on the real table, and press |n|.",
    "deploy": "Place the miniatures in the order shown, and press |n|.",
    "over": "That is the whole game. |G| goes to the start screen, where |c| sets up your own.",
}


_COMPUTERS_TURN = (
    "The computer plays your rivals: |n| shows its move, and |a| rolls its battles. Hold the last "
    "capital, or the most dots after round 6. On your turn, |i| gives an idea. |G| leaves."
)
_COMPUTERS_ATTACK = (
    "The computer has attacked, and the arrows show its move. |d| rolls for the battle, or |n| "
    "goes to it, to fight it on your table."
)
_TOGETHER = {
    "move": "You are Birch Guard, and the other five have planned in secret. Move a ▸ stack with "
    "|w e a d z x|, or leave A3 to meet Ash Legion. Then |p| covers your plan, and everyone marches.",
    "fight": "The march made every move at once. |a| rolls the skirmishes and seats everyone at a "
    "table, with a raid for those who have no battle. |]| goes from table to table, and |n| ends the round.",
    "purchase": "Each table plays at its own pace, and |]| goes to the next. Type a |cost| and "
    "Enter to buy, or press |r| to enter a result from the totals.",
}
_OTHERWISE = "|?| gives the rule and the keys for every phase. |G| leaves."


class Lesson(Caption):
    def show_for(self, state: GameState, holds_computers_move: bool) -> None:
        parts = _lesson(state, holds_computers_move).split("|")
        self.show(Content.assemble(*(key_label(p) if at % 2 else p for at, p in enumerate(parts))))


def _lesson(state: GameState, holds_computers_move: bool) -> str:
    position = state.position
    if state.setup.together:
        return _TOGETHER.get(state.stage, _OTHERWISE)
    if holds_computers_move:
        return _COMPUTERS_ATTACK
    if state.phase in ("move", "choose") and position.active in position.computers:
        return _COMPUTERS_TURN
    return _LESSONS.get(state.stage, _OTHERWISE)
