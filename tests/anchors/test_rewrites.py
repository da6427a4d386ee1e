"""Code that was rewritten or split off is not code that was removed."""

from tests.anchors.samples import DRAIN, POOL, padding, paragraphs, verdicts

REWRITTEN = "def open_pool(\n    *, url\n):\n    return connect(url)\n"
OPEN = POOL[POOL.index("def open_pool") :]


def test_a_function_is_followed_by_its_name_when_its_file_is_split(repo):
    repo.commit({"pool.py": POOL, "notes.md": "It starts at pool.py:19-22.\n"})
    parts = {"pool/core.py": POOL.replace(OPEN, ""), "pool/opening.py": padding(2) + REWRITTEN}
    repo.write({"pool.py": None} | parts)
    for _ in ("uncommitted", "committed"):
        (finding,) = repo.findings(rule="anchor")
        assert (finding["replacement"], finding["fix"]) == ("pool/opening.py:3-6", "unsafe")
        repo.commit()


def test_a_rewritten_line_is_told_from_a_deleted_one(repo):
    repo.commit({"pool.py": POOL, "notes.md": paragraphs("It is emptied at pool.py:15.", "It is noted at pool.py:9.")})
    edited = POOL.replace("self.idle.clear()", "while True:\n            evict(oldest)")
    repo.commit({"pool.py": padding(3) + edited.replace("        self.busy.append(connection)\n", "")})
    assert verdicts(repo) == ["17 unsafe", "refuted"]


def test_a_method_is_not_followed_to_another_types(repo):
    other = "class Cache:\n    def drain_idle(self):\n        self.entries = {}\n"
    repo.commit({"pool.py": POOL + other, "notes.md": "`Pool.drain_idle` (pool.py:12)\n"})
    repo.commit({"pool.py": POOL.replace(DRAIN, "") + other})
    assert verdicts(repo) == ["refuted"]


def test_code_is_followed_into_a_file_too_large_for_the_index(repo):
    repo.commit({"pool.py": POOL, "notes.md": "It is closed at pool.py:14.\n"})
    repo.commit(
        {"pool.py": POOL.replace(DRAIN, ""), "all.py": "class Idle:\n" + DRAIN + f"PAD = '{'x' * 2000}'\n" * 600}
    )
    assert verdicts(repo) == ["4 safe"]


def test_a_quote_that_changed_moves_with_its_line(repo):
    repo.commit({"pool.py": POOL, "notes.md": "`RETRY_LIMIT = 3` (pool.py:3)\n"})
    repo.commit({"pool.py": padding(4) + POOL.replace("= 3", "= 5")})
    (finding,) = repo.findings(rule="anchor")
    assert (finding["replacement"], finding["fix"], finding["reread"]) == ("pool.py:7", "unsafe", True)
    assert finding["notes"] == ["quoted: RETRY_LIMIT = 3", "source: RETRY_LIMIT = 5"]
