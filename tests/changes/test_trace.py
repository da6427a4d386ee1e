import pytest

from forensics.changes.sides import open_sides
from forensics.changes.trace import LineRange, trace
from forensics.workspace import Workspace

LINES = [f"statement_number({number});" for number in range(1, 41)]


def text(lines, end="\n"):
    return end.join([*lines, ""])


@pytest.fixture
def history(repo):
    repo.commit({"src/pool.c": text(LINES), "lib/pool.c": "int a;\n", "gone.c": "int b;\n", "dos.c": text("xyz")})
    kept = ["// one", "// two", *LINES[:9], "edited();", *LINES[10:19], *LINES[20:29], *LINES[32:]]
    renamed = {"src/pool.c": None, "src/池.c": text(kept), "src/part.c": text(["// part", *LINES[29:32]])}
    repo.commit(renamed | {"gone.c": None, "dos.c": "w\r\nx\r\ny\r\nz"})
    return repo


@pytest.mark.parametrize("new", ["HEAD", "WORKTREE"])
def test_where_lines_went(history, new):
    sides = open_sides(Workspace(history.root), "HEAD~", new)

    def follow(*place):
        found = trace(*sides, *place)
        return found.new, found.changed

    assert follow("src/pool.c", 3, 5) == (LineRange("src/池.c", 5, 7), False)
    assert follow("src/pool.c", 10, 10) == (LineRange("src/池.c", 12, 12), True)
    assert follow("src/pool.c", 19, 21) == (LineRange("src/池.c", 21, 22), True)
    assert follow("src/pool.c", 20, 20) == (None, True)
    assert follow("src/pool.c", 30, 32) == (LineRange("src/part.c", 2, 4), False)
    assert follow("lib/pool.c", 1, 1) == (LineRange("lib/pool.c", 1, 1), False)
    assert follow("gone.c", 1, 1) == (None, True)
    assert follow("dos.c", 1, 3) == (LineRange("dos.c", 2, 4), False)


def test_a_removed_line_is_not_confused_with_a_twin(repo):
    twin = "release_the_buffer(pool, index);"
    repo.commit({"a.c": text([twin, *LINES, twin])})
    repo.commit({"a.c": text([*LINES, twin])})
    assert trace(*open_sides(Workspace(repo.root), "HEAD"), "a.c", 1, 1).new is None


def test_source_in_other_encodings(repo):
    moving = "int total = sum(values); // 求和\n".encode("gbk")
    repo.commit({"a.c": b"// gr\xf6\xdfe\n", "b.c": text(LINES).encode() + moving, "c.c": "int c;\n"})
    repo.commit({"a.c": b"// gr\xfc\xdfe\n", "b.c": "\ufeff" + text(LINES), "c.c": b"int c;\n" + moving})
    sides = open_sides(Workspace(repo.root), "HEAD")
    edited = trace(*sides, "a.c", 1, 1)
    assert (edited.changed, edited.new_text) == (True, ("// gr\ufffd\ufffde",))
    assert trace(*sides, "b.c", 41, 41).new == LineRange("c.c", 2, 2)
    assert [stretch.fate for stretch in trace(*sides, "b.c", 1, 1).stretches] == ["unchanged"]


def test_the_command(history):
    assert history.run("trace", "src\\pool.c：９–10", "HEAD~", "HEAD").out == (
        "src/pool.c:9-10 in HEAD~ → src/池.c:11-12 in HEAD\n"
        "  The text changed, 2 lines down; the file was renamed.\n"
        "  line map: 9 shifted +2, 10 replaced by 12\n\n"
        "   9 11  statement_number(9);\n"
        "  10    -statement_number(10);\n"
        "     12 +edited();\n"
    )
    data = history.run("trace", "pool.c#L3-L4", "HEAD", "--format", "json", cwd="src").json
    assert data["new"] == {"snapshot": "HEAD", "path": "src/池.c", "start": 5, "end": 6, "lines": LINES[2:4]}
    assert "The file was deleted." in history.run("trace", "gone.c:1", "HEAD").out


def test_mistakes_are_named(history):
    for place, message in {
        "pool.c:1": "it could be lib/pool.c, src/pool.c",
        "src/pool.c:41": "it ends at line 40",
        "src/pool.c:5-3": "not a range",
        "src/pool.c": "is not PATH:LINES",
        "part.c:1": "has no file part.c",
    }.items():
        run = history.run("trace", place, "HEAD")
        assert (run.code, message in run.err) == (2, True), run.err
