"""A folder in which a test writes files, makes commits and runs the real command."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


class Project:
    def __init__(self, root):
        self.root = root
        self.commits = 0
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """Write each path's text or bytes exactly. None deletes the file."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def git(self, *arguments):
        date = f"{1_700_000_000 + 86_400 * self.commits} +0000"
        details = {"NAME": "test", "EMAIL": "test@example.com", "DATE": date}
        author = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in details.items()}
        done = subprocess.run(["git", *arguments], cwd=self.root, env=os.environ | author, capture_output=True)
        assert done.returncode == 0, done.stderr
        return os.fsdecode(done.stdout).strip()

    def commit(self, files=None, message="change"):
        """Write the files, commit everything, and return the commit's id."""
        self.write(files or {})
        self.commits += 1
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def run(self, *arguments, cwd=".", stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "forensics", *map(str, arguments)],
            cwd=self.root / cwd,
            env=os.environ | (env or {}),
            input=stdin.encode(),
            capture_output=True,
        )
        run = Run(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert "Traceback (most recent call last)" not in run.err, run.err
        return run

    def findings(self, *arguments, rule=None):
        """The findings of `check` as JSON, in order of place."""
        found = self.run("check", "--format", "json", *arguments).json["findings"]
        found.sort(key=lambda finding: tuple(finding["at"].values()))
        return [finding for finding in found if rule in (None, finding["rule"])]


@contextmanager
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
