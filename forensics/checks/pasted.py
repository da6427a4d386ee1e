"""The rule `pasted-output`: what a document shows is what the command prints."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.evidence import Evidence
from forensics.figures.pasted.transcripts import bare_stats, transcripts
from forensics.findings import Finding


def check(document: Document, evidence: Evidence) -> Iterator[Finding]:
    found = list(transcripts(document))
    if evidence.described:
        found += list(bare_stats(document, found))
    for transcript in found:
        # Most runs meet no pasted output, and need none of the commands.
        from forensics.figures.pasted.replaying import replayed

        yield from replayed(document, transcript, evidence)
