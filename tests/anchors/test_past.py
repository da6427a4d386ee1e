"""Accounts of the past are judged as of their date, and living documents as of now."""

import pytest

from forensics.documents.document import Document
from forensics.prose.past import is_past
from tests.anchors.samples import POOL, padding, verdicts

PAST = [
    ("docs/postmortems/lost-sockets.md", "# Lost sockets\n\nHERE"),
    ("memory/reflections/desync.md", "# 契约脱节\n\nHERE"),
    ("CHANGELOG.md", "# Changelog\n\n## [1.2.0] - 2025-03-01\n\n### Fixed\n\n- HERE\n"),
    ("HISTORY.md", "## v0.4\n\nHERE\n"),
    ("README.md", "# Pool\n\n## Release notes\n\n### 2.0.1\n\nHERE\n"),
    ("docs/更新.md", "# 更新日志\n\n## 1.3.0\n\nHERE\n"),
    ("docs/releases/v1.4.0.md", "HERE\n"),
    ("notes.md", "# Outage of 3 March 2025\n\n## Cause\n\nHERE\n"),
    ("notes.md", "# Post-mortem: the lost sockets\n\nHERE\n"),
    ("notes.md", "# 连接池故障(2025年3月1日)\n\nHERE\n"),
    ("incidents/pool.md", "---\ndate: 2025-03-01\n---\n\n# Lost sockets\n\nHERE\n"),
    ("progress/20250301T101500Z.md", "HERE\n"),
    ("log.md", "# Work\n\n## 2025-03-01\n\nHERE\n"),
    ("guide.md", "# Pool\n\nAt the time, HERE was slow.\n"),
]
LIVING = [
    ("docs/postmortems/README.md", "# Writing one\n\nHERE"),
    ("docs/reflection/types.md", "# Types\n\nHERE"),
    ("CHANGELOG.md", "# Changelog\n\n## Unreleased\n\n- HERE\n\n## 1.2.0\n\n- Old.\n"),
    ("CHANGELOG.md", "# Changelog\n\nHERE\n\n## 1.2.0\n"),
    ("README.md", "# Pool\n\n## Changelog\n\n### 1.0\n\nOld.\n\n## Use\n\nHERE\n"),
    ("design.md", "# Pool\n\nLast updated: 2025-03-01\n\n## 2.1 Draining\n\nHERE\n"),
    ("design.md", "# Architecture (2025-03-01)\n\nHERE\n"),
    ("docs/plans/2025-03-01-audit-log.md", "# Plan for the audit log\n\nHERE\n"),
    ("docs/message-history.md", "# Message history\n\n## 1.1 Storage\n\nHERE\n"),
    ("specs/2025-03-01-audit/tasks.md", "HERE\n"),
    ("oncall.md", "# Post-mortem template\n\nHERE\n"),
    ("guide.md", "# Pool\n\nAt the time, it was slow. Now HERE is fast.\n"),
    ("guide.md", "HERE is read at the time of the call.\n"),
]


@pytest.mark.parametrize(("path", "text"), PAST + LIVING)
def test_a_place_is_told_to_be_past_or_living(path, text):
    assert is_past(Document(path, text), text.index("HERE")) == ((path, text) in PAST)


CHANGELOG = "# Changelog\n\n## Unreleased\n\n- `acquire` (pool.py:{})\n\n## 1.0.0\n\n- `drain_idle` (pool.py:12)\n"


def test_a_fix_stops_at_the_released_sections(repo, folder):
    repo.commit({"pool.py": POOL, "CHANGELOG.md": CHANGELOG.format(7)})
    repo.commit({"pool.py": padding(30) + POOL})
    folder.git("clone", "-q", "--depth=1", repo.root.as_uri(), ".")
    assert verdicts(folder) == ["37 unsafe", "unverified"]
    assert repo.run("check", "--fix", "--unsafe-fixes").code == 0
    assert repo.read("CHANGELOG.md") == CHANGELOG.format(37)


def test_a_post_mortem_may_cite_the_code_before_the_fix_but_not_wrongly(repo):
    repo.commit({"pool.py": POOL})
    repo.commit({"pool.py": padding(30) + POOL})
    repo.commit({"other.txt": ""})
    repo.commit({"notes.md": "# Post-mortem\n\n`drain_idle` (pool.py:12)\n\n`open_pool` (pool.py:3)\n"})
    repo.commit({"pool.py": None})
    assert verdicts(repo) == ["holds", "49 None"]


def test_an_account_with_no_history_has_no_safe_fix(folder):
    folder.write({"pool.py": POOL, "notes.md": "# Post-mortem\n\n`drain_idle` (pool.py:1-5)\n"})
    assert verdicts(folder) == ["12-16 unsafe"]
