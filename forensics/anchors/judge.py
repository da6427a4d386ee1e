"""Takes each citation of a document to its file and its history, and judges it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, starmap

from forensics.anchors.ancestry import Ancestry, ancestry_of
from forensics.anchors.batches import Located, Origin, judge_batches
from forensics.anchors.case import Case, without_history
from forensics.anchors.dating import Dating, Writing
from forensics.anchors.doubts import tempered
from forensics.anchors.history import UNREADABLE, History
from forensics.anchors.locate import Locator, Target
from forensics.anchors.paths import PathIndex
from forensics.anchors.symbol import leaf, subject
from forensics.anchors.timeline import Timeline
from forensics.anchors.trees import Tree, Trees
from forensics.anchors.weigh import Judgement
from forensics.documents.citations import Citation, find_citations
from forensics.documents.document import Document
from forensics.documents.inheritance import Mentions
from forensics.errors import ForensicsError
from forensics.evidence import Evidence
from forensics.findings import Verdict
from forensics.messages import say
from forensics.snapshots.commit import Commit
from forensics.snapshots.git import GitError

_EARLIER_NUMBERS = 3
_MANY_ABSENT = 30


class Judge:
    """Holds what the documents of one run share."""

    def __init__(self, evidence: Evidence, ancestry: Ancestry | None = None) -> None:
        self.evidence, self._known_ancestry = evidence, ancestry
        self.trees = Trees(evidence.workspace, evidence.tree)
        # How many citations have named a file that the tree lacks.
        self.absent = 0

    @cached_property
    def _ancestry(self) -> Ancestry | None:
        return self._known_ancestry or ancestry_of(self.evidence.tree)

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

    def cases(self, document: Document) -> list[Case]:
        citations, mentions = find_citations(document)
        return _Hearing(self, document, mentions).cases(citations) if citations else []


class _Hearing:
    """The judging of one document."""

    def __init__(self, judge: Judge, document: Document, mentions: Mentions) -> None:
        self._judge, self._document, self._mentions = judge, document, mentions
        self._settings = judge.evidence.workspace.settings.for_path(document.path)
        self._locators: dict[Tree, Locator] = {}
        self._batches: dict[Origin, list[Located]] = defaultdict(list)
        self._earlier: list[tuple[Citation, Target, Iterator[Writing]]] = []

    def cases(self, citations: list[Citation]) -> list[Case]:
        located, cases = self._locate(citations)
        cases += filter(None, starmap(self._decide_or_batch, located))
        if self._batches and self._dating and (history := self._judge.history):
            witnesses = self._replaced_numbers()
            heard = {origin: batch + witnesses[origin] for origin, batch in self._batches.items()}
            for origin, judged in judge_batches(history, self._dating, heard).items():
                cases += judged[: len(self._batches[origin])]
        kept = filter(None, (tempered(self._allow_old_side(case)) for case in cases))
        return sorted(kept, key=lambda case: case.citation.offset)

    def _replaced_numbers(self) -> dict[Origin, list[Located]]:
        """A number that was since repaired still shows how right its batch was, so a fix changes no other verdict."""
        found: dict[Origin, list[Located]] = defaultdict(list)
        batched = {origin.path for origin in self._batches}
        with suppress(*UNREADABLE):
            for citation, target, writings in self._earlier:
                if target.path and target.path in batched:
                    for commit, start, end in islice(writings, _EARLIER_NUMBERS):
                        found[Origin(target.path, commit or "")].append(
                            (replace(citation, start=start, end=max(start, end)), target)
                        )
        return found

    def _locator(self, tree: Tree) -> Locator:
        if tree not in self._locators:
            self._locators[tree] = Locator(self._judge.trees, tree, self._document, self._mentions)
        return self._locators[tree]

    @cached_property
    def _dating(self) -> Dating | None:
        judge = self._judge
        if not self._document.is_file or not judge.history:
            return None
        return Dating(judge.history, judge.tips, self._document, self._settings.encoding)

    def _locate(self, citations: list[Citation]) -> tuple[list[Located], list[Case]]:
        """The citations with their files, and apart from them the cases that need no history."""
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
                unreadable = Judgement(Verdict.UNVERIFIED, error.message)
                decided.append(Case(citation, Target(citation.files[0], None), unreadable))
        return located, decided

    def _decide_or_batch(self, citation: Citation, target: Target) -> Case | None:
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

    def _where_pinned(self, citation: Citation, target: Target) -> Case:
        case = without_history(citation, target)
        if not case.judgement.is_alarm:
            return case
        others = self._locator(self._judge.trees.main).in_other_snapshots(citation, target)
        cases = (without_history(citation, other) for other in others)
        return next((other for other in cases if other.judgement.verdict is Verdict.HOLDS), case)

    def _date(self, citation: Citation, target: Target, history: History, dating: Dating) -> Case | None:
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
        self._batches[Origin(existed[0], written)].append((citation, target))
        return None

    def _as_of(self, citation: Citation, timeline: Timeline, written: str) -> Case:
        """A dated record is right if it fitted the commit that wrote it, or the code just before that commit."""
        commits = (Commit(timeline.repository, commit) for commit in (written, *timeline.parents(written)[:1]))
        cases = [self._in(citation, self._judge.trees.of(commit)) for commit in commits]
        return next((case for case in cases if case.judgement.verdict is Verdict.HOLDS), cases[0])

    def _in(self, citation: Citation, tree: Tree) -> Case:
        absent = Target(citation.files[0], tree)
        try:
            return without_history(citation, (self._locator(tree).target(citation) or absent)._replace(pinned=True))
        except UNREADABLE as error:
            return Case(citation, absent, Judgement(Verdict.UNVERIFIED, error.message))

    def _allow_old_side(self, case: Case) -> Case:
        """A description of a change may cite the code as it was before."""
        evidence, judgement = self._judge.evidence, case.judgement
        if not (evidence.comparison and evidence.described) or case.target.pinned or judgement.verdict is Verdict.HOLDS:
            return case
        before = self._in(case.citation, self._judge.trees.of(evidence.comparison.old))
        if before.judgement.verdict is Verdict.HOLDS:
            return before
        place = before.judgement.place
        if not judgement.is_alarm or before.judgement.is_alarm or not place:
            return case
        if not case.trail:
            return before if judgement.basis == ("length",) else case
        if place.lines != case.trail.then.lines:
            return case
        observed = say("these lines are, before the change, what they were when this was written")
        return before._replace(judgement=Judgement(Verdict.HOLDS, observed, place, ("history",)))


def _had_name(citation: Citation, history: History, commit: str, target: Target) -> bool:
    then, name = history.source_at(commit, target.paths[0]), subject(citation.cues.names)
    return bool(then and name and then.mentions(leaf(name.text)))
