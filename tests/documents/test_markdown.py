import pytest

from forensics.documents.document import Document
from forensics.documents.structure import ElementKind


def code_in(text):
    found = Document("a.md", text).elements(ElementKind.CODE, ElementKind.CODE_BLOCK)
    return [(each.info, each.code) for each in found]


@pytest.mark.parametrize(
    "text",
    [
        '!!! note "注意"\n    `a`\n\n    ```sh\n    b\n    ```\n',
        '1. One\n\n    === "Tab"\n\n        ???+ tip\n\n'
        "            `a`\n\n            ```sh\n            b\n            ```\n",
        "````{note}\n`a`\n\n```sh\nb\n```\n````\n",
        ":::{note}\n`a`\n\n```{code-block} sh\n:caption: c\n\nb\n```\n:::\n",
    ],
)
def test_admonitions_and_directives_hold_prose_and_code(text):
    assert code_in(text) == [("", "a"), ("sh", "b\n")]


def test_a_sample_of_an_admonition_stays_code():
    assert code_in("```md\n!!! note\n    `a`\n```\n") == [("md", "!!! note\n    `a`\n")]


def test_a_role_of_myst_names_its_code():
    assert code_in("{py:func}`a.b` and ${x}`c`") == [("py:func", "a.b"), ("", "c")]
