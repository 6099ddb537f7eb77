"""The HTML report in a real Chromium."""

import re
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from support import doclint, write

pytestmark = pytest.mark.browser

_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET.split())


@pytest.fixture
def open_report(browser):
    """Opens the report of a folder. Whatever the page logs, throws or asks fails the test."""
    complaints, pages = [], []

    def open_report(root, *arguments, **options):
        assert doclint(root, "report", *arguments).exit_code == 0
        pages.append(page := browser.new_page(**options))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda complaint: complaints.append(complaint))
        page.goto((root / "doclint-report.html").as_uri())
        return page

    yield open_report
    for page in pages:
        page.close()
    assert complaints == []


@pytest.fixture
def server():
    """A server of the test's own, with `url`, and with `asked`: the paths that it was asked for."""

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def pixels(image, colour):
    """How many pixels of an image have a colour, as the browser draws it."""
    return image.evaluate(
        """async (image, colour) => {
            await image.decode();
            const [width, height] = [4 * image.naturalWidth, 4 * image.naturalHeight];
            const canvas = new OffscreenCanvas(width, height).getContext("2d");
            canvas.drawImage(image, 0, 0, width, height);
            const { data } = canvas.getImageData(0, 0, width, height);
            let found = 0;
            for (let at = 0; at < data.length; at += 4) found += colour.every((part, n) => data[at + n] === part);
            return found;
        }""",
        [*bytes.fromhex(colour), 255],
    )


def test_a_reader_goes_from_a_rule_to_the_place_and_back(open_report, bilingual_site):
    page = open_report(bilingual_site)
    page.get_by_role("link", name="translation/number").click()
    page.get_by_role("link", name="docs/tile size.zh.md:3:9").click()
    expect(page.locator(".row .note.target")).to_contain_text("translation/number")
    expect(page.locator("nav [aria-current]")).to_have_text("Pages")
    english, chinese = (mark.bounding_box() for mark in page.locator(".row:has(.target) mark").all())
    assert english["x"] < page.viewport_size["width"] / 2 < chinese["x"]

    expect(page.locator(".row:visible")).to_have_count(7)
    page.get_by_label("Only differences").check()
    expect(page.locator(".row:visible")).to_have_count(4)
    page.go_back()
    expect(page.locator("h1")).to_have_text("translation/number")


def test_an_overflowing_label_gets_a_red_outline_and_a_click_enlarges_it(open_report, bilingual_site):
    page = open_report(bilingual_site)
    page.get_by_role("link", name="Figures").click()
    expect(page.locator("img")).to_have_count(2)
    assert [pixels(image, "e5484d") > 0 for image in page.locator("img").all()] == [True, False]

    page.locator(".drawing").first.click()
    assert page.locator("img").first.bounding_box()["width"] > 0.9 * page.viewport_size["width"]
    page.keyboard.press("Escape")
    assert page.locator("img").first.bounding_box()["width"] < 0.5 * page.viewport_size["width"]


def test_an_inline_figure_takes_the_colours_of_its_site(open_report, tmp_path):
    files = {
        "mkdocs.yml": "site_name: Tiles\ntheme:\n  name: material\nextra_css: [extra.css]\n",
        "docs/extra.css": ":root { --tile: #123456 } .md-typeset figure.chart svg .tile { fill: var(--tile) }"
        " svg { width: 1em; margin: 2em auto; padding: 1em; border: 1px solid }",
        "docs/index.md": '<figure class="chart">\n<svg viewBox="0 0 10 5">\n'
        '<rect class="tile" width="10" height="5"/>\n</svg>\n</figure>\n',
    }
    page = open_report(write(tmp_path, files))
    page.get_by_role("link", name="Figures").click()
    assert pixels(page.locator("img"), "123456") == 40 * 20


@pytest.mark.parametrize("bypass_csp", [False, True], ids=["as it is", "without its security policy"])
def test_nothing_from_the_documents_runs_or_loads(open_report, tmp_path, server, bypass_csp):
    script = f"fetch('{server.url}/script')"
    markup = f'</script></p><img src="{server.url}/img" onerror="{script}"><script>{script}</script>'
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30" onload="{script}">
<script>{script}</script><style>@import url({server.url}/import); rect {{ fill: url({server.url}/fill) }}</style>
<image href="{server.url}/image" width="9" height="9"/><use href="{server.url}/use#a"/><rect width="9" height="9"/>
<foreignObject width="9" height="9"><img xmlns="http://www.w3.org/1999/xhtml" src="{server.url}/f"/></foreignObject>
<text y="20">"&gt;&lt;img src="{server.url}/label"&gt;</text></svg>"""
    body = f"`{markup}` we [a](javascript:{script}) ![b]({server.url}/b)\n\n```\n{markup}\n```\n\n{markup}\n\n{svg}\n"
    name = "<img src=x onerror=alert(1)>\"'"
    files = {f"{name}.md": f"# Title\n\n{body}", f"{name}.zh.md": f"# 标题\n\n{body}", "a.svg": svg}
    page = open_report(write(tmp_path, files), bypass_csp=bypass_csp)

    shown = ""
    for part in page.locator("[data-part]").evaluate_all("parts => parts.map(part => part.dataset.part)"):
        # Setting `location.hash` would show the part a second time, and replace the elements that are being read.
        page.evaluate("part => { history.replaceState(null, '', '#' + part); return show(); }", part)
        for drawing in page.locator(".drawing").all():
            drawing.scroll_into_view_if_needed()
            drawing.locator("img").evaluate("image => image.decode()")
        assert page.locator("main script, main img:not([src^='data:']), a:not([href^='#'])").count() == 0
        shown += page.locator("#view").text_content()
    assert markup in shown
    assert f"{name}.zh.md" in shown
    assert server.asked == []


def test_a_thousand_pages_cost_nothing_until_they_are_opened(open_report, tmp_path):
    for n in range(500):
        pair = {f"p{n}.md": f"# Tile\n\nIt has {n} rows.\n", f"p{n}.zh.md": f"# 分块\n\n它有 {n + 1000} 行。\n"}
        write(tmp_path, pair)
    page = open_report(tmp_path, "--select", "translation/number", "--jobs", "1")
    assert page.locator("main *").count() < 200
    page.get_by_role("link", name="Pages").click()
    expect(page.locator("#view li")).to_have_count(500)
    page.get_by_role("searchbox").fill("p499.")
    page.locator("#view li:visible a").click()
    expect(page.locator("#view mark")).to_have_text(["499", "1499"])
    page.go_back()
    expect(page.locator("#view li:visible")).to_have_text([re.compile("p499")])
