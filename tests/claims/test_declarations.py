import subprocess
import sys

import pytest

from forensics.documents.document import Document
from forensics.rules.claims.says import Prose

CLAIM = "claims:\n  - id: two\n    says: Two\n    check: 1 + 1 == {}\n"


def verdicts(project, *arguments):
    return [finding["verdict"] for finding in project.findings(*arguments, rule="claim")]


@pytest.mark.parametrize(
    ("text", "says", "first"),
    [
        ("So only the\nfirst **8** values\nsurvive.", "only the first 8 values survive", "only"),
        ("> So only the\n> first `8` do.", "Only the first 8", "only"),
        ("结论：只有前 **8** 个\n元素幸存。", "只有前8个元素幸存", "只"),
        ("范围（含 8），“安全”", '(含8),"安全"', "（"),
        ("See [the fix](https://example.com/a) now.", "the fix now", "the"),
        ("Call `load\\_tile` first.", "load_tile first", "load"),
        ("It has 1200 tests, or 200 tests.", "200 tests", "200 tests."),
    ],
)
def test_words_are_found_through_wrapping_and_markup(text, says, first):
    assert Prose(Document("a.md", text)).find(says)[0] == text.index(first)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("It has 1,200 tests.", "200 tests"),
        ("It is 256.", "is 25"),
        ("It is 25.5.", "is 25"),
        ("It is unsafe.", "safe"),
        ("共有1200个用例", "200个用例"),
        ("It is ~~safe~~ wrong.", "safe"),
        ("<!-- It is safe. -->\n", "safe"),
        ("```claims\n# safe\n```\n", "safe"),
        ("Anything.", "**"),
    ],
)
def test_words_that_are_not_said_are_not_found(text, says):
    assert Prose(Document("a.md", text)).find(says) is None


def test_blocks_share_names_and_keep_their_true_lines(folder):
    lines = [
        "# 标题",
        "```claims",
        "let: {n: 2}",
        "```",
        "- 共 **Two** 个",
        "  ```yaml claims",
        "  claims:",
        "    - {id: kept, says: Two 个, check: n == 2}",
        "    - {id: gone, says: Three, check: n == 3}",
        "    - says: Two",
        "      check: m == 2",
        "  ```",
        "````markdown",
        "```claims",
        "a sample",
        "```",
        "````",
    ]
    folder.write({"文档.md": "\ufeff" + "\r\n".join(lines)})
    result = folder.run("check", "--format", "json").json
    found = {each["id"]: (each["verdict"], *each["at"].values()) for each in result["findings"]}
    assert found == {"kept": ("holds", "文档.md", 5, 7), "gone": ("unverified", "文档.md", 9, 1)}
    assert [problem["message"] for problem in result["problems"]] == ["文档.md:11: unknown name m"]


def test_claims_are_read_from_where_the_document_is(repo):
    first = repo.commit({"a.md": "Two.\n", "a.claims.yaml": CLAIM.format(2), ".gitignore": "draft*\n"})
    repo.write({"a.claims.yaml": "\ufeff" + CLAIM.format(3).replace("\n", "\r\n")})
    assert (verdicts(repo), verdicts(repo, "--at", first)) == (["refuted"], ["holds"])
    repo.write({"a.md": "Two, reworded.\n"})
    assert verdicts(repo, "--at", first) == ["refuted"]
    for stem in ("draft", "../outside"):
        repo.write({f"{stem}.md": "Two.\n", f"{stem}.claims.yml": CLAIM.format(2)})
        assert verdicts(repo, f"{stem}.md") == ["holds"]


def test_a_linked_claims_file_is_not_followed(folder):
    folder.write({"a.md": "Two.\n", "../elsewhere.yaml": CLAIM.format(2)})
    (folder.root / "a.claims.yaml").symlink_to("../elsewhere.yaml")
    result = folder.run("check", "--format", "json").json
    assert (result["findings"], result["problems"][0]["path"]) == ([], "a.claims.yaml")


def test_claims_are_never_skipped_in_silence(folder):
    folder.write({"renamed.md": "Two.\n", "old.claims.yaml": CLAIM.format(3)})
    assert [remark["items"] for remark in folder.run("check", "--format", "json").json["remarks"]] == [
        ["old.claims.yaml"]
    ]
    assert folder.run("check", "old.claims.yaml").code == 2


def test_a_document_without_claims_loads_nothing_of_the_language(folder):
    script = """
import sys
from forensics.rules.claims.rule import Document, Session, check
from forensics.workspace import Workspace
workspace = Workspace()
assert not list(check(Document("a.md", "It claims nothing."), Session(workspace)))
print([name for name in ("yaml", "regex", "fractions", "forensics.memory") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=folder.root, text=True) == "[]\n"
