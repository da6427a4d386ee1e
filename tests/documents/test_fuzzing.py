"""Any text gives a tree whose ranges nest. The long inputs would outlast any test run in quadratic time."""

import random

import pytest

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind, walk
from forensics.documents.tables import tables
from forensics.review.ignores import ignoring
from forensics.review.sources import with_comments

PIECES = (
    *("\n", "\n", "\n", "\n\n", " ", "  ", "   ", "    ", "\t", "\r", "\f", "a", "word ", "名", "é", "😀", "\\", "|"),
    *("`", "``", "```", "~~~", "*", "- ", "* - ", "1. ", "> ", "# ", "[a](b)", "![", "<!--", "-->", "---", "|-|-|\n"),
    *(
        "!!! note",
        '=== "a"',
        "```{note}",
        ":::{tip}",
        ":::",
        "::",
        ".. ",
        ".. note:: ",
        ".. code:: c",
        ".. _a: ",
        ":a: ",
    ),
    *(":a:`", "`_", ".. list-table::\n\n   * - ", "+--+--+\n", "+==+==+\n", "| a| b|\n", "== ==\n", "====", ">>> "),
    *("// ", "\n// ", "\n# ", "/*", "*/", "\n * ", '"""', '\n"""', '"', "'", "a: |\n"),
)
NAMES = ("a.md", "a.rst", "a.py", "a.rs", "a.yaml")


def read(name, text):
    return Document(name, text) if name in NAMES[:2] else with_comments(name, text, "utf-8")


def require_nesting(document):
    for element in walk(document.enclosing(0)[0]):
        edges = [element.start, *(edge for each in element.children for edge in (each.start, each.end)), element.end]
        assert edges == sorted(edges), (element.kind, document.as_saved.text[:500])
        if element.kind is ElementKind.TABLE:
            assert len({len(row.children) for row in element.children}) == 1


@pytest.mark.parametrize("name", NAMES)
def test_random_text(name):
    chance = random.Random(name)
    for _ in range(1500):
        text = "".join(chance.choices([*chance.sample(PIECES, 14), "\n"], k=chance.randrange(1, 60)))
        document = read(name, text)
        assert len(document.text) == len(text)
        require_nesting(document)
        tables(document)
        offset = chance.randrange(len(text))
        document.sentence(offset)
        ignoring(document, document.location(offset))


@pytest.mark.parametrize(
    ("name", "piece"),
    [
        *(("a.rst", piece) for piece in ("``a ", ":a:", "- ", "== ==\na\n\n", "+-", ".. note:: ", "a::\n", "`<")),
        *(("a.py", piece) for piece in ('"""', "#\n", "(")),
        *(("a.rs", piece) for piece in ("/**/", "/*", "*")),
        ("a.yaml", "- "),
        ("a.md", "!!! a\n"),
    ],
)
def test_long_runs_of_one_mark(name, piece):
    require_nesting(read(name, piece * (100_000 // len(piece))))


def test_nesting_without_end():
    document = Document("a.rst", "".join(f"{' ' * depth}- ``a``\n\n" for depth in range(0, 3000, 2)))
    assert len(list(document.elements(ElementKind.CODE))) == 1500
