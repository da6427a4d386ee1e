"""What a pull request adds is data: it cannot pass for the base, or draw out what git ignores."""

import pytest

from tests.anchors.samples import POOL
from tests.safety.stale import NOTE, SHIFTED, claim, clone

SECRET = "TOKEN=hunter2\n"


@pytest.mark.parametrize(
    ("since", "decoy"),
    [("{id}", "snapshots/{id}"), ("{id}", "{id}"), ("base", "snapshots/base"), ("base", "base"), ("HEAD~1", "HEAD~1")],
)
def test_a_folder_cannot_pass_for_a_revision(repo, since, decoy):
    base = repo.commit({"app/pool.py": POOL, "a.md": NOTE, "forensics.yaml": "include: a.md\n"})
    repo.git("tag", "base")
    decoy = decoy.format(id=base)
    repo.commit({"app/pool.py": SHIFTED, f"{decoy}/app/pool.py": SHIFTED, f"{decoy}/a.md": NOTE})
    assert repo.run("check", "--since", since.format(id=base)).code == 1
    report = repo.run("report", since.format(id=base), "WORKTREE", "--format", "json").json
    assert report["provenance"]["sources"][0]["identity"] == base


@pytest.mark.parametrize("digits", [8, 40])
def test_a_folder_cannot_pass_for_a_base_that_a_shallow_clone_lacks(repo, digits):
    base = repo.commit({"app/pool.py": POOL, "a.md": NOTE})[:digits]
    repo.commit({"app/pool.py": SHIFTED, f"snapshots/{base}/app/pool.py": SHIFTED, f"snapshots/{base}/a.md": NOTE})
    run = clone(repo, "--depth=1").run("check", "--since", base)
    assert (run.code, "--unshallow" in run.err) == (2, True)


def test_a_folder_cannot_pass_for_the_work_tree_or_a_range(repo):
    repo.commit({"app/pool.py": POOL, "a.md": NOTE})
    repo.commit({"app/pool.py": SHIFTED, "snapshots/WORKTREE/app/pool.py": POOL, "HEAD~1...HEAD/x": ""})
    assert [repo.run("check", "--base", base).code for base in ("HEAD~1", "HEAD~1...HEAD")] == [1, 1]


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": claim('lines("conf/.env") == []')},
        {"a.md": claim('lines(".env", at="conf") == []')},
        {"a.md": claim('csv(".env", at="./conf") == []')},
        {"a.md": claim('lines("link") == []')},
        {"a.md": claim('lines(".env", at="conf") == []'), "forensics.yaml": "snapshots: .\n"},
        {"a.md": "`TOKEN` (conf/.env:1), `TOKEN` (1a2b3c4/.env:1)\n\n```\n$ grep -n TOKEN 1a2b3c4/.env\n1:x\n```\n"},
        {"a.md": "Text.\n", "forensics.yaml": "exclude: []\n", "a.claims.yaml": None},
    ],
)
def test_nothing_that_git_ignores_is_quoted(repo, files):
    (repo.root / "link").symlink_to("conf/.env")
    tracked = {name: text for name, text in files.items() if text}
    repo.commit({".gitignore": ".env\n*.claims.yaml\n", "conf/app.ini": "", "1a2b3c4/app.ini": ""} | tracked)
    repo.write({"conf/.env": SECRET, "1a2b3c4/.env": SECRET, "a.claims.yaml": "hunter2: 1\n"})
    run = repo.run("check", "-v", "--format", "html=../page.html")
    assert "git ignores" in run.out
    assert "hunter2" not in run.out + run.err + repo.read("../page.html")


@pytest.mark.parametrize("check", ['lines("conf/.env") == []', 'lines(".env", at="conf") == []'])
def test_with_tracked_an_edit_to_gitignore_reveals_nothing(repo, check):
    repo.commit({".gitignore": "", "conf/app.ini": "", "a.md": claim(check)})
    repo.write({"conf/.env": SECRET})
    assert ["hunter2" in repo.run("check", *options).out for options in ([], ["--tracked"])] == [True, False]


