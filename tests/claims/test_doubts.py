"""Claims that would hold or fail for a reason other than the one that their author has in mind."""

import json

import pytest

from forensics.findings import Remark
from tests.claims.claiming import assert_all_hold, checked, outcomes


@pytest.mark.parametrize(
    ("says", "check", "unused"),
    [
        ("9 of 512 survive", "kept == 8 and 512 > 8", "9"),
        ("共有 504 个损坏", "kept > 0", "504"),
        ("8 survive", "len(range(3, 11)) == 32 / 4", ""),
        ("it begins at 240B", "60 * 4 % 32 != 0", ""),
        ("64 are read", "kept > 0", ""),
        ("at most 4 heads", "all(n < 9 for n in range(1, 5))", ""),
        ("12.5% of 2 KB", "256 / 2048 == 0.125", ""),
        ("fp16 in PR #12 of 2026-01-02, a.h:30", "kept > 0", ""),
    ],
)
def test_a_number_that_the_check_never_uses_gets_a_remark(folder, says, check, unused):
    claims = f"let:\n  kept: 64 / 8\n  spare: 9\nclaims:\n  - says: {json.dumps(says)}\n    check: {check}\n"
    found, *remarks = outcomes(folder, claims, says)
    assert found.verdict == "holds"
    expected = [f"the claim says {unused}, which its check never uses"] * bool(unused)
    assert [each.message for each in remarks if isinstance(each, Remark)] == expected


def test_a_wildcard_gives_places_and_must_match_a_file(folder):
    folder.write({"src/a.h": "x\nCast\n", "src/sub/b.h": "Cast\n", "src/c.h": b"\0Cast", "src/d.py": "Cast\n"})
    assert_all_hold(
        folder, "[(at.path, at.line) for at in matches('src/**/*.h', 'Cast')] == [('src/a.h', 2), ('src/sub/b.h', 1)]"
    )
    assert checked(folder, "not matches('src/*.hpp', 'Cast')").verdict == "unverified"


def test_a_part_of_a_line_is_not_said_to_be_absent(folder):
    folder.write({"a.c": "  free(p);\n"})
    assert "only a part of a line" in checked(folder, "'free(p);' not in lines('a.c')").message
    assert_all_hold(folder, "'free(q);' not in lines('a.c') and '  free(p);' in lines('a.c')")


def test_reach_is_open_where_a_namesake_or_an_imported_file_decides_it(folder):
    classes = "class A:\n    def put(self):\n        flush()\n\n\nclass B:\n    def put(self):\n        pass\n"
    callers = "\n\ndef run(b):\n    b.put()\n\n\ndef stop():\n    save()\n"
    folder.write({"a.py": f"from disk import save\n{classes}{callers}", "disk.py": "def save():\n    sync()\n"})
    assert checked(folder, "reaches('a.py', 'run', 'flush')").verdict == "unverified"
    assert "disk.py" in checked(folder, "not reaches('a.py', 'stop', 'sync')").observed
    assert_all_hold(
        folder, "reaches('a.py', 'stop', 'sync', through=['disk.py']) and not reaches('a.py', 'run', 'sync')"
    )


def test_a_title_as_wide_as_the_rows_is_not_taken_for_the_header(folder):
    folder.write({"a.csv": "Nightly,results\ncase,time\na,1\nb,2\n", "b.csv": "case,time\na,n/a\nb,1\nc,2\n"})
    assert "which line is the header" in checked(folder, "len(csv('a.csv')) == 3").message
    assert_all_hold(folder, "len(csv('a.csv', header=2)) == 2 and len(csv('b.csv')) == 3")
