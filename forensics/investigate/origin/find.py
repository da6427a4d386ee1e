"""The ranked origins of a fix, or of some lines."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from forensics.changes.git_diff import Trees
from forensics.errors import ForensicsError
from forensics.findings import Finding, Span
from forensics.investigate.citing import pin_of
from forensics.investigate.code import Code, read_text
from forensics.investigate.model import Boundary, Origin, Origins, Scan
from forensics.investigate.origin.blame import Version, blame, ignored_commits, runs
from forensics.investigate.origin.clues import Clues, clues_of
from forensics.investigate.origin.evidence import Suspect, Suspects, gather
from forensics.investigate.origin.hazard import first_appearance
from forensics.investigate.origin.log import Details, details
from forensics.investigate.origin.signals import CONFIRMING, REASONS, SURE_LEAD, Signal, score
from forensics.investigate.origin.stated import stated_origins
from forensics.investigate.origin.trail import Trails
from forensics.messages import say
from forensics.session import Comparison
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit

_LISTED = 5
# A change that edits more files is more than one fix. Only those that it edits most are followed.
_MOST_FILES = 20
_MOST_HAZARDS = 3
# So many new files make a commit an import, or the second figure if it is the first commit.
_IMPORTED_FILES, _IMPORTED_AT_FIRST = 100, 10
_DAY = 24 * 3600


def origin_of_change(comparison: Comparison, fixed: Sequence[Finding] = (), scan: Scan = lambda *_: ()) -> Origins:
    """`fixed` are the hazards that the change fixed."""
    old, new = comparison.old, comparison.new
    if not isinstance(old, Commit):
        raise ForensicsError(f"{new.name} has no history to search", "name a commit that has a parent")
    files = sorted(clues_of(comparison), key=lambda clues: -len(clues.tokens.get(Signal.TOKEN, ())))
    suspects = gather(old, files[:_MOST_FILES], ignored_commits(old.repository, new))
    for hazard in fixed[:_MOST_HAZARDS]:
        if found := first_appearance(old, hazard, scan):
            suspects[found.commit].note(Signal.HAZARD, hazard.at.path, [hazard.at.line], found.path)
    known = details(old.repository, [*suspects, old.id, *([new.id] if isinstance(new, Commit) else [])])
    fixed_on = known[new.id].date if isinstance(new, Commit) else date.today()
    # Counted from the parent, so that a rebase or a later look changes no rank.
    scores = {
        commit: score(suspect.strengths, (known[old.id].committed - known[commit].committed) / _DAY)
        for commit, suspect in suspects.items()
    }
    ranked = sorted(scores, key=lambda commit: (-scores[commit], commit))
    stated = tuple(stated_origins(old, new, ranked)) if isinstance(new, Commit) else ()
    origins = [_origin(old, commit, known[commit], suspects[commit], fixed_on) for commit in ranked[:_LISTED]]
    contenders = sum(scores[ranked[0]] - each < SURE_LEAD for each in scores.values())
    skipped = len(files[_MOST_FILES:])
    if contenders == 1 and CONFIRMING.intersection(origins[0].basis) and not (skipped or origins[0].boundary):
        origins[0] = replace(origins[0], sure=True)
    return Origins(pin_of(new), tuple(origins), stated, skipped, contenders)


def origin_of_lines(commit: Commit, path: str, lines: Sequence[int], subject: str, tree: Snapshot) -> Origins:
    """Whoever wrote more of their tokens comes first. `tree` lists the commits to ignore."""
    repository, version, clues = commit.repository, Version(commit.id, path), Clues(Code(path, read_text(commit, path)))
    ignored = ignored_commits(repository, tree)
    clues.point_at(Signal.TOKEN, [at for line in lines for at in clues.code.positions(line, line)])
    if tokens := clues.tokens.get(Signal.TOKEN):
        signal, reason = Signal.TOKEN, say("it wrote code on these lines")
        written = [(token.line, each) for token, each in Trails(repository, ignored).writers(version, tokens).items()]
    else:
        signal, reason = Signal.LINE, REASONS[Signal.LINE]
        written = [(line, each.version) for line, each in blame(repository, version, lines, ignored).items()]
    suspects: Suspects = defaultdict(Suspect)
    for line, writer in written:
        suspects[writer.commit].note(signal, path, [line], writer.path)
    counts, known = Counter(writer.commit for _, writer in written), details(repository, [*suspects, commit.id])
    ranked = sorted(suspects, key=lambda each: (-counts[each], -known[each].committed, each))
    origins = (_origin(commit, each, known[each], suspects[each], known[commit.id].date) for each in ranked)
    return Origins(
        subject,
        tuple(replace(each, reasons=(reason,), sure=len(ranked) == 1 and not each.boundary) for each in origins),
    )


def _origin(old: Commit, commit: str, known: Details, suspect: Suspect, until: date) -> Origin:
    basis = [signal for signal in Signal if suspect.strengths.get(signal, 0) > 0.5]
    if Signal.TOKEN in basis and Signal.CONTEXT in basis:
        basis.remove(Signal.CONTEXT)
    if Signal.MENTION in basis and suspect.lines.keys() - {Signal.MENTION}:
        basis.remove(Signal.MENTION)
    places = next((suspect.lines[signal] for signal in basis if suspect.lines.get(signal)), set())
    lines = [
        Span(path, first, last, pin_of(old))
        for path in sorted({path for path, _ in places})
        for first, last in runs(line for other, line in places if other == path)
    ]
    return Origin(
        commit=commit,
        author=known.author,
        date=known.date,
        subject=known.subject,
        age_days=max(0, (until - known.date).days),
        lines=tuple(lines),
        basis=tuple(signal.value for signal in basis),
        reasons=tuple(REASONS[signal] for signal in basis),
        boundary=_boundary(Commit(old.repository, commit), suspect),
    )


def _boundary(commit: Commit, suspect: Suspect) -> Boundary | None:
    repository, parent = commit.repository, commit.parent_id()
    if parent is None:
        return Boundary.IMPORT if len(commit.files) >= _IMPORTED_AT_FIRST else None
    if repository.is_shallow and not repository.commit_id(f"{commit.id}^"):
        return Boundary.SHALLOW
    added = Trees(repository.folder, parent, commit.id).records("--no-renames", "--diff-filter=A")
    is_import = len(added) >= _IMPORTED_FILES and suspect.paths <= {record.path for record in added}
    return Boundary.IMPORT if is_import else None
