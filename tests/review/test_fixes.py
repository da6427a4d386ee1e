import random
import signal
import subprocess
import sys

import pytest

from forensics.findings import Edit, Location
from forensics.review.fixes import apply_edits

APP = "def drain():\n    return 1\n"
TEXT = "\ufeff# 说明\r\n\r\n😀 `drain`\t在 `app.py:1–2`。  \r\n\r\nlast"
MENDED = TEXT.replace("1–2", "21–22")


@pytest.fixture
def stale(repo):
    repo.commit({"app.py": APP, "notes.md": TEXT})
    repo.commit({"app.py": "import os\n" * 20 + APP})
    return repo


def test_fix_changes_only_the_numbers_and_only_once(stale):
    (stale.root / "notes.md").chmod(0o600)
    first = stale.run("check", "--fix")
    assert (first.code, first.err) == (0, "Fixed 1 statement in 1 document.\n")
    assert stale.read("notes.md") == MENDED
    assert (stale.root / "notes.md").stat().st_mode & 0o777 == 0o600
    assert stale.run("check", "--fix").err == "Fixed 0 statements in 0 documents.\n"
    assert stale.git("status", "--porcelain") == "M notes.md"


def test_diff_writes_nothing_and_prints_a_patch_that_git_applies(stale):
    run = stale.run("check", "--diff", "-o", "../fix.patch")
    assert (run.code, stale.read("notes.md")) == (1, TEXT)
    stale.git("apply", "../fix.patch")
    assert stale.read("notes.md") == MENDED


def test_a_document_whose_name_is_as_long_as_can_be_is_fixed(stale):
    name = "说" * 84 + ".md"
    stale.git("mv", "notes.md", name)
    assert (stale.run("check", "--unsafe-fixes").code, stale.read(name)) == (0, MENDED)


def test_a_bare_repository_has_nothing_to_fix_and_says_so(stale):
    stale.git("clone", "-q", "--bare", ".", "../bare")
    run = stale.run("check", "--fix", cwd="../bare")
    assert run.code == 2
    assert "cannot fix notes.md: git has it, but it is not on disk" in run.err


def run_after(project, prelude):
    program = f"{prelude}\nfrom forensics.cli import main\nmain()"
    command = [sys.executable, "-B", "-c", program, "check", "--fix"]
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True)


def test_a_write_that_runs_out_of_room_leaves_the_document_whole(stale):
    long_text = TEXT + "\r\n\r\nfiller" * 20_000
    stale.write({"notes.md": long_text})
    done = run_after(stale, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536))")
    assert done.returncode == 2
    assert "cannot write" in done.stderr
    assert (stale.read("notes.md"), stale.git("status", "--porcelain")) == (long_text, "M notes.md")


def test_a_kill_in_the_middle_of_the_write_leaves_the_document_whole(stale):
    done = run_after(stale, "import os; os.fsync = lambda file: os.kill(os.getpid(), 9)")
    assert (done.returncode, stale.read("notes.md")) == (-signal.SIGKILL, TEXT)


@pytest.mark.parametrize("seed", range(200))
def test_edits_replace_their_own_text_and_nothing_else(seed):
    chance = random.Random(seed)
    before = after = chance.choice(["", "\ufeff"])
    edits = []
    for line in range(1, 6):
        column = 1
        for _ in range(chance.randrange(4)):
            gap = "".join(chance.choices("a 1:行😀\t\f\u2028", k=chance.randrange(4)))
            old, new = (str(chance.randrange(1, 2000)) for _ in range(2))
            edits.append(Edit(Location("x.md", line, column + len(gap)), old, new))
            before, after, column = before + gap + old, after + gap + new, column + len(gap + old)
        end = chance.choice(["\n", "\r\n"] + [""] * (line == 5))
        before, after = before + end, after + end
    chance.shuffle(edits)
    assert apply_edits(before, edits) == after
