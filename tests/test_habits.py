"""What every command-line tool is expected to do."""

import json
import os
import pty
import shlex
import signal
import subprocess
import sys

import pytest

from forensics import __version__
from forensics.cli import forensics

COMMAND = [sys.executable, "-P", "-m", "forensics"]
STALE = {"app.py": "import os\n\n\ndef drain():\n    return os.sep\n", "notes.md": "`drain` (`app.py:1`).\n"}


def test_version(folder):
    assert folder.run("--version").out == f"forensics {__version__}\n"


@pytest.mark.parametrize("name", forensics.list_commands(None))
def test_each_help_has_an_example(folder, name):
    assert f"  forensics {name} " in folder.run(name, "--help").out


def test_help_loads_none_of_the_slow_libraries(folder):
    imported = folder.run("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).err.split()
    assert "click" in imported
    assert {"git", "jinja2", "yaml", "rich", "tree_sitter"}.isdisjoint(imported)


@pytest.mark.parametrize(
    ("typed", "offered"), [("ch", "check"), ("check --si", "--since"), ("check --format sa", "sarif")]
)
def test_shell_completion(folder, typed, offered):
    asking = {"COMP_WORDS": f"forensics {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert folder.run(env=asking | {"_FORENSICS_COMPLETE": "bash_complete"}).out == f"plain,{offered}\n"


@pytest.mark.parametrize(
    ("arguments", "environment", "coloured"),
    [
        ([], {}, False),
        ([], {"FORCE_COLOR": "1"}, True),
        ([], {"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
        (["--color", "always"], {"NO_COLOR": "1"}, True),
    ],
)
def test_colour(folder, arguments, environment, coloured):
    folder.write(STALE)
    assert ("\x1b[" in folder.run("check", *arguments, env=environment).out) == coloured


def test_several_formats_in_one_run(folder):
    folder.write(STALE)
    run = folder.run("check", "--format", "json=a.json", "--format", "junit", "-o", "b.xml")
    assert (run.code, run.out) == (1, "")
    assert json.loads(folder.read("a.json"))["summary"]["moved"] == 1
    assert "<failure" in folder.read("b.xml")
    assert "moved" in folder.run("check", "--format", "json=a.json").out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["check", "--format", "json", "--format", "html"], "only one format"),
        (["check", "--format", "json=x", "-o", "x"], "the same file"),
        (["check", "--format", "serif"], "did you mean sarif?"),
        (["check", "--fail-on", "refute"], "did you mean refuted?"),
        (["check", "--head", "x"], "need --base"),
        (["check", "--at", "x", "--base", "y"], "not both"),
        (["check", "--diff", "--write-baseline"], "does not go with"),
        (["check", "--explain", "notes.md"], "expected DOC:LINE"),
        (["check", "--explain", "notes.md:7"], "the nearest is on line 1"),
        (["check", "-o", "missing/out.txt"], "cannot write"),
        (["chek"], "No such command"),
    ],
)
def test_a_mistaken_command_exits_2_and_says_why(folder, arguments, complaint):
    folder.write(STALE)
    run = folder.run(*arguments)
    assert (run.code, run.out) == (2, "")
    assert complaint in run.err


def test_a_dash_or_a_device_is_standard_output_and_a_log_behind_it_is_kept(folder):
    folder.write(STALE | {"log": "earlier\n"})
    with (folder.root / "log").open("a") as log:
        for arguments in (["-o", "-"], ["--format", "text=-"], ["-o", "/dev/stdout"]):
            subprocess.run([*COMMAND, "check", *arguments], cwd=folder.root, stdout=log)
    assert folder.read("log") == "earlier\n" + folder.run("check").out * 3


def test_a_closed_pipe_is_quiet_and_keeps_the_exit_code(folder):
    folder.write(STALE)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check"], cwd=folder.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("check - <&-", "standard input is closed"),
        ("diff --patch - <&-", "standard input is closed"),
        ("check >&-", "standard output is closed"),
    ],
)
def test_a_closed_stream_is_named(folder, arguments, complaint):
    folder.write(STALE)
    script = f"{shlex.join(COMMAND)} {arguments}"
    done = subprocess.run(script, shell=True, cwd=folder.root, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.splitlines()[0]) == (2, f"error: {complaint}")


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "notes.md", "-o", "./notes.md"],
        ["check", "notes.md", "--format", "json=notes.md"],
        ["check", "--template", "notes.md", "--format", "markdown", "-o", "notes.md"],
        ["report", ".", ".", "notes.md", "-o", "notes.md"],
        ["check", "--baseline", "notes.md", "-o", "notes.md"],
        ["scan", "notes.md", "-o", "notes.md"],
        ["scan", "--template", "notes.md", "--format", "markdown", "-o", "notes.md"],
        ["diff", "--patch", "notes.md", "-o", "notes.md"],
        ["model", "notes.md", "-o", "notes.md"],
    ],
)
def test_output_does_not_overwrite_what_the_user_gave_to_read(folder, arguments):
    folder.write(STALE)
    run = folder.run(*arguments)
    assert (run.code, "would overwrite notes.md" in run.err) == (2, True)
    assert folder.read("notes.md") == STALE["notes.md"]


@pytest.mark.parametrize("arguments", [["check"], ["model", "notes.md"], ["report", ".", ".", "notes.md"]])
def test_output_does_not_overwrite_a_claims_file(folder, arguments):
    folder.write(STALE | {"notes.claims.yaml": "claims: []\n"})
    run = folder.run(*arguments, "-o", "notes.claims.yaml")
    assert (run.code, "would overwrite notes.claims.yaml" in run.err) == (2, True)
    assert folder.read("notes.claims.yaml") == "claims: []\n"


@pytest.mark.parametrize("name", ["forensics.yaml", "forensics-baseline.json"])
def test_output_does_not_overwrite_the_settings_or_the_baseline(folder, name):
    folder.write(STALE | {"forensics.yaml": "encoding: utf-8\n"})
    folder.run("check", "--write-baseline")
    before = folder.read(name)
    run = folder.run("check", "--format", "json", "-o", name)
    assert (run.code, f"would overwrite {name}" in run.err, folder.read(name)) == (2, True, before)


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk_is_an_error(folder):
    folder.write(STALE)
    run = folder.run("check", "-o", "/dev/full")
    assert (run.code, run.err) == (2, "error: No space left on device\n")


def test_ctrl_c_exits_130_without_a_traceback(folder):
    process = subprocess.Popen(
        [*COMMAND, "check", "-"],
        cwd=folder.root,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # This is more than a pipe holds, so the write returns once the command is reading.
    process.stdin.write(b"word " * 40_000)
    process.send_signal(signal.SIGINT)
    _, complaint = process.communicate(timeout=60)
    assert (process.returncode, complaint.strip()) == (130, b"")


def test_progress_is_shown_only_on_a_terminal(folder):
    folder.write(STALE)
    assert folder.run("check").err == ""
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run([*COMMAND, "check"], cwd=folder.root, stdout=subprocess.DEVNULL, stderr=terminal, env=environment)
    shown = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert b"checked 1 of 1 documents" in shown
    assert shown.endswith(b"\r\x1b[K")


def test_a_committed_link_does_not_divert_the_output(repo, tmp_path):
    victim = tmp_path / "victim"
    victim.write_text("mine")
    (repo.root / "report.html").symlink_to(victim)
    repo.commit(STALE)
    for arguments in (["check", "--format", "html=report.html"], ["diff", "HEAD", "-o", "report.html"]):
        run = repo.run(*arguments)
        assert (run.code, run.err) == (2, "error: report.html leads out of the root\n")
    assert victim.read_text() == "mine"
