"""What the five rules share while they read one document: its dates, what excuses a reference, and the findings."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from posixpath import dirname

from forensics.documents.document import Document
from forensics.documents.structure import Element, ElementKind
from forensics.errors import Gap, LimitError, UnreadableError
from forensics.findings import Edit, Finding, Fix, Span, Verdict, excerpt
from forensics.history.history import Fate, History
from forensics.messages import say
from forensics.prose.citations import Citation, find_citations
from forensics.prose.filenames import Token
from forensics.prose.historical import is_record, tells_of_removal
from forensics.session import Session

_CUE_REACH = 400
# Given the commit that wrote a reference, what is wrong with it, if anything.
Judge = Callable[[History, str], Finding | None]


class Context:
    def __init__(self, document: Document, session: Session) -> None:
        self.document, self.session, self.tree = document, session, session.source
        self.folder = dirname(document.path)

    @property
    def applies(self) -> bool:
        """Text from outside the tree has no history, and no folder for its links to start from."""
        is_dated = self.session.settings.for_path(self.document.path).dated
        return self.document.is_file and not is_dated and self.document.path in self.tree.index.paths

    @cached_property
    def citations(self) -> list[Citation]:
        """The `anchor` rule judges these, with the files, names and quotes that belong to them."""
        return find_citations(self.document)[0]

    def is_cited_file(self, token: Token) -> bool:
        return any(offset in self._cited_files for offset in (token.offset, token.end))

    def is_cited_word(self, token: Token) -> bool:
        offsets = self._cited_words.get(token.text, [])
        return bisect(offsets, token.offset - _CUE_REACH) < bisect(offsets, token.offset + _CUE_REACH)

    def is_cited_block(self, block: Element) -> bool:
        near = (each for each in self.citations if block.start - _CUE_REACH < each.offset < block.end + _CUE_REACH)
        return any(each.cues.block and "\n".join(each.cues.block.lines) in block.code for each in near)

    @cached_property
    def _cited_files(self) -> set[int]:
        paths = (file.path for citation in self.citations for file in citation.files[:1])
        return {offset for path in paths for offset in (path.offset, path.end)}

    @cached_property
    def _cited_words(self) -> dict[str, list[int]]:
        offsets = defaultdict(list)
        for citation in sorted(self.citations, key=lambda each: each.offset):
            cues = (*citation.cues.names, *citation.cues.fragments)
            for word in {word for cue in cues for word in re.findall(r"\w+", cue.text)}:
                offsets[word].append(citation.offset)
        return offsets

    def is_excused(self, token: Token) -> bool:
        return is_record(self.document, token.offset) or tells_of_removal(self.document, token.offset)

    def against_history(self, rule: str, token: Token, judge: Judge, is_evident: bool = True) -> Iterator[Finding]:
        """For a reference that the tree does not bear out.

        Where the clone lacks the history, one that `is_evident` is left open. Any other may be no reference at all.
        """
        history = self.session.history
        if not history or is_record(self.document, token.offset):
            return
        found, gap, reason = None, None, ""
        try:
            commit = history.dating(self.document).written(token.offset, token.end)
            if commit and history.precedes_tree(commit):
                found = judge(history, commit)
                if not found and history.commits.is_cut_off(commit):
                    gap, reason = (
                        Gap.COMMITS,
                        say("this is not here now, and the clone's history is too short to say if it was"),
                    )
        except (UnreadableError, LimitError) as error:
            gap, reason = error.gap, error.message
        if gap and is_evident:
            found = replace(self.finding(rule, Verdict.UNVERIFIED, token, reason), gap=gap)
        if found and not tells_of_removal(self.document, token.offset) and not self._names_successor(token, found):
            yield found

    def _names_successor(self, token: Token, found: Finding) -> bool:
        """A sentence with both the old words and the new tells of the change."""
        if found.verdict is not Verdict.MOVED or found.stated != token.text or not found.replacement:
            return False
        return bool(re.search(rf"(?<![\w./#-]){re.escape(found.replacement)}(?![\w/-])", found.context))

    def _is_linked_heading(self, token: Token) -> bool:
        in_heading = any(each.kind is ElementKind.HEADING for each in self.document.enclosing(token.offset))
        return in_heading and f"(#{token.text.lower()}" in self.document.text

    def finding(self, rule: str, verdict: Verdict, token: Token, observed: str, *about: str) -> Finding:
        document = self.document
        at, end = document.location(token.offset), document.location(token.end)
        # Thousands hold, and only a full report shows their sentences.
        context = document.sentence(token.offset) if verdict is not Verdict.HOLDS or self.session.detailed else ""
        return Finding(rule, verdict, at, token.text, observed, end=end, context=context, about=about)

    def holds(self, rule: str, token: Token, observed: str, path: str, line: int | None = None) -> Finding:
        found = self.finding(rule, Verdict.HOLDS, token, observed, path)
        return self.pointing(found, Span(path, line, line)) if line else found

    def pointing(self, finding: Finding, span: Span) -> Finding:
        with suppress(UnreadableError):
            if self.session.detailed:
                shown = excerpt(say("What the code has now"), span, self.tree.open(span.path).between)
                finding = replace(finding, excerpts=(shown,))
        return replace(finding, actual=span)

    def stale(self, rule: str, token: Token, subject: str, fate: Fate, written: str | None, *about: str) -> Finding:
        """`subject` is gone, and `written` is the text for its successor."""
        change = change_name(fate.commit)
        if written and fate.successor:
            observed = say("{old} became {new} in {change}", old=subject, new=fate.successor, change=change)
            found = self.finding(rule, Verdict.MOVED, token, observed, *about)
            found = with_replacement(found, written, fate.is_sure)
            found = replace(found, fix=None) if self._is_linked_heading(token) else found
        else:
            observed = say("{old} was removed in {change}", old=subject, change=change)
            found = self.finding(rule, Verdict.REFUTED, token, observed, *about)
        return replace(found, cause=f"{subject} {fate.commit} {found.verdict}", basis=("commit",))


@lru_cache(maxsize=1)
def context_of(document: Document, session: Session) -> Context:
    return Context(document, session)


def change_name(commit: str | None) -> str:
    return commit[:8] if commit else say("an uncommitted change")


def with_replacement(finding: Finding, text: str, is_safe: bool = False) -> Finding:
    return replace(finding, replacement=text, fix=Fix((Edit(finding.at, finding.stated, text),), is_safe))
