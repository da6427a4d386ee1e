"""Accounts of the past are judged as of their date, and living documents as of now."""

import pytest

from forensics.documents.document import Document
from forensics.prose.past import is_past

PAST = [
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
    ("CHANGELOG.md", "# Changelog\n\n## Unreleased\n\n- HERE\n\n## 1.2.0\n\n- Old.\n"),
    ("CHANGELOG.md", "# Changelog\n\nHERE\n\n## 1.2.0\n"),
    ("README.md", "# Pool\n\n## Changelog\n\n### 1.0\n\nOld.\n\n## Use\n\nHERE\n"),
    ("design.md", "# Pool\n\nLast updated: 2025-03-01\n\n## 2.1 Draining\n\nHERE\n"),
    ("design.md", "# Architecture (2025-03-01)\n\nHERE\n"),
    ("docs/plans/2025-03-01-audit-log.md", "# Plan for the audit log\n\nHERE\n"),
    ("docs/message-history.md", "# Message history\n\n## 1.1 Storage\n\nHERE\n"),
    ("oncall.md", "# Post-mortem template\n\nHERE\n"),
    ("guide.md", "# Pool\n\nAt the time, it was slow. Now HERE is fast.\n"),
    ("guide.md", "HERE is read at the time of the call.\n"),
]


@pytest.mark.parametrize(("path", "text"), PAST + LIVING)
def test_a_place_is_told_to_be_past_or_living(path, text):
    assert is_past(Document(path, text), text.index("HERE")) == ((path, text) in PAST)
