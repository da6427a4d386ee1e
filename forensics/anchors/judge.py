"""Takes each citation of a document to its file and its history, and judges it."""

from dataclasses import dataclass, replace
from functools import cached_property

from forensics.anchors import reading
from forensics.anchors.dating import Dating
from forensics.anchors.history import History, Trail
from forensics.anchors.locate import Locator, Target
from forensics.anchors.paths import PathIndex
from forensics.anchors.signals import Strength, strength
from forensics.anchors.source import Place
from forensics.anchors.timeline import Timeline
from forensics.anchors.trees import Tree, Trees
from forensics.anchors.weigh import Judgement, weigh
from forensics.documents.citations import Citation, find_citations
from forensics.documents.cues import has_subject
from forensics.documents.document import Document
from forensics.documents.inheritance import Mentions
from forensics.documents.spellings import Form
from forensics.errors import LimitError
from forensics.evidence import Evidence
from forensics.findings import Verdict
from forensics.messages import say
from forensics.snapshots.base import MissingFileError
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WorkTree


@dataclass(frozen=True, slots=True)
class Case:
    """A citation, and all that was found out about it."""

    citation: Citation
    target: Target
    judgement: Judgement
    trail: Trail | None = None
    # The commit that wrote the number.
    written: str | None = None
    # A shallow clone hides that commit.
    cut_off: bool = False


class Judge:
    """Holds what the documents of one run share."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.trees = Trees(evidence.workspace, evidence.tree)
        self._former: dict[str, PathIndex] = {}

    @cached_property
    def tips(self) -> list[str]:
        """The commits from which a document may descend: the tree's, and that of the files on disk."""
        tree = self.evidence.tree
        if not isinstance(tree, Commit | WorkTree):
            return []
        commits = (tree.id if isinstance(tree, Commit) else None, tree.repository.commit_id("HEAD"))
        return [commit for commit in dict.fromkeys(commits) if commit]

    @cached_property
    def history(self) -> History | None:
        repository, main = self.evidence.workspace.repository, self.trees.main
        return (
            History(Timeline(repository), self.tips[0], main.snapshot, main.open) if repository and self.tips else None
        )

    def former_files(self, history: History, commit: str) -> PathIndex:
        if commit not in self._former:
            self._former[commit] = PathIndex(history.former_paths(commit))
        return self._former[commit]

    def cases(self, document: Document) -> list[Case]:
        citations, mentions = find_citations(document)
        hearing = _Hearing(self, document, mentions)
        return [case for case in map(hearing.case, citations) if case]


class _Hearing:
    """The judging of one document."""

    def __init__(self, judge: Judge, document: Document, mentions: Mentions) -> None:
        self._judge, self._document, self._mentions = judge, document, mentions
        self._settings = judge.evidence.workspace.settings.for_path(document.path)
        self._locators: dict[Tree, Locator] = {}

    def case(self, citation: Citation) -> Case | None:
        try:
            target = self._locator(self._judge.trees.main).target(citation)
            case = target and self._allow_old_side(self._hear(citation, target))
        except (MissingFileError, LimitError) as error:
            return Case(citation, Target(citation.files[0], None), Judgement(Verdict.UNVERIFIED, error.message))
        return _tempered(case) if case else None

    def _locator(self, tree: Tree) -> Locator:
        if tree not in self._locators:
            self._locators[tree] = Locator(self._judge.trees, tree, self._document, self._mentions)
        return self._locators[tree]

    @cached_property
    def _dating(self) -> Dating | None:
        judge = self._judge
        if not self._document.is_file or not judge.history:
            return None
        return Dating(judge.history.timeline, judge.tips, self._document, self._settings.encoding)

    def _hear(self, citation: Citation, target: Target) -> Case:
        history = self._judge.history if target.tree and not target.pinned else None
        if not history or not self._dating:
            return _without_history(citation, target)
        try:
            written = self._dating.written_in(citation)
            if not written or history.timeline.is_cut_off(written):
                return replace(_without_history(citation, target), cut_off=bool(written and target.paths))
            if self._settings.dated:
                return self._as_of(citation, history, written)
            return self._with_history(citation, target, history, written)
        except MissingFileError:
            # A partial clone lacks old content.
            return replace(_without_history(citation, target), cut_off=True)

    def _with_history(self, citation: Citation, target: Target, history: History, written: str) -> Case:
        existed = [path for path in target.paths if history.timeline.blob(written, path)]
        if len(existed) == 1 and not target.path:
            target = replace(target, paths=tuple(existed), how=say("the only match that existed when this was written"))
        if not existed:
            former = self._judge.former_files(history, written)
            match = self._locator(self._judge.trees.main).match(former, citation, target.name.path.text)
            existed = list(match.paths)
            if len(existed) == 1 and not target.path:
                how = say("{path} when this was written", path=existed[0])
                target = replace(target, paths=(), how=how, exact=match.exact)
        basis = _written_against(citation, history, written, existed[0]) if len(existed) == 1 else None
        if not basis:
            # Lines that the file did not have even then suggest another file of the same name.
            doubted = replace(target, certain=target.certain and (target.exact or not existed))
            return replace(_without_history(citation, doubted), written=written)
        trail = history.trail(*basis, target.path)
        judgement = weigh(citation, _cited(citation, target), trail)
        if judgement.verdict is Verdict.REFUTED and judgement.basis == ("history",):
            judgement = replace(judgement, observed=_removal(history, trail, target))
        return Case(citation, target, judgement, trail, written)

    def _as_of(self, citation: Citation, history: History, written: str) -> Case:
        """A dated record is right if it fitted the commit that wrote it, or the code just before that commit."""
        timeline = history.timeline
        cases = [
            self._in(citation, self._judge.trees.of(Commit(timeline.repository, commit)))
            for commit in (written, *timeline.parents(written)[:1])
        ]
        return replace(
            next((case for case in cases if case.judgement.verdict is Verdict.HOLDS), cases[0]), written=written
        )

    def _in(self, citation: Citation, tree: Tree) -> Case:
        target = self._locator(tree).target(citation) or Target(citation.files[0], tree)
        return _without_history(citation, replace(target, pinned=True))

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
        return replace(before, judgement=Judgement(Verdict.HOLDS, observed, place, ("history",)))


