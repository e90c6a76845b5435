"""The rules and the saves of Hexfront. `games.game.Game` is the way in."""
