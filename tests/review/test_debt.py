import json

import pytest

APP = "import os\n\n\ndef drain():\n    return os.sep\n"
POOL = "import sys\n\n\ndef refill():\n    return sys.argv\n"
PADDING = "import re\n" * 20
STALE = "The old note puts `drain` (`app.py:1`).\n"
SOUND = "See `refill` (`pool.py:4`).\n"
BASELINE = "forensics-baseline.json"


@pytest.fixture
def indebted(repo):
    """One anchor was wrong from the start, and another is right."""
    repo.commit({"app.py": APP, "pool.py": POOL, "old.md": STALE, "sound.md": SOUND})
    return repo


def failures(project, *arguments):
    run = project.run("check", "--format", "gitlab", *arguments)
    found = sorted((row["location"]["path"], row["location"]["lines"]["begin"]) for row in run.json)
    assert run.code == (1 if found else 0)
    return found


def test_since_passes_old_debt_and_fails_an_untouched_document_whose_code_moved(indebted):
    assert failures(indebted) == [("old.md", 1)]
    assert failures(indebted, "--since", "HEAD") == []
    indebted.commit({"pool.py": PADDING + POOL})
    assert failures(indebted, "--since", "HEAD~1") == [("sound.md", 1)]


def test_since_follows_a_document_that_was_renamed_and_shifted(indebted):
    body = "".join(f"Paragraph {number}.\n\n" for number in range(9))
    indebted.commit({"old.md": STALE + "\n" + body})
    indebted.commit({"old.md": None, "docs/older.md": "# Title\n\n" + STALE + "\n" + body})
    assert failures(indebted, "--since", "HEAD~1") == []


def test_since_starts_from_the_fork_when_the_main_line_has_mended_the_debt(indebted):
    indebted.git("branch", "topic")
    indebted.commit({"old.md": STALE.replace(":1", ":4")})
    indebted.git("checkout", "-q", "topic")
    indebted.commit({"other.txt": "x\n"})
    assert failures(indebted, "--since", "main") == []


def test_a_baseline_survives_line_shifts_and_blames_the_new_copy(indebted):
    assert indebted.run("check", "--write-baseline").code == 0
    indebted.write({"old.md": "# Title\n\n" + STALE})
    assert failures(indebted) == []
    indebted.write({"old.md": "Once more, `drain` (`app.py:1`).\n\n" + STALE})
    assert failures(indebted) == [("old.md", 1)]


def test_a_baseline_and_since_together_do_not_excuse_a_new_copy(indebted):
    indebted.run("check", "--write-baseline")
    indebted.write({"old.md": STALE + "\nOnce more, `drain` (`app.py:1`).\n"})
    assert failures(indebted, "--since", "HEAD") == [("old.md", 3)]


def test_writing_keeps_the_entries_that_are_still_wrong_even_if_nothing_fails(indebted):
    indebted.run("check", "--write-baseline")
    indebted.run("check", "--write-baseline", "--fail-on", "never")
    assert failures(indebted) == []


def test_fixed_entries_are_reported_and_then_dropped(indebted):
    indebted.run("check", "--write-baseline")
    indebted.write({"old.md": STALE.replace(":1", ":4")})
    assert "1 entry of forensics-baseline.json" in indebted.run("check").out
    indebted.run("check", "--write-baseline")
    assert json.loads(indebted.read(BASELINE))["known"] == []


def test_fix_drops_the_entries_that_it_mends(indebted):
    indebted.run("check", "--write-baseline")
    assert indebted.run("check", "--unsafe-fixes").code == 0
    assert json.loads(indebted.read(BASELINE))["known"] == []


def test_writing_for_one_document_keeps_the_entries_of_the_others(indebted):
    indebted.run("check", "--write-baseline")
    indebted.run("check", "--write-baseline", "sound.md")
    assert [entry["path"] for entry in json.loads(indebted.read(BASELINE))["known"]] == ["old.md"]


def test_a_version_1_baseline_opens_as_windows_saves_it(indebted):
    entry = '{"path": "old.md", "rule": "anchor", "stated": "app.py:1", "context": "00000000"}'
    indebted.write({"debt.json": f'\ufeff{{"version": 1, "known": [\r\n{entry}\r\n]}}'})
    assert failures(indebted, "--baseline", "debt.json") == []


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "cannot read"),
        ('{"version": 1,\n<<<<<<< ours\n', "debt.json:2: not valid JSON"),
        ("[]", "is not a baseline"),
        ('{"version": "one", "known": []}', "is not a baseline"),
        ('{"version": 2, "known": []}', "lacks the rules"),
        ('{"version": 3, "known": []}', "has version 3"),
    ],
)
def test_a_bad_baseline_is_an_error_and_is_not_overwritten(indebted, content, complaint):
    indebted.write({"debt.json": content} if content else {})
    run = indebted.run("check", "--baseline", "debt.json")
    assert run.code == 2
    assert complaint in run.err
    if content:
        assert indebted.run("check", "--baseline", "debt.json", "--write-baseline").code == 2
        assert indebted.read("debt.json") == content


def test_debt_in_a_claims_file_is_excused_and_dropped_like_any_other(repo):
    claims = "claims:\n  - says: two tiles\n    check: 1 + 1 == 2\n"
    repo.commit({"notes.md": "There are three tiles.\n", "notes.claims.yaml": claims})
    assert failures(repo) == [("notes.claims.yaml", 2)]
    assert failures(repo, "--since", "HEAD") == []
    repo.run("check", "--write-baseline")
    assert failures(repo) == []
    repo.write({"notes.md": "There are two tiles.\n"})
    repo.run("check", "--write-baseline")
    assert json.loads(repo.read(BASELINE))["known"] == []


def test_a_rule_that_the_baseline_was_not_written_under_warns_until_it_is_adopted(repo):
    repo.commit({"a.md": "2 × 2 = 5\n", "b.md": "3 × 3 = 8\n"})
    repo.write({"forensics-baseline.json": '{"version": 2, "rules": ["anchor"], "known": []}'})
    run = repo.run("check")
    assert (run.code, run.out.count("checks of arithmetic")) == (0, 1)
    repo.run("check", "--write-baseline", "a.md")
    assert repo.run("check").code == 0
    repo.write({"forensics.yaml": "rules: {arithmetic: error}\n"})
    assert repo.run("check").code == 1
    repo.write({"forensics.yaml": None})
    repo.run("check", "--write-baseline")
    assert "older than" not in repo.run("check").out
    repo.write({"c.md": "4 × 4 = 15\n"})
    assert repo.run("check").code == 1


def test_a_version_1_baseline_stays_green_over_documents_that_are_newly_found(repo):
    repo.commit({"a.rst": "So 2 × 2 = 5.\n", "forensics-baseline.json": '{"version": 1, "known": []}'})
    run = repo.run("check")
    assert (run.code, "checks of documents other than Markdown" in run.out) == (0, True)
    repo.run("check", "--write-baseline")
    repo.write({"b.rst": "So 3 × 3 = 8.\n"})
    assert repo.run("check").code == 1
