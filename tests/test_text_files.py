"""Telling the encoding of a player's file."""

import pytest

from hexfront_engine.text_files import INTERNATIONAL, as_text, encoding_of

LISTS = {
    "ascii": "name,points\nScout Car,23\n",
    "utf-8": "name,points\nMech™,23\n",
    "utf-8-sig": "name,points\nJäger,23\n",
    "utf-16": "name,points\nJäger,23\n",
    "utf-16-le": "name,points\nJäger,23\nScout Car,14\n",
    "utf-16-be": "name,points\nJäger,23\nScout Car,14\n",
    "cp1252": "name,points\nJäger Spähwagen,23\nÉclaireur,14\n",
    "cp1250": "name,points\nCiężki czołg,23\nŻółty łazik,14\n",
    "cp1251": "name,points\nТяжёлый танк,23\nРазведчик,14\n",
    "cp932": "name,points\n偵察車両,23\nせんしゃ部隊,14\n",
}


@pytest.mark.parametrize(("encoding", "text"), LISTS.items())
def test_each_encoding_of_a_list_is_told(encoding, text):
    assert encoding_of(text.encode(encoding), INTERNATIONAL) == encoding


def test_an_empty_file_is_empty_text():
    assert as_text(b"") == ""


@pytest.mark.parametrize("name", ["Michèle", "Señor Légion", "Ærø", "Zoë’s", "Cañón móvil", "Àà"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_text_with_no_preview_is_read_as_unicode_or_western(name, encoding):
    assert as_text(f"buy Ann 20 {name}".encode(encoding)) == f"buy Ann 20 {name}"


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = "Scout Car,23\n" * 30_000 + "Jäger,14"
    assert as_text(text.encode("cp1252")) == text
