import random
import re
from dataclasses import replace

import pyromark
import pytest

from forensics.changes.model import Change
from forensics.findings import Hazards, Span, Verdict
from forensics.render.formats import RenderOptions
from forensics.render.markdown_text import code, escape, prose
from forensics.render.pages.links import span_url
from forensics.render.pages.markdown import step_summary
from forensics.results import Forge, Provenance
from tests.render.pages import Page
from tests.render.reviews import EXAMPLE, LANES, MARKUP, added_file, finding, large, made_of, raced, review, shown

EXTENSIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH
# What a forge links in text that is not code.
LINKED = re.compile(r"@\w|[#!]\d|GH-\d|://|www\.|:smile:|\bdeadbeef\b")
FRAGMENTS = [
    *"\\`*_[]()<>&|~$#!@:-+=.%/1a中",
    " ",
    "  ",
    "``",
    "www.",
    "https://",
    "GH-1",
    ":smile:",
    "deadbeef",
    "&lt;",
]


def parsed(markdown):
    return Page(pyromark.html(markdown, options=EXTENSIONS))


def test_the_table_puts_discrepancies_first_and_folds_the_rest(stale):
    page = parsed(stale.run("check", "--format", "markdown").out)
    assert page.texts("th")[:4] == ["#", "What was stated, and where", "What was found", "Verdict"]
    cells = page.texts("td")
    assert cells[0::4] == ["1", "2", "3", "4", "5"]
    assert cells[3::4] == ["refuted", "moved", "moved", "unverified", "holds"]
    assert cells[5] == "src/pool.py:5 → 9docs/guide.md:5"
    assert page.texts("summary") == ["Left unverified (1)", "Confirmed (1)", "Provenance"]


def test_the_chinese_report_has_chinese_punctuation(checkout):
    text = checkout.run(*EXAMPLE, "--format", "markdown", "--lang", "zh", "-v").out
    assert "行号映射：1–151 不变，152 替换为 152–153，" in text
    assert "- 版本：forensics" in text
    assert "<summary>未能证实（1）</summary>" in text


def opening(markdown):
    """The lines that a reader sees before opening any fold."""
    return [line for line in re.sub("(?s)<details>.*?</details>", "", markdown).splitlines() if line]


def test_a_comment_opens_with_what_the_forge_does_not_show(half_fixed):
    text = half_fixed.run("report", "HEAD", "--format", "markdown").out
    seen = parsed("\n\n".join(opening(text)))
    assert seen.texts("h3") == ["Discrepancy table", "Left behind", "Outline"]
    assert len(opening(text)) <= 16
    assert {"2 × 3 = 7", "for s in stale[1:]:", "- app.pool:warm_sockets", "drain_idle"} <= set(seen.texts("code"))
    assert "4 × 8 = 36" not in seen.texts("code") and "4 × 8 = 36" in text
    assert parsed(text).texts("summary") == ["Older than this change (1)", "Provenance"]
    assert "stale[0:]" not in text
    assert "+    for s in stale[0:]:" in half_fixed.run("report", "HEAD", "--format", "markdown", "-v").out


def test_a_comment_folds_all_but_the_first_rows():
    text = shown(replace(large(2000), kind="report", change=Change("a", "b", ())), "markdown")
    assert "\n".join(opening(text)).count("**moved**") == 5
    assert (text.count("**moved**"), parsed(text).texts("summary")[0]) == (400, "Show more (395)")


def test_one_cause_has_one_row_and_its_picture_stays_whole():
    page = parsed(shown(raced(30), "markdown").replace("<br>", "<br>&#10;"))
    assert page.texts("td")[3::4] == ["refuted"]
    assert page.texts("pre")[0] == "\n".join(LANES)
    assert page.texts("td")[2].endswith("k0.h:10, k1.h:11 and 19 more")


def test_the_example_has_every_section_in_both_languages(checkout):
    english, chinese = (
        parsed(checkout.run(*EXAMPLE, "--format", "markdown", "-v", "--lang", lang).out) for lang in ("en", "zh")
    )
    assert english.texts("h3") == [
        "Discrepancy table",
        "Kernel hazards fixed",
        "Outline",
        "Paragraphs whose code changed",
    ]
    assert chinese.texts("h3") == ["差异表", "已修复的 Kernel 隐患", "改动概要", "所引代码有改动的段落"]
    assert [summary.partition(" (")[0] for summary in english.texts("summary")] == [
        "Kernel checks undecided",
        "Model evidence",
        "Left unverified",
        "Confirmed",
        "The change",
        "Changed lines",
        "Provenance",
    ]
    assert "Line map: 1–151 unchanged, 152 replaced by 152–153, 153–262 shifted +1" in english.texts("p")
    assert not re.search(r"\b(refuted|holds|which|assumptions?)\b", chinese.outside("code"))