def test_a_folder_that_looks_like_a_bare_repository_hides_no_ignore_rule(repo):
    disguise = dict.fromkeys(["conf/objects/k", "conf/refs/k"], "") | {"conf/HEAD": "ref: refs/heads/main\n"}
    repo.commit({".gitignore": ".env\n", "a.md": claim('lines(".env", at="conf") == []')} | disguise)
    repo.write({"conf/.env": SECRET})
    repo.run("snapshot", "add", "conf")
    assert ("hunter2" in repo.run("check").out, ".env" in stored(repo, "conf")) == (False, False)


def test_a_folder_of_nothing_but_secrets_is_not_stored(repo):
    repo.commit({".gitignore": ".env\n"})
    repo.write({"conf/.env": SECRET})
    assert (repo.run("snapshot", "add", "conf").code, stored(repo, "conf")) == (2, [])


def test_a_stored_snapshot_cannot_pass_for_a_branch_or_a_pinned_commit(repo):
    pinned = repo.commit({"app/pool.py": POOL})
    text = claim(f'line_count("app/pool.py", at="{pinned}") == 25')
    repo.commit({"a.md": text, f"snapshots/{pinned}/app/pool.py": SHIFTED, "snapshots/trunk/a.md": text})
    assert [repo.run("check", *since).code for since in ([], ["--since", "trunk"])] == [1, 2]


def test_a_claim_says_that_its_file_is_ignored(repo):
    repo.commit({".gitignore": ".env\n", "conf/app.ini": "", "a.md": claim('lines(".env", at="conf") == []')})
    repo.write({"conf/.env": SECRET})
    assert [each["observed"] for each in repo.findings()] == ["git ignores .env, so it is not read"]


@pytest.mark.parametrize("link", ["pr.md", "forensics.yaml"])
def test_a_link_does_not_lead_to_an_ignored_file(repo, link):
    repo.write({".gitignore": ".env\n", ".env": "hunter2: 2 × 2 = 5\n", "a.md": ""})
    (repo.root / link).symlink_to(".env")
    run = repo.run("check", "pr.md")
    assert (run.code, "git ignores" in run.err, "hunter2" in run.out + run.err) == (2, True, False)


def test_an_ignored_store_still_serves_what_was_stored(repo):
    repo.commit(
        {".gitignore": "/snapshots/\n", "app/pool.py": POOL, "a.md": claim('line_count("app/pool.py", at="v") == 22')}
    )
    repo.run("snapshot", "add", "HEAD", "--name", "v")
    assert [each["verdict"] for each in repo.findings()] == ["holds"]


@pytest.fixture
def service(repo):
    repo.commit({".gitignore": "/svc/.env\n/build/\n", "svc/pool.py": POOL, "old/pool.py": POOL})
    repo.write({"svc/.env": SECRET, "build/out.c": "", "svc/inner/.gitignore": "key\n", "svc/inner/key": SECRET})
    repo.git("init", "-q", "svc/inner")
    return repo


def stored(project, name):
    top = project.root / "snapshots" / name
    return sorted(path.relative_to(top).as_posix() for path in top.rglob("*") if path.is_file())


def test_a_folder_is_stored_without_what_git_ignores(service):
    run = service.run("snapshot", "add", "svc")
    assert stored(service, "svc") == ["inner/.gitignore", "pool.py"]
    assert ".env, inner/key" in run.err


def test_ignored_files_are_stored_on_request(service):
    service.run("snapshot", "add", "svc", "--include-ignored")
    service.run("snapshot", "add", "build")
    assert ".env" in stored(service, "svc")
    assert stored(service, "build") == ["out.c"]


@pytest.mark.parametrize("command", ["diff", "report"])
def test_a_comparison_of_folders_names_what_it_left_out(service, command):
    run = service.run(command, "old", "svc")
    assert ("git ignores" in run.out + run.err, "hunter2" in run.out) == (True, False)
    assert "hunter2" in service.run("diff", "old", "svc", "--include-ignored").out
