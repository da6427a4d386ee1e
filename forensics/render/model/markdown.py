"""A model's evidence as Markdown. It has no headings, so it fits at any depth of a report."""

from collections.abc import Iterator, Sequence

from forensics.memory.evidence import ModelEvidence
from forensics.messages import translate
from forensics.render.markdown_text import escape, fenced
from forensics.render.model import wording as words
from forensics.render.model.text import pictures_text


def model_markdown(evidence: ModelEvidence, language: str = "en") -> str:
    return "\n\n".join(filter(None, _blocks(evidence, language))) + "\n"


def _blocks(evidence: ModelEvidence, language: str) -> Iterator[str]:
    def show(text: str) -> str:
        return escape(translate(text, language))

    def table(rows: Sequence[Sequence[str]]) -> str:
        width = len(rows[0])
        lines = [[*map(show, row), *[""] * (width - len(row))] for row in rows]
        return "\n".join(f"| {' | '.join(line)} |" for line in (lines[0], ["---"] * width, *lines[1:]))

    yield from (f"**{show(title)}**" for title in words.titles(evidence))
    yield show(words.assumptions(evidence))
    for operation in evidence.operations:
        yield f"**{operation.number}.** {show(words.operation_heading(operation))}"
        if words.has_table(operation):
            yield table([row if len(row) > 1 else ["…", *row] for row in words.step_table(operation)])
    yield show(words.operations_left_out(evidence))
    for output in evidence.outputs:
        yield f"**{show(words.output_heading(output))}**"
        yield table([words.fate_header(output), *map(words.fate_row, output.groups)])
        if output.samples:
            yield table(words.sample_table(output))
    if evidence.pictures:
        yield fenced(pictures_text(evidence, language), "text")
    yield f"**{show(words.hazard_heading(evidence))}**"
    yield "\n".join(f"- `{danger.kind}` {show(words.hazard_sentence(danger))}" for danger in evidence.hazards)
    yield show(words.hazards_left_out(evidence))
