import pytest

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind
from forensics.documents.tables import tables

CODE = "def drain():\n    return 1\n"


def read(text, kind):
    return [(each.info, each.code) for each in Document("a.rst", text).elements(ElementKind[kind])]


def sources(text, kind):
    document = Document("a.rst", text)
    return [document.source(each) for each in document.elements(ElementKind[kind])]


def test_titles_take_their_levels_from_the_order_of_their_adornments():
    text = "=====\n Top\n=====\n\nOne\n===\n\n安装\n----\n\nTwo\n===\n\n----\n\nNo title\n--\n"
    assert sources(text, "HEADING") == ["Top", "One", "安装", "Two"]
    assert [level for level, _ in read(text, "HEADING")] == ["1", "2", "3", "2"]


def test_inline_code_roles_and_links():
    text = "``a`b``, :py:func:`~a.b`, `c`:mod:, \\`no, ``two\nlines``, `it <x.html>`_, `it <x_>`_.\n\n.. _x: ../y.py\n"
    assert read(text, "CODE") == [("", "a`b"), ("py:func", "~a.b"), ("mod", "c"), ("", "two lines")]
    assert [target for target, _ in read(text, "LINK")] == ["x.html", "", "../y.py"]


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("Run::\n\n    a\n      b\n\nDone.\n", ("", "a\n  b\n")),
        ("::\n\n\ta\n\t\tb\n", ("", "a\n\tb\n")),
        (".. highlight:: c\n\n- Run::\n\n    a\n\n  Done.\n", ("c", "a\n")),
        (".. code-block:: python\n   :caption: a.py\n\n   a\n\n   b\n", ("python", "a\n\nb\n")),
        (".. note:: Run::\n\n      a\n\n   Done.\n", ("", "a\n")),
        (".. tab:: Unix\n\n   .. code:: sh\n\n      a\n", ("sh", "a\n")),
        (">>> 1\n1\n\nDone.\n", ("pycon", ">>> 1\n1\n")),
    ],
)
def test_code_blocks(text, block):
    assert read(text, "CODE_BLOCK") == [block]


def test_a_directive_holds_its_options_and_its_prose():
    text = ".. literalinclude:: a.py\n   :lines: 1-2,\n      5\n\n.. warning:: Mind ``a``\n   and b.\n\n.. no ``b``\n"
    assert read(text, "DIRECTIVE") == [("literalinclude a.py", ""), ("warning", "")]
    assert read(text, "OPTION") == [("lines", "1-2, 5")]
    assert (sources(text, "PARAGRAPH"), read(text, "CODE")) == (["Mind ``a``\n   and b."], [("", "a")])


def test_lists_of_every_kind():
    text = "- a\n\n  #. b\n- c\n\n:param x: d\n   e\n\nterm\n   f\n"
    assert sources(text, "ITEM") == ["- a\n\n  #. b", "#. b", "- c", ":param x: d\n   e", "term\n   f"]


@pytest.mark.parametrize(
    "text",
    [
        "+------+---------+\n| 名称 | n       |\n+======+=========+\n| a    | ``1|2`` |\n+------+---------+\n",
        "====  ==\n名称  n\n====  ==\na     ``1|2``\n====  ==\n",
        ".. list-table::\n   :header-rows: 1\n\n   * - 名称\n     - n\n   * - a\n     - ``1|2``\n",
    ],
)
def test_tables(text):
    (table,) = tables(Document("a.rst", text))
    assert [[cell.text for cell in row] for row in (table.header, *table.rows)] == [["名称", "n"], ["a", "1|2"]]


def test_the_first_row_of_a_table_without_a_header_is_data():
    (table,) = tables(Document("a.rst", "==  ==\na   1\nb   2\n==  ==\n"))
    assert [[cell.text for cell in row] for row in (table.header, *table.rows)] == [["", ""], ["a", "1"], ["b", "2"]]


def fixed(repo, text, above=9):
    repo.commit({"app.py": CODE, "a.rst": text})
    repo.commit({"app.py": "import os\n" * above + CODE})
    repo.run("check", "--unsafe-fixes")
    return repo.read("a.rst")


def test_a_citation_is_fixed_in_prose_and_left_in_code(repo):
    text = ".. note:: ``drain`` (``app.py:1``).\n\n.. code-block:: python\n\n   x = 'app.py:1'\n"
    assert fixed(repo, text) == text.replace("app.py:1``", "app.py:10``")


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("+-------+-----------+\n| drain | app.py:1  |\n+-------+-----------+\n", "| drain | app.py:10 |"),
        ("=========  =====\napp.py:1   drain\n=========  =====\n", "app.py:10  drain"),
        ("=====  ==\ndrain  app.py:1\n=====  ==\n", "drain  app.py:10"),
        ("+-------+--------+\n| drain |app.py:1|\n+-------+--------+\n", "| drain |app.py:1|"),
        ("========  =====\napp.py:1  drain\n========  =====\n", "app.py:1  drain"),
    ],
)
def test_a_fix_keeps_a_drawn_table_in_line_or_is_not_made(repo, text, after):
    assert fixed(repo, text).split("\n")[1] == after


def test_a_title_that_grows_keeps_its_adornment(repo):
    assert fixed(repo, "========\napp.py:1\n========\n") == "=========\napp.py:10\n=========\n"


def test_a_setting_names_the_markup_of_other_suffixes(folder):
    settings = "include: ['*.txt']\npaths:\n  'docs/*': {markup: rst}\n"
    text = ".. code:: python\n\n   drain('app.py:1')\n"
    folder.write({"forensics.yaml": settings, "app.py": CODE, "docs/a.txt": text, "b.txt": text})
    assert [each["at"]["path"] for each in folder.findings(rule="anchor")] == ["b.txt"]


def test_a_link_is_one_citation_and_a_doctest_is_none(repo):
    text = "See `app.py:1 <app.py#L1>`_.\n\n>>> where('app.py:1')\n"
    assert fixed(repo, text) == "See `app.py:10 <app.py#L10>`_.\n\n>>> where('app.py:1')\n"
    assert len(repo.findings(rule="anchor")) == 1


@pytest.mark.parametrize("lead", ["Run::\n\n", ".. code-block:: python\n\n", ".. code-block::\n\n", "  Example:\n"])
def test_a_doctest_cites_nothing_whatever_holds_it(repo, lead):
    text = f"{lead}  >>> where()  # app.py:1\n  app.py:1\n"
    assert fixed(repo, text) == text
