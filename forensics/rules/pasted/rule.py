"""The output of wc -l, diff, grep and git diff --stat is recomputed from the snapshots that it names."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.rules.pasted.transcripts import bare_stats, transcripts
from forensics.session import Session

TITLE = "Pasted command output is what the command prints"
ADVICE = "Run the command again and paste what it prints."


def check(document: Document, session: Session) -> Iterator[Finding]:
    found = list(transcripts(document))
    if document.is_description:
        found += list(bare_stats(document, found))
    for transcript in found:
        # Most runs meet no pasted output, and need neither the commands nor the code that compares trees.
        from forensics.rules.pasted.replaying import replayed

        yield from replayed(document, transcript, session)
