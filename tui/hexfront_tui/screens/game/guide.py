"""The line that says what to do next."""

from textual.content import Content

from hexfront_engine.games.game_view import GameView
from hexfront_engine.games.order_processor import AnyOrder
from hexfront_engine.rules.orders import Order
from hexfront_engine.rules.orders.grammar import spell
from hexfront_engine.seats import readiness
from hexfront_engine.text import listed, player_placeholder, sanitize
from hexfront_engine.views.guidance import just_played, mistakes
from hexfront_engine.views.options import UnitPlace
from hexfront_engine.views.summaries import march
from hexfront_tui.formatting.styled_text import key_label, muted, name_plate, sentence
from hexfront_tui.formatting.text_layout import BLANK

_WAY_BACK = "To bring it back, press h and then V."


def trouble(view: GameView) -> Content | None:
    """Say what is wrong with saving, if anything. This replaces all other guidance."""
    if view.unsaved:
        orders = "; ".join(_as_typed(view, order) for order in view.unsaved)
        said = Content.styled(f"✗ Not saved: {orders}. {view.trouble or ''}".strip(), "bold $error")
        return said + _press("!", "give it again, or to drop it")
    if view.trouble:
        return Content.styled(f"✗ {view.trouble}", "bold $error")
    if view.save_status == "waiting":
        return Content.styled("Waiting for another terminal to finish writing…", "$warning")
    return None


def notice(view: GameView) -> Content | None:
    """Say what play was displaced, if any, and how to bring it back."""
    told = view.displaced.told_to(view.viewer, _WAY_BACK) if view.displaced else None
    return Content.styled(f"! {told}", "$warning") if told else None


def what_to_do(
    view: GameView, selection: UnitPlace | None, can_fill: bool, holds_computers_move: bool
) -> Content:
    setup, options = view.state.setup, view.options
    moved = just_played.latest_move(view.history)
    if moved and holds_computers_move:
        line = sentence(setup, moved) + _press("n", "go to the battle")
        return line if options.roll_all.why_not else line + _press("a", "roll for it")
    news = [just_played.just_rolled(view.history), None if view.state.open_battle else moved]
    if just_played.has_just_marched(view.history):
        news = [march.headline(view.state), *march.turned_back(view.state, view.viewer.seat)[:2]]
    terms = "" if options.accept.why_not else options.offer_terms
    line = sentence(setup, f"{options.guide} {terms}".strip())
    if options.call:
        line = Content.assemble((f" {options.call} ", "bold reverse $success"), " ", line)
    told = sentence(setup, "".join(f"{text} " for text in news if text))
    return (
        told + line + (_in_purchase(view, selection, can_fill) or _in_round(view) or _way_on(view))
    )


def whose_plan(view: GameView, seat: int) -> Content | None:
    """Say who is planning, when players pass one laptop around."""
    if view.state.phase != "move" or seat not in view.options.cover.choices:
        return None
    setup = view.state.setup
    others = [other for other in readiness.waiting_for(view.state) if other != seat]
    then = f"cover it, and pass to {setup.names[others[0]]}" if others else "cover it, and march"
    return name_plate(setup, seat) + " plans in secret." + _press("p", then)


def _in_round(view: GameView) -> Content | None:
    state, options = view.state, view.options
    if state.phase == "pairing" and (flaws := mistakes.pairing_flaws(state)):
        return sentence(state.setup, f" {' '.join(flaws)}", "$warning") + _way_on(view)
    if state.setup.kind == "event" and state.phase == "waiting" and not state.offer:
        return (
            _press("r", "give its result") + _press("o", "keep it here")
            if options.result.choices
            else None
        )
    if state.setup.together and state.phase == "waiting":
        return (
            _press("Enter", "open it") if state.battle.hex in options.open_battle.choices else None
        )
    if state.phase != "fight":
        return None
    if options.seat_tables.choices and state.position.fights:
        return _press("a", "roll the skirmishes and seat the tables")
    if options.seat_tables.choices and not state.position.turn.raiders:
        return _press("a", "pair everyone for raids") + _way_on(view)
    if view.viewer.seat is not None and options.open_battle.choices:
        return _press("Enter", "open it")
    if state.position.fights and not options.main_action:
        return _press("]", "go to a table")
    return None


def _way_on(view: GameView) -> Content:
    options = view.options
    if not options.roll_all.why_not and view.state.phase == "choose":
        return _press("a", f"roll for {listed(options.roll_all.choices[0].hexes, most=6)}")
    if not options.accept.why_not:
        return _press("y", "accept") + _press("N", "decline")
    return _press("n", options.main_action.does) if options.main_action else BLANK


def _in_purchase(view: GameView, selection: UnitPlace | None, can_fill: bool) -> Content | None:
    """Lead the buyer through both forces before suggesting the next phase."""
    state, empty = view.state, mistakes.empty_forces(view.history)
    if state.phase != "purchase" or state.offer:
        return None
    nothing_bought = not any(side.units for side in state.battle.sides)
    if nothing_bought and (advice := view.options.roll_advice):
        return sentence(state.setup, f" {advice}") + _press("d", "roll")
    if not selection or not empty or view.viewer.seat in state.ready:
        return None
    if selection.seat in empty:
        buyer = sentence(
            state.setup, f" For {player_placeholder(selection.seat)}, type a cost and Enter."
        )
        return buyer + _press("f", "fill the budget") if can_fill else buyer
    arrow = "←" if empty[0] == state.battle.attacker.seat else "→"
    line = Content.assemble(muted(" Then press "), key_label(arrow))
    line += sentence(state.setup, f" to buy for {player_placeholder(empty[0])}", "$muted")
    if selection.seat not in view.options.cover.choices:
        return line + muted(".")
    return Content.assemble(
        line, muted(", or "), key_label("p"), muted(" to cover this force first.")
    )


def _as_typed(view: GameView, order: AnyOrder) -> str:
    if isinstance(order, str):
        return sanitize(order)
    batch = [order] if isinstance(order, Order) else order
    return listed((view.state.as_typed(spell(each)) for each in batch), most=3)


def _press(key: str, to_do: str) -> Content:
    return Content.assemble(muted(" Press "), key_label(key), muted(f" to {to_do}."))
