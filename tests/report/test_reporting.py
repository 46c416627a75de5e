import json
import re

import pytest

from sqlfs import SqlfsError
from sqlfs.report import rendering, reporting
from tests.corpora import MARKUP


def page_of(warehouse, folder, **options):
    warehouse.report(folder / "report.html", **options)
    return (folder / "report.html").read_text(encoding="utf-8")


def data_of(page):
    parts = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1])
    return {name: rows for name, (_, rows) in parts.items()}


def test_a_report_says_that_it_quotes_and_names_no_path(pets, tmp_path):
    page = page_of(pets, tmp_path)
    assert "This page quotes passages" in page
    assert "A Secret" in page
    assert "Owner Li" not in page
    assert str(pets.path.parent) not in page


def test_passages_can_be_left_out(pets, tmp_path):
    assert "Secret" not in page_of(pets, tmp_path, passages=False)


def test_markup_is_escaped_in_the_file(hostile, tmp_path):
    assert MARKUP not in page_of(hostile, tmp_path)


def test_a_passage_shows_the_whole_word_in_any_case_or_width(warehouse, tmp_path):
    filler = "and so on " * 20
    warehouse.load([(f"Start {filler}modern ART.", "A"), (f"{filler}ＧＤＰ 增长", "B")])
    passages = {row[0]: row[-1] for row in data_of(page_of(warehouse, tmp_path))["passages"]}
    assert (passages["art"][1:], passages["gdp"][1:]) == (["ART", "."], ["ＧＤＰ", " 增长"])


def test_rare_terms_do_not_lead_pmi(warehouse, tmp_path):
    rows = [(f"{1000 + n} {'jargon' * (n % 2)}", "A") for n in range(60)]
    warehouse.load(rows + [(f"{2000 + n} other", "B") for n in range(60)])
    rankings = data_of(page_of(warehouse, tmp_path))["rankings"]
    assert [row[2] for row in rankings if row[0] == "pmi"] == ["jargon", "other"]


def test_both_languages_fill_in_the_same_names():
    english, chinese = map(rendering.strings, ("en", "zh"))
    for key, text in english.items():
        assert set(re.findall("{.*?}", text)) == set(re.findall("{.*?}", chinese[key])), key


def test_the_page_holds_no_more_than_its_limits(news, tmp_path, monkeypatch):
    news.evaluate(folds=2, save="folds")
    limits = {"classes": 3, "passages": 40, "errors": 5, "overall": 4}
    monkeypatch.setattr(reporting, "LIMITS", reporting.LIMITS | limits)
    page = page_of(news, tmp_path, top=2)
    data = data_of(page)
    assert {name: len(data[name]) for name in limits} == limits
    assert len(data["confusion"]) == 3
    assert "It shows the 3 largest classes." in page


def test_a_report_replaces_a_report_but_no_other_file_unless_forced(pets, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(SqlfsError, match="--force"):
        page_of(pets, tmp_path)
    page_of(pets, tmp_path, force=True)
    assert "<h1>Again</h1>" in page_of(pets, tmp_path, title="Again")


def test_the_command_writes_report_html_and_warns_of_passages(example, shell):
    done = shell.run("report")
    assert (done.stdout, (shell.folder / "report.html").exists()) == ("", True)
    assert "--no-passages" in done.stderr
