import argparse
import os
import platform
import shutil
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property
from pathlib import Path
from random import Random

from benchmarks import engine, games, imports, odds, phones, screen, versions
from benchmarks.club_night import club_night
from benchmarks.every_command import every_command
from benchmarks.every_page import every_page
from benchmarks.every_screen import every_screen
from benchmarks.sizes import SIZES, Club
from hexfront_engine.storage.saves_folder import Saves
from tools.terminal import HEXFRONT

PARTS = {
    part.__name__: part
    for part in (
        screen.start_up,
        screen.keys,
        screen.over_ssh,
        engine.saving,
        screen.features,
        engine.filling,
        odds.rolling,
        versions.keeping,
        phones.serving_phones,
        club_night,
        engine.reporting,
        imports.importing,
        every_screen,
        every_command,
        every_page,
    )
}


class Bench:
    def __init__(self, folder, made, options):
        self.folder, self.games, self.dice = folder, made, Random(options.seed)
        self.posting = options.posting
        self.saves = Saves(folder / "saves")
        self.saves.make()
        os.environ |= {"HOME": str(folder), "HEXFRONT_SAVES": str(self.saves.folder)}
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]

    @cached_property
    def clubs(self):
        return [Club(self, size) for size in SIZES]

    def copy(self, name):
        """A fresh copy of a generated game, in the saves folder."""
        shutil.rmtree(self.saves.spare / "backups" / name, ignore_errors=True)
        shutil.copy(self.games / f"{name}.json", self.saves.folder)
        return name

    def run(self, *arguments, program=HEXFRONT):
        command = [program, *map(str, arguments)]
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        assert done.returncode == 0, done.stderr.decode()


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=" ".join(PARTS))
    parser.add_argument("--posting", type=os.path.abspath, required=True)
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    parser.add_argument(
        "--games", type=Path, help="Keep the generated games here, and use them again."
    )
    options = parser.parse_args()
    print(
        f"Seed {options.seed}. Python {platform.python_version()}, {platform.machine()}, "
        f"{os.cpu_count()} cores."
    )
    with tempfile.TemporaryDirectory() as scratch:
        made = options.games or Path(scratch, "games")
        if not made.exists():
            made.mkdir()
            with ProcessPoolExecutor() as pool:
                jobs = [pool.submit(games.generate, made, n, options.seed) for n in (663, 37, 19)]
                jobs.append(pool.submit(games.generate_club_games, made, options.seed))
                for job in jobs:
                    job.result()
        bench = Bench(Path(scratch), made, options)
        for part in options.parts:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
