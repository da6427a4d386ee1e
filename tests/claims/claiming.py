"""Checks claims without starting a process, for tests that have many cases."""

import json
from textwrap import dedent, indent

from forensics.documents.document import Document
from forensics.findings import Finding, Problem
from forensics.rules.claims.rule import check
from forensics.session import Session
from forensics.workspace import Workspace


def outcomes(project, claims, text="It is so.", path="doc.md"):
    project.write({path: text, path.removesuffix(".md") + ".claims.yaml": dedent(claims).lstrip("\n")})
    workspace = Workspace(project.root)
    return list(check(Document(path, text), Session(workspace, detailed=True)))


def outcome(project, body, **document):
    """The finding or problem of one claim, which `body` gives without its `says`. The body begins on line 3."""
    found = outcomes(project, "claims:\n  - says: It is so\n" + indent(dedent(body).strip("\n"), "    "), **document)
    (only,) = [each for each in found if isinstance(each, Problem) or each.rule == "claim"]
    return only


def checked(project, expression, **document):
    return outcome(project, f"check: {json.dumps(expression, ensure_ascii=False)}", **document)


def assert_all_hold(project, *expressions, **document):
    for expression in expressions:
        found = checked(project, expression, **document)
        assert isinstance(found, Finding) and found.verdict == "holds", (expression, found)
