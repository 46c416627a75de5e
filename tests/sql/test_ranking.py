import random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from sqlfs import SqlfsError, Warehouse
from sqlfs.settings import POLICIES
from tests import oracles
from tests.corpora import corpora, loaded, topical


@given(corpora(), st.sampled_from(["chi2", "mi", "log_odds", "pmi", "p_value"]))
def test_terms_rank_by_strength_and_then_by_term(rows, metric):
    corpus = oracles.Corpus(rows)
    statistic = "chi2" if metric == "p_value" else metric
    with loaded(rows) as warehouse:
        for direction, signs in {"for": [1], "against": [-1], "both": [-1, 0, 1]}.items():
            wanted = []
            for label in corpus.classes:
                scores = {t: oracles.class_scores(*corpus.table(t, label)) for t in corpus.terms}
                order = sorted(
                    (-round(abs(each[statistic]), 10), term)
                    for term, each in scores.items()
                    if each["direction"] in signs and each[statistic] is not None
                )
                wanted += [(label, rank, term) for rank, (_, term) in enumerate(order[:4], 1)]
            sql = "select class, rank, term from top_k($metric, 4, direction := $direction)"
            assert warehouse.query(sql, {"metric": metric, "direction": direction}).rows == wanted
            found = warehouse.top(metric=metric, top=4, direction=direction)
            assert [row[:3] for row in map(tuple, found.rows)] == wanted


def test_the_view_the_macro_and_the_command_agree_on_every_metric(news):
    view = news.query(
        "select metric, term, score from top_terms where rank <= 2 order by metric, class, rank"
    )
    assert view.rows == news.query("select metric, term, score from top_k(null, 2)").rows
    for metric in "bns", "docs", "gain_ratio", "mi_max", "pmi_avg":
        wanted = [row["term"] for row in view if row["metric"] == metric]
        assert news.top(metric=metric, top=2).column("term") == wanted


def test_rare_terms_can_be_left_out(news):
    ranked = news.top(metric="pmi", min_docs=5)
    assert min(row["n11"] + row["n10"] for row in ranked) == 5
    assert news.query("from top_k('pmi', 10, min_docs := 5)").column("term") == ranked.column(
        "term"
    )


def test_the_macro_names_a_bad_argument(example):
    with pytest.raises(SqlfsError, match="unknown metric chi3"):
        example.query("from top_k('chi3', 1)")
    with pytest.raises(SqlfsError, match="direction is one of"):
        example.query("from top_k('chi2', 1, direction := 'up')")


def test_a_whole_term_metric_shows_the_class_that_a_term_marks(example):
    marks = {row["term"]: (row["marks"], row["n11"]) for row in example.top(metric="ig", top=6)}
    assert (marks["健康"], marks["美国"]) == (("C1", 2), ("C2", 2))
    assert example.top(metric="ig", class_="C2", top=2).column("term") == ["富强", "美国"]


def test_versus_equals_a_corpus_of_the_two_classes(warehouse):
    rows = topical(90)
    warehouse.load(rows)
    with loaded([row for row in rows if row[1] != "C"]) as pair:
        wanted = pair.top(class_="A", metric="g2")
    assert warehouse.top(class_="A", versus="B", metric="g2").rows == wanted.rows
    assert warehouse.query("from versus('A', 'B', 'g2', 10)").column("score") == wanted.column(
        "score"
    )


@pytest.mark.parametrize("metric", ["chi2", "ig", "mi_avg"])
def test_by_equals_a_corpus_of_each_value(warehouse, metric):
    frame = pd.DataFrame(topical(90), columns=["text", "label"])
    frame["shop"] = ["north", "south"] * 45
    warehouse.load(frame)
    with loaded(frame[frame.shop == "south"]) as south:
        wanted = south.top(metric=metric)
    found = warehouse.top(metric=metric, by="shop")
    assert [list(row[1:]) for row in found.rows if row[0] == "south"] == wanted.rows
    sql = "from top_k_by('shop', $metric, 10) where value = 'south'"
    assert warehouse.query(sql, {"metric": metric}).column("term") == wanted.column("term")


def test_stop_words_are_hidden_and_the_ranks_close_up(example):
    assert example.top(class_="C2", top=1, stopwords=["富强"]).rows[0][:3] == ["C2", 1, "美国"]
    assert "富强" in example.query("from features").column("term")


@given(corpora(), st.integers(1, 14), st.sampled_from(["chi2", "ig"]))
def test_every_policy_gives_exactly_k_terms_or_all_candidates(rows, k, metric):
    with loaded(rows) as warehouse:
        marking = "select distinct term from class_scores where direction = 1"
        for policy in POLICIES:
            everything = (metric, policy) == ("ig", "global")
            candidates = warehouse.query("from terms" if everything else marking).column("term")
            terms = warehouse.select(metric=metric, top=k, policy=policy).column("term")
            assert len(terms) == len(set(terms) & set(candidates)) == min(k, len(candidates))


