"""The log must answer as git's trees do, on any shape of history and however far it has been read."""

import random
import subprocess
from functools import partial

import pytest

from forensics.history import commits as engine
from forensics.history.commits import Commits
from forensics.snapshots.commit import Commit
from forensics.snapshots.git import find_repository
from tests.anchors.samples import POOL, padding, paragraphs, verdicts

# `a` is at times a file and at times a folder.
PATHS = ["a", "a/b.py", "a/c/d.py", "说明 1.md", ":odd.txt", "e.py"]
MODES = ["100644", "100644", "100755", "120000"]


def write_history(repo, rng):
    """Commits on random parents, with merges and second roots. The last joins every loose end."""
    stream, ends = [], set()
    for number in range(1, 41):
        parents = rng.sample(range(1, number), min(number - 1, rng.choice([0, 1, 1, 1, 1, 2, 3])))
        parents = sorted(ends) if number == 40 else parents
        ends = ends - set(parents) | {number}
        stream.append(f"reset refs/heads/main\ncommit refs/heads/main\nmark :{number}\n")
        stream.append(f"committer t <t@example.com> {1_700_000_000 + rng.randrange(99)} +0000\ndata 0\n")
        stream += [f"{'merge' if index else 'from'} :{parent}\n" for index, parent in enumerate(parents)]
        for path in rng.sample(PATHS, rng.randrange(4)):
            written = f"M {rng.choice(MODES)} inline {path}\ndata 1\n{rng.randrange(3)}\n"
            stream.append(f"D {path}\n" if rng.random() < 0.3 else written)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo.root, input="".join(stream).encode(), check=True)
    return repo.git("rev-list", "main").split()


@pytest.fixture(params=range(12))
def history(request, repo, monkeypatch):
    """Two tips, every commit in a random order with its files by git, and a log that is read in small batches."""
    rng = random.Random(request.param)
    monkeypatch.setattr(engine, "_FIRST_BATCH", rng.choice([1, 3, 100]))
    ids, repository = write_history(repo, rng), find_repository(repo.root)
    tips = dict.fromkeys([rng.choice(ids), repo.git("rev-parse", "main")])
    rng.shuffle(ids)
    listings = {each: Commit(repository, each).files.items() for each in ids}
    files = {each: {path: entry.object_id for path, entry in listings[each] if entry.is_file} for each in ids}
    return Commits(repository, list(tips)), files


def test_the_files_of_a_commit_are_gits(history):
    commits, files = history
    for commit, own in files.items():
        assert own.keys() <= commits.paths_seen(commit).keys()
        assert [commits.blob(commit, path) for path in PATHS] == [own.get(path) for path in PATHS]
        for parent in commits.parents(commit):
            assert set(commits.removed(parent, commit)) == files[parent].keys() - own.keys()


def test_an_ancestor_is_gits(history, repo):
    commits, files = history
    for commit in list(files)[:8]:
        line = repo.git("rev-list", "--first-parent", commit).split()
        assert [commits.ancestor(commit, distance) for distance in range(len(line) + 1)] == [*line, None]


def test_the_origin_of_a_file_is_that_found_by_visiting_every_commit(history):
    commits, files = history
    asked = [(commit, path) for commit, own in files.items() for path in own]
    assert asked
    for commit, path in asked:

        def is_same(child, parent, path=path):
            return files[child].get(path) == files[parent].get(path)

        found = commits.origin(commit, partial(commits.last_change, path=path), is_same)
        while same := [parent for parent in commits.parents(commit) if is_same(commit, parent)]:
            commit = same[0]
        assert found == commit


def test_the_log_is_read_only_as_far_as_the_oldest_answer(repo, monkeypatch):
    monkeypatch.setattr(engine, "_FIRST_BATCH", 2)
    ids = [repo.commit({"old.py": "", "a": str(number)}) for number in range(6)]
    (repo.root / ".git/objects" / ids[0][:2] / ids[0][2:]).unlink()
    commits = Commits(find_repository(repo.root), ids[-1:])
    assert commits.blob(ids[-2], "old.py") == repo.git("rev-parse", "HEAD:old.py")
    assert commits.last_change(ids[-2], "a") == ids[-2]


def test_many_citations_are_judged_as_a_few_are(repo):
    text = paragraphs(*["It is emptied at pool.py:15."] * 60)
    repo.commit({"old/pool.py": POOL, "a.md": text, "b.md": text, "c.md": text})
    repo.commit({"old/pool.py": None, "pool.py": padding(5) + POOL, "a.md": None, "d.md": text})
    assert verdicts(repo, "d.md") == ["20 unsafe"] * 60
    assert verdicts(repo) == ["20 unsafe"] * 180
