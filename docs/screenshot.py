"""Makes report.png from the example, with the chromium on PATH: python -m docs.screenshot"""

import subprocess
import sys
from pathlib import Path

from tests.render import chromium

DOCS = Path(__file__).parent
REPORT = ["report", "d0906c3e", "88d8b965", "examples/in-place-cast/write-up.md", "--format", "html"]
WIDTH = 1240


def main() -> None:
    if chromium.PATH is None:
        sys.exit("there is no chromium on PATH")
    report = subprocess.run([sys.executable, "-m", "forensics", *REPORT], cwd=DOCS.parent, stdout=subprocess.PIPE)
    if report.returncode != 1:
        sys.exit("the example should have discrepancies, and no errors")
    with chromium.launched() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 800}, color_scheme="light")
        page.set_content(report.stdout.decode())
        page.get_by_label("Needs attention").check()
        page.locator("[data-verdict=moved] .found").first.click()
        page.mouse.move(0, 0)
        bottom = page.locator("#outline").evaluate("section => section.offsetTop + section.offsetHeight")
        area = {"x": 0, "y": 0, "width": WIDTH, "height": bottom + 24}
        page.screenshot(path=DOCS / "report.png", full_page=True, clip=area)


if __name__ == "__main__":
    main()
