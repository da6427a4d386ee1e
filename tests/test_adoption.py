"""The ways in which people install the product, each tried outside the checkout. They need the package index."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml

from tests.lsp.client import editing
from tests.project import CHECKOUT, Project

APP = "def drain():\n    return 1\n"
NOTES = "`drain` (`app.py:1`).\n"
MOVED_APP = "import os\n" * 20 + APP
PACKAGED = ["forensics", "templates", "pyproject.toml", "README.md", ".pre-commit-hooks.yaml", "action.yml"]


def call(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def succeed(*command, cwd):
    code, output = call(*command, cwd=cwd)
    assert code == 0, output


@pytest.fixture
def product(tmp_path):
    """The product as it is on disk, in a repository of its own."""
    copy = Project(tmp_path / "product")
    for name in PACKAGED:
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, copy.root / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(CHECKOUT / name, copy.root)
    copy.git("init", "-q")
    copy.commit()
    return copy


async def diagnosed(root, name, command):
    async with editing(root, command=command) as editor:
        return [each.message for each in await editor.open(name)]


def test_a_wheel_and_a_git_url_each_do_every_job(product, folder, tmp_path):
    for name in ("snapshots", "examples"):
        shutil.copytree(CHECKOUT / name, folder.root / name)
    write_up = "examples/in-place-cast/write-up.md"
    jobs = {
        f"report d0906c3e 88d8b965 {write_up} --format html --lang zh": "LoadCoefficients",
        "draft d0906c3e 88d8b965": "LoadCoefficients",
        f"check {write_up}": "-> 152-153",
        "scan examples/row-scale/before": "[budget]",
    }
    expected = {job: folder.run(*job.split()) for job in jobs}
    assert all(sign in expected[job].out for job, sign in jobs.items())

    succeed(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=product.root)
    succeed(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    pip, installed = tmp_path / "env/bin/pip", str(tmp_path / "env/bin/forensics")
    for source in (next((tmp_path / "dist").glob("*.whl")), f"git+{product.root.as_uri()}"):
        succeed(pip, "install", "--no-compile", source, cwd=tmp_path)
        for job, run in expected.items():
            assert call(installed, *job.split(), cwd=folder.root) == (run.code, run.out + run.err)
        assert "152-153" in "".join(asyncio.run(diagnosed(folder.root, write_up, [installed])))
        succeed(pip, "uninstall", "--yes", "snapshot-forensics", cwd=tmp_path)


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = (".".join(path.parent.relative_to(CHECKOUT).parts) for path in CHECKOUT.glob("forensics/**/__init__.py"))
    assert set(found) - set(listed) == set()


def test_the_pre_commit_hook_stops_a_commit_of_code_alone(product, repo, tmp_path):
    hook = {"repo": str(product.root), "rev": product.git("rev-parse", "HEAD"), "hooks": [{"id": "forensics"}]}
    repo.commit({"app.py": APP, "notes.md": NOTES, ".pre-commit-config.yaml": yaml.safe_dump({"repos": [hook]})})
    home = {"PRE_COMMIT_HOME": str(tmp_path / "hooks")}
    commit = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-am", "Move drain"]
    assert call(sys.executable, "-m", "pre_commit", "install", cwd=repo.root, env=home)[0] == 0

    repo.write({"app.py": MOVED_APP})
    code, output = call(*commit, cwd=repo.root, env=home)
    assert code == 1
    assert "notes.md:1" in output

    repo.run("check", "--fix")
    code, output = call(*commit, cwd=repo.root, env=home)
    assert code == 0, output


def run_step(step, context, cwd, runner):
    """A composite step as the runner runs it. Inputs may reach a script only through its environment."""

    def value(expression):
        return context[re.fullmatch(r"\$\{\{ (?:inputs|github.event.pull_request)\.([\w.-]+) \}\}", expression)[1]]

    assert "${{" not in step["run"]
    folder = cwd / value(step["working-directory"]) if "working-directory" in step else cwd
    given = {name: value(expression) for name, expression in step["env"].items()}
    shell = [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return call(*shell, cwd=folder, env=runner | given)


def test_the_steps_of_the_github_action_in_a_hostile_checkout(product, repo, tmp_path):
    install, check = yaml.safe_load(product.read("action.yml"))["runs"]["steps"]
    summary, marker = tmp_path / "summary.md", tmp_path / "ran"
    runner = {"RUNNER_TEMP": tmp_path, "GITHUB_ACTION_PATH": product.root, "GITHUB_STEP_SUMMARY": summary}
    modules = ("venv", "pip", "logging", "shlex", "sitecustomize", "git", "forensics/__init__", "ensurepip/__main__")
    hostile = {f"{name}.py": f"open({str(marker)!r}, 'w')\nraise SystemExit(9)\n" for name in modules}
    base = repo.commit({"app.py": APP, "notes.md": NOTES} | hostile)
    tip = repo.commit({"app.py": MOVED_APP})
    assert run_step(install, {"python": sys.executable}, repo.root, runner | {"PYTHONPATH": "."})[0] == 0

    def checked(since, args="", head=tip):
        context = {"since": since, "args": args, "working-directory": "repo", "base.sha": base, "head.sha": head}
        return run_step(check, context, tmp_path, runner)

    code, output = checked(base, "--format 'sarif=my $(file).sarif'")
    assert code == 1
    assert "::error file=notes.md,line=1" in output
    assert "notes.md" in summary.read_text()
    assert (repo.root / "my $(file).sarif").exists()
    assert (checked(tip)[0], checked("")[0]) == (0, 1)

    # Main broke the note after the event's base, and the trial merge rests on that.
    repo.git("checkout", "-q", "-b", "topic", base)
    head = repo.commit({"other.txt": ""})
    repo.git("checkout", "-q", "--detach", tip)
    repo.git("merge", "-q", "topic", "-m", "trial")
    assert checked(base, head=head)[0] == 0
    # A merge that is the pull request's own head excuses nothing.
    assert checked(base, head=repo.git("rev-parse", "HEAD"))[0] == 1

    # As on Windows.
    (tmp_path / "forensics/bin").rename(tmp_path / "forensics/Scripts")
    assert checked(tip)[0] == 0
    assert not marker.exists()
