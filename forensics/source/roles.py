"""What a file is for, judged by its path."""

import re
from enum import Enum, StrEnum, auto
from functools import lru_cache

from forensics.source.generated import says_generated
from forensics.source.symbols.languages import language_of


class Role(StrEnum):
    SOURCE = "source"
    TEST = "test"
    DOCUMENT = "document"
    GENERATED = "generated"


_TEST = re.compile(
    r"(?i:(?:^|/)(?:(?:[\w.]+[_.-])?(?:unit)?tests?|testsuite|testdata|testcases?|__tests__|ut|st|e2e|fixtures?)/|^spec/"
    r"|(?:^|/)(?:tests?[_.-]|conftest\.)[^/]*$|[_.-](?:unit)?tests?\.\w+$|\.spec\.[jt]sx?$|_spec\.rb$)"
    r"|[a-z]Tests?\.(?:java|kt|cs|scala|swift|php)$"
)
_PROSE = re.compile(
    r"(?i:\.(?:mdx?|markdown|rst|adoc|po)$)|(?:^|/)(?:README|NEWS|CHANGE(?:S|LOG)|AUTHORS|LICEN[CS]E|COPYING)(?:\.txt)?$"
)
_DOCUMENTS = re.compile(r"(?:^|/)(?:docs?|documentation|man)/|[a-z]\.[1-8](?:\.(?:in|xml))?$", re.IGNORECASE)
_GENERATED = re.compile(r"\.lock$|-lock\.\w+$|(?:^|/)go\.sum$|\.min\.(?:js|css)$|\.pb\.\w+$|_pb2(?:_grpc)?\.pyi?$")
# A header that only credits a tool, such as a coding assistant, stands above code that people go on to edit.
_WRITTEN_AGAIN = re.compile(
    "auto|@generated|generated (?:file|from)|edit|(?:not|n't) modify|自动|请勿".encode(), re.IGNORECASE
)


def role_of(path: str, content: bytes = b"") -> Role:
    """Without `content`, a generated file is known only by its name."""
    if _GENERATED.search(path) or (says_generated(content) and _WRITTEN_AGAIN.search(content, 0, 2000)):
        return Role.GENERATED
    if _TEST.search(path) and not _PROSE.search(path):
        return Role.TEST
    return Role.DOCUMENT if _PROSE.search(path) or _DOCUMENTS.search(path) else Role.SOURCE


class Part(Enum):
    """Whether the names in a file are ones that the project offers its readers."""

    # The project's own code, scripts and configuration.
    PRODUCT = auto()
    # Tests, examples and other people's code. A name in them is in use, but was hardly ever offered to a reader.
    SUPPORT = auto()
    # Documents, media, lock files and recorded data.
    CONTENT = auto()


_SUPPORT_FOLDER = re.compile(
    r"(?:^|/)(?:_+tests?|testing|examples?|[\w-]+[-_]examples|samples?|demos?|tutorials?|bench(?:es|marks?)?|docs?"
    r"|node_modules|_*mocks?_*)/|^\.[\w-]+/"
)
_RECORDED_FOLDER = re.compile(r"(?:^|/)_*(?:cassettes|fixtures?|test_?data|snapshots|goldens?)_*/")
# A name such as .travis.yml is the settings of some other tool.
_TOOL_SETTINGS = re.compile(r"\.[\w.-]+\.ya?ml")
_CONTENT_NAME = re.compile(
    r"(?:[.-]lock\.\w+|\.min\.\w+|\.(?:sum|map|snap|ipynb|jsonl|pot?|svg|png|jpe?g|gif|webp|ico|pdf|mp[34]|woff2?|ttf"
    r"|zip|gz|jar|bin|npy|wasm))$|^(?:change|history|news|readme|licen[cs]e|notice|authors)[a-z]*$|^\.?forensics[.-]",
    re.IGNORECASE,
)
_VENDORED = frozenset({"vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty"})
DATA_LANGUAGES = ("json", "yaml", "toml", "markup", "unknown")


@lru_cache(maxsize=1 << 16)
def part_of(path: str) -> Part:
    folder, slash, name = path.rpartition("/")
    language = language_of(name)
    if language in ("markdown", "prose") or _CONTENT_NAME.search(name):
        return Part.CONTENT
    is_support, is_recorded = _folder_parts(folder + slash)
    if is_recorded and language in DATA_LANGUAGES:
        return Part.CONTENT
    return Part.SUPPORT if is_support or _TEST.search(path) or _TOOL_SETTINGS.fullmatch(name) else Part.PRODUCT


def is_vendored(path: str) -> bool:
    return not _VENDORED.isdisjoint(path.split("/"))


@lru_cache(maxsize=1024)
def _folder_parts(folder: str) -> tuple[bool, bool]:
    return bool(_SUPPORT_FOLDER.search(folder)) or is_vendored(folder), bool(_RECORDED_FOLDER.search(folder))
