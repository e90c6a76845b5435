"""Seeing to it that no version of a save, or of the collections, is lost.

Every write leaves a spare copy. Whoever reads a file that does not follow on from a spare, or
from what they held, keeps that as a version. That covers a file that was copied over, put back by
a sync tool or written by two machines at once, whether or not a terminal was open.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy

from hexfront_engine.errors import Damaged, DiskTrouble, Missing, TooNew
from hexfront_engine.storage import disk, pages, undone_play
from hexfront_engine.storage.saves_folder import Saves
from hexfront_engine.storage.tinydb_file import TinyDBFile, loaded
from hexfront_engine.storage.version_folder import LatestCopy, Version, Why


class Backups:
    def __init__(self, saves: Saves, name: str) -> None:
        self._saves, self._name = saves, name
        self.folder = saves.versions(name)
        self.backup_trouble: DiskTrouble | None = None
        """Why the latest write has no spare copy or backup."""
        self._settled: set[str] = set()
        """The marks of spares that are kept as versions, or that the file follows on from."""

    def keep(self, file: TinyDBFile, why: Why, *, anew: bool = False) -> Version:
        assert file.raw
        self._saves.make()
        return self.folder.keep(file.raw, file.content_key, why, anew=anew)

    def catch_up(
        self, file: TinyDBFile, held: TinyDBFile | None = None, *, only_reading: bool = False
    ) -> Version | None:
        """Load the file. If that displaces what was `held`, or a spare, keep and return it.

        Someone `only_reading` may be unable to write. The spares then wait for one who can.
        """
        # Listed first, so that each is of a write that was over before the file was read.
        try:
            spares = self.folder.spares()
        except DiskTrouble:  # No reason to stop the game. A write warns of it.
            spares = []
        try:
            if file.load():
                self._settled.clear()
        except (Damaged, Missing) as trouble:
            # A game that was renamed or deleted on purpose is missing too.
            if held and (isinstance(trouble, Damaged) or self._saves.has_vanished(self._name)):
                self.spare_if_latest(held, spares)
            raise
        try:
            return self._keep_displaced(file, held, spares)
        except DiskTrouble:
            if only_reading:
                return None
            raise

    def _keep_displaced(
        self, file: TinyDBFile, held: TinyDBFile | None, spares: list[LatestCopy]
    ) -> Version | None:
        unsettled = [spare for spare in spares if spare.mark not in {*self._settled, file.mark}]
        earlier = list(self.readable(unsettled[::-1]))
        # A copy that was played on in another folder follows on, but what it undid is kept there.
        displaced = [
            old for old in earlier if not self._follows(file, old) or self._loses_play(file, old)
        ]
        # A terminal may be some orders behind a spare, which then has all that it held.
        if held and not any(self._follows(later, held) for later in (file, *earlier)):
            displaced.append(held)
        kept = [self.keep(old, "overwritten") for old in displaced]
        if (kept or unsettled) and all(spare.mark != file.mark for spare in spares):
            with suppress(DiskTrouble):
                self._add_spare(file)
        self._settled.update(spare.mark for spare in spares)
        return kept[-1] if kept else None

    def keep_spares(self, why: Why) -> list[Version]:
        """Keep the spares of a damaged or lost file as versions. Return them newest first."""
        spares = self.folder.spares()
        kept = [self.keep(file, why) for file in self.readable(spares[::-1])]
        self._settled.update(spare.mark for spare in spares)
        return kept[::-1]

    def readable(self, copies: list[LatestCopy] | list[Version]) -> Iterator[TinyDBFile]:
        for each in copies:
            with suppress(Damaged, Missing, TooNew):
                yield loaded(each.path, self.folder.holds)

    @contextmanager
    def writing(self, file: TinyDBFile, before_as: Why | None = None) -> Iterator[None]:
        """Wrap a write to a file that is locked and up to date, and leave a spare copy after it.

        With `before_as`, the file as it was is kept too, for that reason.
        """
        before = copy(file)
        if before.raw and before.is_outdated:
            self.keep(before, "upgraded")
        if before.raw and before_as not in (None, "backup"):
            self.keep(before, before_as, anew=True)
        yield
        self.backup_trouble = None
        real = disk.real(file.path)
        disk.clear_drafts(real.parent, real.name)
        try:
            self._add_spare(file)
            done_with = self._settled.union(file.ancestors) - {file.mark}
            self.folder.remove_spares([s for s in self.folder.spares() if s.mark in done_with])
            if before.raw and before_as == "backup":
                self.keep(before, "backup")
        except DiskTrouble as trouble:  # The write itself is safe.
            self.backup_trouble = trouble
        self._settled.clear()

    def _follows(self, file: TinyDBFile, old: TinyDBFile) -> bool:
        """Whether a file names the old one or, if too far ahead for that, has all of its play."""
        if old.mark in self._settled or old.mark in file.ancestors:
            return True
        if file.holds != "game" or file.revision < old.revision:
            return file.content_key == old.content_key
        return not self._loses_play(file, old)

    def _loses_play(self, file: TinyDBFile, old: TinyDBFile) -> bool:
        """Whether the old file has orders that are in neither this one nor a kept version."""
        if file.holds != "game":
            return False
        lacking = set(pages.texts(old.tables["pages"])) - set(pages.texts(file.tables["pages"]))
        if not lacking or undone_play.has_all(self.folder, lacking, file):
            return False
        lasting = (version for version in self.folder.newest_first() if version.why != "backup")
        return all(version.key != old.content_key for version in lasting)

    def _add_spare(self, file: TinyDBFile) -> None:
        assert file.raw
        if not os.path.isdir(self.folder.folder):
            self._saves.make()
        self.folder.add_spare(file.raw, file.revision, file.mark)

    def spare_if_latest(self, held: TinyDBFile, spares: list[LatestCopy]) -> None:
        """Write a spare of what is held in memory, unless a readable spare is as recent."""
        with suppress(DiskTrouble):
            if not any(good.revision >= held.revision for good in self.readable(spares)):
                self._add_spare(held)
