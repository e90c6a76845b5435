"""How each order is written. The parser, completion and `spell` all read this table."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from hexfront_engine.rules import orders
from hexfront_engine.text import player_placeholder

Part = Literal[
    "player",
    "player|none",
    "newcomer",
    "hex",
    "shrine",
    "number",
    "name",
    "text",
    "order",
    "rule",
    "value",
    "level",
]


class Form(NamedTuple):
    order: type[orders.Order]
    usage: str
    parts: tuple[Part, ...] = ()
    """One for each field of the order, in the same sequence."""
    needed: int = 0
    """How many parts must be there."""


_UNIT: tuple[Part, ...] = ("player", "number")

FORMS = {
    form.order.verb: form
    for form in (
        Form(orders.Move, "move FROM TO [COUNT]", ("hex", "hex", "number"), 2),
        Form(orders.Next, "next"),
        Form(orders.OpenBattle, "battle HEX", ("hex",), 1),
        Form(
            orders.Buy, "buy PLAYER COST [NAME] or buy PLAYER NAME", ("player", "number", "name"), 2
        ),
        Form(orders.Drop, "drop PLAYER N", _UNIT, 2),
        Form(orders.Infiltrate, "infiltrate PLAYER N", _UNIT, 2),
        Form(orders.Cover, "cover PLAYER", ("player",), 1),
        Form(orders.Destroy, "destroy PLAYER N", _UNIT, 2),
        Form(orders.Neuter, "neuter PLAYER N", _UNIT, 2),
        Form(orders.Restore, "restore PLAYER N", _UNIT, 2),
        Form(orders.Concede, "concede PLAYER", ("player",), 1),
        Form(
            orders.Result,
            "result PLAYER|none [POINTS [POINTS]]",
            ("player|none", "number", "number"),
            1,
        ),
        Form(orders.Roll, "roll or roll PLAYER TOKENS", ("player", "number")),
        Form(orders.Retreat, "retreat PLAYER HEX", ("player", "hex"), 2),
        Form(orders.Resign, "resign PLAYER", ("player",), 1),
        Form(orders.StartOverrun, "overrun [PLAYER]", ("player",)),
        Form(orders.Bid, "bid TONS", ("number",), 1),
        Form(orders.Pass, "pass"),
        Form(orders.Field, "field TONS [NAME] or field NAME", ("number", "name"), 1),
        Form(orders.Shrine, "shrine HEX [TURN]", ("shrine", "number"), 1),
        Form(
            orders.SetHex,
            "set HEX PLAYER TOKENS or set HEX none",
            ("hex", "player|none", "number"),
            2,
        ),
        Form(orders.SetTurn, "turn PLAYER [ROUND]", ("player", "number"), 1),
        Form(
            orders.Amend,
            "amend BATTLE PLAYER POINTS [HEX]",
            ("number", "player", "number", "hex"),
            3,
        ),
        Form(orders.SetRule, "rule KEY VALUE", ("rule", "value"), 2),
        Form(orders.Finish, "finish"),
        Form(orders.Join, "join NAME HEX [TOKENS]", ("newcomer", "hex", "number"), 2),
        Form(orders.Computer, "computer PLAYER guard|easy|hard|off", ("player", "level"), 2),
        Form(orders.Auto, "auto"),
        Form(orders.Note, "note TEXT", ("text",), 1),
        Form(orders.Undo, "undo"),
        Form(orders.Redo, "redo"),
        Form(orders.Accept, "accept"),
        Form(orders.Decline, "decline"),
        Form(orders.Stay, "stay HEX", ("hex",), 1),
        Form(orders.March, "march"),
        Form(orders.Raid, "raid PLAYER PLAYER", ("player", "player"), 2),
        Form(orders.Close, "close"),
        Form(orders.Tables, "tables"),
        Form(orders.Pair, "pair or pair PLAYER PLAYER|none", ("player", "player|none"), 2),
        Form(orders.Unpair, "unpair"),
        Form(orders.At, "at PLAYER ORDER", ("player", "order"), 2),
        Form(orders.As, "as PLAYER ORDER", ("player", "order"), 2),
    )
}
PHRASES: dict[str, type[orders.Order]] = {
    kind.verb: kind
    for kind in (orders.RollAll, orders.RollRest, orders.MarchPlanned, orders.PairAll)
}
"""Orders that are always the same words, and that share their verb with one of `FORMS`."""
EVENT_FORMS = {
    "amend": Form(orders.AmendMatch, "amend MATCH PLAYER|none", ("number", "player|none"), 2),
    "join": Form(orders.Enter, "join NAME", ("newcomer",), 1),
}
"""Shorter forms, which are told from a campaign's by their number of words."""
_PARTS = {form.order: form.parts for form in (*FORMS.values(), *EVENT_FORMS.values())}


def spell(order: orders.Order) -> str:
    """The order as text, with players marked by `player_placeholder`."""
    words = [order.verb]
    for part, value in _parts(order):
        if value is None or value == "":
            if part == "player|none":
                words.append("none")
            elif part == "level":
                words.append("off")
        elif part == "newcomer":
            words.append(quoted(value))
        elif part == "order":
            words.append(spell(value))
        elif part in ("player", "player|none"):
            words.append(player_placeholder(value))
        else:
            words.append(str(value))
    return " ".join(words)


def hexes_named(order: orders.Order) -> list[str]:
    return [value for part, value in _parts(order) if part in ("hex", "shrine") and value]


def player_named(order: orders.Order) -> int | None:
    named = (value for part, value in _parts(order) if part in ("player", "player|none"))
    return next(named, None)


def _parts(order: orders.Order) -> Iterator[tuple[Part, Any]]:
    """Pair each part of an order's form with its value. Further fields are never written."""
    return zip(_PARTS.get(type(order), ()), vars(order).values(), strict=False)


def quoted(name: str) -> str:
    """A player's name as an order writes it."""
    return f'"{name}"' if " " in name else name
