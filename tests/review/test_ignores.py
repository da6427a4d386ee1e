import pytest

CODE = {"app.py": "import os\n\n\ndef drain():\n    return os.sep\n"}
WRONG = "`drain` (`app.py:1`)."


def check(folder, text):
    folder.write(CODE | {"notes.md": text})
    return folder.run("check", "--format", "json")


def failing_lines(run):
    return [finding["at"]["line"] for finding in run.json["findings"] if finding["verdict"] != "holds"]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{WRONG} <!-- forensics: ignore -->\n\n{WRONG}\n", [3]),
        (f"<!-- forensics: ignore -->\n\n{WRONG}\n\n{WRONG}\n", [5]),
        (f"<!--forensics:ignore-->\n\n- {WRONG}\n- {WRONG}\n", [4]),
        (f"{WRONG} <!-- forensics: ignore because the review quoted it -->\n\n{WRONG}\n", [3]),
        (f"{WRONG} <!-- forensics: ignore, as 1 -> 4 is the example -->\n\n{WRONG}\n", [3]),
        (f"{WRONG} <!-- forensics：ignore -->\r\n\r\n{WRONG}\r\n", [3]),
        (f"<!-- forensics: ignore-start -->\n\n{WRONG}\n\n{WRONG}\n\n<!-- forensics: ignore-end -->\n\n{WRONG}\n", [9]),
    ],
)
def test_a_comment_hides_its_line_the_next_line_or_its_region(folder, text, left):
    run = check(folder, text)
    assert (run.code, failing_lines(run)) == (1, left)


def test_a_run_whose_only_discrepancy_is_ignored_passes(folder):
    assert check(folder, f"{WRONG} <!-- forensics: ignore -->\n").code == 0


def test_mdx_has_comments_of_its_own(folder):
    text = f"{{/* forensics: ignore */}}\n{WRONG}\n"
    folder.write(CODE | {"a.mdx": text, "b.md": text})
    assert [finding["at"]["path"] for finding in folder.findings()] == ["b.md"]


def test_a_comment_shown_as_code_is_no_directive(folder):
    run = check(folder, f"Write `<!-- forensics: ignore -->` for this. {WRONG}\n\n```\n<!-- forensics: oops -->\n```\n")
    assert (run.code, failing_lines(run)) == (1, [1])


def test_a_comment_that_hides_nothing_is_reported(folder):
    folder.write(CODE | {"notes.md": "Intro.\n\n`drain` (`app.py:4`). <!-- forensics: ignore -->\n"})
    run = folder.run("check")
    assert run.code == 0
    assert "notes.md:3" in run.out
    assert "hides nothing" in run.out


@pytest.mark.parametrize(
    ("comment", "complaint"),
    [
        ("ignor", "did you mean ignore?"),
        ("ignore-start", "notes.md:3: ignore-start is never closed"),
        ("ignore-end", "notes.md:3: ignore-end is out of turn"),
    ],
)
def test_a_mistaken_comment_is_an_error(folder, comment, complaint):
    run = check(folder, f"Intro.\n\n<!-- forensics: {comment} -->\n")
    assert run.code == 2
    assert complaint in run.err


def test_fix_leaves_an_ignored_anchor_alone(folder):
    text = f"{WRONG} <!-- forensics: ignore -->\n"
    folder.write(CODE | {"notes.md": text})
    folder.run("check", "--unsafe-fixes")
    assert folder.read("notes.md") == text
