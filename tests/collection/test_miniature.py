"""An entry as it is saved."""

import pytest

from hexfront_engine.collection.importers.cells import miniature
from hexfront_engine.collection.miniature import Miniature


def test_an_entry_is_saved_without_its_defaults_and_comes_back_equal():
    entry = miniature({"unique": "yes", "name": "Jäger", "points": "23", "copies": "1", "id": ""})
    assert entry.as_json() == '{"name":"Jäger","points":23,"unique":true}'
    assert Miniature.from_json(entry.as_json()) == entry


def test_a_list_states_what_it_gave_even_where_that_is_the_default():
    given = miniature({"name": "Scout", "points": "23", "copies": "1", "unique": "no", "id": ""})
    assert given.stated() == {"name": "Scout", "points": 23, "copies": 1, "unique": False}
    assert miniature({"name": "Scout", "tons": "20"}).stated() == {"name": "Scout", "tons": 20}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[]", "an object with a name"),
        ('{"points":3}', "an object with a name"),
        ('{"name":"Scout","points":"3"}', "'3' for points"),
        ('{"name":"Scout","colour":"red"}', "'red' for colour"),
        ('{"name":"Scout","given":[]}', "for given"),
    ],
)
def test_what_was_never_saved_is_not_read(text, reason):
    with pytest.raises(ValueError, match=reason):
        Miniature.from_json(text)
