"""What a file is to its project, judged by its path."""

import re
from enum import Enum, auto
from functools import lru_cache

from forensics.source.symbols.languages import language_of


class FileRole(Enum):
    # The project's own code, scripts and configuration.
    PRODUCT = auto()
    # Tests, examples and other people's code. A name in them is in use, but was hardly ever offered to a reader.
    SUPPORT = auto()
    # Documents, media, lock files and recorded data.
    CONTENT = auto()


_SUPPORT_FOLDER = re.compile(
    r"(?:^|/)(?:_*tests?_*|testing|[\w-]+[-_]tests?|e2e|spec|examples?|[\w-]+[-_]examples|samples?|demos?|tutorials?"
    r"|bench(?:es|marks?)?|docs?|vendor|_vendor|third[-_]?party|node_modules|_*mocks?_*)/|^\.[\w-]+/"
)
_RECORDED_FOLDER = re.compile(r"(?:^|/)_*(?:cassettes|fixtures?|test_?data|snapshots|goldens?)_*/")
# A name such as .travis.yml is the settings of some other tool.
_SUPPORT_NAME = re.compile(r"^\.[\w.-]+\.ya?ml$|^test_|^conftest\.|[._-](?:test|spec)s?\.\w+$|[a-z]Tests?\.\w+$")
_CONTENT_NAME = re.compile(
    r"(?:[.-]lock\.\w+|\.min\.\w+|\.(?:sum|map|snap|ipynb|jsonl|pot?|svg|png|jpe?g|gif|webp|ico|pdf|mp[34]|woff2?|ttf"
    r"|zip|gz|jar|bin|npy|wasm))$|^(?:change|history|news|readme|licen[cs]e|notice|authors)[a-z]*$|^\.?forensics[.-]",
    re.IGNORECASE,
)
_VENDORED = frozenset({"vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty"})
DATA_LANGUAGES = ("json", "yaml", "toml", "markup", "unknown")


@lru_cache(maxsize=1 << 16)
def role_of(path: str) -> FileRole:
    folder, slash, name = path.rpartition("/")
    language = language_of(name)
    if language in ("markdown", "prose") or _CONTENT_NAME.search(name):
        return FileRole.CONTENT
    is_support, is_recorded = _folder_roles(folder + slash)
    if is_recorded and language in DATA_LANGUAGES:
        return FileRole.CONTENT
    return FileRole.SUPPORT if is_support or _SUPPORT_NAME.search(name) else FileRole.PRODUCT


def is_vendored(path: str) -> bool:
    return not _VENDORED.isdisjoint(path.split("/"))


@lru_cache(maxsize=1024)
def _folder_roles(folder: str) -> tuple[bool, bool]:
    return bool(_SUPPORT_FOLDER.search(folder)), bool(_RECORDED_FOLDER.search(folder))
