"""Every rule, listed once: its name in settings and output, and its module in this package."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, Protocol, cast

from forensics.findings import Outcome
from forensics.session import Session

# The subject of these is a document.
DOCUMENT_RULES = {
    "anchor": "anchors.rule",
    "path": "references.path",
    "name": "references.name",
    "option": "references.option",
    "value": "references.value",
    "snippet": "references.snippet",
    "claim": "claims.rule",
    "arithmetic": "arithmetic.rule",
    "table-total": "totals.rule",
    "pasted-output": "pasted.rule",
    "change": "description.rule",
}
# The subject of these is the trace of a kernel.
KERNEL_RULES = {
    "overlap": "kernels.overlap",
    "partial-block": "kernels.partial_block",
    "misaligned": "kernels.misaligned",
    "overrun": "kernels.overrun",
    "race": "kernels.race",
    "event": "kernels.event",
    "budget": "kernels.budget",
    "width": "kernels.width",
    "uninitialised": "kernels.uninitialised",
    "tiling": "kernels.tiling",
}
RULES = DOCUMENT_RULES | KERNEL_RULES
REFERENCE_RULES = [name for name, module in RULES.items() if module.startswith("references.")]
# What the settings may name: the rules, and the remarks that can be turned off.
SETTABLE = (*RULES, "left-behind")


class Rule(Protocol):
    """What a rule's module defines. The first line of its docstring says how it judges.

    It may also define `prepare(session)`, to build an index once before a large run is spread over the cores.
    """

    # What holds when the rule is kept, and what to do when it is not.
    TITLE: str
    ADVICE: str

    def check(self, subject: Any, session: Session, /) -> Iterable[Outcome]: ...


def load(name: str) -> Rule:
    return cast(Rule, import_module(f"forensics.rules.{RULES[name]}"))
