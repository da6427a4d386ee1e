from textwrap import indent

import pytest

from tests.references.stale import alarms, fixed

COPY = (
    "def flush_queue(self):\n    for job in self.waiting:\n        job.finish(self.clock)\n    self.waiting.clear()\n"
)
EDITED = COPY.replace("job.finish(self.clock)", "job.stop()\n        job.record(self.clock)")


def source(method):
    return "class Queue:\n" + indent(method, "    ")


@pytest.mark.parametrize(
    ("name", "before", "margin", "after"),
    [
        ("a.md", "```python\n", "", "```\n"),
        ("a.md", '```python title="app/jobs.py"\n', "", "```\n"),
        ("a.md", "- In `app/jobs.py`:\n\n  ```python\n  # app/jobs.py\n", "  ", "  ...\n  ```\n"),
        ("a.rst", ".. code-block:: python\n\n", "   ", "\nDone.\n"),
    ],
)
def test_a_copy_is_renewed(repo, name, before, margin, after):
    repo.commit({"app/jobs.py": source(COPY), name: before + indent(COPY, margin) + after})
    assert [found["verdict"] for found in repo.findings(rule="snippet")] == ["holds"]
    repo.commit({"app/jobs.py": source(EDITED)})
    assert fixed(repo, name, "--unsafe-fixes") == before + indent(EDITED, margin) + after
    assert alarms(repo) == []


def test_comments_and_layout_are_no_drift(repo):
    repo.commit({"app/jobs.py": source(COPY), "a.md": f"`app/jobs.py`:\n\n```python\n{COPY}```\n"})
    repo.commit({"app/jobs.py": source(COPY.replace("(self.clock)", "(\n            self.clock\n        )  # Now."))})
    assert alarms(repo) == []


def test_a_sketch_that_never_was_a_copy(repo):
    repo.commit({"app/jobs.py": source(COPY), "a.md": f"`app/jobs.py`:\n\n```python\n{EDITED}```\n"})
    repo.commit({"app/jobs.py": source(COPY.replace("clear", "reset"))})
    assert alarms(repo) == []


def test_a_cited_block_is_left_to_the_anchor_rule(repo):
    repo.commit({"app/jobs.py": source(COPY), "a.md": f"`app/jobs.py:2-5`:\n\n```python\n{COPY}```\n"})
    repo.commit({"app/jobs.py": source(EDITED)})
    assert repo.findings(rule="snippet") == []


def test_a_renewed_copy_keeps_the_authors_comments(repo):
    code = "def show(rows):\n    out = []\n    for row in rows:{}\n{}        out.append(row.{})\n    return out\n"
    shown = "```python title=a.py\n" + code.format("  # in order", "        # Only this.\n", "{}") + "```\n"
    repo.commit({"a.py": code.format("", "", "name"), "a.md": shown.format("name")})
    repo.commit({"a.py": code.format("", "", "title")})
    assert fixed(repo, "a.md", "--unsafe-fixes") == shown.format("title")
