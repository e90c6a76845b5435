"""An entry as it is saved."""

import pytest

from hexfront_engine.collection.importers.cells import miniature
from hexfront_engine.collection.miniature import Miniature


def test_an_entry_is_saved_without_its_defaults_and_comes_back_equal():
    entry = miniature({"unique": "yes", "name": "Jäger", "points": "23", "copies": "1", "id": ""})
    assert entry.as_json() == '{"name":"Jäger","points":23,"unique":true}'
    assert Miniature.model_validate_json(entry.as_json()) == entry


def test_a_list_states_what_it_gave_even_where_that_is_the_default():
    given = miniature({"name": "Scout", "points": "23", "copies": "1", "unique": "no", "id": ""})
    assert given.model_fields_set == {"name", "points", "copies", "unique"}
    assert miniature({"name": "Scout", "tons": "20"}).model_fields_set == {"name", "tons"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[]", "should be an object"),
        ('{"points":3}', "Field required"),
        ('{"name":"Scout","points":"3"}', "valid integer"),
        ('{"name":"Scout","colour":"red"}', "Extra inputs"),
    ],
)
def test_what_was_never_saved_is_not_read(text, reason):
    with pytest.raises(ValueError, match=reason):
        Miniature.model_validate_json(text)


def test_an_updated_entry_is_found_by_its_new_name_and_equals_one_that_was_never_searched():
    scout = Miniature(name="Scout", points=23)
    assert scout.name_and_cost == ("scout", 23, None)
    assert scout.updated(name="Bike").name_and_cost == ("bike", 23, None)
    assert {scout} == {Miniature(name="Scout", points=23, copies=1)}
