"""What an editor or a coding agent asks on the command line."""

from tests.anchors.samples import POOL
from tests.safety.stale import BARE, NOTE, shift


def test_unsaved_text_is_judged_as_the_saved_file_would_be(repo):
    shift(repo, {"docs/a.md": BARE})
    edited = f"# Pools\n\n{BARE}\n{NOTE}"
    piped = repo.run("check", "--stdin-filename", "a.md", "--format", "json", cwd="docs", stdin=edited)
    preview = repo.run("check", "--stdin-filename", "docs/a.md", "-", "--unsafe-fixes", "--diff", stdin=edited)
    assert repo.run("check", "--stdin-filename", "docs/a.md", "--fix", stdin=edited).code == 2
    assert repo.read("docs/a.md") == BARE
    repo.write({"docs/a.md": edited})
    assert piped == repo.run("check", "--format", "json")
    assert preview == repo.run("check", "--unsafe-fixes", "--diff")
    assert piped.json["summary"]["moved"] == 2


def test_a_path_through_a_link_to_the_checkout_is_the_checkouts(repo):
    shift(repo, {"a.md": BARE})
    (link := repo.root.parent / "link").symlink_to(repo.root)
    assert repo.run("check", "--stdin-filename", link / "a.md", stdin=BARE) == repo.run("check")


def test_a_document_that_was_never_saved(repo):
    shift(repo, {})
    run = repo.run("check", "--stdin-filename", "new/a.md", stdin=NOTE)
    assert (run.code, run.out.startswith("new/a.md:1:")) == (1, True)


def test_citing_keeps_the_statements_about_some_files(repo):
    sound = "`acquire` (net/pool.py:7)\n\n`acquire` (other.py:7)\n"
    shift(repo, {"a.md": NOTE, "b.md": f"{sound}\n2 × 2 = 5\n", "net/pool.py": POOL, "other.py": POOL})

    def places(*arguments):
        return [(each["at"]["path"], each["at"]["line"]) for each in repo.findings(*arguments)]

    assert places("--citing", "app/pool.py") == places("--citing", "app") == [("a.md", 1)]
    assert len(places("--citing", ".")) == 3
    assert repo.run("check", "--citing", "app/pol.py").code == 2
    assert places("--citing", "other.py", "net") == [("b.md", 1), ("b.md", 3)]
    assert places("--citing", "app/pool.py", "other.py", "b.md") == [("a.md", 1), ("b.md", 3)]
    run = repo.run("check", "--citing", "pool.py", "-v", cwd="net")
    assert (run.code, "b.md:1" in run.out) == (0, True)
