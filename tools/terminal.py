"""A program in a real pseudo-terminal, and the screen that it draws there."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

HEXFRONT = str(Path(sys.executable).with_name("hexfront"))
UP, DOWN, RIGHT, LEFT, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b"


class Screen(pyte.Screen):
    def select_graphic_rendition(self, *attrs, private=False):
        if not private:
            super().select_graphic_rendition(*attrs)


class Terminal:
    OPEN = []
    """A program whose output nobody reads stalls, so waiting for one reads them all."""

    def __init__(self, command, size=(120, 40), env=None, controlling=True, **options):
        self.screen = Screen(*size)
        self.raw = bytearray()
        self._stream, self._fed = pyte.ByteStream(self.screen), 0
        self.master, slave = pty.openpty()
        self.resize(*size)
        colours = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | colours | (env or {}),
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
            **options,
        )
        os.close(slave)
        self.OPEN.append(self)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def hang_up(self):
        if self.master is not None:
            self.OPEN.remove(self)
            os.close(self.master)
            self.master = None

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """What arrives first within this time. The screen is worked out later, when asked for."""
        if not select.select([self.master], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:  # The program has ended.
            return b""
        self.raw += data
        return data

    def settle(self, quiet=0.3):
        while self.read(quiet):
            pass
        return self.text

    @property
    def text(self):
        self._stream.feed(bytes(self.raw[self._fed :]))
        self._fed = len(self.raw)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def wait_for(self, text, seconds=20):
        deadline = time.monotonic() + seconds
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never came. The screen:\n{self.text}"
            self.read(0.02)
            for terminal in self.OPEN:
                terminal.read(0)
        return self.text

    def wait_for_exit(self, seconds=20):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"It is still running. The screen:\n{self.text}"
            self.read(0.05) if self.master is not None else time.sleep(0.02)
        if self.master is not None:
            self.settle(0.05)
        return self.process.returncode
