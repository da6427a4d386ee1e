import random
import re
from dataclasses import replace

import pytest

from forensics.changes.model import Change
from forensics.findings import Verdict
from forensics.render.pages import html
from forensics.render.pages.html_source import excerpt_html, hunk_html
from tests.render.pages import Page
from tests.render.reviews import EXAMPLE, MARKUP, added_file, finding, large, made_of, raced, review, shown


def test_no_field_of_a_report_becomes_markup():
    page, harmless = (
        Page(shown(made_of(text), "html")) for text in (MARKUP + "\" onclick='x'", "a few harmless words")
    )
    assert set(page.attributes) == set(harmless.attributes)
    assert page.tags == harmless.tags
    assert page.order.count("script") == 1
    assert not re.search("[\x1b\u202e]", page.outside("script"))


def test_a_hunk_has_syntax_and_changed_words():
    text = hunk_html("a.py", ["-return old + 1", "+return new + 1  # why"], 7, 9, highlight=True)
    assert text == (
        '<span data-n="7" class="removed"><span class="k">return</span> <mark>old</mark> + <span class="m">1</span>'
        '</span><span data-n="9" class="added"><span class="k">return</span> <mark>new</mark> + '
        '<span class="m">1</span><mark>  <span class="c"># why</span></mark></span>'
    )


@pytest.mark.parametrize("suffix", [".h", ".py", ".rs", ".go", ".ts", ".yaml", ".json", ".sh", ".rb", ".txt"])
def test_highlighting_never_changes_the_code(suffix):
    chance = random.Random(suffix)
    words = [*"\"'`{}()<>&#\\:;=", " ", "\t", "/*", "*/", "//", '"""', "if", "x", "中", "12", "<<EOF"]
    for _ in range(60):
        lines = [chance.choice("-+ ") + "".join(chance.choices(words, k=chance.randint(0, 12))) for _ in range(6)]
        page = Page(hunk_html(f"a{suffix}", lines, 1, 1, highlight=True).replace("<span data-n", "<br>\n<span data-n"))
        assert "".join(text for _, text in page.pieces).split("\n")[1:] == [line[1:] for line in lines]


def test_an_excerpt_marks_the_cited_lines():
    text = excerpt_html("a.txt", ["    one", "      <two>"], 4, range(5, 6), highlight=True)
    assert text == '<span data-n="4">one</span><span data-n="5" class="cited">  &lt;two&gt;</span>'


def test_a_huge_change_is_bounded_and_says_so():
    files = [added_file(f"{index}.txt", ["x" * 1_000_000, *["line"] * 4999]) for index in range(40)]
    text = shown(replace(large(0), kind="report", change=Change("a", "b", tuple(files))), "html")
    assert text.count('class="added"') == html.PATCH_LINES
    assert text.count("4,000 more lines left out") == text.count("5,000 more lines left out") == 20
    assert len(text) < 1_500_000


def test_discrepancies_keep_their_source_when_others_lose_it(monkeypatch):
    monkeypatch.setattr(html, "EXCERPT_LINES", 100)
    rows = shown(large(50), "html").split('<details class="row"')[1:]
    assert ["<pre>" in row for row in rows] == [True] * 10 + [False] * 40
    assert all("The source is left out" in row for row in rows[10:])


def test_refuted_rows_come_before_moved_ones_and_new_before_older():
    findings = [
        finding(1, Verdict.REFUTED, older=True),
        finding(2),
        finding(3, Verdict.REFUTED),
        finding(4, Verdict.DEPENDS),
    ]
    assert re.findall(r"doc\.md:(\d)", shown(review(findings), "html")) == ["3", "2", "4", "1"]


def test_a_rule_that_confirms_thousands_is_only_counted():
    brief, whole = (shown(raced(2), "html", verbose=verbose) for verbose in (False, True))
    assert [text.count('<details class="row"') for text in (brief, whole)] == [3, 2003]
    assert "only --verbose lists them: path 2,000." in brief and "only --verbose" not in whole


def test_a_long_citation_is_shown_to_its_end(repo):
    code = "".join(f"step_{number} = {number}\n" for number in range(1, 601))
    repo.commit({"a.py": code, "doc.md": "`step_80` is set in a.py:1-90.\n\n`step_7` is set in a.py:1-600.\n"})
    short, long = Page(repo.run("check", "--format", "html").out).texts("pre")
    assert "step_90 = 90" in short and "more lines" not in short
    assert long.endswith("step_400 = 400… and 200 more lines")


def test_the_chinese_page_names_its_evidence_in_chinese(checkout):
    page = Page(checkout.run(*EXAMPLE, "--format", "html", "--lang", "zh").out)
    bases = [text for label, text in zip(page.texts("dt"), page.texts("dd"), strict=True) if label == "依据"]
    assert len(set(bases)) > 4 and not re.search("[a-z]", "".join(bases).replace("git", ""))


def test_the_page_shows_the_outline_and_what_was_left_behind(half_fixed):
    page = Page(half_fixed.run("report", "HEAD", "--format", "html").out)
    assert page.texts("h2") == ["Discrepancy table", "Left behind", "Outline", "The change", "Provenance"]
    assert page.texts("a")[:5] == page.texts("h2")
    assert {"app/cache.py:3", "profile.yaml:2"} <= set(page.texts("span"))
    assert [text.strip() for text in page.texts("dd")].count("warm_sockets") == 1
