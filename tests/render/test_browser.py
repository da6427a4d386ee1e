"""The HTML report in Chromium. `visit` also holds every page to fetching nothing and logging nothing."""

import pytest

from tests.render.reviews import EXAMPLE, MARKUP, large, made_of, raced, shown

# The ratio that WCAG asks of body text, for every piece of text that can be seen.
LOW_CONTRAST = """() => {
  const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => parts(colour).slice(0, 3)
    .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return parts(colour)[3] === 0 ? behind(element.parentElement) : colour;
  };
  return [...document.querySelectorAll("body *:not(svg *)")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .filter((element) => {
      const pair = [light(getComputedStyle(element).color), light(behind(element))];
      return Math.max(...pair) / Math.min(...pair) < 4.5;
    })
    .map((element) => element.outerHTML);
}"""


@pytest.fixture
def report(stale):
    stale.commit({"docs/guide.md": stale.read("docs/guide.md").replace("36", "35")})
    return stale.run("report", "HEAD~2", "HEAD", "--format", "html").out


def numbers(page):
    rows = "[...document.getElementById('rows').children].filter((row) => row.checkVisibility())"
    return page.evaluate(f"{rows}.map((row) => Number(row.querySelector('.number').textContent))")


def opened(page):
    return page.locator("#rows > [open] .number").all_text_contents()


def test_a_row_opens_to_the_sentence_and_both_versions(visit, report):
    page = visit(report)
    row = page.locator("#row-3")
    assert not row.locator("blockquote").is_visible()
    row.locator(".found").click()
    assert row.locator("blockquote").inner_text() == "排空之后，count_pool（pool.py:9-10）返回零。"
    assert row.locator("blockquote mark").inner_text() == "pool.py:9-10"
    was, now = row.locator("pre").all()
    assert was.locator(".cited").last.inner_text().strip() == "return len(pool)"
    assert now.locator(".cited").last.inner_text().strip() == "return len(pool or ())"
    assert was.bounding_box()["y"] == now.bounding_box()["y"]


def test_rows_filter_by_verdict_document_and_words(visit, report):
    page = visit(report)
    assert numbers(page) == [1, 2, 3, 4, 5]
    page.get_by_label("Needs attention").check()
    assert numbers(page) == [1, 2, 3]
    page.get_by_label("moved").check()
    assert numbers(page) == [2, 3]
    page.get_by_label("Document", exact=True).select_option("docs/说明 1.md")
    assert numbers(page) == [3]
    page.get_by_label("Search the rows").fill("DRAIN")
    assert (numbers(page), page.get_by_role("status").inner_text()) == ([], "Showing 0 of 1.")
    page.get_by_label("Document", exact=True).select_option("")
    assert numbers(page) == [2]
    page.get_by_label("Search the rows").fill("it empties")
    assert numbers(page) == [2]


def test_counts_follow_the_other_filters(visit, report):
    page = visit(report)
    page.get_by_label("Document", exact=True).select_option("docs/说明 1.md")
    assert page.locator("fieldset label").all_inner_texts() == [
        "All 1",
        "Needs attention 1",
        "refuted 0",
        "moved 1",
        "unverified 0",
        "holds 0",
    ]
    page.get_by_label("moved").check()
    assert page.locator("option").all_text_contents() == ["All documents", "docs/guide.md (1)", "docs/说明 1.md (1)"]


def test_old_debt_has_a_filter_of_its_own(visit, stale):
    page = visit(stale.run("report", "HEAD", "--format", "html").out)
    assert numbers(page) == [1, 2]
    page.get_by_label("Older than this change").check()
    assert numbers(page) == [3]


def test_reload_and_back_keep_the_filters_and_the_open_rows(visit, report):
    page = visit(report)
    page.get_by_label("moved").check()
    page.locator("#row-2 .found").click()
    page.wait_for_url("**#row-2?verdict=moved")
    page.locator("#row-3").get_by_title("Link to this row").click()
    page.get_by_label("Document", exact=True).select_option("docs/说明 1.md")
    link = page.url
    page.reload()
    assert (numbers(page), opened(page)) == ([3], ["2", "3"])
    page.go_back()
    assert (numbers(page), opened(page)) == ([2, 3], ["2", "3"])
    page.go_back()
    assert (numbers(page), opened(page)) == ([2, 3], ["2"])
    page.goto("about:blank")
    page.goto(link)
    assert (numbers(page), opened(page)) == ([3], ["3"])


