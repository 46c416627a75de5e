"""Reports open in each browser that is installed."""

import shutil

import pytest

#: Playwright drives a packaged Firefox by WebDriver BiDi, as the channel moz-firefox.
BROWSERS = {"chromium": ("chromium", None), "firefox": ("firefox-esr", "moz-firefox")}


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    program, channel = BROWSERS[request.param]
    path = shutil.which(program) or pytest.skip(f"there is no {program} on the PATH")
    with playwright.sync_playwright() as driver:
        launched = driver[request.param].launch(executable_path=path, channel=channel)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def pages(tmp_path_factory):
    """The folder for reports, and those that are there by warehouse and options."""
    return tmp_path_factory.mktemp("pages"), {}


@pytest.fixture
def visit(browser, pages):
    """Opens a warehouse's report, and fails on any request, console error or dialog."""
    (folder, written), page, faults = pages, browser.new_page(), []
    own = (folder.as_uri(), "data:", "blob:")
    page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())

    def open_report(warehouse, address="", width=1280, **options):
        key = (warehouse.path, *options.items())
        if key not in written:
            written[key] = folder / f"{len(written)}.html"
            warehouse.report(written[key], **options)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(written[key].as_uri() + address)
        page.wait_for_selector("body[data-state=drawn]")
        return page

    yield open_report
    page.close()
    assert faults == []


@pytest.fixture
def in_chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright can do this in Chromium alone")
