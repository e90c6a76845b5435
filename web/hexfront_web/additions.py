"""Purchases on a button. An order's text cannot say which entry of a collection it is."""

from collections.abc import Iterable
from typing import Annotated

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from pydantic import AfterValidator, BaseModel, Field

from hexfront_engine import limits
from hexfront_engine.rules import orders
from hexfront_engine.text import validate_text

_Detail = Annotated[
    str, AfterValidator(lambda text: validate_text(text, "A figure's detail", 3 * limits.UNIT_NAME))
]


class Addition(BaseModel):
    """A `Buy` or a `Field`, for the force of whoever sends it. It can do no more than typing."""

    cost: int | None = Field(None, ge=1, le=limits.POINTS)
    tons: int | None = Field(None, ge=1, le=limits.TONS)
    name: _Detail = ""
    figure: _Detail = ""
    id: _Detail = ""
    faction: _Detail = ""
    infiltrate: bool = False
    from_list: bool = False

    def order_for(self, seat: int) -> orders.Order:
        if self.tons:
            return orders.Field(self.tons, self.name, self.from_list)
        details = self.model_dump(exclude={"tons", "from_list"})
        return orders.Buy(seat, **details)


def packed(purchases: Iterable[orders.Order]) -> Markup:
    """Write purchases as a JSON list of additions, for an attribute in single quotes."""
    additions = [Addition.model_construct(**vars(order)) for order in purchases]
    fields = [addition.model_dump(exclude_defaults=True) for addition in additions]
    return htmlsafe_json_dumps(fields, ensure_ascii=False, separators=(",", ":"))
