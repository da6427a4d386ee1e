import random

import pytest

from forensics.documents.document import Document
from forensics.documents.tables import tables
from forensics.errors import ForensicsError
from forensics.rules.claims.budget import Budget
from forensics.rules.claims.cells import make_rows
from forensics.rules.claims.csv_file import read_sheet
from tests.claims.claiming import assert_all_hold, checked

DOCUMENT = """It is so.

---
| **名称** | Bytes | Shape |
|---|--:|---|
| `a_b_c` | **1,024** | ((72, 128), (8,)) |
| [b](b.md) | 0x20 | {"heads": 8, "scale": 0.1, "on": true} |
| c \\| d | ~51 |
---

Name\tShare\tBytes
x\t12.5%\t007
y\t−3

```
Name\tSample
z\t1
```
"""
CLEAN = "name,size,share\nä,1200,0.5\nb,7,1.25\n"
ROWS = "[['ä', 1200, 0.5], ['b', 7, 1.25]]"


def test_cells_know_their_text_and_place():
    piped, pasted = tables(Document("a.md", DOCUMENT))
    assert [cell.text for cell in piped.header] == ["名称", "Bytes", "Shape"]
    assert [DOCUMENT[cell.start : cell.end] for cell in piped.rows[0][:2]] == ["`a_b_c`", "**1,024**"]
    assert [[DOCUMENT[cell.start : cell.end] for cell in row] for row in pasted.rows][1] == ["y", "−3", ""]


def test_tabs_after_list_markers_make_no_table():
    assert tables(Document("a.md", "-\tone\n-\ttwo\n\n1.\tone\n2.\ttwo\n")) == []


def test_a_documents_cells_are_values(folder):
    assert_all_hold(
        folder,
        "[row.名称 for row in table('Bytes')] == ['a_b_c', 'b', 'c | d']",
        "[number(row['Bytes']) for row in table('名称')] == [1024, 32, 51]",
        "[shape for _, _, shape in table('Shape')][0] == [[72, 128], [8]]",
        "table('Shape')[1].Shape.scale == 1 / 10 and table('Shape')[1][2]['on']",
        "table('Bytes', 2) == [['x', 1 / 8, '007'], ['y', -3, '']]",
        text=DOCUMENT,
    )
    assert checked(folder, "table('bytes')[0].Byte == 1", text=DOCUMENT).hint == "did you mean Bytes?"
    assert checked(folder, "not table('Sample')", text=DOCUMENT).verdict == "unverified"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n").rstrip(),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", ";"),
        CLEAN.replace("size", "SIZE"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n,,\n\n"),
        "Test cases\n" + CLEAN,
        "Test cases,,\nExported, in May\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        'name,size,share\n"ä","1,200","0.5"\nb,7,1.25\n',
        "name;size;share\nä;1.200;0,5\nb;7;1,25\n",
        "name;size;share\nä;1\u00a0200;0,5\nb;7;1,25\n",
        "name;size;share\nä;1'200;0.5\nb;7;1.25\n",
    ],
)
def test_csv_is_read_as_people_save_it(folder, saved):
    folder.write({"t.csv": saved})
    assert_all_hold(folder, f"csv('t.csv') == {ROWS} and csv('t.csv')[0].size == 1200")


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("name;size\na;1.200\n", "t.csv:2: 1.200 can be read in two ways"),
        ('name,size\na,"8,16"\n', "t.csv:2: 8,16 can be read in two ways"),
        ("name,size\na,1\nb,2\nc,1,5\n", "t.csv:4: the header on line 1 has 2 cells, and this row 3"),
        ("name,size\na,1\nb,2\nMade by a script\n", "t.csv:4: the header on line 1 has 2 cells, and this row 1"),
        ("name,size\na,1\nname,size\nb,2\n", "t.csv:3: the header is repeated"),
        ("size\n1,5\n2,5\n", "t.csv:2: cannot tell which line is the header"),
        ('name,size\n"a,1\nb,2\n', "t.csv:2: not valid CSV"),
        ("name,size\na,1\n合计,1\n", "t.csv:3: the last row looks like a total"),
        ("name,size\n,bytes\na,1\nb,2\n", "t.csv:2: this row looks like a second header"),
        ("1,2\n3,4\n", "t.csv:1: cannot tell which line is the header"),
        ("Results, March\nname,size\na,1\nb,2\n", "t.csv:1: cannot tell which line is the header"),
        ("Date,2024-03-01\n\nname,size\na,1\nb,2\n", "t.csv:1: cannot tell which line is the header"),
        ("size,size\n1,2\n", "several columns named 'size'"),
        ("\n", "t.csv has no header"),
        (b"name,size\n\xe4,1\n", "t.csv:2: not valid utf-8"),
    ],
)
def test_csv_that_is_unclear_names_the_cause(folder, saved, message):
    folder.write({"t.csv": saved})
    assert message in checked(folder, "csv('t.csv')[0].size == 1").message


@pytest.mark.parametrize("saved", ["name\na\nb;c\nd\n", "Title,\nname,note\na,\nb;c,\nd,\n"])
def test_rows_with_one_cell_are_not_taken_for_a_title(folder, saved):
    folder.write({"t.csv": saved})
    assert_all_hold(folder, "[row.name for row in csv('t.csv')] == ['a', 'b;c', 'd']")


def test_options_settle_what_is_unclear(folder):
    folder.write({"t.csv": "made;today\nname;size\na;1.200\n", "sum.csv": "name,size\na,1\nTotal,1\n"})
    assert_all_hold(
        folder,
        "[len(csv('sum.csv', footer=n)) for n in (0, 1)] == [2, 1]",
        "len(csv('t.csv', header=2)) == 1",
        "csv('t.csv', header=2, decimal=',')[0].size == 1200",
        "csv('t.csv', header=2, decimal='.', delimiter=';')[0].size == 1.2",
    )
    assert "two ways" in checked(folder, "csv('t.csv', header=2) == [['a', 1200]]").message


def test_damaged_csv_is_read_or_refused():
    rng, refused = random.Random(0), 0
    pieces = [*',,;;\t|"\n\n\r #\0([{', "a", "1", "1,5", "1.200", "1e999", "sep=", "Total", "[1, {2: 3}]", "-"]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        try:
            sheet = read_sheet(text, "t.csv", None, None, None)
            rows = make_rows(Budget(), sheet.header, sheet.body, sheet.points)
        except ForensicsError as error:
            assert error.message.startswith("t.csv"), text
            refused += 1
        else:
            assert all(len(row) == len(sheet.header) for row in rows), text
    assert 0 < refused < 2500


def test_a_first_row_of_words_is_not_taken_for_the_header(folder):
    folder.write(
        {"t.csv": "name,ms\nnaive,OOM\ntiled,12\nfused,8\n", "u.csv": "threads, result\nauto, ok\n1, ok\n2, ok\n"}
    )
    assert_all_hold(folder, "len(csv('t.csv')) == len(csv('u.csv')) == 3")
