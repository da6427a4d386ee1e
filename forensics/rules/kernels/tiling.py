"""The key and the structure that the host writes are compared with those that the kernel knows."""

import re
from collections.abc import Iterator

from forensics.ascendc import vocabulary
from forensics.ascendc.shapes import Asker, Possibility
from forensics.ascendc.symbolic.conditions import all_of
from forensics.ascendc.symbolic.terms import INPUT, Term, combine
from forensics.ascendc.syntax.source import Class, Variable
from forensics.ascendc.tracing import Trace
from forensics.findings import Finding, Verdict
from forensics.messages import say
from forensics.rules.kernels.placing import placed, quoted
from forensics.rules.kernels.step_result import StepResult, witnessed
from forensics.session import Session

TITLE = "The host's tiling key and structure are the kernel's"
ADVICE = "Give the kernel a branch for the key, and have both sides name one structure."

_MOST_KEYS = 50
_KEY = Term(INPUT, vocabulary.TILING_KEY)
_KEY_TEST = re.compile(rf"\b{vocabulary.TILING_KEY_TEST}\s*\(\s*(\d{{0,20}})")
_WRITTEN = re.compile(r"^[^/\n]*\bGetTilingData<\s*(?:\w+::)*(\w+)\s*>", re.MULTILINE)
_REGISTERED = re.compile(r"\bREGISTER_TILING_DEFAULT\(\s*(?:\w+::)*(\w+)\s*\)")


def check(trace: Trace, session: Session) -> Iterator[Finding]:
    yield from _keys(trace, session)
    yield from _structures(trace, session)


def _keys(trace: Trace, session: Session) -> Iterator[Finding]:
    keys, asker = _known_keys(trace), Asker(trace)
    for run in trace.entered if keys else ():
        path, offset = next(iter(run.keys_tested), ("", 0))
        if path not in trace.wanted or not run.steps:
            continue
        answer = asker.ask(run, run.steps[-1], all_of(combine("!=", _KEY, key) for key in keys), ())
        if answer.possibility is Possibility.WITNESSED:
            fault = say("the host sets the key {key}, for which the kernel has no branch", key=answer.value(_KEY))
            where = trace.call_at((path, offset), vocabulary.TILING_KEY_TEST)
            yield placed(trace, session, where, witnessed("tiling", answer, fault))
            return


def _known_keys(trace: Trace) -> list[int]:
    """Those that any of its kernels tests for, or none if one of them is not known."""
    tested = {site: key for run in trace.runs for site, key in run.keys_tested.items()}
    keys = set[int]()
    for file in {file: None for run in trace.runs for file in run.unit.files}:
        for match in _KEY_TEST.finditer(file.expanded):
            key = int(match[1]) if match[1].strip("0") else tested.get((file.path, match.start()))
            if not isinstance(key, int) or vocabulary.TILING_KEY in file.expanded:
                return []
            keys.add(key)
    return sorted(keys) if len(keys) <= _MOST_KEYS else []


def _structures(trace: Trace, session: Session) -> Iterator[Finding]:
    """The host fills in a structure that the kernel defines and never uses, in place of the one that it registers."""
    files = list({file: None for run in trace.runs for file in run.unit.files})
    registered = [(file, match) for file in files for match in _REGISTERED.finditer(file.expanded)]
    if len({match[1] for _, match in registered}) != 1:
        return
    file, default = registered[0]
    classes = {each.name: each for file in files for each in file.classes}
    for path, text in trace.host.texts.items():
        for match in _WRITTEN.finditer(text) if path in trace.wanted else ():
            written, read = classes.get(match[1]), classes.get(default[1])
            uses = sum(len(re.findall(rf"\b{match[1]}\b", each.expanded)) for each in files)
            if written and read and uses == 1 and _layout(written)[: len(_layout(read))] != _layout(read):
                observed = say(
                    "the host writes a {written}, and the kernel reads a {read}", written=match[1], read=default[1]
                )
                related = (quoted(trace, file.path, file.expanded.count("\n", 0, default.start()) + 1),)
                result = StepResult("tiling", Verdict.REFUTED, observed, related=related)
                yield placed(trace, session, trace.line_at(path, text.count("\n", 0, match.start()) + 1), result)


def _layout(structure: Class) -> list[str]:
    members = (each for found in structure.members.values() for each in found if isinstance(each, Variable))
    return [getattr(each.declaration.type, "name", "") for each in members]
