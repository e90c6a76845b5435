"""The example campaign's lesson for each stage."""

from textual.content import Content
from textual.reactive import var

from hexfront_engine.rules.game_state import GameState
from hexfront_tui.formatting.styled_text import key_label
from hexfront_tui.formatting.text_layout import wrapped
from hexfront_tui.screens.game.game_widget import GameLines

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
_OTHERWISE = "|?| gives the rule and the keys for every phase. |G| leaves."


class Lesson(GameLines):
    holds_computers_move = var(False, init=False)

    def __init__(self) -> None:
        super().__init__(id="lesson")

    def watch_holds_computers_move(self) -> None:
        self.update()

    def lines(self, width: int) -> list[Content]:
        return lesson_lines(self.state, self.holds_computers_move, width)


def lesson_lines(state: GameState, holds_computers_move: bool, width: int) -> list[Content]:
    parts = _lesson(state, holds_computers_move).split("|")
    styled = (key_label(part) if at % 2 else part for at, part in enumerate(parts))
    return wrapped(Content.assemble(*styled), width)


def _lesson(state: GameState, holds_computers_move: bool) -> str:
    position = state.position
    if holds_computers_move:
        return _COMPUTERS_ATTACK
    if state.phase in ("move", "choose") and position.active in position.computers:
        return _COMPUTERS_TURN
    return _LESSONS.get(state.stage, _OTHERWISE)
