"""The report by address, keyboard, phone and printer, and what can be taken from it."""

import csv
import io

import pytest

from tests.corpora import MARKUP

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll(".wide, .scrolling")]
    .filter(node => node.scrollWidth > node.clientWidth + 1).length"""


def test_the_address_holds_the_view(visit, pets):
    page = visit(pets, "#audit")
    expect(page.locator("#audit h2")).to_be_in_viewport()
    page.get_by_role("button", name="df", exact=True).click()
    for term in "跑", "鱼":
        page.locator("#rankings .term", has_text=term).click()
    page.reload()
    expect(page.locator("#evidence h3")).to_have_text("鱼")
    expect(page.locator("[aria-pressed=true]")).to_have_text("df")
    page.evaluate("history.back()")
    expect(page.locator("#evidence h3")).to_have_text("跑")
    expect(page.locator("#class")).to_have_value("狗")


def test_an_address_that_fits_nothing_gives_the_first_view(visit, pets):
    page = visit(pets, "#none?class=x&metric=x&run=x&truth=x&tune=x&cut=x")
    expect(page.locator("#evidence h3")).to_have_text("汪")


def test_the_keyboard_reaches_cells_and_points_and_keeps_its_place(visit, pets):
    page = visit(pets)
    focused = page.locator(":focus")
    page.locator("#confusion [tabindex='0']").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#errors h3")).to_have_text("猫 → 狗")
    expect(focused).to_have_attribute("aria-selected", "true")
    page.locator("#scatter [tabindex='0']").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#evidence h3")).to_have_text("跑")
    expect(focused).to_have_attribute("aria-selected", "true")
    page.locator("#heat-map [tabindex='0']").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#class")).to_have_value("猫")
    expect(focused).to_have_id("evidence")


def test_a_phone_shows_the_result_of_a_tap_and_charts_follow_a_resize(visit, pets):
    page = visit(pets, width=390)
    assert page.evaluate(OVERFLOW) == 0
    assert page.locator("#audit td.quote").first.bounding_box()["width"] > 300
    for tapped, result in ("#rankings .term", "#evidence h3"), ("#confusion td", "#errors h3"):
        page.locator(tapped).first.click()
        expect(page.locator(result)).to_be_in_viewport()
    page.set_viewport_size({"width": 800, "height": 800})
    page.wait_for_function(
        "() => document.querySelector('#scatter svg').viewBox.baseVal.width > 700"
    )
    assert page.locator("#heat-map").bounding_box()["width"] > 700


def test_a_print_loses_nothing_at_the_side_or_behind_a_fold(in_chromium, visit, hostile):
    page = visit(hostile, width=700)
    page.emulate_media(media="print")
    assert page.evaluate(OVERFLOW) == 0
    assert all(table.is_visible() for table in page.locator("#audit table").all())


def test_a_table_copies_with_no_live_formula(visit, hostile):
    page = visit(hostile)
    page.evaluate("""addEventListener("copy", ({clipboardData}) =>
        window.copied = ["text/plain", "text/html"].map(type => clipboardData.getData(type)))""")
    page.locator("#classes").get_by_role("button", name="Copy").click()
    plain, markup = page.evaluate("window.copied")
    assert "\n'=cmd()\t2\t" in plain
    assert "<td>'=cmd()</td>" in markup
    assert MARKUP not in markup


def test_tables_download_as_csv_and_charts_as_images(in_chromium, visit, hostile):
    def downloaded(section, name):
        with page.expect_download() as download:
            page.locator(section).get_by_role("button", name=name).first.click()
        return download.value.path().read_bytes()

    page = visit(hostile)
    rows = list(csv.reader(io.StringIO(downloaded("#classes", "CSV").decode())))
    assert rows[0] == ["\ufeffClass", "Documents", "Share"]
    assert {"'=cmd()", MARKUP, "中文"} < {row[0] for row in rows}
    for section in "#explore", "#heat", "#testing":
        assert downloaded(section, "Save image").startswith(b"\x89PNG")


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("zh", 390)])
def test_an_accessibility_checker_finds_nothing(in_chromium, visit, pets, language, width):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright")
    page = visit(pets, width=width, language=language)
    expect(page.locator("#heat h2")).to_have_text({"en": "Heat map", "zh": "热力图"}[language])
    assert axe.Axe().run(page).response["violations"] == []
