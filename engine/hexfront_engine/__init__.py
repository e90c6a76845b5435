"""The rules and the saves of Hexfront. `hexfront_engine.game.Game` is the way in."""
