"""The rule `pasted-output`: what a document shows is what the command prints."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.rules.pasted.transcripts import bare_stats, transcripts
from forensics.session import Session


def check(document: Document, session: Session) -> Iterator[Finding]:
    found = list(transcripts(document))
    if session.described:
        found += list(bare_stats(document, found))
    for transcript in found:
        # Most runs meet no pasted output, and need none of the commands.
        from forensics.rules.pasted.replaying import replayed

        yield from replayed(document, transcript, session)
