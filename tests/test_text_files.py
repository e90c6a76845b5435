"""Telling the encoding of a player's file."""

import chardet
import pytest

from hexfront_engine.text_files import as_text, encoding_of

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
def test_the_private_call_tells_each_encoding_as_the_public_one_does(encoding, text):
    raw = text.encode(encoding)
    public = chardet.detect(raw, include_encodings=LISTS, compat_names=False)
    assert encoding_of(raw) == public["encoding"] == encoding
    assert as_text(raw) == text


def test_an_empty_file_is_empty_text():
    assert as_text(b"") == ""


@pytest.mark.parametrize(
    "names",
    [
        ("Señor", "Légion"),
        ("Cañón móvil", "Éclaireur léger"),
        ("Cañón móvil", "Éclaireur léger", "Jägerpanzer", "Scout Car"),
    ],
)
def test_a_short_western_list_does_not_pass_for_a_central_european_one(names):
    text = "Name,Points\n" + "".join(f"{name},12\n" for name in names)
    assert as_text(text.encode("cp1252")) == text
