"""The ways in which people install the product, each tried outside the checkout. They need the package index."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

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


def test_a_wheel_and_a_git_url_each_make_the_html_report(product, folder, tmp_path):
    for name in ("snapshots", "examples"):
        shutil.copytree(CHECKOUT / name, folder.root / name)
    report = [
        "report",
        "d0906c3e",
        "88d8b965",
        "examples/in-place-cast/write-up.md",
        "--format",
        "html",
        "--lang",
        "zh",
    ]
    expected = folder.run(*report).out
    assert "LoadCoefficients" in expected

    succeed(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=product.root)
    succeed(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    pip = tmp_path / "env/bin/pip"
    for source in (next((tmp_path / "dist").glob("*.whl")), f"git+{product.root.as_uri()}"):
        succeed(pip, "install", "--no-compile", source, cwd=tmp_path)
        assert call(tmp_path / "env/bin/forensics", *report, cwd=folder.root) == (1, expected)
        succeed(pip, "uninstall", "--yes", "snapshot-forensics", cwd=tmp_path)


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


def run_step(step, inputs, cwd, runner):
    """A composite step as the runner runs it. Inputs may reach a script only through its environment."""
    assert "${{" not in step["run"]
    given = {name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\w+) \}\}", value)[1]] for name, value in step["env"].items()}
    return call(
        step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], cwd=cwd, env=runner | given
    )


def test_the_steps_of_the_github_action(product, repo, tmp_path):
    install, check = yaml.safe_load(product.read("action.yml"))["runs"]["steps"]
    summary = tmp_path / "summary.md"
    runner = {"RUNNER_TEMP": tmp_path, "GITHUB_ACTION_PATH": product.root, "GITHUB_STEP_SUMMARY": summary}
    base = repo.commit({"app.py": APP, "notes.md": NOTES, "forensics/__init__.py": "raise SystemExit(9)\n"})
    tip = repo.commit({"app.py": MOVED_APP})
    assert run_step(install, {"python": sys.executable}, repo.root, runner)[0] == 0

    code, output = run_step(check, {"since": base, "args": "--format 'sarif=my $(file).sarif'"}, repo.root, runner)
    assert code == 1
    assert "::error file=notes.md,line=1" in output
    assert "notes.md" in summary.read_text()
    assert (repo.root / "my $(file).sarif").exists()
    assert run_step(check, {"since": tip, "args": ""}, repo.root, runner)[0] == 0
    assert run_step(check, {"since": "", "args": ""}, repo.root, runner)[0] == 1
