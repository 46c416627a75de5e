"""What the report shows of terms, driven in browsers."""

import pytest

from sqlfs.cli.demo import SAMPLE
from sqlfs.report import reporting
from tests.corpora import LINK, MARKUP

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect


def test_the_switch_shows_each_metrics_ranking(visit, pets):
    page = visit(pets)
    for metric in "df", "pmi", "chi2":
        page.get_by_role("button", name=metric, exact=True).click()
        ranking = pets.top(metric=metric)
        expect(page.locator("#rankings .term")).to_have_text(ranking.column("term"))
        scores = map(float, page.locator("#rankings td.minor").all_inner_texts())
        assert list(scores) == pytest.approx(ranking.column("score"), rel=1e-3)
    expect(page.locator("#metric-about")).to_contain_text("Chi-square")
    expect(page.locator("#rankings tr", has_text="跑").locator("td")).to_contain_text(["50%", "0%"])
    expect(page.locator("#overall .term")).to_have_text(pets.top(metric="ig").column("term"))


def test_a_search_gives_a_terms_four_counts_in_the_chosen_class(visit, news):
    page = visit(news)
    sql = "from class_scores where n11 + n10 = 2 order by hash(term, class) limit 8"
    for row in news.query(sql):
        page.select_option("#class", row["class"])
        page.fill("#search", row["term"].upper())
        counts = [f"{row[name]:,}" for name in ("n11", "n10", "n01", "n00")]
        expect(page.locator("#counts td.number")).to_have_text(counts)
        expect(page.locator("#class")).to_have_value(row["class"])


def test_a_search_never_shows_another_words_evidence(visit, pets):
    page = visit(pets)
    page.fill("#search", "骨")
    expect(page.locator("#evidence")).to_be_empty()
    expect(page.locator("#matches")).to_contain_text("not among the terms in 2 documents or more")
    page.locator("#matches button").click()
    expect(page.locator("#evidence h3")).to_have_text("骨头")
    expect(page.locator("#search")).to_have_value("骨头")
    expect(page.locator("#evidence blockquote").first).to_contain_text("汪 骨头 A Secret")


def test_a_search_waits_for_an_input_method(visit, pets):
    page = visit(pets)
    box = page.locator("#search")
    box.dispatch_event("compositionstart")
    box.evaluate("box => (box.value = 'y', box.dispatchEvent(new Event('input')))")
    expect(page.locator("#lookup")).to_have_text("")
    expect(box).to_have_value("y")
    box.evaluate("box => box.value = '鱼'")
    box.dispatch_event("compositionend")
    expect(page.locator("#evidence h3")).to_have_text("鱼")


def test_every_cell_of_the_heat_map_opens_its_own_term_and_class(visit, pets):
    page = visit(pets)
    for row in page.locator("#heat-map tbody tr").all():
        for cell, name in zip(row.locator("td").all(), ["狗", "猫"], strict=True):
            cell.click()
            expect(page.locator("#evidence h3")).to_have_text(row.locator("th").inner_text())
            expect(page.locator("#class")).to_have_value(name)


def test_a_label_opens_its_own_word_and_a_point_all_of_its_words(visit, warehouse):
    warehouse.load([("red fox", "A"), ("red fox den", "A"), ("sky den", "B"), ("sky sea", "B")])
    page = visit(warehouse)
    for word in "den", "fox":
        page.locator("#scatter .label", has_text=word).click()
        expect(page.locator("#evidence h3")).to_have_text(word)
    page.locator("#scatter .point", has_text="den").click()
    page.locator("#scatter .point", has_text="fox, red").click()
    page.locator("#evidence .pills button").click()
    expect(page.locator("#evidence h3")).to_have_text("red")


def test_a_passage_marks_only_where_the_term_was_counted(visit, warehouse):
    warehouse.load([("球队的队员把 球 传给球迷", "A"), ("银行", "B")])
    page = visit(warehouse, "#explore?term=球")
    expect(page.locator("#evidence mark")).to_have_count(1)
    assert "把 <mark>球</mark> 传" in page.locator("#evidence blockquote").inner_html()


def test_long_class_names_stand_whole(visit, warehouse):
    names = [f"card payment wrong exchange rate for {end}" for end in ("cash", "shops", "banks")]
    warehouse.load([(f"word{number} all", name) for number, name in enumerate(names)] * 2)
    warehouse.evaluate([("word0", name) for name in names], save="run")
    page = visit(warehouse)
    for headings in "#heat-map [scope=col]", "#confusion [scope=col]", "#confusion [scope=row]":
        expect(page.locator(headings)).to_have_text(sorted(names))


def test_phrases_and_trends_are_those_of_their_commands(visit, warehouse):
    warehouse.load(SAMPLE.with_name("feedback.csv"))
    page = visit(warehouse, time_column="date")
    phrases = warehouse.top(phrases=True, min_docs=5).column("term")
    expect(page.locator("#phrase-lists .bar")).to_have_text(phrases)
    first = warehouse.trend(time_column="date")[0]
    expect(page.locator("#trends tbody td").first).to_have_text(first["term"])


def test_the_search_says_where_it_stops(visit, news, monkeypatch):
    monkeypatch.setattr(reporting, "LIMITS", reporting.LIMITS | {"search_bytes": 1500})
    page = visit(news, "#explore?term=nothing", top=1)
    floor = int(page.locator("#matches").inner_text().split("terms in ")[1].split()[0])
    assert floor > 2
    [[term]] = news.query(f"select min_by(term, docs) from terms where docs >= {floor}").rows
    page.fill("#search", term)
    expect(page.locator("#evidence h3")).to_have_text(term)


def test_markup_in_the_corpus_is_shown_as_text(visit, hostile):
    page = visit(hostile, title=MARKUP)
    page.fill("#search", MARKUP)
    expect(page.locator("#evidence h3")).to_have_text(MARKUP)
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert LINK in page.locator("#heat-map th").all_text_contents()
    expect(page.locator("main img, main a")).to_have_count(0)


def test_classes_that_no_term_marks_still_get_a_page(visit, warehouse):
    warehouse.load([("same", "A"), ("same", "B"), ("。", "B"), ("。", "A")])
    expect(visit(warehouse).locator("#rankings")).to_contain_text("Nothing marks it.")
