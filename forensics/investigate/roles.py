"""What a file is for: source, a test, a document, or the output of a program."""

import re
from enum import StrEnum

from forensics.source.generated import says_generated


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
