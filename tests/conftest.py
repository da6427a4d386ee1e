import os

import pytest

from tests.project import Project


@pytest.fixture(autouse=True)
def isolated_environment(tmp_path_factory, monkeypatch):
    """Neither the developer's git config nor a CI platform's variables reach a test."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "CI_")) or name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path_factory.mktemp("home") / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("FORENSICS_TRACEBACK", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    # Compiling the package anew for each command would take most of the suite's time.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def folder(tmp_path):
    """A project with no repository."""
    return Project(tmp_path / "folder")


@pytest.fixture
def repo(tmp_path):
    """A project in a new git repository, on the branch main."""
    project = Project(tmp_path / "repo")
    project.git("init", "-q", "-b", "main")
    return project
