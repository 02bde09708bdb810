"""The HTML report in a real browser. It needs `chromium` on PATH."""

import os
import shutil

import pytest

from mse_conform.report.html import as_html

pytestmark = pytest.mark.slow

# The least WCAG contrast of any text against the page or a card.
LEAST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const grounds = [...document.querySelectorAll("body, .card")].map((e) => light(getComputedStyle(e).backgroundColor));
  const inks = [...document.querySelectorAll("body *:not(input)")].map((each) => light(getComputedStyle(each).color));
  return Math.min(...inks.flatMap((ink) => grounds.map((ground) => Math.max(ink / ground, ground / ink))));
}"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def visit(browser, hostile_report, tmp_path):
    file = tmp_path / "report.html"
    file.write_text(as_html(hostile_report), encoding="utf-8")
    surprises = []

    def open_page(**options):
        page = browser.new_page(offline=True, **options)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: surprises.append(what))
        page.on("request", lambda request: request.url == file.as_uri() or surprises.append(request))
        page.goto(file.as_uri())
        return page

    yield open_page
    assert surprises == []


def test_the_table_filters_by_status_and_by_words(visit):
    page = visit()
    shown = page.locator("tbody tr:visible td:nth-child(2)").all_inner_texts
    assert shown() == ["A-B-01", "A-B-03", "A-B-02"]
    page.get_by_role("searchbox").fill("发票 a-b")
    assert shown() == ["A-B-01", "A-B-02"]
    page.get_by_label("known").check()
    assert shown() == ["A-B-02"] and page.locator("output").inner_text() == "1 of 3 shown"


def test_arrows_run_between_lifelines_and_coverage_is_coloured(visit):
    page = visit()
    boxes = [party.bounding_box() for party in page.locator("#finding-1 .sequence > b").all()]
    host, _, core = (box["x"] + box["width"] / 2 for box in boxes)
    arrow = page.locator("#finding-1 .arrow.left.marked").bounding_box()
    assert (arrow["x"], arrow["x"] + arrow["width"]) == pytest.approx((host, core), abs=1)
    assert page.locator("svg .exit.hit").all_text_contents() == ["✓ accept → accepted"]
    fills = [page.locator(f".exit.{kind}").first.evaluate("e => getComputedStyle(e).fill") for kind in ("hit", "miss")]
    assert fills[0] != fills[1]
    assert page.locator("#finding-1 .message").inner_text().startswith("</pre><script>alert(1)</script>")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_shows_it_legibly_without_scrolling_sideways(visit, scheme):
    page = visit(color_scheme=scheme, viewport={"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate(LEAST_CONTRAST) >= 4.5
    red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
    assert (red < 128) == (scheme == "dark")
