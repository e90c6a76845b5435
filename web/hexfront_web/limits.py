"""What the server allows. Each count is for one key, so nobody can use up another's."""

LINK_SECONDS = 120
"""How long a link lasts after its code is hidden."""
BODY_BYTES = 1_000_000
"""The largest request, which is enough for about 20,000 pasted figures."""
SIT_BODY_BYTES = 1_000
BODY_SECONDS = 30
SEAT_STREAMS = 4
WATCH_STREAMS = 100
WATCH_KEYS = 20
"""The most keys for spare screens, one for each watch link used. Beyond that, the oldest goes."""
ORDERS_A_SECOND = 10
READS_A_SECOND = 50
BURST_SECONDS = 5
"""A key may use this many seconds' worth at once."""
IDLE_CONNECTIONS = 100
"""The most connections that may be open and ask for nothing. Beyond that, the oldest is closed."""
LIST_ROWS = 1_024
"""The most rows in a list that grows as it is scrolled. A search finds the rest."""

TOAST_CHARACTERS = 240

HEARTBEAT_SECONDS = 1.5
STREAM_SECONDS = 60
"""How long a stream lasts. A page renews its own sooner, so this ends only abandoned ones."""
