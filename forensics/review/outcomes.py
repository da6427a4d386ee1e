"""Runs the rules over some documents, and sorts what comes back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from forensics.documents.document import Document
from forensics.documents.fitting import fitted
from forensics.errors import ForensicsError, LimitError, UnreadableError
from forensics.findings import Finding, Location, Outcome, Problem, Remark
from forensics.messages import say
from forensics.review.ignores import apply_ignores
from forensics.rules.registry import DOCUMENT_RULES, Rule, load
from forensics.session import Session
from forensics.source.generated import marked_generated, says_generated
from forensics.text import encoded, has_conflict_markers
from forensics.workers import spread

Progress = Callable[[str], None]

# Work is counted in characters, and what looks like a citation takes as long as some thousands of them.
_CITATION_WORK = 5000
# Below this much, starting other processes costs more than it saves.
_WORTH_SPREADING = 500_000
_LIKELY_CITATION = re.compile(r":[1-9]")


def silent(_: str) -> None:
    """Progress that nobody watches."""


@dataclass
class Outcomes:
    paths: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    ignored: int = 0
    documents: dict[str, Document] = field(default_factory=dict)

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Outcomes":
        """None yet, for these documents."""
        by_path = {document.path: document for document in documents}
        return cls(list(by_path), documents=by_path)

    def add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            if isinstance(outcome, Finding):
                self.findings.append(outcome)
            elif isinstance(outcome, Remark):
                self.remarks.append(outcome)
            else:
                self.problems.append(outcome)

    def merge(self, other: "Outcomes") -> None:
        self.paths += other.paths
        self.ignored += other.ignored
        self.documents |= other.documents
        self.add([*other.findings, *other.remarks, *other.problems])


def run_rules(documents: Sequence[Document], session: Session, progress: Progress = silent) -> Outcomes:
    outcomes = Outcomes.of(documents)
    if not documents:
        return outcomes
    progress("checking documents")
    # The hardest first, so that no core is left with one at the end.
    work = {each: len(each.text) + _CITATION_WORK * len(_LIKELY_CITATION.findall(each.text)) for each in documents}
    ordered = sorted(documents, key=work.__getitem__, reverse=True)
    rules = {name: load(name) for name in DOCUMENT_RULES}
    check = partial(_check_document, rules, session)
    checked: Iterable[Outcomes] = map(check, ordered)
    if sum(work.values()) - work[ordered[0]] > _WORTH_SPREADING and session.source.index.paths:
        # Forked workers inherit the tree's paths, and whatever a rule works out now.
        for name, rule in rules.items():
            if hasattr(rule, "prepare") and session.settings.defaults.level(name) != "off":
                rule.prepare(session)
        checked = spread(check, ordered, work.__getitem__)
    results = {}
    for document, result in zip(ordered, checked, strict=True):
        results[document] = result
        progress(f"checked {len(results):,} of {len(ordered):,} documents")
    for document in documents:
        outcomes.merge(results[document])
    withhold_fixes(outcomes, session)
    return outcomes


def withhold_fixes(outcomes: Outcomes, session: Session) -> None:
    """No fix goes into a half-merged file or rests on one, and a generated page is its generator's."""
    documents, source = outcomes.documents, session.source

    @cache
    def is_half_merged(path: str) -> bool:
        try:
            return path in source.index.paths and has_conflict_markers(source.read(path))
        except ForensicsError:
            return False

    fixable = {each.at.path for each in outcomes.findings if each.fix and each.at.path in documents}
    contents = {path: encoded(documents[path].as_saved.text) for path in fixable}
    generated = marked_generated(session.workspace.repository, contents)
    generated.update(path for path, content in contents.items() if says_generated(content))
    spared = generated.union(path for path, content in contents.items() if has_conflict_markers(content))
    for index, each in enumerate(outcomes.findings):
        if each.fix and (path := each.at.path) in fixable:
            is_sound = path not in spared and not (each.actual and is_half_merged(each.actual.path))
            outcomes.findings[index] = replace(each, fix=fitted(documents[path], each.fix) if is_sound else None)
    message = say("a program generates this page, so it gets no fixes; correct its source and generate it again")
    outcomes.add(Remark("generated", message, Location(path, 1)) for path in sorted(generated))


def _check_document(rules: dict[str, Rule], session: Session, document: Document) -> Outcomes:
    settings, outcomes = session.settings.for_path(document.path), Outcomes()
    for name, rule in rules.items():
        if settings.level(name) != "off":
            outcomes.add(_run(rule, document, session))
    outcomes.findings, outcomes.ignored, notices = apply_ignores([document], outcomes.findings)
    outcomes.add(notices)
    return outcomes


def _run(rule: Rule, document: Document, session: Session) -> Iterator[Outcome]:
    """What stops one rule in one document leaves the others to run."""
    try:
        yield from rule.check(document, session)
    except (LimitError, UnreadableError) as error:
        yield Problem.of(document.path, error)
