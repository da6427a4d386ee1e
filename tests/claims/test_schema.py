import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from forensics.findings import Problem
from forensics.rules.claims.declarations import Declaration
from forensics.rules.claims.loading import CLAIM_KEYS, FILE_KEYS, RIVAL_KEYS, load
from tests.project import CHECKOUT

SCHEMA = json.loads((CHECKOUT / "forensics/schemas/claims.schema.json").read_text())


def accepted(text):
    """By the schema, and by the loader."""
    loads = not any(isinstance(each, Problem) for each in load([Declaration("a.yaml", text)]))
    return Draft202012Validator(SCHEMA).is_valid(yaml.safe_load(text)), loads


def test_the_schema_has_the_loaders_keys():
    Draft202012Validator.check_schema(SCHEMA)
    parts = (SCHEMA, SCHEMA["$defs"]["claim"], SCHEMA["$defs"]["rival"])
    assert [tuple(part["properties"]) for part in parts] == [FILE_KEYS, CLAIM_KEYS, RIVAL_KEYS]


@pytest.mark.parametrize("path", sorted(CHECKOUT.glob("examples/**/*.claims.yaml")), ids=lambda path: path.parent.name)
def test_the_examples_fit(path):
    assert accepted(path.read_text(encoding="utf-8")) == (True, True)


@pytest.mark.parametrize(
    ("claim", "valid"),
    [
        ("says: 1536, id: 7, check: true", True),
        ("says: a, check: [1 < 2], where: 1 < 2, for: {n: [[1], ['a']]}, assume: {s: 1}, let: {t: s}", True),
        ("says: a, source: [a.md, b.md]", True),
        ("says: a, rivals: [{explanation: b, source: c}]", True),
        ("check: true", False),
        ("says: a", False),
        ("says: [a], check: true", False),
        ("says: a, check: []", False),
        ("says: a, check: true, for: {}", False),
        ("says: a, check: true, note: b", False),
        ("says: a, source: b, where: true", False),
        ("says: a, check: true, let: {n: {m: 1}}", False),
        ("says: a, rivals: [{explanation: b}]", False),
    ],
)
def test_the_schema_and_the_loader_agree(claim, valid):
    assert accepted(f"claims: [{{{claim}}}]") == (valid, valid)