def _cited(citation: Citation, target: Target) -> Place | None:
    return Place(target.tree.open(target.path), citation.start, citation.end) if target.tree and target.path else None


def _without_history(citation: Citation, target: Target) -> Case:
    cited = _cited(citation, target)
    judgement = weigh(citation, cited, None) if cited else Judgement(Verdict.UNVERIFIED, why_no_file(target))
    return Case(citation, target, judgement)


def why_no_file(target: Target) -> str:
    name = target.name
    if not target.tree and name.project:
        return say(
            "it links to {project} at {pin}, which is not here", project=name.project, pin=name.pin and name.pin.text
        )
    if not target.tree:
        return say("there is no snapshot or commit {pin} here", pin=name.pin and name.pin.text)
    if target.paths:
        some = ", ".join(target.paths[:4]) + (", ..." if len(target.paths) > 4 else "")
        return say("{path} is ambiguous: it could be {paths}", path=name.path.text, paths=some)
    if target.pinned:
        return say("{snapshot} has no file {path}", snapshot=target.tree.snapshot.name, path=name.path.text)
    return say("no file here matches {path}", path=name.path.text)


def _written_against(citation: Citation, history: History, written: str, path: str) -> tuple[str, Place] | None:
    """The version of the file that the author had open.

    That is the one in the commit that wrote the number, unless the citation's subject is on the very line in one of
    the versions just before: numbers are often taken first and committed later, with more changes to the code.
    """
    first = None
    for commit, source in history.versions(written, path):
        place = Place(source, citation.start, min(citation.end, len(source)))
        found = strength(reading.literal_support(citation, place))
        if found is Strength.EXACT:
            return commit, place
        if commit == written and place.start <= place.end:
            first = commit, place
        if first and (not has_subject(citation.cues) or found is Strength.COVERED):
            break
    return first


def _removal(history: History, trail: Trail, target: Target) -> str:
    remover, path = history.remover(trail), trail.then.source.path
    if remover and target.path:
        return say("the cited code was removed in {commit}", commit=remover[:8])
    if remover:
        return say("{path} is gone, and the cited code was removed in {commit}", path=path, commit=remover[:8])
    if target.path:
        return say("the cited code, as it was at {commit}, is no longer in the file", commit=trail.commit[:8])
    return say("{path} is gone, and the cited code with it", path=path)


def _tempered(case: Case) -> Case | None:
    """An alarm needs a number that the document asserts, and a file that it surely means."""
    citation, target, judgement = case.citation, case.target, case.judgement
    is_cued = bool({"quote", "symbol"} & set(judgement.basis))
    if citation.form is Form.PROSE and not is_cued and not target.name.evident:
        return None
    if citation.is_record and (judgement.is_alarm or not is_cued):
        observed = say("the text reports this number, as an earlier or a wrong one, and does not assert it")
    elif (
        not target.certain
        and judgement.verdict is not Verdict.UNVERIFIED
        and not (is_cued and (case.trail or not judgement.is_alarm))
    ):
        observed = say("it is not clear that {path} is the file meant", path=target.path or target.name.path.text)
    elif citation.form is not Form.PATH and judgement.basis == ("length",):
        observed = say("it is not clear that {path} is the file meant", path=target.path)
    else:
        return case
    return replace(case, judgement=Judgement(Verdict.UNVERIFIED, observed))
