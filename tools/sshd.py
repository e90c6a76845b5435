"""OpenSSH's own server on loopback, with keys and a configuration of its own."""

import getpass
import os
import socket
import subprocess
import time
from pathlib import Path

SSHD = Path("/usr/sbin/sshd")


class Sshd:
    def __init__(self, folder):
        self.folder = folder
        self.authorized_keys = folder / "authorized_keys"
        self.authorized_keys.touch()

    def key(self, name):
        """The public half of a key, which is made on first use."""
        if not (self.folder / name).exists():
            subprocess.run(
                ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / name],
                check=True,
            )
        return self.folder / f"{name}.pub"

    def admit(self, line):
        with self.authorized_keys.open("a") as keys:
            keys.write(line)

    def __enter__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (self.folder / "known_hosts").write_text(
            f"[127.0.0.1]:{self.port} {self.key('host').read_text()}"
        )
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)
        settings = {
            "ListenAddress": f"127.0.0.1:{self.port}",
            "HostKey": self.folder / "host",
            "AuthorizedKeysFile": self.authorized_keys,
            "PidFile": "none",
            "StrictModes": "no",
            "UsePAM": "no",
            "PasswordAuthentication": "no",
            "KbdInteractiveAuthentication": "no",
            # An empty home keeps the real account's shell files and preferences out of it.
            "SetEnv": f"HOME={self.folder}",
        }
        (self.folder / "sshd_config").write_text(
            "".join(f"{key} {value}\n" for key, value in settings.items())
        )
        log = self.folder / "sshd.log"
        self._server = subprocess.Popen([SSHD, "-D", "-f", self.folder / "sshd_config", "-E", log])
        deadline = time.monotonic() + 20
        while not (log.exists() and "Server listening" in log.read_text()):
            assert self._server.poll() is None, "sshd did not start."
            assert time.monotonic() < deadline, "sshd did not start in time."
            time.sleep(0.02)
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.wait()

    def ssh(self, key, *options):
        """The command that connects with a key."""
        self.key(key)
        settings = (
            "IdentitiesOnly=yes",
            "BatchMode=yes",
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
        )
        return [
            *(
                "ssh",
                "-F",
                "none",
                "-i",
                self.folder / key,
                "-p",
                str(self.port),
                "-l",
                getpass.getuser(),
            ),
            *(f"-o{setting}" for setting in settings),
            *options,
            "127.0.0.1",
        ]
