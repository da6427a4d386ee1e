"""Makes report.png from the example, with the chromium on PATH: python docs/screenshot.py"""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parent
REPORT = ["report", "d0906c3e", "88d8b965", "examples/in-place-cast/write-up.md", "--format", "html"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
WIDTH = 1240


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("there is no chromium on PATH")
    report = subprocess.run([sys.executable, "-m", "forensics", *REPORT], cwd=DOCS.parent, stdout=subprocess.PIPE)
    if report.returncode != 1:
        sys.exit("the example should have discrepancies, and no errors")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page(viewport={"width": WIDTH, "height": 800}, color_scheme="light")
        page.set_content(report.stdout.decode())
        page.get_by_label("Needs attention").check()
        page.locator("[data-verdict=moved] .found").first.click()
        page.mouse.move(0, 0)
        bottom = page.locator("#change").evaluate("section => section.offsetTop + section.offsetHeight")
        area = {"x": 0, "y": 0, "width": WIDTH, "height": bottom + 24}
        page.screenshot(path=DOCS / "report.png", full_page=True, clip=area)


if __name__ == "__main__":
    main()
