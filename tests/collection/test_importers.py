import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from odf import opendocument, table, text

from hexfront_engine.collection import importers
from hexfront_engine.collection.export import write_csv
from hexfront_engine.collection.importers import cells
from hexfront_engine.collection.importers.listing import Listing
from hexfront_engine.collection.merging import Merge
from hexfront_engine.collection.miniature import Miniature
from hexfront_engine.errors import Malformed
from tests.collection.reading import read_file

ROWS = [["Name", "Points", "Qty"], ["Zoë’s Scouts", 14, 2], ["Anvil Tank", 41, 1]]
RIGHT = [("Zoë’s Scouts", 14, 2), ("Anvil Tank", 41, 1)]
CLEAN = "name,points,copies\nZoë’s Scouts,14,2\nAnvil Tank,41,1\n"


def merged(collection, lists):
    return Merge(collection, [Listing(entries=entries) for entries in lists]).entries


@pytest.fixture
def read(home):
    def read(name, content):
        (home / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [(entry.name, entry.cost, entry.copies) for entry in read_file(home / name)]

    return read


def xlsx(*sheets, far=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        if far:
            sheet[far] = "x"
    book.save(raw := io.BytesIO())
    return raw.getvalue()


def ods(rows, repeated=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Box")
    for row in rows:
        sheet.addElement(line := table.TableRow(numberrowsrepeated=repeated))
        for value in row:
            kind = (
                {"valuetype": "string"}
                if isinstance(value, str)
                else {"valuetype": "float", "value": value}
            )
            line.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.save(raw := io.BytesIO())
    return raw.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(
            CLEAN.replace("\n", "\r\n").encode(encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
        ),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        CLEAN.replace("\n", "\r"),
        f"My box, as of May\n\n,,\n{CLEAN}\n,,\nTotal,55,3\n",
        f"sep=;\n{CLEAN.replace(',', ';')}",
        "QTY ;Notes;Unit Name;Pts.\n2x;blue, chipped;Zoë’s Scouts;14,0\n1;;Anvil Tank;41 pts",
        'Owned,Cost,Name\n2.0,14.0,"Zoë’s  Scouts "\nOwned,Cost,Name\n1,41,Anvil Tank',
        "Name          Points  Qty\nZoë’s Scouts  14      2\nAnvil Tank    41      1",
    ],
)
def test_a_table_as_people_keep_it(read, content):
    assert read("box.csv", content) == RIGHT


def test_spreadsheets(read):
    assert read("box.xlsx", xlsx([["Notes"]], [["My box"], [], *ROWS[:2]], ROWS[::2])) == RIGHT
    assert read("box.ODS", ods([["My box"], *ROWS])) == RIGHT


def test_pasted_lines():
    lines = (
        "My box\n\nX001 Levy Rifles 4 pts.   (Ash's Raiders)\n"
        "X105 Ida Voss (Heron II) 122 pts.\t(Reds)\nVV9 Rover 19 pts"
    )
    assert importers.read_text(lines) == [
        Miniature(id="X001", name="Levy Rifles", points=4, faction="Ash's Raiders"),
        Miniature(id="X105", name="Ida Voss (Heron II)", points=122, faction="Reds"),
        Miniature(name="VV9 Rover", points=19),
    ]


@pytest.mark.parametrize(
    ("name", "content", "mech"),
    [
        (
            "a.mtf",
            "Version:1.0\r\nHeron\r\nHRN-1\r\n\r\nConfig:Biped\r\nMass:45\r\n",
            "Heron HRN-1",
        ),
        ("a.mtf", "Version:1.0\nHeron\n\n\nConfig:Biped\nmass:45\nLeft Arm:\nShoulder", "Heron"),
        (
            "a.MTF",
            "# mass:1\nChassis:Heron\nclanname:Crane\nmodel:\nMass:45\noverview:é".encode("cp1252"),
            "Heron (Crane)",
        ),
        (
            "a.ssw",
            '<?xml version="1.0"?>\n<mech name="Heron &amp; Co" model="H1" tons="45"><x/></mech>',
            "Heron & Co H1",
        ),
        ("a.ssw", '<mech name="Heron" model="" tons="45" image../broken.png">', "Heron"),
    ],
)
def test_design_files(read, name, content, mech):
    assert read(name, content) == [(mech, 45, 1)]


def test_a_file_with_bad_rows_names_each_line_and_cause(read):
    with pytest.raises(Malformed) as refused:
        read(
            "box.csv",
            "name,points,copies\nGood,5,1\nA,cheap,1\n,5,1\n\n"
            'B,"1,200",1\nC,5,-1\nD,,1\nE, F,5,1\nG,1.5,1',
        )
    causes = [
        "3: The points must",
        "4: The name is missing",
        "6: The points must",
        "7: The copies must",
        "8: D needs points",
        "9: It has more cells",
        "10: The points must",
    ]
    assert [f"line {cause}" in str(refused.value) for cause in causes] == [True] * 7
    assert "line 2" not in str(refused.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "No miniatures were found"),
        ("a.csv", "thing,price\nFoot,5", "needs a header row"),
        ("a.csv", "name,points,Points\nFoot,5,6", "two columns called 'points'"),
        ("a.csv", 'name,points,faction\nFoot,5,"Reds\nTank,40,Blues\n', "quote"),
        ("a.txt", "X001 Foot\nX002 Tank", "no miniatures were found"),
        ("a.mtf", "chassis:Heron", "no mass line"),
        ("a.ssw", "<combatvehicle/>", "not an SSW design"),
        ("a.xlsx", CLEAN, "not a spreadsheet"),
        ("a.xls", CLEAN, "Save it as XLSX or CSV"),
        pytest.param("a.csv", "name,points\n" + "x,1\n" * 50_001, "at most 50,000 rows", id="rows"),
        pytest.param("a.csv", bytes(20_000_001), "larger than the limit", id="bytes"),
        pytest.param(
            "a.xlsx", xlsx(ROWS, far="XFD1048576"), "reaches row 1,048,576", id="far cell"
        ),
        pytest.param("a.ods", ods(ROWS, repeated=10**9), "reaches row 1,000,000,000", id="repeats"),
    ],
)
def test_refusals(read, name, content, cause):
    with pytest.raises(Malformed, match=cause):
        read(name, content)


