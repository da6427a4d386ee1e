"""The ledger must answer as the trees do, on any shape of history."""

import os
import random
import subprocess
from functools import partial

import pytest

from forensics.history.commits import Timeline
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


@pytest.mark.parametrize("seed", range(8))
def test_the_ledger_agrees_with_the_trees(repo, seed):
    rng = random.Random(seed)
    commits = write_history(repo, rng)
    repository = find_repository(repo.root)
    trees, quick = Timeline(repository), Timeline(repository)
    quick.adopt_ledger(commits[:1])
    ledger = quick.ledger
    for commit in commits:
        assert [ledger.blob(commit, path) for path in PATHS] == [trees.blob(commit, path) for path in PATHS]
        for other in (*trees.parents(commit), rng.choice(commits)):
            assert sorted(ledger.removed(other, commit)) == sorted(trees.removed(other, commit))


@pytest.mark.parametrize("seed", range(8))
def test_the_origin_of_a_file_is_that_found_by_visiting_every_commit(repo, seed):
    commits = write_history(repo, random.Random(seed))
    repository = find_repository(repo.root)
    trees, quick = Timeline(repository), Timeline(repository)
    quick.adopt_ledger(commits[:1])
    files = [(commit, path) for commit in commits for path in PATHS if trees.blob(commit, path)]
    assert files
    for commit, path in files:

        def is_same(child, parent, path=path):
            return trees.blob(child, path) == trees.blob(parent, path)

        expected = commit
        while same := [parent for parent in trees.parents(expected) if is_same(expected, parent)]:
            expected = same[0]
        for timeline in (trees, quick):
            assert timeline.origin(commit, partial(timeline.last_change, path=path), is_same) == expected


def test_a_history_longer_than_asked_for_has_no_ledger(repo):
    tips = write_history(repo, random.Random(0))[:1]
    timeline = Timeline(find_repository(repo.root))
    timeline.adopt_ledger(tips, most_commits=10)
    assert timeline.ledger is None
    timeline.adopt_ledger(tips, most_commits=40)
    assert timeline.ledger is not None


def test_merges_that_repeat_many_changes_leave_the_trees_to_answer(repo):
    start = "commit refs/heads/main\nmark :{}\ncommitter t <t@example.com> 1700000000 +0000\ndata 0\n"
    files = "".join(f"M 100644 inline {'d' * 200}/{number}\ndata 0\n" for number in range(2000))
    subprocess.run(
        ["git", "fast-import", "--quiet"], cwd=repo.root, input=(start.format(1) + files).encode(), check=True
    )
    full, empty = repo.git("rev-parse", "main"), repo.git("hash-object", "-w", "-t", "tree", os.devnull)
    stale = repo.git("commit-tree", empty, "-m", "old")
    tip = full
    for _ in range(20):
        tip = repo.git("commit-tree", f"{full}^{{tree}}", "-p", stale, "-p", tip, "-m", "merge")
    timeline = Timeline(find_repository(repo.root))
    timeline.adopt_ledger([tip])
    assert timeline.ledger is None
    assert timeline.blob(tip, f"{'d' * 200}/7") == repo.git("rev-parse", f"{tip}:{'d' * 200}/7")


def test_a_missing_commit_leaves_the_trees_to_answer(repo):
    commits = [repo.commit({"a": str(number)}) for number in range(3)]
    (repo.root / ".git/objects" / commits[0][:2] / commits[0][2:]).unlink()
    timeline = Timeline(find_repository(repo.root))
    timeline.adopt_ledger(commits[-1:])
    assert timeline.ledger is None


def test_many_citations_are_judged_as_a_few_are(repo):
    text = paragraphs(*["It is emptied at pool.py:15."] * 60)
    repo.commit({"old/pool.py": POOL, "a.md": text, "b.md": text, "c.md": text})
    repo.commit({"old/pool.py": None, "pool.py": padding(5) + POOL, "a.md": None, "d.md": text})
    assert verdicts(repo, "d.md") == ["20 unsafe"] * 60
    assert verdicts(repo) == ["20 unsafe"] * 180
