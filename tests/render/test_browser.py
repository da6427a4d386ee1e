"""The HTML report in Chromium. `visit` also holds every page to fetching nothing and logging nothing."""

import pytest

from tests.render.reviews import EXAMPLE, MARKUP, large, made_of, shown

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
    return stale.run("report", "HEAD^", "HEAD", "--format", "html").out


def numbers(page):
    rows = "[...document.getElementById('rows').children].filter((row) => row.checkVisibility())"
    return page.evaluate(f"{rows}.map((row) => Number(row.querySelector('.number').textContent))")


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
    assert numbers(page) == [1, 3]
    page.get_by_label("Document", exact=True).select_option("docs/说明 1.md")
    assert numbers(page) == [3]
    page.get_by_label("Search the rows").fill("DRAIN")
    assert (numbers(page), page.get_by_role("status").inner_text()) == ([], "Showing 0 of 5.")
    page.get_by_label("Document", exact=True).select_option("")
    assert numbers(page) == [1]


def test_the_keyboard_alone_filters_and_opens(visit, report):
    page = visit(report)
    keys = page.keyboard
    for _ in range(page.locator("nav a").count() + 1):
        keys.press("Tab")
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    assert numbers(page) == [2]
    for _ in ("document", "search", "open all", "row"):
        keys.press("Tab")
    keys.press("Enter")
    assert page.locator("#row-2 .evidence").is_visible()


def test_open_all_opens_only_what_is_shown(visit, report):
    page = visit(report)
    page.get_by_label("moved").check()
    page.get_by_role("button", name="Open all").click()
    assert page.locator("#rows > [open] .number").all_text_contents() == ["1", "3"]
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
    page.goto(page.url + "#row-1234")
    assert "weights[2]" in page.locator("#row-1234 .cited").first.inner_text()


def test_print_has_every_chosen_row_on_white(visit):
    page = visit(shown(large(400), "html"), color_scheme="dark")
    page.emulate_media(media="print")
    assert numbers(page) == list(range(1, 81))
    assert not page.locator("#filters").is_visible()
    assert page.locator("#printed-count").inner_text() == "Showing 80 of 400."
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_the_example_is_legible_on_a_phone(visit, checkout, language, scheme):
    html = checkout.run(*EXAMPLE, "--format", "html", "--lang", language).out
    page = visit(html, color_scheme=scheme, viewport={"width": 360, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(LOW_CONTRAST) == []
    red = page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])")
    assert (red < 128) == (scheme == "dark")
    assert page.locator("#models svg").first.is_visible()


def test_markup_is_shown_and_not_obeyed(visit):
    page = visit(shown(made_of(MARKUP), "html"), viewport={"width": 360, "height": 700})
    assert page.locator("#row-1 .found").inner_text().startswith("</script><img src=x>&amp; **b**")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