@pytest.mark.parametrize(
    ("policy", "of_big"), [("global", 8), ("equal", 4), ("proportional", 6), ("round-robin", 4)]
)
def test_a_policy_shares_the_features_among_the_classes(warehouse, policy, of_big):
    big = [("b1 b2 b3 b4 b5 b6 b7 b8", "big")] * 24
    warehouse.load(big + [(f"s{index}", "small") for index in range(8)])
    terms = warehouse.select(metric="chi2", top=8, policy=policy).column("term")
    assert sum(term.startswith("b") for term in terms) == of_big


def test_a_false_discovery_rate_decides_how_many(news):
    wanted = news.query("select distinct term from q_values where q_value <= 0.01").column("term")
    assert 5 < len(wanted) < 200
    assert sorted(news.select(fdr=0.01).column("term")) == sorted(wanted)


def test_the_analysts_lists_outlive_their_files(warehouse, tmp_path):
    warehouse.load([("red fox", "A"), ("blue sky", "B")])
    (only := tmp_path / "only.txt").write_text("RED\r\nsky\r\nfox\r\n\r\ngreen\r\n", "utf-8-sig")
    chosen = warehouse.select(only=only, exclude=["fox"])
    assert chosen.column("term") == ["red", "sky"]
    assert "green" in chosen.notes[1]
    only.unlink()
    warehouse.load([("green tree", "B")], append=True)
    assert sorted(warehouse.query("from features").column("term")) == ["green", "red", "sky"]


def test_results_depend_on_neither_threads_nor_load_order(tmp_path):
    frame = pd.DataFrame(topical(3000, classes="ABCDEFG", length=5), columns=["text", "label"])
    frame["id"] = random.Random(0).sample(range(3000), 3000)
    questions = [text for text, _ in topical(300, seed=1, classes="ABCDEFG", length=3)]
    results = []
    for threads, source in (1, frame), (4, frame.sort_values("id")):
        warehouse = Warehouse(tmp_path / f"{threads}.duckdb", threads=threads)
        warehouse.load(source, id_column="id")
        results.append((warehouse.query("from top_k(null, 50)"), warehouse.classify(questions)))
    (ranks, answers), (other_ranks, other_answers) = results
    assert ranks.rows == other_ranks.rows
    assert answers.column("class") == other_answers.column("class")
    assert answers.column("confidence") == approx(other_answers.column("confidence"), abs=1e-9)


@pytest.mark.parametrize(
    ("options", "word", "text", "passage"),
    [
        ({}, "CAT", "a category first and the Cat\nsat", "he Cat sa"),
        ({}, "abc", "很长很长的前文，ＡＢＣ公司", "前文，ＡＢＣ公司"),
        ({}, "利率", "据说今年银行的贷款利率很低", "的贷款利率很低"),
        ({"stem": True}, "study", "long ago and well studied", "ll studied"),
        ({"ngrams": 2}, "new york", "far away in New  York", "in New York"),
        ({"tokenizer": "whitespace"}, "a+(b", "it is said a+(b", "id a+(b"),
        ({}, "球", "球队和球迷都在看，他把 球 传出", "他把 球 传出"),
        ({}, "股", "股份公司的股東說，每 股 漲", "，每 股 漲"),
        ({}, "don", "I don't know the Don here", "he Don he"),
        ({"stopwords": ["球队"]}, "球", "球队都在看，他把 球 传出", "他把 球 传出"),
        ({}, "很好", "很好奇地说这个 很 好", "这个 很 好"),
    ],
)
def test_a_term_is_shown_in_its_original_context(warehouse, options, word, text, passage):
    warehouse.load([(text, "A"), ("other", "B")], **options)
    first, second = warehouse.term(word, width=3)
    assert first["passages"] == [{"name": "text:1", "passage": passage}]
    assert (first["n11"], second["n11"], second["passages"]) == (1, 0, [])


def test_a_word_that_is_no_term_gets_suggestions(example):
    with pytest.raises(SqlfsError, match="Try: 健康, 身体"):
        example.term("身体健康")


@pytest.mark.parametrize("metric", ["ig", "chi2_avg"])
def test_a_whole_term_metric_follows_the_direction(warehouse, metric):
    warehouse.load([("red", "A"), ("red", "A"), ("blue", "B"), ("blue", "B")])
    for direction, terms in {"for": ["red"], "against": ["blue"], "both": ["blue", "red"]}.items():
        assert warehouse.top(metric=metric, class_="A", direction=direction).column("term") == terms
        sql = "from versus('A', 'B', $metric, 5, direction := $direction)"
        assert (
            warehouse.query(sql, {"metric": metric, "direction": direction}).column("term") == terms
        )
    avoided = [("A", "blue"), ("B", "red")]
    assert [
        (r["class"], r["term"]) for r in warehouse.top(metric=metric, direction="against")
    ] == avoided
    sql = "select class, term from top_k($metric, 5, direction := 'against')"
    assert warehouse.query(sql, {"metric": metric}).rows == avoided
