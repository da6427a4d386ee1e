"""`wc -l`, recomputed."""

import re
from collections.abc import Iterator

from forensics.messages import say
from forensics.rules.pasted.operands import AbsentError, NotOursError
from forensics.rules.pasted.recomputed import Invocation, Result, absent, no_such_file
from forensics.rules.pasted.transcripts import Line

_ROW = re.compile(r"(\d{1,12})(?:\s+(\S.*))?")
_TOTALS = ("total", "总用量", "总计")


def recompute_wc(run: Invocation) -> Iterator[Result]:
    """Each row names its own file, so that one absent snapshot leaves the other rows decided."""
    run.require_only("-l")
    operands = run.transcript.operands()
    rows = list(run.transcript.rows(_ROW))
    results: list[Result] = []
    real_total = 0
    for line, row in rows:
        typed = row[2] or (operands[0] if len(operands) == 1 else "")
        if typed in _TOTALS:
            if run.transcript.complete and len(results) == len(rows) - 1 and all(r.agrees is not None for r in results):
                observed = say("the files have {n:line|lines} in all", n=real_total)
                yield Result(line, int(row[1]) == real_total, observed, all(result.pinned for result in results))
        elif typed and (counted := _count(run, line, typed.strip("'"), int(row[1]))):
            results.append(counted[0])
            real_total += counted[1]
            yield counted[0]


def _count(run: Invocation, line: Line, typed: str, stated: int) -> tuple[Result, int] | None:
    try:
        place = run.locate(typed)
    except AbsentError as error:
        return absent(line, str(error)), 0
    except NotOursError:
        return None
    if not place.is_file:
        return no_such_file(line, place), 0
    # wc counts line feeds, so a last line without one is not counted.
    count = place.read().count(b"\n")
    return Result(line, count == stated, say("{path} has {n:line|lines}", path=typed, n=count), place.pinned), count
