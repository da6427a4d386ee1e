"""Takes each citation of a document to its file and its history, and judges it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, starmap

from forensics.documents.document import Document
from forensics.errors import Gap, LimitError, UnreadableError
from forensics.findings import Verdict
from forensics.history.dating import Dating
from forensics.history.history import History
from forensics.messages import say
from forensics.prose.citations import Citation, find_citations
from forensics.prose.inheritance import Mentions
from forensics.prose.past import is_past
from forensics.rules.anchors.as_of import judge_as_of
from forensics.rules.anchors.batches import Batch, Located, judge_batch, like_neighbours, shifted_with_neighbours
from forensics.rules.anchors.dates import Numbering, bases, numberings
from forensics.rules.anchors.downgrades import downgraded, unsafe
from forensics.rules.anchors.locate import Locator, Target
from forensics.rules.anchors.pins import Pins
from forensics.rules.anchors.result import CitationResult, unreadable, without_history
from forensics.rules.anchors.signals.symbol import leaf, subject
from forensics.rules.anchors.weigh import Decision
from forensics.session import Session
from forensics.source.tree import SourceTree

_EARLIER_NUMBERS = 3
_UNREADABLE = (UnreadableError, LimitError)


def judge_citations(document: Document, session: Session) -> list[CitationResult]:
    citations, mentions = find_citations(document)
    return DocumentCheck(session, document, mentions).results(citations) if citations else []


class DocumentCheck:
    def __init__(self, session: Session, document: Document, mentions: Mentions) -> None:
        self._session, self._document, self._mentions = session, document, mentions
        self._history = session.history if document.is_file else None
        self._dating = self._history.dating(document) if self._history else None
        self._locators: dict[SourceTree, Locator] = {}
        self._batches: dict[Batch, list[Located]] = defaultdict(list)
        self._earlier: list[tuple[Citation, Target, Iterator[Numbering]]] = []

    def results(self, citations: list[Citation]) -> list[CitationResult]:
        located, results = self._locate(citations)
        results += filter(None, starmap(self._decide_or_batch, located))
        if self._batches and self._history:
            results += self._judge_batches(self._history)
        results = shifted_with_neighbours(like_neighbours(results))
        kept = filter(None, (downgraded(self._allow_old_side(result)) for result in results))
        return sorted(kept, key=lambda result: result.citation.offset)

    def _judge_batches(self, history: History) -> Iterator[CitationResult]:
        replaced = self._replaced_numbers()
        for batch, members in sorted(self._batches.items()):
            try:
                judged = judge_batch(history, batch, self._bases.get(batch.written), members + replaced[batch])
                yield from judged[: len(members)]
            except _UNREADABLE as error:
                yield from (without_history(*member)._replace(gap=error.gap) for member in members)

    def _replaced_numbers(self) -> dict[Batch, list[Located]]:
        """A number that was since fixed still shows how right its batch was, so a fix changes no other verdict."""
        found: dict[Batch, list[Located]] = defaultdict(list)
        batched = {key.path for key in self._batches}
        with suppress(*_UNREADABLE):
            for citation, target, writings in self._earlier:
                if target.path and target.path in batched:
                    for commit, start, end in islice(writings, _EARLIER_NUMBERS):
                        found[Batch(target.path, commit or "")].append(
                            (replace(citation, start=start, end=max(start, end)), target)
                        )
        return found

    def _locator(self, tree: SourceTree) -> Locator:
        if tree not in self._locators:
            comparison = self._session.comparison if self._document.is_description else None
            changed = {file.path for file in comparison.change.files} if comparison else set()
            self._locators[tree] = Locator(self._session.derived(Pins), tree, self._document, self._mentions, changed)
        return self._locators[tree]

    def _locate(self, citations: list[Citation]) -> tuple[list[Located], list[CitationResult]]:
        """The citations with their files, and apart from them the results that need no history."""
        located, decided, locator = [], [], self._locator(self._session.source)
        for citation in citations:
            try:
                citation = locator.settled(citation)
                target = locator.target(citation)
                if target and target.source and target.pinned:
                    decided.append(self._where_pinned(citation, target))
                elif target:
                    located.append((citation, target))
            except _UNREADABLE as error:
                decided.append(unreadable(citation, error))
        return located, decided

    def _decide_or_batch(self, citation: Citation, target: Target) -> CitationResult | None:
        if not target.tree or target.pinned or not self._history or not self._dating:
            result = without_history(citation, target)
            # Nothing dates it, so the code here may well be later than what it tells of.
            return unsafe(result) if result.decision.safe and self._is_past(citation) else result
        try:
            return self._date(citation, target, self._history, self._dating)
        except _UNREADABLE as error:
            return self._undated(citation, target, error.gap)

    def _where_pinned(self, citation: Citation, target: Target) -> CitationResult:
        result = without_history(citation, target)
        if not result.decision.is_alarm:
            return result
        others = self._locator(self._session.source).in_other_snapshots(citation, target)
        results = (without_history(citation, other) for other in others)
        return next((other for other in results if other.decision.verdict is Verdict.HOLDS), result)

    def _date(self, citation: Citation, target: Target, history: History, dating: Dating) -> CitationResult | None:
        writings = numberings(dating, self._document, citation)
        written = next(writings).commit
        if written and target.passed_over and _had_name(citation, history, written, target.passed_over):
            target = target.passed_over
        if not written:
            self._earlier.append((citation, target, writings))
            return without_history(citation, target)
        if history.commits.is_cut_off(written):
            return self._undated(citation, target, Gap.COMMITS)
        target, former = self._when_written(citation, target, history, written)
        if not former:
            # A name that no file had at the time was probably another project's.
            return self._undated(citation, target.doubted())._replace(written=written)
        if self._is_past(citation):
            then = target._replace(paths=(former,)).doubted()
            return judge_as_of(self._session, history, citation, then, written, self._bases.get(written))
        self._earlier.append((citation, target, writings))
        self._batches[Batch(former, written)].append((citation, target))
        return None

    def _when_written(
        self, citation: Citation, target: Target, history: History, written: str
    ) -> tuple[Target, str | None]:
        """The target in the light of the files that there were, and the path that it had, if just one fits."""
        existed = [path for path in target.paths if history.had_file(written, path)]
        if len(existed) == 1 and not target.path:
            target = target._replace(paths=tuple(existed), how=say("the only match that existed when this was written"))
        if not existed:
            name = target.name.path.text
            match = self._locator(self._session.source).match(history.former_files(written, name), citation, name)
            existed = list(match.paths)
            if len(existed) == 1 and not target.path:
                how = say("{path} when this was written", path=existed[0])
                target = target._replace(paths=(), how=how, exact=match.exact)
        return target, existed[0] if len(existed) == 1 else None

    def _is_past(self, citation: Citation) -> bool:
        """An include shows today's lines, wherever it stands."""
        document = self._document
        is_dated = self._session.settings.for_path(document.path).dated
        return is_dated or (not citation.is_include and is_past(document, citation.offset))

    def _undated(self, citation: Citation, target: Target, gap: Gap | None = None) -> CitationResult:
        """For a number that was committed, but whose code of that day is not to be had."""
        result = without_history(citation, target)._replace(gap=gap)
        if result.decision.is_alarm and self._is_past(citation):
            observed = say("it tells of the past, and the code of that time is not here")
            return result._replace(decision=Decision(Verdict.UNVERIFIED, observed))
        return result

    @cached_property
    def _bases(self) -> dict[str, str]:
        return bases(self._dating, self._document, self._history.commits) if self._history and self._dating else {}

    def _in(self, citation: Citation, tree: SourceTree) -> CitationResult:
        absent = Target(citation.files[0], tree)
        try:
            return without_history(citation, (self._locator(tree).target(citation) or absent)._replace(pinned=True))
        except _UNREADABLE as error:
            return unreadable(citation, error)

    def _allow_old_side(self, result: CitationResult) -> CitationResult:
        """A description of a change may cite the code as it was before."""
        session, decision = self._session, result.decision
        is_open = not result.target.pinned and decision.verdict is not Verdict.HOLDS
        if not (session.comparison and self._document.is_description and is_open):
            return result
        before = self._in(result.citation, self._session.source_of(session.comparison.old))
        if before.decision.verdict is Verdict.HOLDS or before.gap:
            return before
        place = before.decision.place
        if not decision.is_alarm or before.decision.is_alarm or not place:
            return result
        if not result.trail:
            return before if decision.basis == ("length",) else result
        if place.lines != result.trail.then.lines:
            return result
        observed = say("these lines are, before the change, what they were when this was written")
        return before._replace(decision=Decision(Verdict.UNVERIFIED, observed, place, ("history",)))


def _had_name(citation: Citation, history: History, commit: str, target: Target) -> bool:
    then, name = history.source_at(commit, target.paths[0]), subject(citation.cues.names)
    return bool(then and name and then.mentions(leaf(name.text)))
