import subprocess

import pytest

from forensics import limits
from forensics.documents.document import Document

APP = {"app.py": "import os\n\n\ndef drain():\n    return os.sep\n"}
SOUND = "`drain` (`app.py:4`).\n"


def checked(run):
    return [finding["at"]["path"] for finding in run.json["findings"]]


def test_finds_tracked_and_new_documents_but_not_ignored_stored_or_installed_ones(repo):
    elsewhere = ["build/out.md", "snapshots/v1/notes.md", "web/node_modules/x/README.md"]
    repo.commit(APP | {".gitignore": "build\n", "说明.md": SOUND} | dict.fromkeys(elsewhere, SOUND))
    repo.write({"docs/NEW.MD": SOUND})
    assert checked(repo.run("check", "--format", "json")) == ["docs/NEW.MD", "说明.md"]


def test_gives_the_same_bytes_from_a_subfolder(repo):
    repo.commit(APP | {"docs/a.md": SOUND, "b.md": SOUND})
    for name in ("text", "json", "html"):
        assert repo.run("check", "--format", name, cwd="docs").out == repo.run("check", "--format", name).out
    assert repo.run("check", "--format", "html", "a.md", cwd="docs") == repo.run(
        "check", "--format", "html", "docs/a.md"
    )


def test_takes_files_folders_and_standard_input_once_each(repo):
    repo.commit(APP | {"docs/a.md": SOUND, "docs2/b.md": SOUND, "notes.txt": SOUND})
    run = repo.run("check", "--format", "json", "docs", "docs/a.md", "notes.txt", "-", stdin=SOUND)
    assert checked(run) == ["<stdin>", "docs/a.md", "notes.txt"]


def test_no_documents_is_an_error(repo):
    repo.write(APP)
    run = repo.run("check")
    assert run.code == 2
    assert "no documents found" in run.err


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"fine\ncaf\xe9\n", "bad.md:2: not valid utf-8"),
        (SOUND.encode("utf-16-le"), "binary or UTF-16"),
        (b"# Title\r\r```claims\r```\r", "CR alone"),
        (b"x" * (limits.DOCUMENT_BYTES + 1), "too many bytes in bad.md"),
    ],
    ids=["latin-1", "utf-16", "cr", "huge"],
)
def test_one_unreadable_document_fails_the_run_and_the_others_are_checked(folder, content, complaint):
    folder.write(APP | {"bad.md": content, "good.md": SOUND})
    run = folder.run("check", "--format", "json")
    assert (run.code, checked(run)) == (2, ["good.md"])
    assert complaint in run.err


def test_a_missing_document_is_named(folder):
    folder.write(APP)
    run = folder.run("check", "gone.md")
    assert run.code == 2
    assert "no such document: gone.md" in run.err


def test_a_link_does_not_lead_out_of_the_root_to_read_or_to_fix(repo, tmp_path):
    secret = tmp_path / "secret.md"
    secret.write_text(SOUND.replace(":4", ":1"))
    (repo.root / "link.md").symlink_to(secret)
    repo.commit(APP | {"a.md": SOUND})
    assert checked(repo.run("check", "--format", "json")) == ["a.md"]
    assert "leads out of the root" in repo.run("check", "--unsafe-fixes", "link.md").err
    assert repo.run("check", "--unsafe-fixes", secret).code == 2
    assert ":1" in secret.read_text()


def test_a_document_from_outside_is_read_when_the_user_names_it(repo, tmp_path):
    repo.commit(APP)
    (tmp_path / "body.md").write_text(SOUND)
    [finding] = repo.findings(tmp_path / "body.md")
    assert (finding["at"]["path"], finding["verdict"]) == ("../body.md", "holds")


def test_what_nests_without_end_is_still_read():
    document = Document("a.md", "> - " * 5000 + "`deep`")
    chain = document.enclosing(len(document.text) - 2)
    assert (len(chain) < 50, chain[-1].code) == (True, "deep")


@pytest.mark.parametrize("kind", ["repo", "folder"])
def test_a_document_a_thousand_folders_down_is_found(request, kind):
    project, path = request.getfixturevalue(kind), "a/" * 1100
    subprocess.run(["mkdir", "-p", path], cwd=project.root, check=True)
    try:
        project.write({f"{path}x.md": "1 + 1 = 3"})
        assert checked(project.run("check", "--format", "json")) == [f"{path}x.md"]
    finally:
        # Python's own removal recurses.
        subprocess.run(["rm", "-r", "a"], cwd=project.root, check=True)


def test_settings_in_another_encoding_are_not_told_to_set_one(folder):
    folder.write({"forensics.yaml": "encoding: utf-16\n".encode("utf-16"), "a.md": SOUND})
    run = folder.run("check")
    assert (run.code, run.err.splitlines()[-1]) == (2, "  hint: save it as UTF-8")
