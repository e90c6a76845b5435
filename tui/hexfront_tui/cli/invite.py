"""Seating an SSH key, with nothing but OpenSSH's own authorized_keys."""

import base64
import re
import sys
from pathlib import Path

import click

from hexfront_engine import limits, system
from hexfront_engine.errors import Malformed, Refused
from hexfront_engine.games import manage
from hexfront_engine.text_files import as_text, read_bytes
from hexfront_tui.cli import common, complain

# How many fields each kind of public key has, its kind included.
_KEY_FIELDS = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    "ecdsa-sha2-nistp256": 3,
    "ecdsa-sha2-nistp384": 3,
    "ecdsa-sha2-nistp521": 3,
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}


@click.command()
@common.names_a_game
@click.argument("words", nargs=-1, metavar="(PLAYER | --watch) KEYFILE")
@common.watch_option
def invite(name: str, words: tuple[str, ...], watch: bool) -> None:
    """Print the authorized_keys line that seats an SSH key."""
    if system.IS_WINDOWS:
        raise Refused(
            "Hosting over SSH needs a Unix system, such as Linux or macOS. "
            "On Windows, players can join on their phones: see 'hexfront serve'."
        )
    if len(words) != (1 if watch else 2):
        raise click.UsageError("Give a player or --watch, and then the public key's file.")
    game = common.open_game(name, None if watch else words[0], watch)
    key = public_key(as_text(read_bytes(Path(words[-1]), limits.KEY_BYTES)))
    player = None if game.viewer.seat is None else game.state.setup.names[game.viewer.seat]
    seat = ["--watch"] if player is None else ["--as", player]
    command = [
        *_program(),
        "play",
        "--saves",
        str(game.saves.folder),
        *seat,
        "--invited",
        "--game",
        game.history.journal.id or manage.identify(game.saves, game.name),
        "--",
        game.name,
    ]
    if not all(word.isprintable() for word in (command[0], str(game.saves.folder))):
        raise Malformed("A path with a control character cannot go in authorized_keys.")
    for_sshd = " ".join(map(_for_shell, command)).replace('"', '\\"')
    click.echo(
        f'restrict,pty,command="{for_sshd}" {key} hexfront: {player or "a watcher"} in {game.name}'
    )
    complain(
        "Add this line to the host account's ~/.ssh/authorized_keys. sshd uses only the first "
        "line that matches a key, so each game needs its own key."
    )


def _program() -> list[str]:
    script = Path(sys.argv[0]).absolute()
    return (
        [str(script)] if script.name == "hexfront" else [sys.executable, "-P", "-m", "hexfront_tui"]
    )


def _for_shell(word: str) -> str:
    """Quote a word for the host's login shell. `shlex.quote` would not do for fish or csh."""
    if re.fullmatch(r"[\w/.-]+", word, re.ASCII):
        return word
    return "'" + re.sub(r"['\\!]", r"'\\\g<0>'", word) + "'"


def public_key(text: str) -> str:
    """Check a public key and return its kind and data, without the sender's comment."""
    if "PRIVATE KEY" in text or text.startswith("PuTTY"):
        raise Malformed(
            "That is a private key, which must stay secret. Use the file ending in .pub."
        )
    if "BEGIN SSH2 PUBLIC KEY" in text:
        raise Malformed("That key is in the SSH2 format. Convert it with 'ssh-keygen -i -f FILE'.")
    lines = [
        line.split() for line in text.splitlines() if line.strip() and not line.startswith("#")
    ]
    if len(lines) != 1 or len(lines[0]) < 2 or lines[0][0] not in _KEY_FIELDS:
        raise Malformed(
            "The file must hold one SSH public key, on a line that starts like 'ssh-ed25519 AAAA'."
        )
    kind, encoded, *_ = lines[0]
    fields = _fields(encoded)
    if len(fields) != _KEY_FIELDS[kind] or fields[0] != kind.encode() or max(map(len, fields)) < 32:
        raise Malformed(f"The {kind} key is cut short or garbled. Ask for it again.")
    return f"{kind} {encoded}"


def _fields(encoded: str) -> list[bytes]:
    try:
        blob = base64.b64decode(encoded, validate=True)
    except ValueError:
        return []
    fields = []
    while blob:
        end = 4 + int.from_bytes(blob[:4])
        if end > len(blob):
            return []
        fields.append(blob[4:end])
        blob = blob[end:]
    return fields
