"""Where reports and exports go, and what happens when they cannot."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hexfront_engine.errors import DiskTrouble
from hexfront_engine.storage.output_file import write_output
from tools.terminal import HEXFRONT

EXPORT = ("collection", "export", "Ann")
EVENING = ("report", "war", "--last-evening")
FULL = Path("/dev/full")
needs_a_full_disk = pytest.mark.skipif(not FULL.exists(), reason="There is no /dev/full.")


@pytest.fixture(params=[EXPORT, EVENING], ids=["export", "report"])
def write(request, new, hexfront):
    new("move C1 C2; next")
    return lambda *options, **expected: hexfront(*request.param, "-o", *options, **expected)


@pytest.fixture
def contents(write, home):
    assert write("plain.md").stdout == "Wrote plain.md\n"
    return (home / "plain.md").read_bytes()


def test_a_link_is_written_through_and_its_file_keeps_its_mode(write, contents, home):
    link, real = home / "link.md", home / "real.md"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    assert "Add --force" in write(link, status=1).stderr
    assert real.read_text() == "old"
    write(link, "--force")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (contents, 0o600)
    real.unlink()
    write(link, "--force")
    assert (link.is_symlink(), real.read_bytes()) == (True, contents)


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_pipe_is_written_into(write, contents, home, force):
    pipe = home / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as reader:
        read = reader.submit(pipe.read_bytes)
        assert write(pipe, *force).stdout == ""
    assert (pipe.is_fifo(), read.result()) == (True, contents)


def test_a_dash_is_standard_output(write, contents, home):
    assert write("-").stdout_bytes == contents
    assert not (home / "-").exists()


def test_a_file_can_still_be_called_dash(hexfront, home):
    hexfront(*EXPORT, "-o", "./-")
    assert b"name" in (home / "-").read_bytes()


def test_a_report_of_no_known_kind_is_refused(new, hexfront):
    new()
    refused = hexfront("report", "war", "-o", "-", status=2)
    assert ("kind comes from its file's name" in refused.stderr, refused.stdout) == (True, "")


def test_a_folder_and_a_loop_of_links_are_left_alone(write, home):
    (home / "folder.md").mkdir()
    (home / "loop.md").symlink_to("loop.md")
    assert "it is a folder" in write("folder.md", "--force", status=1).stderr
    assert "symbolic links" in write("loop.md", "--force", status=1).stderr
    assert (home / "loop.md").is_symlink()


def test_a_screen_does_not_wait_for_a_pipe_that_nobody_reads(home):
    os.mkfifo(home / "pipe")
    with pytest.raises(DiskTrouble, match="nothing is reading from it"):
        write_output(home / "pipe", b"story")


@needs_a_full_disk
def test_a_full_device_is_named(hexfront):
    assert "No space left" in hexfront(*EXPORT, "-o", FULL, status=1).stderr


@needs_a_full_disk
@pytest.mark.parametrize("command", [["--help"], [*EXPORT, "-o", "-"]])
def test_output_to_a_full_disk_gives_one_plain_line(command):
    with FULL.open("w") as full:
        run = subprocess.run([HEXFRONT, *command], stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert line.startswith("Cannot write the output: the disk is full")


@pytest.mark.parametrize("command", [["--help"], [*EXPORT, "-o", "-"]])
def test_output_to_a_closed_pipe_ends_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([HEXFRONT, *command], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (1, b"")
