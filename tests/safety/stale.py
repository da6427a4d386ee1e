"""A repository whose one citation is three lines off, and other shapes of checkout to meet it in."""

from tests.anchors.samples import POOL, padding
from tests.project import Project

NOTE = "`drain_idle` (app/pool.py:12) closes them.\n"
# Only history can judge this one.
BARE = "It is emptied at app/pool.py:15.\n"
SHIFTED = padding(3) + POOL


def shift(repo, files):
    """Returns the commit at which the citations were right."""
    right = repo.commit({"app/pool.py": POOL} | files)
    repo.commit({"app/pool.py": SHIFTED})
    return right


def clone(repo, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", *options, repo.root.as_uri(), "../clone")
    return Project(repo.root.parent / "clone")


def claim(check):
    return f"It is so.\n\n```claims\nclaims:\n  - says: It is so\n    check: '{check}'\n```\n"
