"""A review as one page that fetches nothing."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup

from forensics.render.options import RenderOptions
from forensics.render.pages.context import Data, build_context
from forensics.render.pages.html_source import excerpt_html, hunk_html
from forensics.render.pages.templating import environment
from forensics.render.rows import SHORT_TABLE
from forensics.results import Review

DETAILED = True

# How many lines of source a page holds.
EXCERPT_LINES = 40_000
PATCH_LINES = 20_000
PATCH_LINES_OF_A_FILE = 1_000
# Highlighting is the slow part, so it stops after this much, once in the excerpts and once in the patch.
HIGHLIGHTED_CHARACTERS = 400_000


@dataclass
class _Allowance:
    lines: int
    highlighted: int = HIGHLIGHTED_CHARACTERS

    def spend(self, lines: Sequence[str]) -> bool:
        """Count these lines as shown, and say whether to highlight them."""
        self.lines -= len(lines)
        self.highlighted -= sum(map(len, lines))
        return self.highlighted >= 0


def render(review: Review, options: RenderOptions) -> str:
    return environment("html").get_template("report.html.j2").render(context(review, options, whole=options.verbose))


def context(review: Review, options: RenderOptions, whole: bool = True) -> Data:
    """The shared context, with `html` on each excerpt and file, and the page's style and script."""
    data = build_context(review, options.language, "html", whole)
    hazards = [finding for name in ("fixed", "left") for finding in data["hazards"].get(name, ())]
    _add_excerpts([*hazards, *data["findings"], *data["undecided"]])
    if data["change"]:
        allowance = _Allowance(PATCH_LINES)
        for file in data["change"]["files"]:
            _add_patch(file, allowance)
    style, script = (files("forensics.templates").joinpath(f"report.{end}").read_text("utf-8") for end in ("css", "js"))
    script_hash = b64encode(sha256(script.encode()).digest()).decode()
    page = {"style": Markup(style), "script": Markup(script), "script_hash": script_hash, "short_table": SHORT_TABLE}
    return data | {"page": page}


def _add_excerpts(findings: list[Data]) -> None:
    allowance = _Allowance(EXCERPT_LINES)
    for finding in findings:
        fits = allowance.lines > 0
        for excerpt in finding["excerpts"]:
            at, lines = excerpt["at"], excerpt["lines"] if fits else []
            cited = range(at["start"], at["end"] + 1)
            html = excerpt_html(at["path"], lines, excerpt["first_line"], cited, allowance.spend(lines))
            excerpt["html"] = Markup(html)


def _add_patch(file: Data, allowance: _Allowance) -> None:
    room = min(allowance.lines, PATCH_LINES_OF_A_FILE)
    file["lines_left_out"] = 0
    for hunk in file["hunks"]:
        lines = hunk["lines"][:room]
        room -= len(lines)
        html = hunk_html(file["path"], lines, hunk["old_start"], hunk["new_start"], allowance.spend(lines))
        hunk["html"] = Markup(html)
        file["lines_left_out"] += len(hunk["lines"]) - len(lines)
