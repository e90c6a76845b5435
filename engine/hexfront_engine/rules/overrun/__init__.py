"""The BattleTech scenario Overrun. It knows nothing of campaigns."""
