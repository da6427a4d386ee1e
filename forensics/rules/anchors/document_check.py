"""Takes each citation of a document to its file and its history, and judges it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, starmap

from forensics.documents.document import Document
from forensics.errors import ForensicsError
from forensics.findings import Verdict
from forensics.history.ancestry import Ancestry, ancestry_of
from forensics.history.commits import Timeline
from forensics.history.dating import Dating, Writing
from forensics.history.history import UNREADABLE, History
from forensics.messages import say
from forensics.prose.citations import Citation, find_citations
from forensics.prose.inheritance import Mentions
from forensics.rules.anchors.batches import Batch, Located, judge_batches
from forensics.rules.anchors.downgrades import downgraded
from forensics.rules.anchors.locate import Locator, Target
from forensics.rules.anchors.result import CitationResult, without_history
from forensics.rules.anchors.symbol import leaf, subject
from forensics.rules.anchors.weigh import Decision
from forensics.session import Session
from forensics.snapshots.commit import Commit
from forensics.snapshots.git import GitError
from forensics.source.paths import PathIndex
from forensics.source.tree import SourceTree, Trees

_EARLIER_NUMBERS = 3
_MANY_ABSENT = 30


class Judge:
    """Holds what the documents of one run share."""

    def __init__(self, session: Session, ancestry: Ancestry | None = None) -> None:
        self.session, self._known_ancestry = session, ancestry
        self.trees = Trees(session.workspace, session.tree)
        # How many citations have named a file that the tree lacks.
        self.absent = 0

    @cached_property
    def _ancestry(self) -> Ancestry | None:
        return self._known_ancestry or ancestry_of(self.session.tree)

    @property
    def tips(self) -> list[str]:
        return self._ancestry.tips if self._ancestry else []

    @cached_property
    def history(self) -> History | None:
        return History(self._ancestry.timeline, self.tips[0], self.trees.main) if self._ancestry else None

    @cached_property
    def past_files(self) -> PathIndex | None:
        """Every file that there ever was, if that is cheap to know."""
        if not self.history:
            return None
        timeline = self.history.timeline
        timeline.adopt_ledger(self.tips)
        return PathIndex(timeline.ledger.paths) if timeline.ledger else None

    def results(self, document: Document) -> list[CitationResult]:
        citations, mentions = find_citations(document)
        return DocumentCheck(self, document, mentions).results(citations) if citations else []


class DocumentCheck:
    """The judging of one document."""

    def __init__(self, judge: Judge, document: Document, mentions: Mentions) -> None:
        self._judge, self._document, self._mentions = judge, document, mentions
        self._settings = judge.session.workspace.settings.for_path(document.path)
        self._locators: dict[SourceTree, Locator] = {}
        self._batches: dict[Batch, list[Located]] = defaultdict(list)
        self._earlier: list[tuple[Citation, Target, Iterator[Writing]]] = []

    def results(self, citations: list[Citation]) -> list[CitationResult]:
        located, results = self._locate(citations)
        results += filter(None, starmap(self._decide_or_batch, located))
        if self._batches and self._dating and (history := self._judge.history):
            witnesses = self._replaced_numbers()
            heard = {key: batch + witnesses[key] for key, batch in self._batches.items()}
            for key, judged in judge_batches(history, self._dating, heard).items():
                results += judged[: len(self._batches[key])]
        kept = filter(None, (downgraded(self._allow_old_side(result)) for result in results))
        return sorted(kept, key=lambda result: result.citation.offset)

    def _replaced_numbers(self) -> dict[Batch, list[Located]]:
        """A number that was since fixed still shows how right its batch was, so a fix changes no other verdict."""
        found: dict[Batch, list[Located]] = defaultdict(list)
        batched = {key.path for key in self._batches}
        with suppress(*UNREADABLE):
            for citation, target, writings in self._earlier:
                if target.path and target.path in batched:
                    for commit, start, end in islice(writings, _EARLIER_NUMBERS):
                        found[Batch(target.path, commit or "")].append(
                            (replace(citation, start=start, end=max(start, end)), target)
                        )
        return found

    def _locator(self, tree: SourceTree) -> Locator:
        if tree not in self._locators:
            self._locators[tree] = Locator(self._judge.trees, tree, self._document, self._mentions)
        return self._locators[tree]

    @cached_property
    def _dating(self) -> Dating | None:
        judge = self._judge
        if not self._document.is_file or not judge.history:
            return None
        return Dating(judge.history, judge.tips, self._document, self._settings.encoding)

    def _locate(self, citations: list[Citation]) -> tuple[list[Located], list[CitationResult]]:
        """The citations with their files, and apart from them the results that need no history."""
        located, decided, locator = [], [], self._locator(self._judge.trees.main)
        for citation in citations:
            try:
                citation = locator.settled(citation)
                target = locator.target(citation)
                if target and target.source and target.pinned:
                    decided.append(self._where_pinned(citation, target))
                elif target:
                    located.append((citation, target))
            except GitError:
                raise
            except ForensicsError as error:
                unreadable = Decision(Verdict.UNVERIFIED, error.message)
                decided.append(CitationResult(citation, Target(citation.files[0], None), unreadable))
        return located, decided

    def _decide_or_batch(self, citation: Citation, target: Target) -> CitationResult | None:
        if not target.tree or target.pinned or not self._dating or not (history := self._judge.history):
            return without_history(citation, target)
        if not target.paths and self._was_never_here(citation, target):
            return without_history(citation, target)
        try:
            return self._date(citation, target, history, self._dating)
        except UNREADABLE:
            return without_history(citation, target)._replace(cut_off=bool(target.paths))

    def _was_never_here(self, citation: Citation, target: Target) -> bool:
        """Notes on another project cite its files by the hundred. Ruling them out together spares dating each."""
        self._judge.absent += 1
        if self._settings.dated or self._judge.absent < _MANY_ABSENT or not (past := self._judge.past_files):
            return False
        return not self._locator(self._judge.trees.main).match(past, citation, target.name.path.text).paths

    def _where_pinned(self, citation: Citation, target: Target) -> CitationResult:
        result = without_history(citation, target)
        if not result.decision.is_alarm:
            return result
        others = self._locator(self._judge.trees.main).in_other_snapshots(citation, target)
        results = (without_history(citation, other) for other in others)
        return next((other for other in results if other.decision.verdict is Verdict.HOLDS), result)

    def _date(self, citation: Citation, target: Target, history: History, dating: Dating) -> CitationResult | None:
        writings = dating.writings(citation)
        written = next(writings).commit
        if written and target.passed_over and _had_name(citation, history, written, target.passed_over):
            target = target.passed_over
        self._earlier.append((citation, target, writings))
        if not written or history.timeline.is_cut_off(written):
            return without_history(citation, target)._replace(cut_off=bool(written and target.paths))
        if self._settings.dated:
            return self._as_of(citation, history.timeline, written)._replace(written=written)
        existed = [path for path in target.paths if history.timeline.blob(written, path)]
        if len(existed) == 1 and not target.path:
            target = target._replace(paths=tuple(existed), how=say("the only match that existed when this was written"))
        if not existed:
            locator = self._locator(self._judge.trees.main)
            match = locator.match(history.former_files(written), citation, target.name.path.text)
            existed = list(match.paths)
            if len(existed) == 1 and not target.path:
                how = say("{path} when this was written", path=existed[0])
                target = target._replace(paths=(), how=how, exact=match.exact)
        if len(existed) != 1:
            # A name that no file had at the time was probably another project's.
            return without_history(citation, target.doubted(), written)
        self._batches[Batch(existed[0], written)].append((citation, target))
        return None

    def _as_of(self, citation: Citation, timeline: Timeline, written: str) -> CitationResult:
        """A dated record is right if it fitted the commit that wrote it, or the code just before that commit."""
        commits = (Commit(timeline.repository, commit) for commit in (written, *timeline.parents(written)[:1]))
        results = [self._in(citation, self._judge.trees.of(commit)) for commit in commits]
        return next((result for result in results if result.decision.verdict is Verdict.HOLDS), results[0])

    def _in(self, citation: Citation, tree: SourceTree) -> CitationResult:
        absent = Target(citation.files[0], tree)
        try:
            return without_history(citation, (self._locator(tree).target(citation) or absent)._replace(pinned=True))
        except UNREADABLE as error:
            return CitationResult(citation, absent, Decision(Verdict.UNVERIFIED, error.message))

    def _allow_old_side(self, result: CitationResult) -> CitationResult:
        """A description of a change may cite the code as it was before."""
        session, decision = self._judge.session, result.decision
        if not (session.comparison and session.described) or result.target.pinned or decision.verdict is Verdict.HOLDS:
            return result
        before = self._in(result.citation, self._judge.trees.of(session.comparison.old))
        if before.decision.verdict is Verdict.HOLDS:
            return before
        place = before.decision.place
        if not decision.is_alarm or before.decision.is_alarm or not place:
            return result
        if not result.trail:
            return before if decision.basis == ("length",) else result
        if place.lines != result.trail.then.lines:
            return result
        observed = say("these lines are, before the change, what they were when this was written")
        return before._replace(decision=Decision(Verdict.HOLDS, observed, place, ("history",)))


def _had_name(citation: Citation, history: History, commit: str, target: Target) -> bool:
    then, name = history.source_at(commit, target.paths[0]), subject(citation.cues.names)
    return bool(then and name and then.mentions(leaf(name.text)))
