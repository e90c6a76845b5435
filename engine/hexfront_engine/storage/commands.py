"""The command that messages tell players to type."""

import shlex


def recover_command(name: str, number: int | str | None = None) -> str:
    dashes = ["--"] if name.startswith("-") else []
    version = [] if number is None else [str(number)]
    return shlex.join(["hexfront", "recover", *dashes, name, *version])