def test_a_small_file_that_unpacks_hugely_is_refused(read):
    with zipfile.ZipFile(raw := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", bytes(21_000_000))
    with pytest.raises(Malformed, match="unpacks to more than"):
        read("a.ods", raw.getvalue())


def test_merging():
    def imported(collection, text):
        return merged(collection, [importers.read_text(text)])

    first = "id,name,points,copies\nX1,Foot,5,2\nX2,Foot,5,1\n,Foot,6,1\n,Tank,40,1\n,tank,40,2"
    box = imported([], first)
    assert [(entry.id, entry.cost, entry.copies) for entry in box] == [
        ("X1", 5, 2),
        ("X2", 5, 1),
        ("", 6, 1),
        ("", 40, 3),
    ]
    assert imported(box, first) == box
    assert [entry.copies for entry in imported(box, "id,name,points,qty\nx1,FOOT,5,7")] == [
        7,
        1,
        1,
        3,
    ]
    tank = imported(box, "X009 Tank 40 pts (Reds)")[3:]
    assert [(entry.id, entry.faction, entry.copies) for entry in tank] == [("X009", "Reds", 3)]


words = st.sampled_from(
    [
        "",
        "=1+1",
        "'=x",
        "''@a",
        "'Mech",
        "-5",
        "+x;=y",
        'a,"b"',
        "Total",
        "name",
        "# 1",
        "李 é",
        "5",
        "n/a",
    ]
)


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "name": words.filter(bool),
                "id": words,
                "faction": words,
                "rank": words,
                "type": words,
            },
            optional={"copies": st.sampled_from("037"), "unique": st.just("x")},
        )
    ),
    st.sampled_from(["points", "tons"]),
)
def test_an_export_comes_back_identical_and_runs_no_formula(rows, measure):
    box = merged([], [[cells.miniature(row | {measure: "20"}) for row in rows]])
    text = write_csv(box).decode("utf-8-sig")
    assert (
        merged([], [importers.read_text(text)]) == box == merged(box, [importers.read_text(text)])
    )
    assert not any(
        cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text)) for cell in row
    )


@pytest.mark.parametrize(
    ("content", "entries"),
    [
        (
            "Name,Model,Tons\nHeron,H1,45\nHeron H2,H2,45",
            [("Heron H1", 45, 1), ("Heron H2", 45, 1)],
        ),
        ("Chassis,Variant,Tons,Cost\nHeron,H1,45,3.1M", [("Heron H1", 45, 1)]),
        ("Model,Tons\nHeron H1,45", [("Heron H1", 45, 1)]),
        ("Name,Points,Cost,Weight\nHeron,97,$4,Light", [("Heron", 97, 1)]),
    ],
)
def test_columns_that_mean_something_else_beside_others(read, content, entries):
    assert read("box.csv", content) == entries
