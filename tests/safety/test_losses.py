"""Nothing of the user's is lost."""

import json
import os
import signal
import subprocess
import sys

import pytest

from forensics.findings import Edit, Location
from forensics.render.formats import FORMATS
from forensics.review.fixes import apply_edits
from tests.anchors.samples import POOL
from tests.project import CHECKOUT
from tests.safety.stale import BARE, NOTE, SHIFTED, clone, shift

OWN = {"notes.md": NOTE, "app/pool.py": SHIFTED, "new.txt": "Untracked.\n", "package.json": '{"schema": 1}\n'}
COMMANDS = [
    "check --fix -o {}",
    "check --format sarif={}",
    "check --explain notes.md:1 -o {}",
    "report HEAD~1 HEAD --format markdown -o {}",
    "scan -o {}",
    "diff HEAD -o {}",
    "trace app/pool.py:12 HEAD -o {}",
    "lifetime buf k.h -o {}",
    "model cast fp16 fp32 -o {}",
    "snapshot list -o {}",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_output_replaces_a_file_of_the_users(repo, command):
    shift(repo, {"notes.md": NOTE})
    repo.write(OWN)
    name = list(OWN)[COMMANDS.index(command) % len(OWN)]
    run = repo.run(*command.format(name).split())
    assert (run.code, f"would overwrite {name}" in run.err) == (2, True)
    assert {name: repo.read(name) for name in OWN} == OWN


def test_a_report_is_renewed_and_one_that_names_its_maker_is_on_any_machine(repo, tmp_path):
    shift(repo, {"notes.md": NOTE})
    options = {name: f"--format={name}=../out.{name}" for name in FORMATS}
    assert [repo.run("check", *options.values()).code for _ in range(2)] == [1, 1]
    marked = (option for name, option in options.items() if name not in ("text", "github"))
    assert repo.run("check", *marked, env={"XDG_CACHE_HOME": str(tmp_path / "empty")}).code == 1


@pytest.mark.parametrize("name", ["text", "markdown"])
def test_a_report_that_was_written_on_is_the_users(repo, name):
    shift(repo, {"notes.md": NOTE})
    repo.run("check", "--format", name, "-o", "../out")
    repo.write({"../out": repo.read("../out").replace("\n\n", "\n\nMy conclusions.\n\n")})
    assert repo.run("check", "--format", name, "-o", "../out").code == 2


def test_an_empty_file_is_replaced_unless_it_is_the_projects(repo):
    repo.commit({"a.md": "Text.\n", "app/__init__.py": ""})
    repo.write({"scratch": ""})
    assert [repo.run("check", "-o", name).code for name in ("app/__init__.py", "scratch")] == [2, 0]


def test_a_baseline_keeps_the_entries_of_rules_that_did_not_run(repo):
    kernel = (CHECKOUT / "snapshots/d0906c3e").glob("op_kernel/*")
    repo.commit({f"op_kernel/{file.name}": file.read_text().replace("DTYPE_VALUE", "half") for file in kernel})
    repo.commit({"a.md": "2 × 2 = 5\n"})
    repo.run("scan", "--write-baseline")
    repo.run("check", "--write-baseline")
    before = repo.read("forensics-baseline.json")
    repo.write({"forensics.yaml": "rules: {arithmetic: off}\n"})
    repo.run("check", "--comments", "--write-baseline")
    assert ('"rule": "overlap"' in before, repo.read("forensics-baseline.json")) == (True, before)


def test_two_adds_of_one_name_take_turns(repo):
    repo.commit({f"f{number}": "first" for number in range(1500)})
    repo.commit({"f0": "second"})
    add = [sys.executable, "-m", "forensics", "snapshot", "add", "--name", "s", "--force"]
    first = subprocess.Popen([*add, "HEAD~1"], cwd=repo.root)
    while first.poll() is None and not any(repo.root.glob("snapshots/.*/new/f1")):
        pass
    first.send_signal(signal.SIGSTOP)
    second = subprocess.Popen([*add, "HEAD"], cwd=repo.root)
    try:
        second.wait(3)
    except subprocess.TimeoutExpired:
        assert not (repo.root / "snapshots/s").exists()
    finally:
        first.send_signal(signal.SIGCONT)
    assert (first.wait(), second.wait(), repo.run("snapshot", "verify").code) == (0, 0, 0)
    assert repo.read("snapshots/s/f0") == "second"
    assert sorted(path.name for path in (repo.root / "snapshots").iterdir()) == ["s", "s.manifest.yaml"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_fix_keeps_the_owner(repo):
    shift(repo, {"notes.md": NOTE})
    os.chown(repo.root / "notes.md", 1234, 4321)
    repo.run("check", "--fix")
    status = (repo.root / "notes.md").stat()
    assert (":15" in repo.read("notes.md"), status.st_uid, status.st_gid) == (True, 1234, 4321)


def test_a_fix_keeps_hard_links(repo):
    shift(repo, {"notes.md": NOTE})
    os.link(repo.root / "notes.md", repo.root / "../twin")
    repo.run("check", "--fix")
    assert repo.read("../twin") == NOTE.replace("12", "15")


@pytest.mark.parametrize(
    "image",
    [
        "![a](data:image/png;base64,iVBOR+L15/AAAA==)",
        '<img src="data:image/png;base64,iVBORAAAA\n  AA+L15/AAAA==">',
        "[a]: data:image/png;base64,iVBOR/L15+AAAA==",
        '<svg><path d="M0 0 L15 z"/></svg>',
    ],
)
def test_a_fix_leaves_an_embedded_image_alone(repo, image):
    shift(repo, {"notes.md": f"{NOTE}\n{image}\n"})
    repo.run("check", "--unsafe-fixes")
    assert repo.read("notes.md") == f"{NOTE.replace('12', '15')}\n{image}\n"


@pytest.mark.parametrize("conflicted", ["app/pool.py", "notes.md"])
def test_nothing_is_proposed_from_a_file_with_conflict_markers(repo, conflicted):
    shift(repo, {"notes.md": NOTE})
    repo.write({conflicted: "<<<<<<<<< HEAD\na\n=========\nb\n>>>>>>>>> main\n\n" + repo.read(conflicted)})
    assert [each["fix"] for each in repo.findings()] == [None]


def test_a_fix_that_would_fail_a_passing_run_is_left_out(repo):
    """The count is a claim about the document itself, which the first fix would make false."""
    claims = """claims: [{says: closes them, check: 'len(matches("a.md", "pool.py:12")) == 1'}]\n"""
    shift(repo, {"a.md": NOTE, "a.claims.yaml": claims, "b.md": NOTE})
    repo.run("check", "--write-baseline")
    run = repo.run("check", "--fix")
    assert (run.code, "Left 1 unfixed" in run.err) == (0, True)
    assert (repo.read("a.md"), repo.read("b.md")) == (NOTE, NOTE.replace("12", "15"))


@pytest.mark.parametrize("option", ["--fix", "--write-baseline"])
def test_a_shallow_clone_keeps_the_debts_that_it_cannot_judge(repo, option):
    quoted = "It is this, at app/pool.py:8:\n\n```python\nconnection = self.idle.pop(timeout)\n```\n"
    shift(repo, {"a.md": BARE, "b.md": quoted, "c.md": "See old.py:15.\n", "old.py": POOL.upper()})
    repo.commit({"old.py": None})
    repo.run("check", "--write-baseline")
    repo.commit()
    shallow = clone(repo, "--depth=1")
    assert "no longer needed" not in shallow.run("check").out
    shallow.run("check", option)
    kept = [entry["path"] for entry in json.loads(shallow.read("forensics-baseline.json"))["known"]]
    assert kept == (["a.md", "c.md"] if option == "--fix" else ["a.md", "b.md", "c.md"])


def test_an_edit_may_span_lines_and_takes_the_files_line_ends():
    edits = [Edit(Location("a.md", 1, 2), "b\nc", "x\ny\nz"), Edit(Location("a.md", 3, 1), "e", "f")]
    assert apply_edits("\ufeffab\r\ncd\r\ne", edits) == "\ufeffax\r\ny\r\nzd\r\nf"
