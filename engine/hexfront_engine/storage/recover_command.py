"""The command that messages tell players to type."""

from hexfront_engine import system


def recover_command(name: str, number: int | str | None = None) -> str:
    dashes = ["--"] if name.startswith("-") else []
    version = [] if number is None else [str(number)]
    return system.command_line(["hexfront", "recover", *dashes, name, *version])
