import pytest

from forensics.history.commits import Commits
from forensics.history.former_words import FormerWordsCache
from forensics.history.history import Fate, History
from forensics.snapshots.folder import WorkTree
from forensics.snapshots.git import find_repository
from forensics.source.tree import SourceTree


def history_of(repo):
    repository = find_repository(repo.root)
    commits = Commits(repository, [repo.git("rev-parse", "HEAD")])
    return History(commits, SourceTree(WorkTree(repository)), FormerWordsCache())


def body(name):
    return "".join(f"{name}_{number} = {number}\n" for number in range(5))


def test_files_with_the_same_content_keep_their_own_names(repo):
    first = repo.commit({"a/x/__init__.py": "", "a/y/__init__.py": ""})
    move = repo.commit({"a/x/__init__.py": None, "a/y/__init__.py": None, "b/y/__init__.py": ""})
    history = history_of(repo)
    assert history.fate_of_file(first, "a/y/__init__.py") == Fate(move, "b/y/__init__.py", True)
    assert history.fate_of_file(first, "a/x/__init__.py") == Fate(move)


def test_a_file_that_moved_and_was_then_removed(repo):
    first = repo.commit({"a.py": body("a")})
    moved = repo.commit({"a.py": None, "b.py": body("a")})
    removal = repo.commit({"b.py": None})
    history = history_of(repo)
    assert history.fate_of_file(first, "a.py") == Fate(removal)
    assert [history.last_with(path) for path in ("a.py", "b.py", "c.py")] == [first, moved, None]


@pytest.mark.parametrize(("homes", "successor"), [("nnn", "n"), ("xyz", None)])
def test_a_folder_moved_if_most_of_its_files_did(repo, homes, successor):
    first = repo.commit({f"old/{name}.py": body(name) for name in "abc"})
    files = {f"{home}/{name}.py": body(name) for home, name in zip(homes, "abc", strict=True)}
    move = repo.commit({f"old/{name}.py": None for name in "abc"} | files)
    assert history_of(repo).fate_of_folder(first, "old")[:2] == (move, successor)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (1, 3, 0, 2)])
def test_former_holders_do_not_depend_on_what_was_asked_before(repo, order):
    commits = [repo.commit({"a.py": "old_name = 1\n"}), repo.commit({"a.py": "# old_name\n", "b.py": "old_name = 2\n"})]
    repo.git("checkout", "-qb", "side")
    commits.append(repo.commit({"c.py": "old_name = 3\n"}))
    repo.commit({"c.py": None})
    repo.git("checkout", "-q", "main")
    commits.append(repo.commit({"b.py": None}))
    repo.git("merge", "-q", "--no-edit", "side")
    history = history_of(repo)
    found = {index: history.former_holders(commits[index], "old_name") for index in order}
    assert found == {0: ["a.py"], 1: ["b.py"], 2: ["b.py", "c.py"], 3: []}
