"""Campaigns to measure on, played at random."""

import shutil
from random import Random

from hexfront_engine.games import manage
from hexfront_engine.games.game import Game
from hexfront_engine.rules.board.geometry import Board
from hexfront_engine.rules.new_game import new_campaign, new_event
from hexfront_engine.storage.saves_folder import Saves
from tools.player import play_on

LENGTHS = (100, 1_000, 5_000, 10_000)
NAMES = ("Ann", "Bo", "Cy", "Di")


def largest_board(dice):
    """26 × 26. Rows of 26 lie between rows of 25, so 663 cells is as near to 676 as rows allow."""
    rows = [[str(dice.randint(1, 5)) for _ in range(26 - y % 2)] for y in range(26)]
    for letter, (y, x) in zip("abcd", ((9, 9), (9, 16), (16, 16), (16, 9)), strict=True):
        rows[y][x] = f"5{letter}"
    return Board([" ".join(row) for row in rows])


def generate(folder, hexes, seed):
    """Writes `HEXES-ORDERS.json` for each length. Each stops at the start of a turn."""
    dice, scratch = Random(seed), Saves(folder / f"making-{hexes}")
    board = largest_board(dice) if hexes > 37 else None
    setup = new_campaign(NAMES[: 3 if hexes == 19 else 4], seed, board=board)
    game = Game(scratch, manage.create(scratch, "war", setup))
    for length in LENGTHS if hexes <= 37 else LENGTHS[:-1]:
        play_on(game, dice, entries=length)
        while game.state.phase != "move" or game.state.position.turn.has_moved:
            play_on(game, dice, entries=game.history.journal.done)
        shutil.copy(scratch.path("war"), folder / f"{hexes}-{length}.json")
    shutil.rmtree(scratch.folder)


def generate_club_games(folder, seed):
    """Writes `night-PLAYERS.json`, played together, and `cup-PLAYERS.json`, an event."""
    dice, scratch = Random(seed), Saves(folder / "making-club")
    names = [*NAMES, *(f"Player{number}" for number in range(5, 33))]
    for name, setup, length in (
        ("night-4", new_campaign(names[:4], seed, together=True), 100),
        ("night-8", new_campaign(names[:8], seed, together=True), 5_000),
        ("cup-6", new_event(names[:6], seed), 50),
        ("cup-32", new_event(names, seed), 1_000),
    ):
        game = Game(scratch, manage.create(scratch, name, setup))
        play_on(game, dice, entries=length)
        while not game.history.points[-1].entry.starts_turn or game.state.position.fights:
            play_on(game, dice, entries=game.history.journal.done)
        shutil.copy(scratch.path(name), folder)
    shutil.rmtree(scratch.folder)


def invented_figures(number, dice):
    words = ["Fen", "Dune", "Iron", "Marsh", "Storm", "Ash", "Night", "Ridge", "Salt", "Ember"]
    kinds = (
        ("Rifles", "infantry", 4, 28),
        ("Tank", "vehicle", 15, 101),
        ("Walker", "mech", 62, 300),
    )
    rows = ["id,name,points,copies,type,faction,unique"]
    for n in range(number):
        noun, kind, least, most = dice.choice(kinds)
        name, unique = f"{' '.join(dice.sample(words, 2))} {noun}", "yes" * (dice.random() < 0.1)
        rows.append(
            f"X{n},{name},{dice.randint(least, most)},{dice.randint(1, 3)},{kind},"
            f"House {dice.choice(words)},{unique}"
        )
    return "\n".join(rows)
