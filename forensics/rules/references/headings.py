"""Judges the heading to which a link leads. Sites spell these in many ways, so only letters and digits count."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple
from urllib.parse import unquote

from forensics.errors import ForensicsError
from forensics.findings import Finding, Verdict
from forensics.history.history import Fate, History
from forensics.messages import say
from forensics.prose.filenames import Token
from forensics.prose.written_paths import WrittenPath
from forensics.rules.references.context import Context, with_replacement
from forensics.rules.references.respelling import respelled
from forensics.source.symbols.headings import heading_definitions
from forensics.source.symbols.languages import language_of
from forensics.source.words import likeness, tokens
from forensics.text import decode_loosely, source_lines

_LABEL = re.compile(r"""\{:? ?#([^\s}]+)[^}\n]*\}|\b(?:id|name)=["']?([^\s"'>]+)|^\(([^\s)]+)\)=""", re.MULTILINE)
_MARKUP = re.compile(r"\]\([^)]*\)|\]\[[^\]]*\]|\{[^}]*\}\s*$|</?[a-z]+(?: [^>]*)?>")
_SAME_SECTION = 0.6
_MOST_PAGES = 40


class _Section(NamedTuple):
    title: str
    line: int
    words: frozenset[str]


def judge_heading(context: Context, fragment: Token, path: str) -> Iterator[Finding]:
    if language_of(path) != "markdown" or path not in context.tree.index.paths:
        return
    try:
        content = context.tree.read(path)
    except ForensicsError:
        return
    if section := _find(content, fragment.text):
        yield context.holds("path", fragment, say("{path} has this heading", path=path), path, section.line)
    else:
        yield from context.against_history(
            "path", fragment, partial(_as_written, context, fragment, path, content), False
        )


def with_heading(context: Context, history: History, commit: str, link: WrittenPath, found: Finding) -> Finding:
    """For a link to a page that is gone. Where the page was split, the link follows its heading."""
    old, fragment = found.about[0], link.fragment.text if link.fragment else ""
    if language_of(old) != "markdown" or (found.fix and _find(context.tree.read(found.about[-1]), fragment)):
        return found
    step = history.removal(commit, lambda each: history.had_file(each, old))
    pages = [path for path in step.changed if language_of(path) == "markdown" and path in context.tree.index.paths]
    homes = [path for path in pages[:_MOST_PAGES] if _find(context.tree.read(path), fragment)]
    homes = [path for path in homes if not _find(step.before(path), fragment)]
    if len(homes) == 1:
        text = respelled(link.token.text, context.folder, old, homes[0], link.use)
        return context.stale("path", link.token, f"{old}#{fragment}", Fate(step.commit, homes[0]), text, old, homes[0])
    return with_replacement(found, found.replacement) if found.verdict is Verdict.MOVED and found.replacement else found


def _as_written(
    context: Context, fragment: Token, path: str, now: bytes, history: History, commit: str
) -> Finding | None:
    def section_at(commit: str) -> _Section | None:
        source = history.source_at(commit, path)
        return _find(source.content, fragment.text) if source else None

    if not section_at(commit):
        return None
    step = history.removal(commit, lambda each: bool(section_at(each)))
    before, old = _sections(step.before(path)), section_at(step.parent)
    added = [each for key, each in _sections(step.after(path)).items() if key not in before and key in _sections(now)]
    words = old.words if old else frozenset()
    best = max(added, key=lambda each: likeness(words, each.words), default=None)
    slug = _slug(best.title) if best and likeness(words, best.words) >= _SAME_SECTION else None
    return context.stale(
        "path", fragment, f"{path}#{fragment.text}", Fate(step.commit, slug and f"#{slug}"), slug, path
    )


def _find(content: bytes, fragment: str) -> _Section | None:
    """A site numbers the headings that have the same title."""
    sections, text = _sections(content), unquote(fragment)
    return sections.get(_key(text)) or sections.get(_key(re.sub(r"[-_]\d+$", "", text)))


@lru_cache(maxsize=32)
def _sections(content: bytes) -> dict[str, _Section]:
    lines, text, found = source_lines(content), decode_loosely(content), {}
    for label in _LABEL.finditer(text):
        name = label[label.lastindex or 0]
        found[_key(name)] = _Section(name, text.count("\n", 0, label.start()) + 1, frozenset())
    for heading in sorted(heading_definitions(lines), key=lambda each: -each.line):
        title, body = _MARKUP.sub("", heading.name), lines[heading.line : min(heading.end, heading.line + 12)]
        found[_key(title)] = _Section(title, heading.line, frozenset(tokens(" ".join(body))))
    return found


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()


def _slug(title: str) -> str:
    """As GitHub spells it."""
    return re.sub(r"[^\w -]", "", title.strip().lower()).replace(" ", "-")
