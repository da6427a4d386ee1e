import re

import pytest

from forensics.render.sentences import sentence
from tests.render.reviews import finding


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("**Note:** the *pool* is ~~not~~ at ``a.py:1``.", "Note: the pool is not at `a.py:1`."),
        ("See [the `Pool` class](https://example.com/pool) &amp; a.py:1.", "See the `Pool` class & a.py:1."),
        ("See [the pool](a.py:1).", "See the pool (`a.py:1`)."),
        ("See [a.py:1](a.py:1).", "See a.py:1."),
        ("见[连接池](a.py:1)。", "见连接池 (`a.py:1`)。"),
        ("[`Pool`][app.Pool] and [its size][] are at a.py:1.", "`Pool` and its size are at a.py:1."),
        ("a.py:1 follows [the guide](https://example.com/gu…", "a.py:1 follows the guide…"),
        ("## Pools (a.py:1)", "Pools (a.py:1)"),
        ("| `a|b` | one<br>two | a.py:1 |", "`a|b` · one two · a.py:1"),
        ("**The pool is at a.py:1.", "The pool is at a.py:1."),
        ("**结论：**连接池在 a.py:1。", "结论：连接池在 a.py:1。"),
    ],
)
def test_markup_is_read(written, shown):
    assert sentence(finding(context=written)) == shown


@pytest.mark.parametrize(
    "code",
    [
        "handlers[name](event)  # a.py:1",
        "grid[row][column] is `[1][0]`",
        "def __init__(self, *args, **kwargs):",
        "LocalTensor<T> x = a * b * c | d;",
        "`**p` and `[a](b)` and ``x ` y``",
        "[name]: https://example.com/a_b",
        "<div>a_b</div>",
    ],
)
def test_code_is_not_taken_for_markup(code):
    assert sentence(finding(context=code)) == code


def test_a_long_sentence_is_cut_around_its_statement():
    text = sentence(finding(context="before " * 500 + "a.py:1" + " after" * 500), 100)
    assert re.fullmatch("….* a.py:1 .*…", text) and len(text) == 100
