"""Lines of a file, as every JSON output gives them."""

from forensics.findings import Span


def span_data(span: Span | None) -> dict[str, object] | None:
    return None if span is None else {"path": span.path, "start": span.start, "end": span.end}
