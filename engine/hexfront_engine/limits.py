"""How much input is accepted. Each limit is well above what a real table brings."""

MIN_PLAYERS = 2
MAX_PLAYERS = 8
"""The most players in a campaign."""
MIN_ENTRANTS = 3
MAX_ENTRANTS = 32
"""The most players in an event, which is the most in any kind of game."""
START_TOKENS = 999
PLAYER_NAME = 24
GAME_NAME = 60
UNIT_NAME = 120
NOTE = 2_000
ORDER_LINE = 4_000

TOKENS = 99_999
ROUND = 9_999
TONS = 9_999
POINTS = 99_999
UNITS = 1_000
COPIES = 9_999
FILL_BUDGET = 20_000
EARLIER_FORCES = 50
"""How many of a player's past forces have their units offered again."""

BOARD_SIDE = 26
BOARD_BYTES = 100_000
KEY_BYTES = 20_000
IMPORT_BYTES = 20_000_000
IMPORT_ROWS = 50_000
IMPORT_COLUMNS = 200
PASTED_LINE = 400
SAVE_BYTES = 200_000_000
SEAT_ROUND_BYTES = 2_000_000
"""What one seat may add to a save in a round: about 5,000 orders."""
SEAT_ASIDE_BYTES = 2_000_000
"""What one seat may add over a whole game in notes, and in play that it undid and played over."""
COLLECTION_UNDOS = 1_000

LOCK_SECONDS = 5.0

SEAT_COLLECTION_BYTES = 3_000_000
"""What a phone or an invited player can make of a collection: about 20,000 entries."""
