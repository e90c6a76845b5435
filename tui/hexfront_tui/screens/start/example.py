"""A short campaign, stopped in mid-battle, with a small box of invented figures.

The player is Birch Guard, and plays on against the computer.
"""

from hexfront_engine.collection import editing, importers
from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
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


def make_example(saves: Saves) -> Game:
    collections = Collections(saves)
    editing.import_lists(collections, PLAYERS[0], [importers.read_text(_FIGURES)])
    for player in PLAYERS[1:]:
        collections.share(player, PLAYERS[0])
    setup = new_campaign(PLAYERS, seed=0, first=0, board=files.parse(_BOARD), rules={"rounds": "6"})
    setup.example = True
    game = Game(saves, manage.create(saves, saves.suggest("Example"), setup))
    for order in _ORDERS.replace("\n", ";").split(";"):
        game.give(order)
    return game