@pytest.mark.parametrize("address", ["#?verdict=lost&path=gone.md", "#row-99", "#%"])
def test_an_address_from_another_report_shows_every_row(visit, report, address):
    page = visit(report)
    page.goto(page.url + address)
    assert numbers(page) == [1, 2, 3, 4, 5]


def test_rows_with_one_cause_are_folded_into_the_first_that_is_chosen(visit):
    page = visit(shown(raced(6), "html"), viewport={"width": 360, "height": 700})
    assert numbers(page) == [1, 7]
    assert page.locator("#row-1 .drawing").evaluate("each => each.scrollWidth <= each.clientWidth")
    page.get_by_label("Document", exact=True).select_option("k0.h")
    assert numbers(page) == [2]
    page.get_by_role("button", name="2 more with this cause").click()
    assert (numbers(page), opened(page)) == ([2, 4, 6], [])


def test_the_undecided_checks_are_a_click_away(visit, checkout):
    page = visit(checkout.run(*EXAMPLE, "--format", "html").out)
    page.get_by_role("link", name="undecided").click()
    assert page.locator("#undecided-1 .found").is_visible()


def test_the_keyboard_alone_filters_and_opens(visit, report):
    page = visit(report)
    keys = page.keyboard
    for _ in range(page.locator("nav a").count() + 1):
        keys.press("Tab")
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    assert numbers(page) == [1]
    for _ in ("document", "search", "open all", "row"):
        keys.press("Tab")
    keys.press("Enter")
    assert page.locator("#row-1 .evidence").is_visible()


def test_open_all_opens_only_what_is_shown(visit, report):
    page = visit(report)
    page.get_by_label("moved").check()
    page.get_by_role("button", name="Open all").click()
    assert opened(page) == ["2", "3"]
    page.get_by_role("button", name="Close all").click()
    assert page.locator("#rows > [open]").count() == 0


def test_a_link_reaches_a_row_that_the_filter_hid(visit, report):
    page = visit(report)
    page.get_by_label("holds").check()
    page.locator("#touched").get_by_role("link", name="Row 3").click()
    assert page.locator("#row-3 .evidence").is_visible()


def test_without_a_script_every_row_still_opens(visit, report):
    page = visit(report, java_script_enabled=False)
    assert numbers(page) == [1, 2, 3, 4, 5]
    assert not page.locator("#filters").is_visible()
    page.locator("#row-1 .found").click()
    assert page.locator("#row-1 .evidence").is_visible()


def test_five_thousand_findings_are_shown_a_page_at_a_time(visit):
    page = visit(shown(large(5000), "html"))
    assert numbers(page) == list(range(1, 51))
    page.get_by_role("button", name="Show more").click()
    assert page.get_by_role("status").inner_text() == "Showing 200 of 5,000."
    assert page.locator(":focus .number").inner_text() == "51"
    page.get_by_label("Search the rows").fill("a.py:99")
    assert numbers(page) == [99, *range(990, 1000)]
    page.goto(page.url.partition("#")[0] + "#row-1234")
    assert "weights[2]" in page.locator("#row-1234 .cited").first.inner_text()


def test_print_has_every_chosen_row_on_white(visit):
    page = visit(shown(large(400), "html"), color_scheme="dark")
    page.emulate_media(media="print")
    assert numbers(page) == list(range(1, 81))
    assert not page.locator("#filters").is_visible()
    assert page.locator("#printed-count").inner_text() == "Showing 80 of 400."
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize(("source", "part", "count"), [("example", "#models svg", 7), ("large", "#rows pre", 240)])
def test_print_has_the_evidence_and_leaves_the_page_as_it_was(visit, checkout, source, part, count):
    page = visit(checkout.run(*EXAMPLE, "--format", "html").out if source == "example" else shown(large(600), "html"))
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(part).evaluate_all("all => all.filter((each) => each.checkVisibility()).length") == count
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert opened(page) == []


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_the_example_is_legible_on_a_phone(visit, checkout, language, scheme):
    html = checkout.run(*EXAMPLE, "--format", "html", "--lang", language).out
    page = visit(html, color_scheme=scheme, viewport={"width": 360, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(LOW_CONTRAST) == []
    red = page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])")
    assert (red < 128) == (scheme == "dark")
    assert page.locator("#model-1 svg:visible").count() == 1
    cut_off = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert page.locator("pre, .picture").evaluate_all(cut_off) == 0


def test_markup_is_shown_and_not_obeyed(visit):
    page = visit(shown(made_of(MARKUP), "html"), viewport={"width": 360, "height": 700})
    assert page.locator("#row-1 .found").inner_text().startswith("</script><img src=x>&amp; **b**")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
