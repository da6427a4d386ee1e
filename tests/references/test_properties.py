"""Any text can be judged and fixed. The long inputs would outlast any test run in quadratic time."""

import random

import pytest

from tests.references.stale import RULES, function

PARSER = 'parser.add_argument("--{flag}")\nTOKEN = os.environ["{variable}"]\nMAX_RETRIES = {retries}\n'
PIECES = (
    *(
        "\n",
        "\n",
        "\n\n",
        "\n\n",
        " ",
        " ",
        "    ",
        "`",
        "``",
        "| ",
        "|-|-|\n",
        "- ",
        "# ",
        "。",
        "见",
        "😀",
        ".",
        "::",
    ),
    *("app/jobs.py", "`app/jobs.py`", "[a](app/jobs.py)", "[a](#top)", "app/", "../", "`app.jobs`", "jobs.py"),
    *("count_ready", "`count_ready()`", "`app/jobs.py::count_ready`", " in ", ":func:`count_ready`", "::: app.jobs"),
    *("--max-wait", "`--max-wait`", "`SHOP_TOKEN`", "make ", "`MAX_RETRIES` is 3", "默认为 3", " defaults to ", "3 s"),
    *("\n```python\n", "\n```sh\n", "\n```\n", function("count_ready"), "from app.jobs import count_ready", "..."),
    *(
        "\n.. literalinclude:: app/jobs.py\n",
        "\n.. code:: python\n\n",
        '--8<-- "app/jobs.py"',
        "{{#include app/jobs.py}}",
    ),
)


def commit_stale(repo, documents):
    old = function("count_ready") + PARSER.format(flag="max-wait", variable="SHOP_TOKEN", retries=3)
    new = function("count_due") + PARSER.format(flag="timeout", variable="SHOP_KEY", retries=5)
    repo.commit({"app/jobs.py": old, "app/main.py": "", **documents})
    repo.commit({"app/jobs.py": None, "app/queue.py": old})
    repo.commit({"app/queue.py": new})


@pytest.mark.parametrize("ending", ["md", "rst"])
def test_findings_stand_on_their_text_and_fixes_come_to_rest(repo, ending):
    chance = random.Random(ending)
    texts = {f"{number}.{ending}": "".join(chance.choices(PIECES, k=chance.randrange(1, 30))) for number in range(300)}
    commit_stale(repo, texts)
    found = [each for each in repo.findings() if each["rule"] in RULES and each["rule"] != "snippet"]
    assert {each["rule"] for each in found if each["fix"]} == {"path", "name", "option", "value"}
    for each in found:
        path, line, column = each["at"].values()
        assert texts[path].split("\n")[line - 1].startswith(each["stated"], column - 1), each
    assert repo.run("check", "--fix", "--unsafe-fixes").code in (0, 1)
    assert repo.run("check", "--diff", "--unsafe-fixes").out == ""


@pytest.mark.parametrize("unit", ["a/", "a_b.", "a::", "--a", "`a` is ", "../", "[a](", "make ", "`a_b` in ", "1 * "])
def test_a_long_line(repo, unit):
    commit_stale(repo, {"a.md": f"{unit * (200_000 // len(unit))}\n\nSee `app/jobs.py`.\n"})
    assert [each["replacement"] for each in repo.findings(rule="path") if each["at"]["line"] == 3] == ["app/queue.py"]
