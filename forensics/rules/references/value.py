"""A stated constant or default is compared with the literal that the code gives to that name."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.findings import Finding, Span, Verdict
from forensics.history.history import History
from forensics.messages import say
from forensics.prose.stated_values import StatedValue, stated_values
from forensics.rules.references.context import Context, change_name, context_of, with_replacement
from forensics.rules.references.quantities import Reading, agreement, in_code, is_number, read, rewritten, scales
from forensics.session import Session
from forensics.source.roles import Part, part_of
from forensics.source.symbols.bindings import Binding, bindings

TITLE = "A stated constant or default is the one in the code"
ADVICE = (
    "Write the code's value, which `forensics check --fix --unsafe-fixes` does, and see that the text still fits it."
)

# A name that more files use is too common to be told from its namesakes.
_MOST_HOLDERS = 40


class _Bound(NamedTuple):
    name: str
    path: str
    binding: Binding

    @property
    def reading(self) -> Reading:
        return in_code(self.binding.value, self.name)


def check(document: Document, session: Session) -> Iterator[Finding]:
    context = context_of(document, session)
    for stated in stated_values(document) if context.applies else ():
        candidates = (_bound(context, stated, subject) for subject in stated.subjects)
        if not context.is_cited_word(stated.token) and (bound := next(filter(None, candidates), None)):
            yield from _judge(context, stated, bound)


def _bound(context: Context, stated: StatedValue, subject: str) -> list[_Bound]:
    bare = subject.removeprefix("--")
    names = dict.fromkeys([subject, bare, bare.replace("-", "_")])
    found = [each for name in names for each in _bindings(context, name)]
    found = [each for each in found if each.binding.function in stated.owners] or found
    direct = [each for each in found if not each.binding.constant]
    constants = [_bindings(context, name) for name in sorted({each.binding.constant for each in found} - {""})]
    is_known = all(len(each) == 1 and not each[0].binding.constant for each in constants)
    return direct + [each[0] for each in constants] if is_known else []


def _bindings(context: Context, name: str) -> list[_Bound]:
    paths = [path for path in context.tree.words.holders(name) if part_of(path) is Part.PRODUCT]
    searched = paths if len(paths) <= _MOST_HOLDERS else []
    return [_Bound(name, path, each) for path in searched for each in bindings(context.tree.code(path), name)]


def _judge(context: Context, stated: StatedValue, bound: list[_Bound]) -> Iterator[Finding]:
    token, reading, first = stated.token, read(stated.token.text, stated.unit), bound[0]
    agreeing = [each for each in bound if agreement(reading, each.reading) is not None]
    if len(agreeing) == len(bound):
        yield context.holds("value", token, _observed(first), first.path, first.binding.line)
    if agreeing:
        return
    found = list(context.against_history("value", token, partial(_as_written, context, stated, bound), False))
    if found:
        yield from found
    elif len(bound) == 1 and _contradicts(stated, reading, first) and not context.is_excused(token):
        yield _refuted(context, stated, first, scales(reading, first.reading)[0], _observed(first))


def _contradicts(stated: StatedValue, reading: Reading, bound: _Bound) -> bool:
    """With no history to tie them together, only a constant's one definition can refute a plain statement."""
    actual = bound.reading
    is_comparable = type(reading.value) is type(actual.value) is bool or (
        is_number(reading.value) and is_number(actual.value) and bool(reading.unit) == bool(actual.unit)
    )
    is_constant = bound.name == stated.subjects[0] and bound.name.isupper() and "_" in bound.name
    return stated.is_plain and is_constant and is_comparable and bool(scales(reading, actual))


def _as_written(
    context: Context, stated: StatedValue, bound: list[_Bound], history: History, commit: str
) -> Finding | None:
    reading = read(stated.token.text, stated.unit)

    def scale_at(now: _Bound, commit: str) -> float | None:
        then = (
            each
            for each in bindings(history.code_at(commit, now.path), now.name)
            if each.function == now.binding.function
        )
        return next(
            filter(None, (agreement(reading, in_code(each.value, now.name)) for each in then if not each.constant)),
            None,
        )

    def agreed(now: _Bound, commit: str) -> bool:
        return scale_at(now, commit) is not None

    for now in bound:
        # A default that became "not given" is now worked out elsewhere, and may well be the same.
        if now.binding.value not in (None, "") and (scale := scale_at(now, commit)):
            remover = history.remover(commit, partial(agreed, now))
            observed = say("{now}; it changed in {change}", now=_observed(now), change=change_name(remover))
            known = scales(reading, now.reading)
            return _refuted(context, stated, now, scale if scale in known or not known else known[0], observed)
    return None


def _observed(bound: _Bound) -> str:
    place = f"{bound.path}:{bound.binding.line}"
    return say("{name} is {value} in {place}", name=bound.name, value=repr(bound.binding.value), place=place)


def _refuted(context: Context, stated: StatedValue, bound: _Bound, scale: float, observed: str) -> Finding:
    token, line = stated.token, bound.binding.line
    found = context.finding("value", Verdict.REFUTED, token, observed, bound.path)
    found = context.pointing(replace(found, cause=f"{bound.path}:{line} {token.text}"), Span(bound.path, line, line))
    return with_replacement(found, rewritten(token.text, bound.binding.value, bound.reading, scale))
