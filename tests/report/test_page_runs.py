"""What the report shows of saved runs, driven in browsers."""

import pytest

from tests.corpora import MARKUP

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

COLOURS = [("red fox", "A"), ("red den", "A"), ("blue sky", "B"), ("blue sea", "B")] * 3


def test_a_cell_of_the_matrix_is_marked_and_lists_its_errors(visit, pets):
    page = visit(pets)
    for heading in "狗 → (no class)", "猫 → 狗":
        page.locator(f"#confusion td[title^='{heading}']").click()
        expect(page.locator("#errors h3")).to_have_text(heading)
        assert page.locator("#confusion [aria-selected]").get_attribute("title").startswith(heading)
    expect(page.locator("#errors blockquote")).to_contain_text(["汪 汪 A Secret"])


def test_an_error_opens_with_its_reasons_and_its_runner_up(visit, warehouse):
    warehouse.load([*COLOURS, ("green leaf", "C")])
    warehouse.evaluate([("by our reporter " * 12 + "red fox den by the sky", "B")], save="run")
    page = visit(warehouse)
    expect(page.locator("#errors details")).not_to_contain_text("the sky", use_inner_text=True)
    page.locator("#errors summary").click()
    expect(page.locator("#errors details")).to_contain_text("the sky", use_inner_text=True)
    answer, runner_up, _ = page.locator("#errors small").all()
    assert {"fox", "den"} <= set(answer.locator("mark").all_inner_texts())
    expect(runner_up).to_contain_text("Runner-up: B")


def test_runs_that_are_out_of_date_say_so_and_stand_whole(visit, warehouse):
    warehouse.load([*COLOURS, ("green leaf", "C"), ("green tea", "C")])
    warehouse.evaluate([("green", "A"), ("red", "A"), ("green", "C")], save="run")
    warehouse.audit(folds=2, save="audit")
    warehouse.remove(classes="C")
    page = visit(warehouse)
    expect(page.locator("header")).not_to_contain_text("66.7%")
    for section in "header", "#testing", "#audit":
        expect(page.locator(f"{section} .outdated")).to_be_visible()
    expect(page.locator("#confusion td")).to_have_text(["1", "1", "", "1"])
    expect(page.locator("#errors")).to_contain_text("A → C1 wrong")


def test_the_cut_off_follows_the_slider_and_a_drag(visit, warehouse):
    warehouse.load(COLOURS)
    tests = [("red fox", "A"), ("blue sky", "B"), ("red sky sea", "A"), ("fox blue", "A")]
    warehouse.evaluate(tests, save="run")
    page = visit(warehouse, "#coverage")
    for cut in 0, 60, 75:
        page.locator("#cut").fill(str(cut))
        answers = warehouse.classify(tests, min_confidence=cut / 100).column("class")
        right = [own == answer for (_, own), answer in zip(tests, answers, strict=True) if answer]
        figures = f"{len(right) / 4:.1%} of the documents, and {sum(right) / len(right):.1%}"
        expect(page.locator("#cut-outcome")).to_contain_text(figures)
    box = page.locator("#coverage-chart").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 50)
    expect(page.locator("#cut-outcome")).to_contain_text("answers 100.0%")


def test_saved_tunes_and_audits_are_shown_and_explained(visit, pets):
    page = visit(pets, passages=False)
    expect(page.locator("#curves circle")).to_have_count(4)
    expect(page.locator("#tune-summary")).to_contain_text("Best: 50.0%")
    expect(page.locator("#tune-summary")).to_contain_text("best of 4 trials")
    expect(page.locator(".outdated, #evidence blockquote")).to_have_count(0)
    listing = page.locator("#audit code", has_text="'duplicate'").inner_text().split('"')[1]
    expect(page.locator("#audit h3").first).to_contain_text(f"s {len(pets.query(listing))} in")


def test_a_multi_label_corpus_shows_pairs_in_place_of_a_matrix(visit, tags):
    result = tags.evaluate([("a1 a2 b1", ["A", MARKUP]), ("c1 c2", ["C"])], save="run")
    tags.audit(folds=2, save="audit")
    page = visit(tags)
    one, other, docs = tags.query("from class_pairs order by docs desc, share desc").rows[0][:3]
    expect(page.locator("#pairs tr").nth(1)).to_contain_text(f"{one}{other}{docs}")
    expect(page.locator("header")).to_contain_text(f"{result.micro_f1:.1%}")
    expect(page.locator("#labelling details").nth(1)).to_contain_text(MARKUP)
    expect(page.locator("#confusion")).to_have_count(0)
    page.fill("#search", "a1")
    [row] = tags.query("from class_scores where term = 'a1' and class = 'A'")
    counts = [str(row[name]) for name in ("n11", "n10", "n01", "n00")]
    expect(page.locator("#counts td.number")).to_have_text(counts)
