import os

import pytest

from tests.project import CHECKOUT, Project
from tests.render import chromium
from tests.render.reviews import drifted, fixed_in_one_copy


@pytest.fixture
def stale(repo):
    """A repository whose last commit moved the code that two documents cite."""
    return drifted(repo)


@pytest.fixture
def half_fixed(repo):
    return fixed_in_one_copy(repo)


@pytest.fixture
def checkout():
    return Project(CHECKOUT)


@pytest.fixture(scope="module")
def browser():
    if chromium.PATH is None:
        if os.environ.get("FORENSICS_REQUIRE_BROWSER") == "1":
            pytest.fail("FORENSICS_REQUIRE_BROWSER=1, but there is no chromium on PATH")
        pytest.skip("there is no chromium on PATH, so the HTML report is not tested in a browser")
    with chromium.launched() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report. Any page that asks for another file, or reports an error, fails its test."""
    pages, complaints = [], []

    def open_page(html, **options):
        path = tmp_path / f"report-{len(pages)}.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or complaints.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []
