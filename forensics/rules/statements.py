"""From a ruling on a stretch of a document to a finding."""

import re
from typing import NamedTuple

from forensics.documents.document import Document
from forensics.errors import Gap
from forensics.findings import Finding, Span, Verdict
from forensics.messages import say
from forensics.source.words import first_line_with

_LONGEST_QUOTE = 200


class Ruling(NamedTuple):
    verdict: Verdict
    observed: str
    basis: str = ""
    notes: tuple[str, ...] = ()
    gap: Gap | None = None
    # Where the thing that was named stands.
    actual: Span | None = None


def holds_if(agrees: bool) -> Verdict:
    return Verdict.HOLDS if agrees else Verdict.REFUTED


def plain(source: str) -> str:
    """Without the marks of code and of bold type. `2**10` keeps its operator."""
    return re.sub(r"`|(?<![\d/])\*\*|\*\*(?![\d/])", "", source)


def has_word(text: str, word: str) -> bool:
    return word in text and first_line_with(word, text) is not None


def parts_of(name: str) -> list[str]:
    """`Pool::drain` and `Pool.drain` are the same name."""
    return name.replace("::", ".").split(".")


def listed(rows: list[str], most: int = 8) -> tuple[str, ...]:
    """Rows of evidence, as notes under a finding."""
    more = [say("and {n} more", n=len(rows) - most)] if len(rows) > most else []
    return (*(row[:200] for row in rows[:most]), *more)


def finding(rule: str, document: Document, start: int, end: int, ruling: Ruling, stated: str = "") -> Finding:
    """What was stated is the text from `start` to `end`, unless it is given."""
    stated = " ".join((stated or plain(document.text[start:end])).split())
    return Finding(
        rule,
        ruling.verdict,
        document.location(start),
        stated if len(stated) <= _LONGEST_QUOTE else stated[: _LONGEST_QUOTE - 1] + "…",
        ruling.observed,
        end=document.location(end) if end > start else None,
        basis=(ruling.basis,) if ruling.basis else (),
        context=document.sentence(start),
        notes=ruling.notes,
        gap=ruling.gap,
        actual=ruling.actual,
        about=(ruling.actual.path,) if ruling.actual else (),
    )