@pytest.mark.parametrize("seed", range(5))
def test_any_text_comes_back_as_it_was(seed):
    chance = random.Random(seed)
    for _ in range(600):
        text = "".join(chance.choices(FRAGMENTS, k=chance.randint(1, 9))).strip() or "a"
        for write in (escape, code, prose):
            for frame, tags in (("{}", {"p"}), ("|a|\n|-|\n| {} |", {"table", "thead", "tbody", "tr", "th", "td"})):
                page = parsed(frame.format(write(text)))
                (found,) = page.texts("p" if "p" in tags else "td")
                assert page.tags <= tags | {"code"}, text
                assert not LINKED.search(page.outside("code")), text
                assert found == text or (write is prose and found == text.replace("`", "")), text


def test_no_field_of_a_report_becomes_markup():
    page, harmless = (parsed(shown(made_of(text), "markdown")) for text in (MARKUP, "words"))
    assert [tag for tag in page.order if tag != "code"] == [tag for tag in harmless.order if tag != "code"]
    assert not LINKED.search(page.outside("code"))


def test_a_comment_drops_the_least_important_first():
    files = tuple(added_file(f"file{index}.py", ["x = 1"] * 150) for index in range(30))
    report = replace(large(2000), kind="report", change=Change("a", "b", files))
    text = shown(report, "markdown", verbose=True)
    assert 60_000 < len(text) <= 65_536
    assert text.count("**moved**") == 400
    assert "file29.py | added" in text and "| holds |" not in text
    assert "left out to fit 65,536 characters" in text and "<summary>Provenance" in text


def test_what_holds_does_not_fill_a_comment():
    brief = shown(large(200), "markdown")
    assert (brief.count("**moved**"), brief.count("| holds |")) == (40, 0)
    assert "(160 hold, 40 moved)" in brief and "left out to fit" not in brief
    assert shown(large(200), "markdown", verbose=True).count("| holds |") == 160


def test_too_many_discrepancies_are_counted():
    text = shown(review(map(finding, range(1, 3001))), "markdown")
    assert 65_300 < len(text) <= 65_536
    assert f"_{3000 - text.count('**moved**'):,} more left out for size._" in text


def test_a_step_summary_is_measured_in_bytes():
    findings = [finding(line, observed="实查" * 200) for line in range(1, 1001)]
    text = step_summary(review(findings), RenderOptions())
    assert 1_040_000 < len(text.encode()) <= 1 << 20


@pytest.mark.parametrize("letters", ["x", "`", "_", "@a ", ":", "1", "("])
def test_a_line_of_a_megabyte_is_clipped(letters):
    text = shown(made_of((letters * 1_000_000)[:1_000_000]), "markdown")
    assert len(text) <= 65_536
    assert "<summary>Provenance" in text


@pytest.mark.parametrize(
    ("kind", "lines", "document"),
    [
        ("github", "blob/abc/a%20%281%29.c#L3-L5", "blob/abc/a.md?plain=1#L3"),
        ("gitlab", "-/blob/abc/a%20%281%29.c#L3-5", "-/blob/abc/a.md?plain=1#L3"),
        ("gitcode", "blob/abc/a%20%281%29.c#L3-L5", "blob/abc/a.md?plain=1#L3"),
    ],
)
def test_each_forge_has_its_own_addresses(kind, lines, document):
    forge = Forge(kind, "https://example.com/o/r", "abc")
    assert span_url(forge, Span("a (1).c", 3, 5)) == f"https://example.com/o/r/{lines}"
    assert span_url(forge, Span("a.md", 3, 3)) == f"https://example.com/o/r/{document}"
    for elsewhere in (Span("a.c", 1, 1, "stored"), Span("<stdin>", 1, 1), Span("../a.md", 1, 1)):
        assert span_url(forge, elsewhere) is None


def test_locations_link_to_the_remote(stale):
    stale.git("remote", "add", "origin", "git@github.com:owner/name.git")
    url = f"https://github.com/owner/name/blob/{stale.git('rev-parse', 'HEAD')}/docs/guide.md?plain=1#L5"
    assert f"[docs/guide.md:5]({url})" in stale.run("check", "--format", "markdown").out


def test_a_fixed_hazard_is_not_linked_to_the_lines_that_replaced_it():
    hazards = Hazards((), fixed=(finding(3, path="k.h"),), left=(finding(8, path="k.h"),), undecided=())
    provenance = Provenance("1.0", "", (), Forge("github", "https://example.com/o/r", "new"))
    text = shown(
        review(change=Change("old", "new", ()), old_pin="old", hazards=hazards, provenance=provenance), "markdown"
    )
    assert "- old/k.h:3: " in text
    assert "- [k.h:8](https://example.com/o/r/blob/new/k.h#L8): " in text


def test_a_clean_run_is_short():
    text = shown(review([finding(1, Verdict.HOLDS)]), "markdown")
    assert "**No discrepancies**" in text
    assert "Discrepancy table" not in text
