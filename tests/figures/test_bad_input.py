import random

import pytest

from forensics.changes.compare import compare
from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.rules.arithmetic import rule as arithmetic
from forensics.rules.description import rule as description
from forensics.rules.pasted import rule as pasted
from forensics.rules.totals import rule as totals
from forensics.session import Comparison, Session
from forensics.workspace import Workspace
from tests.figures import test_arithmetic, test_description, test_lists, test_pasted, test_totals

A, B = test_pasted.A, test_pasted.B
SEEDS = [
    *test_arithmetic.HOLDS,
    *test_arithmetic.SILENT,
    *test_description.HOLDS,
    *test_description.REFUTED,
    *test_lists.CASES,
    "200B 向上对齐到 32B 后是 216B。",
    "Commit `0123abc` was written by A B on 2024-01-02.",
    *(text for text, _ in test_totals.CASES.values()),
    *(
        test_pasted.console(command, output)
        for command in [*test_pasted.COMMANDS, "git diff --stat"]
        for output in (
            f"11 {A}/op/k.h\n1:a",
            f"4c4,5\n< a\n@@ -0,0 +1 @@\n+b\nOnly in {A}: x\n a | 2 +\n1 file changed",
        )
    ),
]
SCRAPS = [*"09()=-/*^`'\"|\\.% \n\t\0２行²", "9" * 5000, "```", "...", "--"]


@pytest.fixture
def examine(repo):
    names = repo.commit(test_description.BEFORE | test_pasted.TREE), repo.commit(test_description.AFTER)
    workspace = Workspace(repo.root)
    old, new = map(workspace.open, names)
    session = Session(workspace, new, Comparison(old, new, compare(old, new)))

    def run(text):
        document = Document("a.md", text, is_description=True)
        outcomes = [
            each for module in (arithmetic, totals, pasted, description) for each in module.check(document, session)
        ]
        return [each for each in outcomes if isinstance(each, Finding)]

    return run


def test_damaged_statements_give_findings_that_point_into_the_text(examine):
    chance = random.Random(7)
    rules = set()
    for _ in range(600):
        text = chance.choice(SEEDS) + chance.choice(["", " ", "\n"]) + chance.choice(SEEDS)
        for _ in range(chance.randint(1, 4)):
            cut = chance.randrange(len(text) + 1)
            text = text[:cut] + chance.choice(SCRAPS) + text[cut + chance.randrange(3) :]
        for finding in examine(text):
            rules.add(finding.rule)
            assert finding.at.column <= len(text.split("\n")[finding.at.line - 1]), text
    assert rules == {"arithmetic", "table-total", "pasted-output", "change"}


@pytest.mark.parametrize(
    "filler",
    [
        "1 + ",
        "(",
        "9",
        " ",
        "a/",
        "a.",
        "wc -l some/long/path ",
        " and a",
        "Add a_b ",
        "a longer name = 1",
        "文件",
        "1 aligned ",
        "abc1234 ",
    ],
)
def test_a_line_of_a_megabyte_hides_nothing_after_it(examine, filler):
    found = examine("x" + filler * (1_000_000 // len(filler)) + "\n\nSo 2 + 2 = 5. This change touches 7 files.")
    assert [finding.verdict for finding in found if finding.at.line == 3] == ["refuted", "refuted"]
