import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from tests.collection.reading import result, saved, told

HEADER = ["Name", "Points", "Qty"]
ODS = (
    '<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x" xmlns:style="s">'
    '<office:automatic-styles><style:style style:name="hid" style:family="table">'
    '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
    "<office:body><office:spreadsheet>{}</office:spreadsheet></office:body>"
    "</office:document-content>"
)


def workbook(rows, change=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(raw := io.BytesIO())
    return raw.getvalue()


def zipped(parts):
    with zipfile.ZipFile(raw := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return raw.getvalue()


def with_sheet(xml, strings=""):
    """A workbook whose sheet has this XML inside it."""
    plain = zipfile.ZipFile(io.BytesIO(workbook([HEADER])))
    parts = {name: plain.read(name) for name in plain.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet>{xml}</worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{strings}</t></si></sst>"
    return zipped(parts)


def ods_of(tables):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": ODS.format(tables)}
    )


def ods_cell(text, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods_table(name, *rows, attributes=""):
    cells = ("".join(c if c.startswith("<") else ods_cell(c) for c in row) for row in rows)
    inside = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    return f'<table:table table:name="{name}" {attributes}>{inside}</table:table>'


def test_numbers_are_read_as_they_show(home):
    def formats(sheet):
        sheet["A2"].number_format, sheet["C3"].number_format = "000", '0 "pts"'

    rows = [["Id", *HEADER], [7, "Foot", 1.1 * 50, True], [8, "Tank", 40.5, False]]
    assert result(saved(home, "a.xlsx", workbook(rows, formats))) == "007:Foot 55p; 8:Tank 41p x0"
    assert "not '40.5'" in saved(home, "a.xlsx", workbook(rows)).refusal


@pytest.mark.parametrize(("cell", "trouble"), [("#N/A", "#N/A"), ("=1+1", "a formula with no")])
def test_an_error_is_never_one_copy_and_never_a_cost(home, cell, trouble):
    listing = saved(home, "a.xlsx", workbook([HEADER, ["Foot", 7, cell]]))
    assert result(listing) == "Foot 7p x0"
    assert f"row 2: Foot ({trouble}" in told(listing)
    refusal = saved(home, "a.xlsx", workbook([HEADER, ["Foot", cell, 1]])).refusal
    assert f"row 2: The points cell has {trouble}" in refusal


def test_merged_cells_fill_their_range_and_a_merged_row_is_a_heading(home):
    def merge(sheet):
        for cells in ("A1:C1", "A3:C3", "A4:A5"):
            sheet.merge_cells(cells)

    rows = [["Box"], HEADER, ["Shelf 2"], ["Foot", 7, 1], [None, 9, 2]]
    listing = saved(home, "a.xlsx", workbook(rows, merge))
    assert result(listing) == "Foot 7p; Foot 9p x2"
    assert [remark.text for remark in listing.left_out] == ["Box", "Shelf 2"]


def test_an_open_document_is_read_as_it_shows_too(home):
    reds = ods_cell("Reds", 'office:value-type="string" table:number-rows-spanned="2"')
    rounded = ods_cell("41", 'office:value-type="float" office:value="40.5"')
    error = ods_cell(
        "#N/A", 'table:formula="of:=NA()" office:value-type="string" office:string-value=""'
    )
    mine = ods_table(
        "Mine",
        ["Faction", *HEADER],
        [reds, "Tank", rounded, "2"],
        ["<table:covered-table-cell/>", "Foot", "7", error],
    )
    old = ods_table("Old", HEADER, ["Sold", "5", "1"], attributes='table:style-name="hid"')
    listing = saved(home, "a.ods", ods_of(mine + old))
    assert result(listing) == "Tank 41p x2 @Reds; Foot 7p x0 @Reds"
    assert "hidden sheets (1)\n  Old" in told(listing)
    assert "Foot (#N/A)" in told(listing)


def test_the_last_cell_of_a_row_and_of_a_sheet_is_read_as_it_shows(home):
    rounded = ods_cell("41", 'office:value-type="float" office:value="40.5"')
    sheets = [
        ods_table(name, ["Name", "Points"], [f"{name} Foot", rounded], [f"{name} Tank", rounded])
        for name in ("Red", "Blue")
    ]
    entries = "Red Foot 41p; Red Tank 41p; Blue Foot 41p; Blue Tank 41p"
    assert result(saved(home, "a.ods", ods_of("".join(sheets)))) == entries


def with_hidden_sheet(suffix, shown, hidden):
    if suffix == "ods":
        old = ods_table("Old", *hidden, attributes='table:style-name="hid"')
        return ods_of(ods_table("Mine", *shown) + old)

    def add(sheet):
        old = sheet.parent.create_sheet("Old")
        old.sheet_state = "hidden"
        for row in hidden:
            old.append(row)

    return workbook(shown, add)


@pytest.mark.parametrize("hidden", [[["x"] * 300], [["Name", "Cost", "Weight"], ["A", "5", "20"]]])
def test_a_hidden_sheet_that_cannot_be_read_refuses_nothing(home, hidden):
    raw = with_hidden_sheet("xlsx", [HEADER, ["Foot", "7", "1"]], hidden)
    assert result(saved(home, "a.xlsx", raw)) == "Foot 7p"


def test_a_sheet_with_other_headings_is_named_and_can_be_read_too(home):
    def more(sheet):
        boxed = sheet.parent.create_sheet("Boxed")
        boxed.append(["Thing", "Worth"])
        boxed.append(["Tank", 41])

    raw = workbook([HEADER, ["Foot", 7, 1]], more)
    assert "Boxed: Thing, Worth" in told(saved(home, "a.xlsx", raw))
    assert result(saved(home, "a.xlsx", raw, name="Thing", points="Worth")) == "Foot 7p; Tank 41p"


def _rows(cells, rows):
    return f"<sheetData>{f'<row>{cells}</row>' * rows}</sheetData>"


def _repeated(cell, columns, rows):
    cell = ods_cell(cell, f'office:value-type="string" table:number-columns-repeated="{columns}"')
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return f'<table:table table:name="{rows}">{row}</table:table>'


ONE = "<c><v>1</v></c>"
MERGED = '<mergeCell ref="A1:XFD1048576"/>' * 1_000
LAUGHS = '<!DOCTYPE m [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><m>&b;</m>'
TOO_MUCH = {
    "far.xlsx": (lambda: with_sheet(_rows('<c\nr = "XFD1048576"><v>1</v></c>', 1)), "reaches row"),
    "wide.xlsx": (lambda: with_sheet(_rows("<c/>" * 5_000 + ONE, 1)), "column 5,001"),
    "texts.xlsx": (
        lambda: with_sheet(_rows('<c t="s"><v>0</v></c>', 9_000), "x" * 1_000_000),
        "characters",
    ),
    "merged.xlsx": (lambda: with_sheet(_rows(ONE * 10, 1_000) + MERGED), "merged ranges"),
    "tags.xlsx": (lambda: with_sheet("<a/>" * 3_000_001), "XML tags"),
    "spaces.ods": (
        lambda: ods_of(ods_table("A", [ods_cell('<text:s text:c="2000000000"/>')])),
        "characters",
    ),
    "texts.ods": (lambda: ods_of(_repeated("x" * 30_000, 100, 9_000)), "characters"),
    "sheets.ods": (
        lambda: ods_of("".join(_repeated("", 100, 9_000 + n) for n in range(99))),
        "limit",
    ),
    "entities.ods": (lambda: zipped({"content.xml": LAUGHS}), "entities"),
    "loadouts.ssw": (
        lambda: b'<mech name="A" tons="5" omnimech="TRUE">' + b'<loadout name="A">' * 99_999,
        "configurations",
    ),
    "entities.ssw": (LAUGHS.encode, "not an SSW design"),
}
UNDER_CAPS = """
import pathlib, resource, sys
from hexfront_engine.collection.importers import read_paths
resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for listing in read_paths(map(pathlib.Path, sys.argv[1:])):
    print(listing.refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps to a cap on memory.")
def test_small_files_that_ask_for_too_much_are_refused_under_caps_on_memory_and_time(home):
    for name, (make, _) in TOO_MUCH.items():
        (home / name).write_bytes(make())
    command = [sys.executable, "-c", UNDER_CAPS, *TOO_MUCH]
    refusals = subprocess.check_output(command, cwd=home, text=True).splitlines()
    for refusal, (_, cause) in zip(refusals, TOO_MUCH.values(), strict=True):
        assert cause in refusal


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [('"$"#,##0.00', "$4.00"), ("0.00\\ [$€-407]", "€4.00"), ("0%", "400%")],
)
def test_a_price_is_not_taken_for_points(home, number_format, shown):
    def formats(sheet):
        sheet["B2"].number_format = number_format

    raw = workbook([["Name", "Cost"], ["Foot", 4]], formats)
    assert f"not '{shown}'" in saved(home, "a.xlsx", raw).refusal


def test_a_price_in_an_ods_is_not_taken_for_points(home):
    price = ods_cell("4,00 €", 'office:value-type="currency" office:value="4"')
    raw = ods_of(ods_table("A", ["Name", "Cost"], ["Foot", price]))
    assert "not '4,00 €'" in saved(home, "a.ods", raw).refusal


def test_headings_merged_over_two_rows_are_one_header(home):
    def merge(sheet):
        for cells in ("A1:A2", "B1:B2", "C1:D1"):
            sheet.merge_cells(cells)

    rows = [["Name", "Points", "Copies"], [None, None, "Owned", "Wanted"], ["Foot", 7, 3, 1]]
    assert result(saved(home, "a.xlsx", workbook(rows, merge))) == "Foot 7p x3"


def test_the_sheets_that_are_read_are_named_and_a_wish_list_is_left_out(home):
    sheets = {"Box": "Foot", "Friday": "Bike", "Wish list": "Tank"}
    tables = [ods_table(name, HEADER, ["Reds"], [unit, "7", "1"]) for name, unit in sheets.items()]
    listing = saved(home, "a.ods", ods_of("".join(tables)))
    assert result(listing) == "Foot 7p; Bike 7p"
    assert "Box: 1 row\n  Friday: 1 row" in told(listing)
    assert "Wish list row 3: Tank" in told(listing)


def test_the_formula_of_a_drop_down_list_belongs_to_no_cell(home):
    def texts(*cells):
        return "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in cells)

    rows = f"<row>{texts(*HEADER)}</row><row>{texts('Scout')}<c>\n<v>23</v>\n</c><c/></row>"
    drop_down = '<extLst xmlns:xm="m"><formula1><xm:f>Lists!A1:A9</xm:f></formula1></extLst>'
    listings = saved(home, "a.xlsx", with_sheet(f"<sheetData>{rows}</sheetData>{drop_down}"))
    assert result(listings) == "Scout 23p"
    assert "formula" not in told(listings)
