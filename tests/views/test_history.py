import pytest

SPELLINGS = ("Zo\u00eb", "Zoe\u0308")


@pytest.mark.parametrize("noted", SPELLINGS)
@pytest.mark.parametrize("typed", SPELLINGS)
def test_a_search_finds_a_word_however_its_accent_is_encoded(new, noted, typed):
    history = new(f"note {noted} brings the terrain; next").history
    assert [point.number for point in history.search(typed)] == [1]
