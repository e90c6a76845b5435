"""Overrun from the first bid to victory. Each rule changes the draft that it is handed."""

from hexfront_engine import limits
from hexfront_engine.errors import Refused
from hexfront_engine.rules.log_line import LogLine, LogLines
from hexfront_engine.rules.overrun.tally import (
    LIGHTEST_DESIGN,
    POINTS_TO_WIN,
    SHRINES,
    UNDERBID,
    WATCHER_NAMES,
    Mech,
    Overrun,
)
from hexfront_engine.rules.tabletop_unit import Status
from hexfront_engine.text import count, listed, player_placeholder, validate_text


def opening(game: Overrun) -> LogLine:
    how = "wins the coin flip and opens" if game.coin else "opens"
    return _said(
        f"Overrun: {player_placeholder(game.seats[0])} {how} the "
        f"bidding against {player_placeholder(game.seats[1])}."
    )


def _said(text: str) -> LogLine:
    return LogLine("overrun", text)


def bid(game: Overrun, tons: int) -> LogLines:
    if game.highest_bid < 1:
        raise Refused(
            f"No bid is {UNDERBID} tons under {game.bid}. "
            f"{player_placeholder(game.bidder)} must pass."
        )
    if not 1 <= tons <= game.highest_bid:
        rule = f", at least {UNDERBID} under the last bid of {game.bid:,}" if game.bids else ""
        raise Refused(f"The bid must be from 1 to {count(game.highest_bid, 'ton')}{rule}.")
    yield _said(f"{player_placeholder(game.bidder)} bid {count(tons, 'ton')}.")
    game.bids.append(tons)


def drop_out(game: Overrun) -> LogLines:
    if not game.bids:
        raise Refused(f"{player_placeholder(game.bidder)} opens the bidding, and must bid.")
    game.step = "defenders"
    game.watching = [Mech(name=name) for name in WATCHER_NAMES]
    yield _said(
        f"{player_placeholder(game.watchers)} dropped out and plays the Watchers. "
        f"{player_placeholder(game.defenders)} plays the Defenders, "
        f"with {count(game.bids[-1], 'ton')}."
    )


def field(game: Overrun, tons: int | None, name: str) -> LogLines:
    mech = Mech(tons=tons, name=validate_text(name, "A name", limits.UNIT_NAME))
    if not mech.tons:
        raise Refused("A 'Mech weighs at least 1 ton.")
    if mech.tons > game.tons_left:
        raise Refused(
            f"{mech.label} weighs {count(mech.tons, 'ton')}, and only {game.tons_left:,} of the "
            f"Winning Bid of {game.bid:,} are left."
        )
    if len(game.defending) == limits.UNITS:
        raise Refused(f"A force has at most {limits.UNITS:,} 'Mechs.")
    game.defending.append(mech)
    yield _said(
        f"{player_placeholder(game.defenders)} fielded {mech.label} ({count(mech.tons, 'ton')})."
    )


def drop(game: Overrun, seat: int, place: int) -> LogLines:
    mech = _mech(game, seat, place)
    if seat == game.watchers:
        raise Refused(f"The Watchers are always {listed(WATCHER_NAMES)}.")
    del game.defending[place - 1]
    yield _said(f"{player_placeholder(seat)} dropped {mech.label}.")


def deploy_defenders(game: Overrun) -> LogLines:
    if not game.defending and game.bids[-1] >= LIGHTEST_DESIGN:
        raise Refused(f"{player_placeholder(game.defenders)} must field at least one 'Mech.")
    game.step = "watchers"
    mechs = count(len(game.defending), "'Mech")
    yield _said(
        f"The Defenders are deployed: {mechs}, {game.tons:,} of {count(game.bids[-1], 'ton')}."
    )


def deploy_watchers(game: Overrun) -> LogLines:
    game.step, game.turn = "play", 1
    yield _said(f"The Watchers are deployed. Turn 1 starts with shrines in {listed(SHRINES)}.")


def mark(game: Overrun, seat: int, place: int, status: Status) -> LogLines:
    yield _said(_mech(game, seat, place).mark(seat, status))


def concede(game: Overrun, seat: int) -> LogLines:
    _require_player(game, seat)
    yield from _win(game, game.other(seat))


def remove_shrine(game: Overrun, hex: str, turn: int) -> LogLines:
    if hex not in SHRINES:
        raise Refused(f"There is no shrine in {hex}. The shrines' hexes are {listed(SHRINES)}.")
    if hex in game.removed:
        raise Refused(f"The shrine in {hex} was already removed on turn {game.removed[hex]}.")
    if not 1 <= turn <= game.turn:
        raise Refused(f"It is turn {game.turn}, so a shrine cannot have gone on turn {turn}.")
    game.removed[hex] = turn
    game.points = sum(game.scores())
    late = f" That leaves {count(game.points, 'point')}." if turn < game.turn else ""
    yield _said(
        f"{player_placeholder(game.watchers)} removed the shrine in {hex} on turn {turn}.{late}"
    )


def end_turn(game: Overrun) -> LogLines:
    game.turn += 1
    game.points = sum(game.scores())
    yield _said(
        f"Turn {game.turn - 1} scored {len(game.standing)}: "
        f"the Defenders have {game.points} of {POINTS_TO_WIN} points."
    )
    if victory := _victory(game):
        yield from _win(game, victory[0])


def _victory(game: Overrun) -> tuple[int, str] | None:
    """Return who wins as a turn starts, and why."""
    if game.points >= POINTS_TO_WIN:
        return game.defenders, f"The Defenders have {game.points} points"
    if not game.standing:
        return game.watchers, "No shrine stands"
    return (game.defenders, "Every Watcher is destroyed") if game.watchers_destroyed else None


def ending(game: Overrun) -> str:
    """Say why a finished game ended, who won it and whom they beat."""
    assert game.winner is not None
    loser, victory = player_placeholder(game.other(game.winner)), _victory(game)
    why = victory[1] if victory and victory[0] == game.winner else f"{loser} conceded"
    return (
        f"{why}. {player_placeholder(game.winner)} wins as the {game.role(game.winner).name}, "
        f"against {loser}."
    )


def _win(game: Overrun, winner: int) -> LogLines:
    game.step, game.winner = "over", winner
    yield _said(ending(game))


def _require_player(game: Overrun, seat: int) -> None:
    if seat not in game.seats:
        raise Refused(f"{player_placeholder(seat)} is not playing this game of Overrun.")


def _mech(game: Overrun, seat: int, place: int) -> Mech:
    _require_player(game, seat)
    mechs = game.mechs(seat)
    if not 1 <= place <= len(mechs):
        raise Refused(
            f"{player_placeholder(seat)} has no 'Mech {place}: there are {len(mechs)} in the force."
        )
    return mechs[place - 1]
