"""A flag, an environment variable or a target is stale if the project took it then, and no longer does."""

from collections.abc import Iterator

from forensics.documents.document import Document
from forensics.findings import Finding
from forensics.messages import say
from forensics.prose.commands import written_targets
from forensics.prose.regions import Style
from forensics.prose.written_names import is_variable, written_names
from forensics.rules.references.context import context_of
from forensics.rules.references.flags import judge_flag
from forensics.rules.references.removed_names import removed_names
from forensics.rules.references.targets import judge_target
from forensics.session import Session

TITLE = "A flag, variable or target that the project took is still taken"
ADVICE = (
    "Write the new option, which `forensics check --fix --unsafe-fixes` does where it is known, or reword the text."
)


def check(document: Document, session: Session) -> Iterator[Finding]:
    context = context_of(document, session)
    if not context.applies:
        return
    yield from (found for found in removed_names(context) if found.rule == "option")
    for name in written_names(document):
        if name.is_flag:
            yield from judge_flag(context, name)
        elif name.region.style is Style.SPAN and is_variable(document.text, name.token):
            for path in session.source.words.holders(name.token.text)[:1]:
                yield context.holds("option", name.token, say("the code has this variable"), path)
    for target in written_targets(document):
        yield from judge_target(context, target)
