"""Anchors that name a snapshot."""

import pytest

from tests.anchors.samples import POOL, assert_verdicts, padding, paragraphs, verdicts

OLD, NEW = "1a2b3c4d", "0123456"


@pytest.mark.parametrize("store", ["src", "snapshots"])
def test_copies_in_folders(folder, store):
    cases = {
        f"`acquire` (src/{OLD}/net/pool.py:7)": "holds",
        f"`acquire` ({NEW}/net/pool.py:37)": "holds",
        "`open_pool` (:49)": "holds",
        f"`open_pool` 在 {OLD} 的 :19": "holds",
        f"`open_pool` ({OLD}:3)": "19 unsafe",
        f"Something at {OLD}/net/pool.py:8.": "unverified",
        "`acquire` (deadbeef1/net/pool.py:1)": "unverified",
    }
    folder.write({f"{store}/{OLD}/net/pool.py": POOL, f"{store}/{NEW}/net/pool.py": padding(30) + POOL})
    folder.write({"notes.md": paragraphs(*cases)})
    assert_verdicts(folder, cases)
    first = folder.findings()[0]
    assert (first["actual"]["path"], first["snapshot"]) == ("net/pool.py", OLD)


def test_a_commit_is_judged_as_it_was(repo):
    first = repo.commit({"pool.py": POOL})
    notes = paragraphs(
        f"`acquire` ({first[:8]}/pool.py:7)", f"[`acquire`](https://f.example/o/n/blob/{first}/pool.py#L7)"
    )
    repo.commit({"pool.py": None, "notes.md": notes})
    assert verdicts(repo) == ["holds", "holds"]


def test_a_number_that_inherits_its_snapshot_may_mean_another_that_is_cited(folder):
    notes = paragraphs(f"`acquire` ({OLD}/pool.py:7)", f"`acquire` ({NEW}/pool.py:37)", "Before, `open_pool` (:19).")
    folder.write({f"src/{OLD}/pool.py": POOL, f"src/{NEW}/pool.py": padding(30) + POOL, "notes.md": notes})
    assert verdicts(folder) == ["holds"] * 3


def test_retarget(folder):
    text = paragraphs("`acquire` (src/{0}/pool.py:{1}-{2}), and :{2}", "src/{3}/pool.py:{4}", f"src/{OLD}/pool.py:21")
    new = padding(30) + POOL.replace("= 3", "= 4").replace("    pool.warm_up(settings.minimum)\n", "")
    folder.write({f"src/{OLD}/pool.py": POOL, f"src/{NEW}/pool.py": new, "notes.md": text.format(OLD, 7, 10, OLD, 3)})
    flags = ("--retarget", f"src/{OLD}", f"src/{NEW}")
    folder.run("check", *flags)
    assert folder.read("notes.md") == text.format(NEW, 37, 40, OLD, 3)
    assert folder.run("check", *flags, "--unsafe-fixes").code == 1
    assert folder.read("notes.md") == text.format(NEW, 37, 40, NEW, 33)
    assert verdicts(folder)[0] == "holds"


def test_retarget_pins_a_branch_by_its_commit_and_follows_a_rename(repo):
    first = repo.commit({"pool.py": POOL})[:10]
    second = repo.commit({"pool.py": None, "net/core.py": padding(1) + POOL})[:10]
    repo.write({"notes.md": f"`acquire` ({first}/pool.py:7)\n"})
    repo.run("check", "--retarget", first, "main")
    assert repo.read("notes.md") == f"`acquire` ({second}/net/core.py:8)\n"


def test_retarget_takes_the_bare_ids_of_copies(folder):
    notes = f"`acquire` (src/{OLD}/pool.py:7)\n"
    folder.write({f"src/{OLD}/pool.py": POOL, f"src/{NEW}/pool.py": padding(30) + POOL, "notes.md": notes})
    folder.run("check", "--retarget", OLD, NEW)
    assert folder.read("notes.md") == f"`acquire` (src/{NEW}/pool.py:37)\n"


def test_a_record_beside_the_document_is_found_when_a_snapshot_is_under_review(folder):
    notes = paragraphs("`41 cases passed` (run.txt:2)", "See run.txt:1.", "See lost.txt:1.")
    folder.write({f"snapshots/{OLD}/pool.py": POOL, "talk/run.txt": "start\n41 cases passed\n", "talk/notes.md": notes})
    quoted, bare, lost = folder.findings("--at", OLD, "talk/notes.md")
    assert (quoted["verdict"], quoted["actual"]["path"]) == ("holds", "talk/run.txt")
    assert bare["observed"].startswith("the file has line 1")
    assert lost["observed"] == "no file here matches lost.txt"
