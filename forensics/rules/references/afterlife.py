"""Signs that a name which left the code lives on outside it."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from forensics.history.history import History
from forensics.history.steps import Step
from forensics.prose.filenames import Token
from forensics.rules.references.inquiry import Inquiry
from forensics.source.roles import FileRole, role_of
from forensics.source.word_index import code_of, words_in
from forensics.text import encoded

_MANIFEST = re.compile(
    r"(?:^|/)(?:go\.mod|setup\.(?:py|cfg)|pyproject\.toml|requirements\.txt|Cargo\.toml|package\.json|pom\.xml"
    r"|build\.gradle(?:\.kts)?|Gemfile|\.gitmodules)$"
)
# A package's name, or the whole path by which Go, C or JavaScript imports it.
_IMPORT = re.compile(
    rb"""^\s*(?:(?:from|import|(?:pub )?use) (\w+)(?!.*["'])|(?:\w+ )?"([\w./-]+)"$|#include <(.*)>"""
    rb"""|.*\b(?:from |require\()["']([\w@].*)["'])""",
    re.MULTILINE,
)
_MOST_FILES = 200


def went_to_dependency(history: History, commit: str | None) -> bool:
    """Whether the change that removed it also began to import a new dependency, as when a library is split off."""
    return _adopts_dependency(history.step(history.commits.parents(commit)[0] if commit else history.head, commit))


@lru_cache(maxsize=64)
def _adopts_dependency(step: Step) -> bool:
    manifests = [path for path in step.changed if _MANIFEST.search(path)]
    packages = _packages(manifests, step.after) - _packages(manifests, step.before)
    edited = [path for path in step.changed if path not in manifests and role_of(path) is FileRole.PRODUCT]
    edited = edited[:_MOST_FILES] if packages else []
    return ".gitmodules" in manifests or bool(packages & _imported(edited, step.after) - _imported(edited, step.before))


def _packages(manifests: list[str], read: Callable[[str], bytes]) -> set[bytes]:
    """Among the other words of the files."""
    words = words_in(encoded("\n".join(code_of(path, read(path)) for path in manifests)))
    return {word.replace(b"-", b"_") for word in words if word[:1].isalpha()}


def _imported(paths: list[str], read: Callable[[str], bytes]) -> set[bytes]:
    modules = (b"".join(found) for path in paths for found in _IMPORT.findall(read(path)))
    return words_in(b" ".join(modules).replace(b"-", b"_"))


def is_written_since(inquiry: Inquiry, history: History, removal: str | None, mentions: Iterable[Token]) -> bool:
    """Whether the document took the word up again after the code had lost it, other than to say so."""
    if not removal:
        return False
    later, dating = history.commits.descendants(removal), history.dating(inquiry.document)
    dated = ((each, dating.written(each.offset, each.end)) for each in mentions)
    return any((commit == removal or commit in later) and not inquiry.is_excused(each) for each, commit in dated)
