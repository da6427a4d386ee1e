import pytest

from forensics.documents.document import Document
from forensics.prose.citations import find_citations
from forensics.prose.cues import Proximity
from forensics.prose.spellings import Form


def citations(text):
    return find_citations(Document("notes.md", text))[0]


def cited(text):
    """A word before a colon is left out, since only the tree can say whether it is a file."""
    found = (each for each in citations(text) if each.form is not Form.WORD)
    return [(each.files[0].path.text, each.start, each.end) for each in found]


@pytest.mark.parametrize(
    "text",
    [
        "see src/a.py:12-20.",
        "`src/a.py:12–20`",
        "`src/a.py`:12-20",
        "`src/a.py:12`–`:20`",
        "src/a.py:L12-L20",
        "src/a.py#L12-L20",
        "src/a.py#L12C3-L20C9",
        "src/a.py L12-20",
        "`src/a.py` (lines 12-20)",
        "`src/a.py`, lines 12 to 20",
        "lines 12-20 of `src/a.py`",
        "b.py is fine, unlike lines 12-20 of\n  `src/a.py`",
        "src/a.py::Pool.drain:12-20",
        "src/a.py:~12-20",
        "[the loop](src/a.py#L12-L20)",
        "[src/a.py:12-20](src/a.py#L12-L20)",
        "[12-20](src/a.py#L12-L20)",
        "[x]: src/a.py#L12-L20",
        "见src/a.py:12-20。",
        "见 src/a.py：12-20，",
        "src/a.py 第 12-20 行",
        "src/a.py的第12至20行",
        "src/a.py 行 12-20",
        "问题出在 src/a.py。:12-20 是循环。",
        "src/a.py:12-20constexpr int x",
        "In `src/a.py` the loop (`:12-20`) ends early.",
        "- `src/a.py`\n  - the loop, :12-20",
        "## src/a.py\n\nThe loop is at :12-20.",
        "| `src/a.py` | :12-20 |\n|---|---|",
        "---\nsource: src/a.py#L12-L20\n---\n",
        "```python\n# src/a.py:12-20\nloop()\n```",
        "```\nmain -> loop (src/a.py:12-20)\n```",
    ],
)
def test_every_spelling_of_one_range(text):
    assert cited(text) == [("src/a.py", 12, 20)]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("Makefile:12", "Makefile"),
        ("a.py:12:5", "a.py"),
        ("a.py:12+", "a.py"),
        (".../pool/a.py:12", ".../pool/a.py"),
        (r"C:\work\src\a.py:12", r"C:\work\src\a.py"),
        ("[x](/home/me/src/a.py:12)", "/home/me/src/a.py"),
        ("app/[id]/page.tsx:12", "app/[id]/page.tsx"),
        ("出处docs/01-缓冲Bug剖析.md:12", "docs/01-缓冲Bug剖析.md"),
        ("对比a.py和b/c.py:12", "b/c.py"),
        ("pkg/__init__.py:12", "pkg/__init__.py"),
        ("https://forge.example/o/n/blob/main/src/a.py#L12", "src/a.py"),
    ],
)
def test_where_a_path_begins(text, path):
    assert cited(text) == [(path, 12, 12)]


@pytest.mark.parametrize(
    "text",
    ["a.py:3,9-12", "`a.py:3, 9-12`", "a.py:3/9-12", "a.py:3、9-12", "`a.py:3`, `:9-12`", "a.py lines 3 and 9-12"],
)
def test_each_item_of_a_list_is_a_citation(text):
    assert cited(text) == [("a.py", 3, 3), ("a.py", 9, 12)]


@pytest.mark.parametrize("text", ["a.py:3, 20 lines below", "a.py:3、20 个调用", "a.py:3, 20% slower"])
def test_a_quantity_does_not_continue_a_list(text):
    assert cited(text) == [("a.py", 3, 3)]


@pytest.mark.parametrize(
    "text",
    [
        "at 12:30",
        "`items[:12]` and `items[3:12]`",
        "http://localhost:8080/x and https://host.sh:8443",
        "listens on `:8080`",
        "port `:443`",
        "a file (292 lines)",
        "postgres:16 and node:18-alpine",
        "`max-width:320px`",
        "the L2 cache",
        "执行 12 次，共 12 行",
        "数量:12",
        "\n\nsrc/b.py:12:import os",
        "\n\nsrc/b.c:12:5: error: no such name",
        '\n\nFile "b.py", line 12, in main',
        "\n\n```\n    at run (src/b.js:12:5)\n```",
        "\n\n```console\n$ grep -n x b.py\nb.py:12\n```",
        '\n\n```python\nexpected = "b.py:12"\n```',
        "\n\n```claims\nsource: b.py:12\n```",
    ],
)
def test_look_alikes(text):
    assert cited(f"In a.py, {text}") == []


@pytest.mark.parametrize(
    "text",
    [
        "src/1a2b3c4d/k.h:12",
        "1a2b3c4d/k.h:12",
        "1a2b3c4d:k.h:12",
        "k.h@1a2b3c4d:12",
        "`k.h:12` at commit `1a2b3c4d`",
        "k.h 在 1a2b3c4d 的 :12",
        "k.h, 1a2b3c4d:12",
        "src/1a2b3c4d/k.h:5，同文件 :12",
        "src/9f8e7d6c/k.h:5。在 1a2b3c4d 里是 :11 与 :12",
        "https://forge.example/o/n/-/blob/1a2b3c4d/k.h#L12",
    ],
)
def test_pins(text):
    last = citations(text)[-1]
    assert (last.files[0].pin.text, last.start) == ("1a2b3c4d", 12)


@pytest.mark.parametrize(
    "text",
    [
        "`a.py:12` → `:15`",
        "a.py:12 -> a.py:15",
        "it was at `a.py:12`",
        "`a.py:12` is stale",
        "~~a.py:12~~",
        "原文写的是 a.py:12",
        "a.py:12 应为 15",
        "| Old | Note |\n|---|---|\n| a.py:12 | x |",
    ],
)
def test_a_reported_number_is_a_record(text):
    assert {each.is_record for each in citations(text)} == {True}


def test_an_arrow_between_files_is_no_record():
    assert [each.is_record for each in citations("a.py:12 → b.py:15")] == [False, False]


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("`one` (a.py:1), `two()` at a.py:2", ["one", "two"]),
        ("a.py:1 `one`, a.py:2 `two`", ["one", "two"]),
        ("[`Pool<T>::drain`](a.rs#L1)", ["Pool.drain"]),
        ("| `one` | notes | a.py:1 |\n|-|-|-|", ["one"]),
        ("load_all 见 a.py:1", ["load_all"]),
        ("`one` and `two` (a.py:1)", [None]),
        ("`one` is slow, as a.py:1 shows", [None]),
    ],
)
def test_the_subject_of_a_citation(text, subjects):
    found = [
        next((name for name, proximity in each.cues.names if proximity is Proximity.ADJACENT), None)
        for each in citations(text)
    ]
    assert found == subjects


def test_a_document_with_no_candidate_is_not_parsed():
    document = Document("notes.md", "# Title\n\nAt 12:30 we read a.py.\n")
    assert find_citations(document)[0] == []
    assert "root" not in vars(document)
