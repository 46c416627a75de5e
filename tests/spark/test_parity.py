"""Spark gives what DuckDB gives."""

import pytest

from sqlfs import Warehouse
from sqlfs.model.build import WHOLE_CORPUS

TABLES = (
    "select name, class, text, meta from documents",
    "select name, term, count from term_doc join documents using (doc)",
    "select name, fingerprint, lot from internal.corpus join documents using (doc)",
    "select name, term, weight from vectors join documents using (doc)",
    *(f"from {name}" for name in ("skipped", "classes", "terms", "term_class", "features")),
    *(f"from {name}" for name in ("settings", "internal.class_weights", "internal.term_lists")),
)


def assert_same(ours, theirs):
    assert ours.columns == theirs.columns
    assert [list(row) for row in ours.rows] == [
        [pytest.approx(cell, abs=1e-9) if isinstance(cell, float) else cell for cell in row]
        for row in theirs.rows
    ]


def assert_same_tables(on_spark, duck):
    everything = " union all by name ".join(
        f"select {number} as source, * from ({sql})" for number, sql in enumerate(TABLES)
    )
    sql = f"{everything} order by all"
    assert_same(Warehouse(on_spark.path).query(sql), duck.query(sql))


def test_load_gives_the_same_tables(on_spark, duck):
    assert_same_tables(on_spark, duck)


def test_every_metric_ranks_alike(on_spark, duck):
    sql = """
        with every_score as (select * from internal.scored($counts, $sizes, null, 'for', 1))
        select metric, class, rank, term, score from internal.ranked('every_score', 1000)
        order by metric, class, rank
    """
    with on_spark._engine() as engine:
        ours = engine.query(sql, **WHOLE_CORPUS)
    assert set(ours.column("metric")) == set(duck.query("from metrics").column("metric"))
    assert_same(ours, duck.query(sql, WHOLE_CORPUS))


@pytest.mark.parametrize(
    "options",
    [
        {"metric": "df", "direction": "against", "stopwords": ["w1"], "min_docs": 2},
        {"metric": "ig", "class_": "A", "versus": "1.1", "by": "region"},
    ],
)
def test_top_takes_the_same_options(on_spark, duck, options):
    assert_same(on_spark.top(**options), duck.top(**options))


@pytest.mark.parametrize(
    "options",
    [
        {"policy": "equal", "weighting": "tfidf", "metric": "mi_avg", "exclude": ["a1"]},
        {"policy": "proportional", "weighting": "tfidf-term", "metric": "chi2", "doc_terms": 3},
        {"policy": "round-robin", "direction": "both", "metric": "bns", "only": ["a1", "b1", "w2"]},
    ],
)
def test_select_builds_the_same_model(on_spark, duck, options):
    assert_same(on_spark.select(top=30, **options), duck.select(top=30, **options))
    assert_same_tables(on_spark, duck)


def test_an_exact_blend_classifies_alike(on_spark, duck, corpus):
    for each in on_spark, duck:
        each.select(exact=True, method="blend", vote="majority", k=5)
    ours, theirs = (
        each.classify(corpus / "test.csv", text=["a1 w1", "nothing known"], min_confidence=0.45)
        for each in (on_spark, duck)
    )
    assert_same(ours, theirs)


def test_executors_can_write_the_predictions(on_spark, duck, corpus, tmp_path):
    output, rule = tmp_path / "answers.parquet", {"method": "linear"}
    summary = on_spark.classify(corpus / "test.csv", output=output, **rule)
    expected = duck.classify(corpus / "test.csv", **rule)
    assert summary[0]["documents"] == len(expected)
    assert_same(duck.query(f"from '{output}/*.parquet'"), expected)


def test_evaluate_gives_the_same_figures(on_spark, duck, corpus):
    ours, theirs = (each.evaluate(corpus / "test.csv") for each in (on_spark, duck))
    for name in "classes", "confusion", "bands":
        assert_same(getattr(ours, name), getattr(theirs, name))
    for name in "documents", "unclassified", "accuracy", "baseline", "macro_f1", "overlap", "notes":
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name))
