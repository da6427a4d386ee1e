"""Signs that a name which left the code lives on outside it."""

import re
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from forensics.history.history import History
from forensics.history.steps import Step
from forensics.prose.filenames import Token
from forensics.prose.written_names import written_names
from forensics.rules.references.context import Context
from forensics.source.file import Source
from forensics.source.roles import Part, part_of
from forensics.source.word_index import code_of, words_in
from forensics.source.words import tokens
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
_QUALIFIER = re.compile(r"(?<![\w.])([a-z]\w*)(?:\.\w+)*\.$")
_MOST_FILES, _MOST_HOLDERS = 200, 12


def went_to_dependency(history: History, commit: str, word: str) -> bool:
    """Whether one of the files that have had the word since a commit lost it to a dependency."""
    paths = history.former_holders(commit, word)[:_MOST_HOLDERS]
    steps = [history.removal(commit, partial(history.had_word, path=path, word=word)) for path in paths]
    latest = max((step.commit for step in steps if step.commit), key=history.commits.time, default=None)
    return any(map(adopts_dependency, steps)) or bool(latest and went_to_dependency(history, latest, word))


@lru_cache(maxsize=64)
def adopts_dependency(step: Step) -> bool:
    """Whether a change begins to import a package that it adds to a manifest, as when a library is split off."""
    manifests = [path for path in step.changed if _MANIFEST.search(path)]
    packages = _packages(manifests, step.after) - _packages(manifests, step.before)
    edited = [path for path in step.changed if path not in manifests and part_of(path) is Part.PRODUCT]
    edited = edited[:_MOST_FILES] if packages else []
    modules = _imported(edited, step.after) - _imported(edited, step.before)
    return ".gitmodules" in manifests or not packages.isdisjoint(words_in(b" ".join(modules).replace(b"-", b"_")))


def _packages(manifests: list[str], read: Callable[[str], bytes]) -> set[bytes]:
    """Among the other words of the files."""
    words = words_in(encoded("\n".join(code_of(path, read(path)) for path in manifests)))
    return {word.replace(b"-", b"_") for word in words if word[:1].isalpha()}


def _imported(paths: list[str], read: Callable[[str], bytes]) -> set[bytes]:
    return {b"".join(found) for path in paths for found in _IMPORT.findall(read(path))}


def is_qualified_by_dependency(context: Context, token: Token) -> bool:
    """As in `numpy.linalg.norm`, whatever the project once called so."""
    found = _QUALIFIER.search(context.document.text, max(0, token.offset - 200), token.offset)
    return bool(found and _is_dependency(context, found[1]))


def may_be_inherited(context: Context, source: Source, word: str) -> bool:
    """Whether a public method or attribute was that of a Python class whose base is another project's."""
    if word.startswith("_") or not source.path.endswith(".py"):
        return False
    code = code_of(source.path, source.content)
    uses = re.finditer(rf"(?m)(?:^[ \t]+(?:async )?def |\bself\.){re.escape(word)}\b", code)
    headers = (re.findall(r"(?m)^class \w+(\([^)]*)?", code[: use.start()])[-1:] for use in uses)
    bases = {base for header in headers for base in re.findall(r"[(,]\s*(\w+)(?![\w.]|=)", "".join(header))}
    imports = re.findall(r"(?m)^from (\w+)[\w.]* import (\([^)]*|.*)", code)
    return any(not bases.isdisjoint(tokens(names)) and _is_dependency(context, package) for package, names in imports)


def is_in_foreign_family(context: Context, history: History, commit: str, word: str) -> bool:
    """Whether the document's nearest variable of the same prefix was never ours, as with a library's NCCL_DEBUG."""
    names = {each.token.text for each in written_names(context.document)}
    family = {each for each in names if each.startswith(word.partition("_")[0] + "_")}
    kept = {each for each in family if each in context.tree.words or not history.former_holders(commit, each)}
    shared = {each: len(set(each.split("_")).intersection(word.split("_"))) for each in kept}
    nearest = (each for each in kept if shared[each] == max(shared.values()))
    return any(Part.PRODUCT not in map(part_of, context.tree.words.holders(each)) for each in nearest)


def _is_dependency(context: Context, package: str) -> bool:
    tree = context.tree
    if package in sys.stdlib_module_names or tree.folders.ending_in(package) or tree.index.ending_in(f"{package}.py"):
        return False
    users = [path for path in tree.words.holders(package) if path.endswith(".py")][:_MOST_FILES]
    return any(re.search(rf"(?m)^\s*(?:from|import) {package}\b", tree.code(path)) for path in users)


def is_written_since(context: Context, history: History, removal: str | None, mentions: Iterable[Token]) -> bool:
    """Whether the document took the word up again after the code had lost it, other than to say so."""
    if not removal:
        return False
    later, dating = history.commits.descendants(removal), history.dating(context.document)
    dated = ((each, dating.written(each.offset, each.end)) for each in mentions)
    return any((commit == removal or commit in later) and not context.is_excused(each) for each, commit in dated)
