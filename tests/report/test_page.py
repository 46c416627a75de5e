"""The report, driven in Chromium."""

import shutil

import pytest

from tests.corpora import LINK, MARKUP

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("there is no chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a warehouse's report, and fails on any request, console error or dialog."""
    page, path, faults = browser.new_page(offline=True), tmp_path / "report.html", []
    page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())

    def open_report(warehouse, **options):
        warehouse.report(path, **options)
        page.goto(path.as_uri())
        page.wait_for_selector("body[data-state=drawn]")
        return page

    yield open_report
    page.close()
    assert faults == []


def click(page, mark):
    """Plotly listens on a layer above its marks, so the click goes by position."""
    mark.evaluate("mark => mark.scrollIntoView({block: 'center'})")
    box = mark.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # Plotly clicks what it last hovered on, and hovers at most every 50 ms.
    page.mouse.move(*centre)
    page.wait_for_timeout(400)
    page.mouse.click(*centre, delay=50)


def test_the_switch_shows_each_metrics_ranking(visit, pets):
    page = visit(pets)
    for metric in "df", "pmi", "chi2":
        page.get_by_role("button", name=metric, exact=True).click()
        ranking = pets.top(metric=metric)
        expect(page.locator("#rankings .bar span")).to_have_text(ranking.column("term"))
        scores = map(float, page.locator("#rankings .bar small").all_inner_texts())
        assert list(scores) == pytest.approx(ranking.column("score"), rel=1e-3)


def test_a_search_shows_the_four_counts_and_passages(visit, pets):
    page = visit(pets)
    page.fill("#search", "骨")
    expect(page.locator("#evidence h3")).to_have_text("骨头")
    expect(page.locator("#evidence td")).to_have_text(["2", "1", "2", "3"])
    expect(page.locator("#evidence blockquote").first).to_contain_text("汪 骨头 A Secret")
    page.fill("#search", "鲸")
    expect(page.locator("#matches")).to_contain_text("Not among")


def test_a_click_on_a_point_a_bar_or_a_cell_shows_its_term(visit, pets):
    page = visit(pets)
    page.select_option("#class", "猫")
    click(page, page.locator("#scatter .point").nth(1))
    expect(page.locator("#evidence h3")).to_have_text("鱼")
    expect(page.locator("#evidence td")).to_have_text(["2", "0", "2", "4"])
    page.locator("#rankings .bar", has_text="跑").click()
    expect(page.locator("#class")).to_have_value("狗")
    click(page, page.locator("#heat-map .heatmap-label", has_text="100%").last)
    expect(page.locator("#evidence h3")).to_have_text("喵")


def test_a_click_on_the_confusion_matrix_lists_that_cells_errors(visit, pets):
    page = visit(pets)
    cells = page.locator("#confusion .heatmap-label", has_text="1")
    click(page, cells.nth(1))
    expect(page.locator("#errors h3")).to_have_text("狗 → (no class)")
    click(page, cells.nth(2))
    expect(page.locator("#errors h3")).to_have_text("猫 → 狗")
    expect(page.locator("#errors blockquote")).to_contain_text(["汪 汪 A Secret"])


def test_saved_tunes_and_audits_are_shown(visit, pets):
    page = visit(pets, passages=False)
    expect(page.locator("#curves .point")).to_have_count(4)
    expect(page.locator("#tune-summary")).to_contain_text("Best: 50%")
    expect(page.locator("#audit")).to_contain_text("Duplicates")
    expect(page.locator("#evidence blockquote")).to_have_count(0)


def test_markup_in_the_corpus_is_shown_as_text(visit, hostile):
    page = visit(hostile, title=MARKUP)
    page.fill("#search", "onerror")
    expect(page.locator("#evidence h3")).to_have_text(MARKUP)
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert LINK in page.locator("#heat-map .xtick").all_text_contents()
    expect(page.locator("main img, main a")).to_have_count(0)


def test_classes_that_no_term_marks_still_get_a_page(visit, warehouse):
    warehouse.load([("same", "A"), ("same", "B"), ("。", "B"), ("。", "A")])
    expect(visit(warehouse).locator("#rankings")).to_contain_text("No term marks it.")


def test_a_multi_label_corpus_shows_pairs_in_place_of_a_matrix(visit, tags):
    result = tags.evaluate([("a1 a2 b1", ["A", MARKUP]), ("c1 c2", ["C"])], save="run")
    tags.audit(folds=2, save="audit")
    page = visit(tags)
    one, other, docs = tags.query("from class_pairs order by docs desc, share desc").rows[0][:3]
    expect(page.locator("#pairs tr").nth(1)).to_contain_text(f"{one}{other}{docs}")
    expect(page.locator("header")).to_contain_text(f"{result.micro_f1:.1%}")
    expect(page.locator("#labelling details").nth(1)).to_contain_text(MARKUP)
    expect(page.locator("#confusion")).to_have_count(0)
