"""A saved patch gives the right figures or a clear error."""

import random
import subprocess

import pytest

from forensics.changes.patch import read_patch
from forensics.errors import ForensicsError
from forensics.render.change.text import change_patch
from forensics.render.terminal import Terminal

OLD = "".join(f"line {number}\n\n" for number in range(20))
NEW = OLD.replace("line 2\n", "// two\nsecond\n").replace("line 3\n", "").replace("line 17\n", "seventeen\n")
NAME = "a b/设计 b/x.c"
FIGURES = {NAME: ("modified", 3, 3, 3), "gone": ("deleted", 1, 1, 0), "new.c": ("added", 1, 0, 2)}
QUOTE = "Mend it\n\nThe first try was:\n\n---\ndiff --git a/q b/q\n--- a/q\n+++ b/q\n@@ -1 +1 @@\n-a\n+b\n\nIt failed."


def figures(content):
    return {
        file.path: (file.status, len(file.hunks), file.removed, file.added) for file in read_patch(content, "p").files
    }


def saved(project, *command):
    return subprocess.run(command, cwd=project.root, capture_output=True).stdout


@pytest.fixture
def fix(repo):
    repo.commit({NAME: OLD, "gone": "-- comment\n"})
    repo.git("checkout-index", "-a", "--prefix=../old/")
    repo.commit({NAME: NEW, "gone": None, "new.c": "++ x\nno newline"}, QUOTE)
    repo.git("checkout-index", "-a", "--prefix=../new/")
    return repo


def test_patches_as_people_make_and_save_them(fix):
    commands = [
        "git diff HEAD~",
        "git diff -U0 HEAD~",
        "git diff --no-prefix HEAD~",
        "git diff --color HEAD~",
        "git -c diff.mnemonicPrefix=true -c core.quotepath=false diff HEAD~",
        "git show --stat -p --color",
        "git format-patch -1 --stdout",
        "git format-patch -1 --stdout --no-signature",
        "git format-patch -1 --stdout --no-stat",
        "git format-patch -1 --stdout --cover-letter",
        "env -C .. diff -ruN old new",
        "env -C .. TZ=America/Los_Angeles diff -ruN --color=always old new",
    ]
    for command in commands:
        clean = saved(fix, *command.split())
        forms = {
            "clean": clean,
            "CRLF": clean.replace(b"\n", b"\r\n"),
            "BOM": b"\xef\xbb\xbf" + clean,
            "no final newline": clean.rstrip(b"\n"),
            "trimmed": clean.replace(b"\n \n", b"\n\n"),
            "padded": b"".join(line + b"  \n" if line else b"\n" for line in clean.split(b"\n")),
            "in a note": b"See this:\n\n```diff\n" + clean + b"```\n",
        }
        for form, content in forms.items():
            assert figures(content) == FIGURES, (command, form)


def test_the_command(fix):
    patch = saved(fix, "git", "diff", "HEAD~").decode()
    text = fix.run("diff", "--patch", "-", stdin=patch).out
    assert text.startswith("standard input: 3 files changed, 5 hunks, −4 +5\n")
    assert "1–4 unchanged, 5 replaced by 5–6, 6 shifted +1, 7 removed" in text
    (file,) = fix.run("diff", "--patch", "-", "-U3", "--format", "json", "--", "a b", stdin=patch).json["files"]
    assert (len(file["hunks"]), file["added_comments"], file["old_lines"]) == (2, 1, None)
    run = fix.run("diff", "--patch", NAME)
    assert (run.code, run.out, "holds no unified diff" in run.err) == (2, "", True)


def test_several_commits_are_summed_and_said_to_be(fix):
    fix.commit({NAME: None, "moved.c": NEW + "end\n", "new.c": "++ x\nno newline\n"})
    logs = [f"git log -p -2 {option}" for option in ("", "--reverse", "--oneline", "--abbrev-commit", "--parents")]
    for command in ("git format-patch -2 --stdout", *logs):
        content = saved(fix, *command.split())
        assert figures(content) == {
            "moved.c": ("renamed", 4, 3, 4),
            "gone": FIGURES["gone"],
            "new.c": ("added", 2, 1, 3),
        }
        assert "sums over 2 commits" in change_patch(read_patch(content, "p"), Terminal())


