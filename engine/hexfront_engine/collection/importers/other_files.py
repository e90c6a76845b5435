"""Files that players bring and that cannot be read: what each is, and what to bring instead."""

from hexfront_engine.collection.importers.listing import NotAList

_AS_TABLE = "Save it as XLSX or CSV."
_AS_TEXT = "Copy the list out of it, and paste that or save it as a text file."
_ONLY_MECHS = "Only 'Mechs are kept by tons: bring .mtf or .ssw files."

_KINDS = {
    ".zip .7z .rar .tar .gz .tgz": ("an archive", "Unpack it, and import the folder."),
    ".force": (
        "a Solaris Skunk Werks force list",
        "Bring the .ssw file of each 'Mech in it, or a list of names and tons.",
    ),
    ".blk": ("a MegaMek unit that is not a 'Mech", _ONLY_MECHS),
    ".saw": ("a Solaris Armor Werks vehicle, not a 'Mech", _ONLY_MECHS),
    ".mul": (
        "a MegaMek unit list, which gives no tons",
        "Bring the .mtf file of each 'Mech in it, or a list of names and tons.",
    ),
    ".hmp .mep .dbm": ("a design from another program", "Save it as .mtf or .ssw."),
    ".xls .xlsb .numbers .fods .gsheet": ("a kind of spreadsheet that cannot be read", _AS_TABLE),
    ".ros .rosz": ("a BattleScribe roster", "Share it from there as text, and bring that."),
    ".pdf .doc .docx .odt .rtf .pages .htm .html": ("a document", _AS_TEXT),
    ".json .xml": ("another program's data", "Export it from there as CSV or text."),
    ".jpg .jpeg .png .gif .heic .webp": ("a picture", "Type the list as lines of text."),
}
_BY_SUFFIX = {suffix: said for suffixes, said in _KINDS.items() for suffix in suffixes.split()}

# For a file that was renamed, or pasted.
_BY_START = {
    b"PK\x03\x04": ".zip",
    b"%PDF": ".pdf",
    b"{\\rtf": ".rtf",
    b"\xd0\xcf\x11\xe0": ".xls",
    b"\x89PNG": ".png",
    b"\xff\xd8\xff": ".jpg",
}
_BY_TAG = {"<force ": ".force", "<entity ": ".mul", "<unittype>": ".blk", "<html": ".html"}


def named_by(suffix: str) -> NotAList | None:
    said = _BY_SUFFIX.get(suffix)
    return NotAList(*said) if said else None


def refuse_by_bytes(raw: bytes) -> None:
    for start, suffix in _BY_START.items():
        if raw.startswith(start):
            raise NotAList(*_BY_SUFFIX[suffix])


def refuse_by_text(text: str) -> None:
    head = text[:2_000].lower()
    for tag, suffix in _BY_TAG.items():
        if tag in head:
            raise NotAList(*_BY_SUFFIX[suffix])
