import ast
from collections import Counter
from string import Formatter

import pytest
import yaml

from forensics.messages import catalogue, joined, say, translate
from tests.project import CHECKOUT

PACKAGE = CHECKOUT / "forensics"


def templates_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "say" and path.name != "messages.py":
            assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno}: say() needs a literal"
            yield node.args[0].value


def names_in(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: str(path.relative_to(PACKAGE)))
def test_every_message_is_translated_with_the_same_values(path):
    chinese = catalogue("zh")
    for template in templates_in(path):
        assert template in chinese
        assert names_in(chinese[template]) == names_in(template)


def test_no_translation_is_left_over():
    used = {template for path in PACKAGE.rglob("*.py") for template in templates_in(path)}
    assert set(catalogue("zh")) - used == set()


def test_no_message_is_translated_twice():
    pages = (yaml.compose(page.read_text(encoding="utf-8")) for page in (PACKAGE / "locales" / "zh").iterdir())
    counts = Counter(key.value for page in pages for key, _ in page.value)
    assert [template for template, count in counts.items() if count > 1] == []


def test_counts_agree_with_their_nouns():
    assert [say("{n:line|lines}", n=n) for n in (0, 1, 1200)] == ["0 lines", "1 line", "1,200 lines"]


def test_the_users_braces_are_not_a_template():
    assert translate(joined(["{a}", "b | c"]), "zh") == "{a}；b | c"