def test_names_that_differ_are_no_rename():
    assert figures(b"--- x.c.orig\n+++ x.c\n@@ -0,0 +1 @@\n+top\n") == {"x.c": ("modified", 1, 0, 1)}
    assert figures(b"Binary files old/a and b and new/a and b differ\n") == {"a and b": ("modified", 0, 0, 0)}


HUNK = b"--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"


def test_the_note_of_a_missing_newline_may_be_in_any_language():
    content = HUNK + "\\ 文件尾没有换行符\n".encode() * 2
    assert read_patch(content, "p").files[0].hunks[0].new_ending == "none"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "p is empty"),
        (HUNK.replace(b"\n", b"\r"), "only carriage returns"),
        (b"# Notes\n\n--- a rule\n- item\n", "holds no unified diff"),
        (HUNK.decode().encode("utf-16"), "holds no unified diff: it has NUL bytes, so it is binary or UTF-16"),
        (b"diff --cc x\n--- a/x\n+++ b/x\n@@@ -1 -1 +1 @@@\n", "p:1: a merge's combined diff"),
        (HUNK[:-3], "p:3: this hunk does not have the lines"),
        (HUNK + b"+d\n", "p:7: the hunk above has more lines"),
        (HUNK + b" d\n-e\n", "p:7: the hunk above has more lines"),
        (HUNK + b"@@ -9", "p:7: this hunk's header is damaged"),
        (HUNK + b"diff --git a/y b/y\nindex 1234567..89abcde 100644\n", "the changes to y are missing"),
        (HUNK + b"diff --g", "ends in a file's header"),
        (HUNK + b"Only in new: y\n", "without showing its change"),
        (HUNK[16:], "belongs to no file"),
        (b"Binary files a/x and b/x differ\ndiff -r a/y b/y\n1c1\n< a\n---\n> b\n", "not a unified diff"),
    ],
)
def test_what_cannot_be_counted_is_refused(content, message):
    with pytest.raises(ForensicsError, match=message):
        read_patch(content, "p")


def test_a_mail_cut_at_any_line_is_refused_or_whole(fix):
    fix.git("commit", "-q", "--amend", "-m", "Mend it")
    lines = saved(fix, "git", "format-patch", "-1", "--stdout").splitlines(keepends=True)
    whole = []
    for count in range(len(lines)):
        try:
            whole.append(figures(b"".join(lines[:count])))
        except ForensicsError:
            continue
    assert 0 < len(whole) <= 4
    assert all(found == FIGURES for found in whole)


@pytest.mark.parametrize("start", ["diff --git ", "--- ", "Binary files ", "Files ", "File ", "@@ -", "\x1b[", "1"])
def test_a_very_long_line_is_read_at_once(start):
    with pytest.raises(ForensicsError):
        read_patch((start + "a/ b/ and 1" * 100_000 + " differ\n").encode(), "p")


def test_fuzzed_patches_give_a_consistent_change_or_a_clear_error(fix):
    rng = random.Random(5)
    commands = ("git format-patch -2 --root --stdout", "git log -p", "diff -ruN ../old ../new")
    seeds = [saved(fix, *command.split()).splitlines(keepends=True) for command in commands]
    scraps = [
        b"\\\n",
        b"\r\n",
        b"\n",
        b"\xff",
        b'"',
        b"@@ -0,0 +0,0 @@\n",
        b"rename to \\\n",
        b"old mode x\n",
        b"-- \n",
    ]
    accepted = 0
    for _ in range(3000):
        lines = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(lines))
            cut = rng.randint(0, len(lines[at]))
            spliced = lines[at][:cut] + rng.choice(scraps) + lines[at][cut:]
            lines[at : at + rng.randrange(2)] = rng.choice([[], [spliced], [rng.choice(lines)], [rng.choice(scraps)]])
        try:
            change = read_patch(b"".join(lines), "p", line_maps=True)
        except ForensicsError:
            continue
        accepted += 1
        hunks = [hunk for file in change.files for hunk in file.hunks]
        assert change.totals.added == sum(hunk.new_count for hunk in hunks)
        assert change.totals.removed == sum(hunk.old_count for hunk in hunks)
        assert "changed" in change_patch(change, Terminal())
    assert 300 < accepted < 2700
