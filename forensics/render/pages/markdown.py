"""A review as Markdown that fits where it is going: a pull request's comment, or a job's summary."""

from bisect import bisect_left
from collections.abc import Callable

from forensics.investigate.left_behind import RULE as LEFT_BEHIND
from forensics.render.options import RenderOptions
from forensics.render.pages.context import Data, build_context
from forensics.render.pages.templating import environment
from forensics.render.rows import SHORT_TABLE
from forensics.render.standing import grouped
from forensics.render.wording import clip
from forensics.results import Review

DETAILED = True
COMMENT_CHARACTERS = 65_536
SUMMARY_BYTES = 1 << 20

# The lists that may be shortened, the most important first. The conclusions, outline and provenance always stay.
_PARTS = (
    "problems",
    "attention",
    "left_behind",
    "fixed",
    "remarks",
    "touched",
    "older",
    "left",
    "undecided",
    "files",
    "models",
    "patches",
    "known",
    "unverified",
    "holds",
)
# Without --verbose, how many entries a list has at most. The forge shows the diff, and old debt would fill any comment.
_BRIEF = {"files": 0, "patches": 0, "models": 3} | dict.fromkeys(("older", "known", "left", "undecided"), 10)
# Each list gets this many entries before any gets more, so that one long list does not push out all the others.
_FIRST_FEW = 10
_PATCH_LINES_OF_A_FILE = 200
_LONGEST_PATCH_LINE = 300


def render(review: Review, options: RenderOptions) -> str:
    return _fitted(review, options, COMMENT_CHARACTERS, len)


def step_summary(review: Review, options: RenderOptions) -> str:
    return _fitted(review, options, SUMMARY_BYTES, _bytes)


def context(review: Review, options: RenderOptions) -> Data:
    return build_context(review, options.language, "markdown")


def _bytes(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))


def _lists(data: Data, verbose: bool) -> dict[str, list[Data]]:
    findings, files = data["findings"], data["change"]["files"] if data["change"] else []
    return {
        **{name: data[name] for name in ("problems", "left_behind", "touched", "models")},
        **{name: [row for row in findings if row["standing"] == name] for name in ("known", "unverified", "holds")},
        **{name: _by_cause(data["hazards"].get(name, [])) for name in ("fixed", "left")},
        "attention": _by_cause([row for row in findings if row["attention"] and not row["older"]]),
        "older": [row for row in findings if row["attention"] and row["older"]],
        "undecided": _by_cause(data["undecided"]),
        "remarks": [remark for remark in data["remarks"] if remark["rule"] != LEFT_BEHIND],
        "files": files,
        "patches": [file | _patch(file["hunks"]) for file in files if verbose and file["hunks"]],
    }


def _by_cause(rows: list[Data]) -> list[Data]:
    return [first | {"others": others} for first, *others in grouped(rows, lambda row: (row["rule"], row["cause"]))]


def _patch(hunks: list[Data]) -> Data:
    lines: list[str] = []
    room = _PATCH_LINES_OF_A_FILE
    for hunk in hunks:
        if shown := hunk["lines"][: max(room, 0)]:
            lines += [f"{hunk['ranges']} {hunk['symbol'] or ''}".rstrip(), *shown]
            lines += [f"\\ {hunk['note']}"] if hunk["note"] else []
        room -= len(hunk["lines"])
    return {"patch": "\n".join(clip(line, _LONGEST_PATCH_LINE) for line in lines), "lines_left_out": max(-room, 0)}


def _fitted(review: Review, options: RenderOptions, limit: int, size: Callable[[str], int]) -> str:
    template = environment("markdown").get_template("report.md.j2")
    data = build_context(review, options.language, "markdown", whole=options.verbose)
    lists = _lists(data, options.verbose)
    totals = {name: len(lists[name]) for name in _PARTS}
    # A report checks every document, and most of what it confirms has nothing to do with the change.
    quiet = SHORT_TABLE if len(review.findings) <= SHORT_TABLE and review.kind != "report" else 0
    ceilings = {} if options.verbose else _BRIEF | {"unverified": quiet, "holds": quiet}
    wanted = {name: min(total, ceilings.get(name, total)) for name, total in totals.items()}

    rows: dict[int, str] = {}

    def once(write: Callable[[Data], str], row: Data) -> str:
        if row["number"] not in rows:
            rows[row["number"]] = write(row)
        return rows[row["number"]]

    def attempt(counts: dict[str, int]) -> str | None:
        """The report with this many entries of each list, or None as soon as it proves too long."""
        parts = {
            name: {"shown": lists[name][: counts[name]], "total": totals[name], "cut": counts[name] < wanted[name]}
            for name in _PARTS
        }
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
        counts[name] = most_that_fit(name, counts, min(wanted[name], _FIRST_FEW))
    for name in _PARTS:
        counts[name] = most_that_fit(name, counts, wanted[name])
        if counts[name] < wanted[name]:
            break
    return attempt(counts) or ""
