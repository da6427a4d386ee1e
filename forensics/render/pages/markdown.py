"""A review as Markdown that fits where it is going: a pull request's comment, or a job's summary."""

from bisect import bisect_left
from collections.abc import Callable

from forensics.render.options import RenderOptions
from forensics.render.pages.context import Data, build_context
from forensics.render.pages.templating import environment
from forensics.render.sections import SHORT_TABLE
from forensics.render.wording import clip
from forensics.results import Review

DETAILED = True
COMMENT_CHARACTERS = 65_536
SUMMARY_BYTES = 1 << 20

# The lists that may be shortened, the most important first. The conclusions and the provenance always stay.
_PARTS = (
    "problems",
    "attention",
    "hazards",
    "remarks",
    "touched",
    "files",
    "models",
    "patches",
    "known",
    "unverified",
    "holds",
)
# Old debt and what holds would fill every comment to its limit, so without --verbose these lists are cut short.
_QUIET = ("known", "unverified", "holds")
# Each list gets this many entries before any gets more, so that one long list does not push out all the others.
_FIRST_FEW = 10
_PATCH_LINES_OF_A_FILE = 200
_LONGEST_PATCH_LINE = 300


def render(review: Review, options: RenderOptions) -> str:
    return _fitted(context(review, options), COMMENT_CHARACTERS, len, options.verbose)


def step_summary(review: Review, options: RenderOptions) -> str:
    return _fitted(context(review, options), SUMMARY_BYTES, _bytes, options.verbose)


def context(review: Review, options: RenderOptions) -> Data:
    return build_context(review, options.language, "markdown")


def _bytes(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))


def _lists(data: Data) -> dict[str, list[Data]]:
    findings, files = data["findings"], data["change"]["files"] if data["change"] else []
    return {
        **{name: data[name] for name in ("problems", "remarks", "touched", "models")},
        **{name: [row for row in findings if row["standing"] == name] for name in _QUIET},
        "attention": [row for row in findings if row["attention"]],
        "hazards": [row | {"group": name} for name, rows in data["hazards"].items() for row in rows],
        "files": files,
        "patches": [file | _patch(file["hunks"]) for file in files if file["hunks"]],
    }


def _patch(hunks: list[Data]) -> Data:
    lines: list[str] = []
    room = _PATCH_LINES_OF_A_FILE
    for hunk in hunks:
        if shown := hunk["lines"][: max(room, 0)]:
            lines += [f"{hunk['ranges']} {hunk['symbol'] or ''}".rstrip(), *shown]
            lines += [f"\\ {hunk['note']}"] if hunk["note"] else []
        room -= len(hunk["lines"])
    return {"patch": "\n".join(clip(line, _LONGEST_PATCH_LINE) for line in lines), "lines_left_out": max(-room, 0)}


def _fitted(data: Data, limit: int, size: Callable[[str], int], verbose: bool) -> str:
    template = environment("markdown").get_template("report.md.j2")
    lists = _lists(data)
    totals = {name: len(lists[name]) for name in _PARTS}
    wanted = totals if verbose else totals | {name: min(totals[name], SHORT_TABLE) for name in _QUIET}

    rows: dict[int, str] = {}

    def once(write: Callable[[Data], str], row: Data) -> str:
        if row["number"] not in rows:
            rows[row["number"]] = write(row)
        return rows[row["number"]]

    def attempt(counts: dict[str, int]) -> str | None:
        """The report with this many entries of each list, or None as soon as it proves too long."""
        parts = {name: {"shown": lists[name][: counts[name]], "total": totals[name]} for name in _PARTS}
        pieces, used = [], 0
        for piece in template.generate(data, parts=parts, once=once, limit=None if counts == wanted else limit):
            pieces.append(piece)
            used += size(piece)
            if used > limit and any(counts.values()):
                return None
        return "".join(pieces)

    def most_that_fit(name: str, counts: dict[str, int], ceiling: int) -> int:
        if attempt(counts | {name: ceiling}):
            return ceiling
        more = range(counts[name] + 1, ceiling)
        return counts[name] + bisect_left(more, True, key=lambda count: not attempt(counts | {name: count}))

    if whole := attempt(wanted):
        return whole
    counts = dict.fromkeys(_PARTS, 0)
    for name in _PARTS[: _PARTS.index("models")]:
        counts[name] = most_that_fit(name, counts, min(totals[name], _FIRST_FEW))
    for name in _PARTS:
        counts[name] = most_that_fit(name, counts, wanted[name])
        if counts[name] < wanted[name]:
            break
    return attempt(counts) or ""
