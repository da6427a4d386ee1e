"""The pieces of Markdown from which a draft is made. Every block is a message, or else is in no language."""

from collections.abc import Iterable, Sequence

from forensics.findings import Span
from forensics.investigate.citing import ID_LENGTH
from forensics.investigate.draft import Draft
from forensics.messages import joined, say
from forensics.render.markdown_text import code, fenced
from forensics.source.symbols.languages import language_of

# Families of languages, by which no forge highlights.
_UNNAMED = ("unknown", "slashes", "hashes", "prose", "markup")
_UNCHECKED = "<!-- forensics: ignore because {} -->"


class Side:
    """Cites and quotes the code before or after the change."""

    def __init__(self, draft: Draft, is_old: bool) -> None:
        self.snapshot, self.pin = (draft.old, draft.old_pin) if is_old else (draft.new, draft.new_pin)

    def cite(self, span: Span) -> str:
        return code(f"{self.pin}/{span}" if self.pin else str(span))

    def quote(self, span: Span) -> str:
        language = language_of(span.path)
        lines = self.snapshot.lines(span.path)[span.start - 1 : span.end]
        return fenced("\n".join(lines), "text" if language in _UNNAMED else language)


def heading(level: int, title: str) -> str:
    return joined(["#" * level, title], " ")


def bullets(items: Iterable[str]) -> str:
    return joined((joined(["-", item], " ") for item in items), "\n")


def table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = (joined(["|", joined(row, " | "), "|"], " ") for row in rows)
    return joined([header, "|" + "---|" * len(rows[0]), *body], "\n")


def todo(question: str) -> str:
    return say("> **TODO** {question}", question=question)


def unchecked(block: str, reason: str) -> str:
    """For one line, or a fenced block, that this repository cannot confirm."""
    return joined([_UNCHECKED.format(reason), block], "\n")


def commit_name(commit: str) -> str:
    return code(commit[:ID_LENGTH])


def short_name(qualified: str) -> str:
    return code(qualified.replace("::", ".").rpartition(".")[2])


def series(items: Sequence[str]) -> str:
    """As in "a, b and c"."""
    if len(items) == 1:
        return items[0]
    if len(items) == 2:
        return say("{first} and {second}", first=items[0], second=items[1])
    return say("{first}, {rest}", first=items[0], rest=series(items[1:]))


def reported(text: str) -> str:
    """Somebody else's words, which `check` must not take for statements of the draft."""
    return fenced(text, "gitcommit")
