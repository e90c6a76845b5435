"""The computer player: given a position and a source of chance, it returns ordinary moves."""
