"""Importing each kind of list, and refusing a workbook that is past the limits."""

import subprocess
import tempfile
from functools import partial

import openpyxl

from benchmarks.games import invented_figures
from benchmarks.timing import heading, row, timed
from tools.terminal import HEXFRONT

KINDS = {
    "rows of CSV": "csv",
    "rows of CSV in Windows-1252": "1252.csv",
    "pasted lines": "txt",
    "lines in Windows-1252": "1252.txt",
    "lines with bullets and copies": "bullets.txt",
    ".mtf files": "mechs",
    "rows of XLSX": "xlsx",
}
SIZES = (500, 5_000, 45_000)
MOST_FILES = 5_000


def importing(bench):
    heading("Importing, as whole processes")
    for rows in SIZES:
        _write_lists(bench, rows)

    def reading(name):
        saves = tempfile.mkdtemp(dir=bench.folder)
        bench.run("collection", "import", "A", bench.folder / name, "--saves", saves)

    for what, suffix in KINDS.items():
        small = timed(partial(reading, f"500.{suffix}"), 3)
        for rows in (rows for rows in SIZES[1:] if suffix != "mechs" or rows <= MOST_FILES):
            took = timed(partial(reading, f"{rows}.{suffix}"), 3)
            row(f"{rows:,} {what}", took, beside=("500", small))

    book = openpyxl.Workbook()
    book.active["XFD1048576"] = "x"
    book.save(far := bench.folder / "far.xlsx")
    command = [HEXFRONT, "collection", "import", "A", far]
    refusing = timed(lambda: subprocess.run(command, stderr=subprocess.DEVNULL), 5)
    row("Refusing a workbook of 17 billion cells", refusing, beside=("500 rows", small), ratio=1)


def _write_lists(bench, rows):
    text = invented_figures(rows, bench.dice)
    (bench.folder / f"{rows}.csv").write_text(text)
    (bench.folder / f"{rows}.1252.csv").write_text(text.replace("Rifles", "Jäger"), "cp1252")
    if rows <= MOST_FILES:
        _write_designs(bench.folder / f"{rows}.mechs", rows)
    table = [line.split(",") for line in text.splitlines()]
    lines, bullets = "", "My figures\n\n"
    for id, name, points, copies, _, faction, _ in table[1:]:
        lines += f"{id} {name} {points} pts. ({faction})\n"
        bullets += f"- {name} {points} points ({faction}) x{copies}\n"
    (bench.folder / f"{rows}.txt").write_text(lines)
    (bench.folder / f"{rows}.1252.txt").write_text(lines.replace("Rifles", "Jäger"), "cp1252")
    (bench.folder / f"{rows}.bullets.txt").write_text(bullets)
    book = openpyxl.Workbook()
    for cells in table:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in cells])
    book.save(bench.folder / f"{rows}.xlsx")


def _write_designs(folder, number):
    folder.mkdir()
    for model in range(number):
        design = f"chassis:Heron\nmodel:H{model}\nmass:45\n" + "Heat Sink\n" * 300
        (folder / f"{model}.mtf").write_text(design)
