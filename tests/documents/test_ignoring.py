import pytest

from forensics.documents.document import Document
from forensics.review.fixes import apply_edits
from forensics.review.ignores import ignoring
from forensics.review.sources import with_comments

CODE = {"app.py": "import os\n\n\ndef drain():\n    return os.sep\n"}
WRONG = "``drain`` (``app.py:1``)."


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("a.rst", ".. forensics: ignore as a sample\n\nOne\n@\n\n@\n", [6]),
        ("a.rst", ".. forensics: ignore\n\n- @\n- @\n", [4]),
        ("a.rst", ".. forensics: ignore-start\n\n@\n\n@\n\n.. forensics: ignore-end\n\n@\n", [9]),
        ("a.rst", "Write::\n\n   .. forensics: ignore\n\n@\n", [5]),
        ("a.py", "# @ forensics: ignore\n\n# @\n", [3]),
        ("a.py", "# forensics: ignore\n# @\n\n# @\n", [4]),
        ("a.py", "x = 1  # forensics: ignore\n# @\ny = 'forensics: ignore'  # @\n", [2, 3]),
        ("a.c", "/* forensics: ignore-start */\n// @\nint a;\n// forensics: ignore-end\n\n// @\n", [6]),
    ],
)
def test_each_kind_of_document_has_its_own_comments(folder, name, text, left):
    folder.write(CODE | {name: text.replace("@", WRONG)})
    assert [each["at"]["line"] for each in folder.findings("--comments", rule="anchor")] == left


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "A @  \nb\n", "A @ <!-- ! -->  \nb\n"),
        ("a.md", "A @ `b\nc`\n", "A @ <!-- ! --> `b\nc`\n"),
        ("a.md", "| a |\n|---|\n| @ |\n", "| a |\n|---|\n| @ <!-- ! --> |\n"),
        ("a.md", "> - ```\n>   @\n>   ```\n", "> - <!-- ! -->\n>   ```\n>   @\n>   ```\n"),
        ("a.md", "# A @\n", "<!-- ! -->\n# A @\n"),
        ("a.md", "---\na: @\n---\n", None),
        ("a.mdx", "A @\n", "A @ {/* ! */}\n"),
        ("a.rst", "- a\n- b\n  c @\n", "- a\n- .. !\n\n  b\n  c @\n"),
        ("a.rst", "Run::\n\n   @\n", ".. !\n\nRun::\n\n   @\n"),
        ("a.rst", "===\nA @\n===\n", ".. !\n\n===\nA @\n===\n"),
        ("a.rst", ".. list-table::\n\n   * - @\n", ".. !\n\n.. list-table::\n\n   * - @\n"),
        ("a.rst", ".. include:: a\n   :end-line: @\n", ".. !\n\n.. include:: a\n   :end-line: @\n"),
        ("a.c", "int a; /* @ */ int b;\n", "int a; /* @ ! */ int b;\n"),
        ("a.rs", "/// ```\n/// @\n/// ```\n", "/// !\n/// ```\n/// @\n/// ```\n"),
    ],
)
def test_a_comment_is_added_where_it_breaks_nothing(name, text, expected):
    document = with_comments(name, text, "utf-8") if name in ("a.c", "a.rs") else Document(name, text)
    edit = ignoring(document, document.location(text.index("@")))
    assert (edit and apply_edits(text, [edit]).replace("forensics: ignore", "!")) == expected
