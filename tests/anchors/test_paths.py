from unicodedata import normalize

import pytest

from tests.anchors.samples import POOL, paragraphs, verdicts


def files_meant(project, *arguments):
    found = project.findings(*arguments, rule="anchor")
    return [finding["actual"]["path"] if finding["verdict"] == "holds" else finding["verdict"] for finding in found]


def test_ways_to_write_a_path(folder):
    written = [
        "src/net/pool.py",
        "net/pool.py",
        "pool.py",
        "../src/net/pool.py",
        ".../net/pool.py",
        r"src\net\pool.py",
        "/home/me/project/src/net/pool.py",
        "src/pool.py",
    ]
    folder.write({"src/net/pool.py": POOL, "docs/a.md": paragraphs(*(f"`acquire` ({path}:7)" for path in written))})
    assert files_meant(folder) == ["src/net/pool.py"] * len(written)
    assert folder.findings()[2]["resolution"] == "src/net/pool.py: the only file whose path ends so"


def test_names_with_spaces_and_chinese(folder):
    notes = paragraphs(
        "`acquire` (`my code/a pool.py:7`)", "`acquire` 见连接Pool.py:7", "[`acquire`](my%20code/a%20pool.py#L7)"
    )
    folder.write({"my code/a pool.py": POOL, "连接Pool.py": POOL, "a.md": notes})
    assert files_meant(folder) == ["my code/a pool.py", "连接Pool.py", "my code/a pool.py"]


def test_an_ambiguous_name(folder):
    folder.write(
        {
            "one/mod.py": "def start_one():\n    shared_call()\n",
            "two/mod.py": "def start_two():\n    shared_call()\n",
            "a.md": paragraphs("`start_two` (mod.py:1)", "`shared_call` (mod.py:2)"),
            "b.md": paragraphs("All of two/mod.py is short.", "`shared_call` (mod.py:2)"),
            "one/c.md": "`shared_call` (mod.py:2)",
        }
    )
    assert files_meant(folder) == ["two/mod.py", "unverified", "two/mod.py", "one/mod.py"]
    assert folder.findings()[1]["observed"] == "mod.py is ambiguous: it could be one/mod.py, two/mod.py"


def test_the_root_file_is_not_refuted_by_a_shorter_namesake(folder):
    notes = paragraphs("See lib/build.toml.", "And build.toml:30.")
    folder.write({"build.toml": "a = 1\n" * 40, "lib/build.toml": "a = 1\n", "docs/a.md": notes})
    assert verdicts(folder) == ["unverified"]


def test_other_projects_files_are_never_errors(folder, tmp_path):
    (tmp_path / "outside.py").write_text(POOL)
    notes = paragraphs(
        "`acquire` (vendor/other/pool.py:700)",
        "The same file, pool.py:700.",
        "`acquire` (../outside.py:7)",
        "`acquire` (link.py:7)",
        "`acquire` (https://forge.example/them/theirs/blob/main/src/pool.py#L1)",
        "In src/pool.py we do as Redis :3 `open_pool` does.",
    )
    folder.write({"src/pool.py": POOL, "a.md": notes})
    (folder.root / "link.py").symlink_to(tmp_path / "outside.py")
    assert verdicts(folder) == ["unverified"] * 6


def test_a_link_to_our_own_forge_is_checked(folder):
    link = "[`acquire`](https://forge.example/us/ours/blob/main/pool.py#L1)"
    folder.write({"pool.py": POOL, "a.md": link, "forensics.yaml": "repository-url: https://forge.example/us/ours"})
    assert verdicts(folder) == ["7 unsafe"]


def test_a_bare_number_finds_the_file_that_defines_its_subject(folder):
    notes = paragraphs(
        "`pool.py`: `acquire` :7", "It writes `state.json` in `open_pool` :2.", "open_pool:19, db_host:5432"
    )
    folder.write({"pool.py": POOL, "a.md": notes})
    assert verdicts(folder) == ["holds", "19 unsafe", "holds"]


def test_a_line_of_a_listing_or_a_port_is_not_a_line_of_the_last_file(folder):
    notes = paragraphs("pool.py and other.py are small.", "Line 2 of the output is a warning.", "Metrics are on :9568.")
    folder.write({"pool.py": POOL, "other.py": POOL, "a.md": notes})
    assert verdicts(folder) == []


def test_a_shortened_folder_name(folder):
    folder.write(
        {"docs/PR-7-fix/01-notes.md": "# Notes\n\nuses retry_budget\n", "a.md": "`retry_budget` (docs/PR-7/01:3)"}
    )
    assert files_meant(folder) == ["docs/PR-7-fix/01-notes.md"]


def test_a_file_of_any_language(folder):
    source = "' A scene.\n\n\n\nsub showMenu()\n  m.menu.open()\nend sub\n"
    notes = paragraphs(
        "`showMenu` (Scene.xyz:1)", "In pool.py too. Scene.xyz:5 has `m.menu.open()` (:6)", "line 5 of ui/Scene.xyz"
    )
    folder.write({"ui/Scene.xyz": source, "pool.py": POOL, "a.md": notes + "\nNot db.example:5432.\n"})
    assert verdicts(folder) == ["5 unsafe", "unverified", "holds", "unverified"]


