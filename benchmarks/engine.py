"""In a running process, and through the command line."""

from functools import partial
from itertools import cycle

from tinydb import TinyDB

from benchmarks.games import invented_figures
from benchmarks.timing import heading, row, timed
from hexfront_engine.collection import editing, importers
from hexfront_engine.collection.purchase.catalogue import Catalogue
from hexfront_engine.collection.purchase.fill import fill
from hexfront_engine.games.game import Game
from hexfront_engine.storage.collections import Collections
from tools.player import play_on


def saving(bench):
    heading("Saving and opening, at 5,000 orders")
    with TinyDB(bench.folder / "stock.json") as db:
        order = {"player": "Ann", "order": "move C1 C2 3", "round": 12, "at": 1_800_000_000.0}
        db.insert_multiple(order | {"number": number} for number in range(5_000))
        stock = "a stock TinyDB insert", timed(lambda: db.insert(order), 60)
    for hexes in (19, 37, 663):
        name, target = bench.copy(f"{hexes}-5000"), hexes < 99
        game = Game(bench.saves, name)
        row(
            f"Opening: {hexes} hexes",
            timed(lambda name=name: Game(bench.saves, name), 30),
            beside=stock,
            ratio=1.5 * target,
        )
        order = timed(
            lambda game=game: play_on(game, bench.dice, entries=game.history.journal.done), 200
        )
        row("A durable order", order, beside=stock, ratio=0.5 * target)
        row(
            "A durable undo",
            timed(lambda game=game: game.give("undo"), 100),
            beside=stock,
            ratio=0.5 * target,
        )


def reporting(bench):
    heading("Reports, as whole processes")
    usual, long = bench.copy("37-1000"), bench.copy("37-10000")
    for kind in ("html", "md", "svg"):
        report = partial(bench.run, "report", "--force", "-o", bench.folder / f"report.{kind}")
        tenth, whole = (timed(partial(report, name), 5) for name in (usual, long))
        row(
            f"`report` as .{kind}: 10,000 orders", whole, beside=("a tenth of it", tenth), most=2000
        )


def filling(bench):
    heading("Filling a budget, in a running process")
    for figures, points in ((158, 300), (2_000, 3_000)):
        boxes = cycle(
            [
                [(e, e.copies) for e in importers.read_text(invented_figures(figures, bench.dice))]
                for _ in range(9)
            ]
        )
        row(
            f"{figures:,} figures, {points:,} points",
            timed(lambda b=boxes, p=points: fill(next(b), p), 9),
            most=100,
        )
    stock = invented_figures(2_000, bench.dice)
    editing.import_lists(Collections(bench.saves), "Cy", [importers.read_text(stock)])
    bench.run("new", "fill", "--players", "Cy,Di", "--first", "Cy")
    bench.run("do", "fill", "set C1 Cy 300", "set C2 Di 1", "move C1 C2", "next")
    game = Game(bench.saves, "fill")
    market = Catalogue(game.state, 0, game.collections, [])
    most = fill(market.spare(market.entries), 3_000)[1].entries

    def buying(entries):
        return timed(lambda: (game.give([*map(market.order_for, entries)]), game.give("undo")), 5)

    tenth = "a tenth of it", buying(most[::10])
    row(f"Buying a force of {len(most)} figures at once", buying(most), beside=tenth, ratio=10)
