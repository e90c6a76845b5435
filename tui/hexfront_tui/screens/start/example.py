"""Two short campaigns to learn from, with a small box of invented figures.

One is in turns, and stopped in mid-battle. The other is played together, just before a march.
"""

from hexfront_engine.collection import editing, importers
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules import lengths
from hexfront_engine.rules.board import files
from hexfront_engine.rules.new_game import new_campaign
from hexfront_engine.storage.collections import Collections
from hexfront_engine.storage.saves_folder import Saves

PLAYERS = ("Ash Legion", "Birch Guard", "Cedar Pact")

_BOARD = "5a 3 4\n3 2 3 3\n4 3 5 2 5b\n3 2 3 3\n5c 3 4"

_FIGURES = """id,name,points,copies,type,faction,unique,infiltrate
X01,Levy Rifles,6,6,infantry,Marsh Militia,,
X02,Fen Scouts,9,3,infantry,Marsh Militia,,yes
X03,Breacher Suits,17,3,infantry,Iron Compact,,
X04,Mortar Team,12,2,infantry,Iron Compact,,
X05,Dune Skimmer,19,4,vehicle,Marsh Militia,,
X06,Lantern Scout Car,23,2,vehicle,Iron Compact,,yes
X07,Anvil Tank,41,2,vehicle,Iron Compact,,
X08,Hailstorm Carrier,54,1,vehicle,Marsh Militia,,
X09,Quarry Walker,68,2,mech,Marsh Militia,,
X10,Heron,97,1,mech,Iron Compact,,
X11,Ida Voss (Bastion),143,1,mech,Iron Compact,yes,
"""

_ORDERS = """move A1 A2 1;move A1 B1 1;move A1 B2;next
move C5 B4 1;move C5 D4 1;move C5 C4;next
move E1 D1 1;move E1 E2 1;move E1 D2;next
move A1 B2;move B2 C2 1;move A2 A3;next
move C5 C4;move C4 C3 3;move B4 B3;next
move E1 D2;move D1 C1;move E2 E3;move D2 D3 3;next
move B2 C3 6;move A1 B2 12;next
buy ash Lantern;buy ash Breacher;buy ash Dune;buy birch Dune;buy birch Fen
next;next;next;destroy birch 1;destroy ash 3;neuter birch 2;next;next
note The Guard swears revenge, and sends for more tanks.
move C4 C3 9;move C5 C4 10;next
buy birch Anvil;buy birch Lantern;buy birch Breacher;buy birch Fen
buy ash Dune;buy ash Mortar;buy ash Fen
next;next;next;destroy ash 2;destroy birch 2
computer ash easy;computer cedar easy"""


CLUB = (*PLAYERS, "Dune Watch", "Elm Union", "Fen League")
_CLUB_ORDERS = """move A1 A2 8;move A1 B2 3;move A4 A3 7;move A4 B4 3;move D7 E6 9;move D7 D6 2
move G4 F5 7;move G4 F4 4;move G1 F1 6;move G1 F2 5;move D1 D2 6;move D1 C1 4;next;next
move A2 A3;move A1 A2;move B2 C3;as Ash next
move E6 F5;move D7 E6;move D6 D5;as Cedar next
move G4 F5 3;move F4 E4;as Dune next
move F2 E2;move F1 E1;move G1 F1;as Elm next
move D2 E2 2;move D1 E1;move C1 C2;as Fen next"""


def make_example(saves: Saves, together: bool = False) -> Game:
    collections, players = Collections(saves), CLUB if together else PLAYERS
    editing.import_lists(collections, players[0], [importers.read_text(_FIGURES)])
    for player in players[1:]:
        collections.share(player, players[0])
    if together:
        rules = lengths.offered(together)[0].rules
        setup = new_campaign(players, seed=0, together=True, tokens=10, rules=rules)
    else:
        board = files.parse(_BOARD)
        setup = new_campaign(players, seed=0, first=0, board=board, rules={"rounds": "6"})
    setup.example = True
    name = saves.suggest("Club night" if together else "Example")
    game = Game(saves, manage.create(saves, name, setup))
    for order in (_CLUB_ORDERS if together else _ORDERS).replace("\n", ";").split(";"):
        game.give(order)
    return game
