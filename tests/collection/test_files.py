import json

import pytest

from hexfront_engine.collection import importers
from hexfront_engine.collection.merging import Merge
from hexfront_engine.errors import Malformed
from hexfront_engine.text_files import as_text, named_encoding
from tests.collection.reading import result, saved, told
from tests.helpers import FIXTURES

LISTS = FIXTURES / "lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_lists_in_the_shapes_that_players_keep(name):
    wanted, listings = EXPECTED[name], importers.read_paths([LISTS / name])
    refusals = "".join(listing.refusal for listing in listings)
    owned = [entry.model_dump() for entry in Merge([], listings).entries if entry.copies]
    if name == "cost-on-own-line.txt":  # No line of it has both a name and a cost.
        wanted = {"refused": True, "says": ["no miniatures were found"]}
    assert bool(refusals) == wanted.get("refused", False)
    for entry, has in zip(owned, wanted.get("has", []), strict=True):
        assert has.items() <= entry.items()
    for words in wanted.get("says", []):
        assert words in refusals + told(*listings)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Mech™", "utf-8"),
        ("Łowca", "utf-16-le"),
        ("Zoë’s Scouts", "cp1252"),
        ("Łowca Żółw", "cp1250"),
        ("Атлас", "cp1251"),
        ("アトラス", "cp932"),
    ],
)
def test_bytes_become_text_and_a_guess_is_shown_with_a_name(home, name, encoding):
    listing = saved(home, "a.csv", f"name,points\nFoot,5\n{name},7\n".encode(encoding))
    assert result(listing) == f"Foot 5p; {name} 7p"
    assert (f"which gives '{name}'" in told(listing)) == (not encoding.startswith("utf"))


def test_a_named_encoding_overrides_the_guess(home):
    raw = "name,points\nZoë,7".encode("mac-roman")
    assert result(saved(home, "a.csv", raw, encoding=named_encoding("MacRoman"))) == "Zoë 7p"
    assert "not text in utf-8" in saved(home, "a.csv", raw, encoding="utf-8").refusal
    assert as_text("\ufeffa".encode(), "utf-8") == "a"


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(Malformed, match="no encoding called"):
        named_encoding(name)


@pytest.mark.parametrize(
    ("name", "renamed", "kind"),
    [
        ("mechs.zip", "a.csv", "an archive"),
        ("lance.mul", "a.txt", "MegaMek unit list"),
        ("lance.force", "a", "Skunk Werks force"),
        ("tank.blk", "a.txt", "not a 'Mech"),
    ],
)
def test_a_renamed_file_is_still_named_for_what_it_is(home, name, renamed, kind):
    assert kind in saved(home, renamed, (LISTS / name).read_bytes()).refusal


def test_a_folder_names_every_file_that_is_left_out(home):
    (home / "box").mkdir()
    others = ["a.blk", "b.blk", "c.jpg", "d.bak", ".DS_Store", "~$e.xlsx", "readme.txt"]
    for name in others:
        (home / "box" / name).write_text("Thank you for downloading.")
    (home / "box/heron.mtf").write_text("chassis:Heron\nmass:45")
    listings = importers.read_paths([home / "box"])
    assert [result(listing) for listing in listings] == ["", "Heron 45t"]
    assert sorted(remark.text for remark in listings[0].left_out) == sorted(others)
    assert ".blk files, each a MegaMek unit that is not a 'Mech (2)" in told(*listings)


def test_progress_rises_through_files_and_rows_and_can_cancel(home):
    for name in "ab":
        (home / f"{name}.csv").write_text("name,points\n" + "Foot,7\n" * 1_000)
    files, shares = [home / "a.csv", home / "b.csv"], []
    importers.read_paths(files, progress=shares.append)
    assert shares == sorted(shares)
    assert sorted(set(shares)) == [eighths / 8 for eighths in range(8)]

    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        importers.read_paths(files, progress=cancel)


def test_the_account_shows_each_letter_that_a_wrong_encoding_could_garble(home):
    raw = "name,points\nJäger,5\nBär,6\nŻubr,7".encode("cp1250")
    assert "which gives 'Jäger' and 'Żubr'." in told(saved(home, "a.csv", raw, "cp1250"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "lines", [["chassis:Jäger", "model:J-1", "mass:55"], ["Version:1.0", "Jäger", "J-1", "Mass:55"]]
)
def test_an_mtf_is_read_however_it_was_saved(home, lines, line_end, encoding):
    assert result(saved(home, "a.mtf", line_end.join(lines).encode(encoding))) == "Jäger J-1 55t"


@pytest.mark.parametrize("text", ["name,points\nJa\u0308ger,5", "Ja\u0308ger 5 pts"])
def test_an_accent_that_was_saved_apart_from_its_letter_is_joined_to_it(home, text):
    assert result(saved(home, "a.txt", text.encode())) == "J\u00e4ger 5p"
