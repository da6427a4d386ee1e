"""A file, folder, module or heading that is not in the tree is looked for where the text was written."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import WRONG, Finding
from forensics.prose.written_paths import Use, written_paths
from forensics.rules.references.context import context_of
from forensics.rules.references.files import judge_file
from forensics.rules.references.imports import judge_module
from forensics.rules.references.links import judge_link
from forensics.session import Session
from forensics.snapshots.ignored import would_ignore

TITLE = "A path, link or import leads to something in the tree"
ADVICE = "Run `forensics check --fix` for a file that moved. Reword or remove a reference to one that is gone."

_JUDGES = {Use.TEXT: judge_file, Use.LINK: judge_link, Use.INCLUDE: judge_link, Use.MODULE: judge_module}


def check(document: Document, session: Session) -> Iterator[Finding]:
    context = context_of(document, session)
    if not context.applies:
        return
    paths = (each for each in written_paths(document) if not context.is_cited_file(each.token))
    findings = [found for each in paths for found in _JUDGES[each.use](context, each)]
    # What git ignores is made by a build or by the reader, so no checkout need have it.
    absent = {found.about[0] for found in findings if found.verdict in WRONG} - session.source.index.paths.keys()
    ignored = would_ignore(session.workspace.repository, absent)
    yield from (found for found in findings if ignored.isdisjoint(found.about[:1]))