@pytest.mark.parametrize("stored", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_an_accent_matches_whether_or_not_it_is_composed(folder, stored, typed):
    note = normalize(typed, "`drain_idle` (src/café.py:12)\n")
    folder.write({normalize(stored, "src/café.py"): POOL, "notes.md": note})
    assert [each["verdict"] for each in folder.findings()] == ["holds"]


@pytest.mark.parametrize("near", ["docs/", ""])
def test_the_file_beside_a_document_yields_to_a_namesake_that_fits(repo, near):
    cases = {
        "`drain_idle` (pool.py:12)": "src/pool.py",
        "`sample_pool` (pool.py:1)": f"{near}pool.py",
        "It is emptied at pool.py:15.": "unverified",
        "It is emptied at ./pool.py:15.": "refuted",
        "It is emptied at pool.py:500.": "refuted",
    }
    sample = "def sample_pool():\n    pass\n"
    repo.commit({"src/pool.py": POOL, f"{near}pool.py": sample, f"{near}a.md": paragraphs(*cases)})
    assert files_meant(repo) == list(cases.values())


def test_a_twin_elsewhere_does_not_excuse_the_file_beside_a_document(repo):
    repo.commit({"old/pool.py": POOL, "new/pool.py": POOL, "new/a.md": "`drain_idle` (pool.py:12)\n"})
    repo.commit({"new/pool.py": "import os\n" * 30 + POOL})
    assert verdicts(repo) == ["42 safe"]


def test_an_absolute_path_with_a_space(folder):
    cases = {
        r"`acquire` (`C:\Users\Work Account\repo\src\pool.py:7`)": "src/pool.py",
        r"`acquire` (`D:\My Code\Team Work\repo\src\pool.py:7`)": "src/pool.py",
        "`acquire` (`/Users/me/My Work/repo/src/pool.py:7`)": "src/pool.py",
        "In /home/me/repo see upstream/src/pool.py:99.": "unverified",
        r"Unlike C:\notes.txt here, `acquire` (their/repo/src/pool.py:7)": "unverified",
    }
    folder.write({"src/pool.py": POOL, "a.md": paragraphs(*cases)})
    assert files_meant(folder) == list(cases.values())


def test_a_namesake_does_not_hide_that_code_left_the_file_beside_a_document(repo):
    repo.commit({"a/pool.py": POOL, "b/pool.py": POOL, "a/n.md": "`drain_idle` (pool.py:12)\n"})
    repo.commit({"a/pool.py": "import os\n"})
    assert verdicts(repo) == ["refuted"]


def test_an_unreadable_namesake_is_passed_over(repo):
    repo.commit({"a/pool.py": POOL, "b/pool.py": "x = 1\ry = 2\r", "a/n.md": "See pool.py:500.\n"})
    assert verdicts(repo) == ["refuted"]


def test_links_to_each_forge(repo):
    repo.git("remote", "add", "origin", "git@forge.example:us/ours-arm.git")
    repo.commit({"pool.py": POOL})
    repo.git("branch", "topic/idle")
    addresses = {
        "us/ours-arm/-/blob/main/pool.py?ref_type=heads#L1": "7 unsafe",
        "us/ours-arm/blob/topic/idle/pool.py#L1": "7 unsafe",
        "us/ours-arm/src/main/pool.py#lines-1:4": "7-10 safe",
        "us/ours/blob/main/pool.py#L1": "unverified",
    }
    links = (f"[`acquire`](https://forge.example/{address})" for address in addresses)
    repo.write({"a.md": paragraphs(*links, "_pool.py:900_")})
    assert verdicts(repo) == [*addresses.values(), "refuted"]


def test_an_ambiguous_name_is_settled_by_the_document_or_its_change(repo):
    notes = {"docs/two.md": "`acquire` (pool.py:7)", "a.md": "one/pool.py, then two/pool.py: `acquire` (pool.py:7)"}
    repo.commit({"one/pool.py": POOL, "two/pool.py": POOL} | notes)
    assert files_meant(repo) == ["two/pool.py"] * 2
    repo.commit({"one/pool.py": POOL + "x = 1\n"}, "Add x\n\nFor `acquire` (pool.py:7).")
    found = repo.findings("--base", "HEAD^", "--head", "HEAD", "--commit-messages", rule="anchor")
    assert [each["actual"]["path"] for each in found if each["at"]["path"].startswith("<")] == ["one/pool.py"]


def test_a_bare_number_prefers_the_file_of_its_section_to_one_that_is_only_mentioned(folder):
    notes = paragraphs("## pool.py", "Unlike other.py, it counts each drained pool in its metrics (:16).")
    folder.write({"pool.py": POOL, "other.py": "x = 1\n" * 30, "a.md": notes})
    assert files_meant(folder) == ["pool.py"]
