"""The commands for phones. Only these, and `P` on the screen, import the web server."""

import asyncio
from contextlib import suppress

import click

from hexfront_engine.errors import Missing
from hexfront_engine.games.game import Game
from hexfront_engine.games.live_game import LiveGame
from hexfront_engine.rules.orders.parser import find_player
from hexfront_engine.text import folded
from hexfront_tui import event_loop, terminal
from hexfront_tui.cli import common, complain
from hexfront_tui.cli.play import host_option, port_option
from hexfront_web import addresses
from hexfront_web.addresses import Site
from hexfront_web.keys import WATCH, Holder, Keys, keys_of
from hexfront_web.server import Server


@click.command()
@common.names_a_game
@host_option
@port_option
@click.option("--url", metavar="BASE", help="The address that players use, behind a reverse proxy.")
def serve(name: str, host: str | None, port: int | None, url: str | None) -> None:
    """Serve a game to phones until it is stopped.

    It first prints a link for each player who has no phone, and one for watchers.
    """
    game = common.open_game(name)
    with suppress(KeyboardInterrupt):
        event_loop.run(_serve(game, host, port, url))


async def _serve(game: Game, host: str | None, port: int | None, url: str | None) -> None:
    server = Server(game, _tell_of_crash, host, port, url)
    try:
        keys = server.keys
        holders = [seat for seat in game.state.setup.seats if not keys.has_phone(seat)]
        lines = [_link_line(game, keys, server.site, holder) for holder in [*holders, WATCH]]
        live = LiveGame(game)
        server.start(live).on_sit = lambda seat: complain(f"{_name(game, seat)} sat down.")
        following = asyncio.create_task(live.follow())
        event_loop.on_terminate(following.cancel)
        click.echo("\n".join(lines))
        complain(f"Serving '{game.name}' at {server.site.url} until Ctrl+C.")
        if server.is_stranded:
            complain(f"{addresses.NO_NETWORK} Or name an address with --host.")
        terminal.settle_in()
        live.add_listener(lambda _: live.is_gone and following.cancel())
        with suppress(asyncio.CancelledError):
            await following
        if live.is_gone:
            raise Missing(f"Serving has stopped. {live.view.trouble}")
    finally:
        await server.stop()


def _tell_of_crash(details: str) -> None:
    complain(terminal.crash_message(details))


@click.command()
@common.names_a_game
@click.option("--link", metavar="PLAYER", help="Print a new link for a player, or for 'watch'.")
@click.option("--withdraw", metavar="PLAYER", help="Shut out a player's phone, or 'watch'.")
def phones(name: str, link: str | None, withdraw: str | None) -> None:
    """List which seats have a phone, give a new link, or withdraw one."""
    if link is not None and withdraw is not None:
        raise click.UsageError("Use only one of --link and --withdraw.")
    game = common.open_game(name)
    keys = keys_of(game)
    if link is not None:
        holder = _holder(game, link)
        click.echo(_link_line(game, keys, keys.site, holder))
        if holder != WATCH and keys.has_phone(holder):
            complain(f"{_name(game, holder)}'s phone keeps the seat until this link is used.")
        if not keys.is_served():
            complain(
                "The game is not being served. The link will work once it is, at that address."
            )
    elif withdraw is not None:
        holder = _holder(game, withdraw)
        had_phone = keys.has_phone(holder)
        keys.withdraw(holder)
        if holder == WATCH:
            click.echo("Every spare screen is withdrawn.")
        elif had_phone:
            click.echo(f"{_name(game, holder)}'s phone is withdrawn.")
        else:
            click.echo(f"{_name(game, holder)} had no phone. Any link for the seat is withdrawn.")
    else:
        for holder in [*game.state.setup.seats, WATCH]:
            click.echo(f"{_name(game, holder)}  {keys.in_words(holder)}")


def _holder(game: Game, typed: str) -> Holder:
    """Find whom a name means. For a player called Watch, type the capital W or only a prefix."""
    names = game.state.setup.names
    if folded(typed) == WATCH and typed not in names:
        return WATCH
    return find_player(typed, names)


def _name(game: Game, holder: Holder) -> str:
    return game.state.setup.names[holder] if isinstance(holder, int) else holder


def _link_line(game: Game, keys: Keys, site: Site, holder: Holder) -> str:
    return f"{_name(game, holder)}  {site.join_url(keys.new_link(holder))}"
