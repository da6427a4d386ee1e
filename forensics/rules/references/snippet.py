"""A block that was a copy of the source when it was written is compared with what those lines have become."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher, unified_diff
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from textwrap import dedent

from forensics.documents.document import Document
from forensics.findings import Edit, Finding, Fix, Location, Span, Verdict
from forensics.history.history import History
from forensics.messages import say
from forensics.prose.filenames import Token
from forensics.prose.snippets import Piece, Snippet, snippets
from forensics.rules.references.context import Context, change_name, context_of
from forensics.rules.statements import listed
from forensics.session import Session
from forensics.source.file import Place
from forensics.source.roles import Part, part_of
from forensics.source.word_index import code_of, words_in
from forensics.source.words import is_substantial
from forensics.text import encoded

TITLE = "A block that was copied from the source still matches it"
ADVICE = (
    "Renew the copy, which `forensics check --fix --unsafe-fixes` does, and see that the text around it still fits."
)

# Fewer lines than this can match by chance, unless the block names their file.
_FEWEST_LINES, _FEWEST_NAMED = 4, 2
_RARE, _FILES_TRIED = 12, 3


def check(document: Document, session: Session) -> Iterator[Finding]:
    context = context_of(document, session)
    for snippet in snippets(document) if context.applies else ():
        paths, fewest = _sources(context, snippet)
        for piece in snippet.pieces if paths and not context.is_cited_block(snippet.element) else ():
            yield from _judge(context, piece, paths, fewest)


def _sources(context: Context, snippet: Snippet) -> tuple[Sequence[str], int]:
    """The file that it names, or else those that have most of its rare words; and how long a copy must be."""
    named = context.tree.index.match(snippet.path, context.folder, shortened=False).paths if snippet.path else ()
    if len(named) == 1:
        return [path for path in named if context.tree.code(path)], _FEWEST_NAMED
    words = sorted(word.decode() for word in words_in(encoded(snippet.element.code)))
    holders = (context.tree.words.holders(word) for word in words)
    votes = Counter(path for paths in holders if len(paths) <= _RARE for path in paths)
    return [path for path, _ in votes.most_common() if part_of(path) is Part.PRODUCT][:_FILES_TRIED], _FEWEST_LINES


def _judge(context: Context, piece: Piece, paths: Sequence[str], fewest: int) -> Iterator[Finding]:
    drifted = []
    for path in paths:
        lines = _squeezed(code_of(path, encoded("\n".join(piece.lines))))
        telling = [index for index, line in enumerate(lines) if is_substantial(line)]
        if len(telling) < fewest:
            continue
        code = context.tree.code(path)
        if found := _find("".join(lines), code):
            token, observed = _token(context.document, piece, telling[0]), say("{path} has these lines", path=path)
            yield context.pointing(context.finding("snippet", Verdict.HOLDS, token, observed, path), Span(path, *found))
            return
        lost = [index for index in telling if lines[index] not in _joined(code)]
        # A copy that only lacks new lines is as good as an abridged one, unless it is given as the file's.
        if fewest == _FEWEST_NAMED or 0 < len(lost) <= len(telling) / 2:
            drifted.append((path, lines, (lost or telling)[0]))
    for path, lines, index in drifted:
        token = _token(context.document, piece, index)
        judge = partial(_as_written, context, piece, token, path, lines)
        if findings := list(context.against_history("snippet", token, judge, is_evident=fewest == _FEWEST_NAMED)):
            yield from findings
            return


def _as_written(
    context: Context, piece: Piece, token: Token, path: str, lines: list[str], history: History, commit: str
) -> Finding | None:
    text, document = "".join(lines), context.document
    filled = [index for index, line in enumerate(lines) if line]
    # A copy that was kept up to date for a while was whole as of its latest line.
    tokens = (_token(document, piece, index) for index in filled)
    dates = {history.dating(document).written(each.offset, each.end) for each in tokens}
    commit = max((each for each in dates if each), key=lambda each: (history.commits.time(each), each), default=commit)
    source, then = history.source_at(commit, path), _find(text, history.code_at(commit, path))
    if None in dates or not source or not then:
        return None
    now = history.trail(commit, Place(source, *then), path).now
    if now and _find(text, context.tree.code(now.place.source.path)):
        return None
    change = change_name(history.remover(commit, lambda each: text in _joined(history.code_at(each, path))))
    observed = say("this copy of {path} has been out of date since {change}", path=path, change=change)
    found = replace(context.finding("snippet", Verdict.REFUTED, token, observed, path), basis=("commit",))
    return _renewed(context, found, piece, filled, now.place) if now else found


def _renewed(context: Context, found: Finding, piece: Piece, filled: list[int], now: Place) -> Finding:
    document, first, last = context.document, filled[0], filled[-1]
    old = [document.line(piece.first_line + index) for index in range(first, last + 1)]
    copied, fresh = (
        dedent("\n".join(piece.lines[first : last + 1])).split("\n"),
        dedent("\n".join(now.lines)).split("\n"),
    )
    margin = old[0].removesuffix(copied[0])
    new = "\n".join((margin + line).rstrip() for line in _merged(now.source.path, copied, fresh))
    notes = [line for line in list(unified_diff(copied, fresh, n=0, lineterm=""))[2:] if not line.startswith("@@")]
    found = context.pointing(replace(found, notes=listed(notes)), Span(now.source.path, now.start, now.end))
    if any(line.lstrip().startswith(("```", "~~~")) for line in fresh):
        return found
    edit = Edit(Location(document.path, piece.first_line + first), "\n".join(old), new)
    return replace(found, fix=Fix((edit,), safe=False))


def _merged(path: str, copied: list[str], fresh: list[str]) -> Iterator[str]:
    """The new code, with the author's own comments wherever their line is still there."""
    ours, theirs = _commented(path, copied), _commented(path, fresh)
    matcher = SequenceMatcher(None, [code for code, _ in ours], [code for code, _ in theirs], autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "replace" and len(theirs[new_start][1]) == 1:
            yield from ours[start][1][:-1]
        for _, lines in ours[start:end] if tag == "equal" else theirs[new_start:new_end]:
            yield from lines


def _commented(path: str, lines: list[str]) -> list[tuple[str, list[str]]]:
    """The code of each line that has any, with that line and the comments above it."""
    code = code_of(path, encoded("\n".join(lines))).split("\n")
    ends = [index + 1 for index, line in enumerate(code) if line.strip() or index == len(lines) - 1]
    return [(code[end - 1].rstrip(), lines[start:end]) for start, end in pairwise([0, *ends])]


def _token(document: Document, piece: Piece, index: int) -> Token:
    number, line = piece.first_line + index, piece.lines[index].lstrip()
    return Token(document.line_starts[number - 1] + len(document.line(number)) - len(line), line.rstrip())


def _squeezed(code: str) -> list[str]:
    """Layout and comments do not count."""
    return ["".join(line.split()) for line in code.split("\n")]


@lru_cache(maxsize=64)
def _joined(code: str) -> str:
    return "".join(code.split())


def _find(text: str, code: str) -> tuple[int, int] | None:
    """The first and the last line of a squeezed text in some code."""
    if (at := _joined(code).find(text)) < 0:
        return None
    ends = list(accumulate(map(len, _squeezed(code))))
    return bisect_left(ends, at + 1) + 1, bisect_left(ends, at + len(text)) + 1
