import json

import pytest

from forensics.documents.document import Document
from forensics.review.provenance import web_address

APP = "import os\n\n\ndef drain():\n    return os.sep\n"


def test_a_suggestion_counts_the_bytes_of_the_document_that_was_checked(repo):
    text = "函数 `drain`（`app.py:1`）。\n"
    base = repo.commit({"app.py": APP})
    tip = repo.commit({"notes.md": text})
    repo.write({"notes.md": "Rewritten since.\n"})
    [entry] = repo.run("report", base, tip, "--format", "rdjson").json["diagnostics"]
    [suggestion] = entry["suggestions"]
    start, end = (suggestion["range"][side]["column"] - 1 for side in ("start", "end"))
    assert text.encode()[:start] + suggestion["text"].encode() + text.encode()[end:] == text.replace("1", "4").encode()


def test_a_mistake_in_a_claims_file_is_annotated_on_its_line(folder):
    folder.write({"a.md": "Two tiles.\n", "a.claims.yaml": "claims:\n  - says: Two tiles\n    chek: true\n"})
    assert "::error file=a.claims.yaml,line=3" in folder.run("check", "--format", "github").out


def test_explain_tells_a_line_of_the_claims_file_from_that_line_of_the_document(folder):
    folder.write({"a.md": "Intro.\n1 + 1 = 3\n", "a.claims.yaml": "claims:\n  - says: Two tiles\n    check: 1 == 1\n"})
    for place in ("a.md:2", "a.claims.yaml:2"):
        run = folder.run("check", "--explain", place, "--format", "json=out.json")
        assert run.out.startswith(place)
        assert len(json.loads(folder.read("out.json"))["findings"]) == 1


def test_a_sentence_has_no_list_mark_and_shows_where_it_was_cut():
    assert Document("a.md", "- One item here.\n").sentence(4) == "One item here."
    sentence = Document("a.md", "word " * 400).sentence(1000)
    assert sentence[0] == sentence[-1] == "…"


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:owner/name.git", "https://github.com/owner/name"),
        ("ssh://git@gitlab.example.com:2222/group/sub/name.git", "https://gitlab.example.com/group/sub/name"),
        ("https://ci-token:secret@gitlab.example.com:8443/a/b.git/", "https://gitlab.example.com:8443/a/b"),
        ("/srv/git/name.git", None),
        ("file:///srv/git/name.git", None),
    ],
)
def test_a_remote_becomes_a_web_address_without_its_credentials(remote, address):
    assert web_address(remote) == address


def test_the_command_that_repeats_a_report_names_commits_by_id(repo):
    base, tip = repo.commit({"app.py": APP}), repo.commit({"app.py": "\n" + APP})
    report = repo.run("report", "HEAD~1", "main", "--since", "HEAD~1", "--format", "json").json
    assert report["provenance"]["command"] == f"forensics report {base[:12]} {tip[:12]} --since {base[:12]}"
