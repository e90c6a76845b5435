"""Importing each kind of list, and refusing a workbook that is past the limits."""

import subprocess

import openpyxl

from benchmarks.games import invented_figures
from benchmarks.timing import heading, row, timed
from tools.terminal import HEXFRONT


def importing(bench):
    heading("Importing, as whole processes")
    for rows in (500, 5_000):
        _write_lists(bench, rows)

    def reading(name):
        return timed(lambda: bench.run("collection", "import", "A", name, "--dry-run"), 5)

    for what, suffix in (("pasted lines", "txt"), ("rows of XLSX", "xlsx")):
        small, large = (reading(bench.folder / f"{rows}.{suffix}") for rows in (500, 5_000))
        row(f"The account of 5,000 {what}", large, beside=("a tenth of it", small), ratio=10)

    book = openpyxl.Workbook()
    book.active["XFD1048576"] = "x"
    book.save(far := bench.folder / "far.xlsx")
    command = [HEXFRONT, "collection", "import", "A", far]
    refusing = timed(lambda: subprocess.run(command, stderr=subprocess.DEVNULL), 5)
    row("Refusing a workbook of 17 billion cells", refusing, beside=("500 rows", small), ratio=1)


def _write_lists(bench, rows):
    table = [line.split(",") for line in invented_figures(rows, bench.dice).splitlines()]
    lines = (
        f"{id} {name} {points} pts. ({faction})" for id, name, points, *_, faction, _ in table[1:]
    )
    (bench.folder / f"{rows}.txt").write_text("\n".join(lines))
    book = openpyxl.Workbook()
    for cells in table:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in cells])
    book.save(bench.folder / f"{rows}.xlsx")
