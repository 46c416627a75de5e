"""Spark gives what DuckDB gives."""

from dataclasses import replace

import pytest

from sqlfs import Warehouse
from sqlfs.terms import rank
from tests.corpora import tagged, write_csv
from tests.db.test_migration import assert_answers_as_before

TABLES = (
    "select name, class, text, meta from documents",
    "select name, c.class from doc_classes c join documents using (doc)",
    "select name, term, t.class, count from term_doc t join documents using (doc)",
    "select name, fingerprint, tiebreak from internal.corpus join documents using (doc)",
    "select name, tokens from internal.tokenized join documents using (doc)",
    "select class, term, round(weight, 4) as weight from class_weights",
    "select name, term, weight from vectors join documents using (doc)",
    *(f"from {name}" for name in ("skipped", "classes", "terms", "term_class", "features")),
    *(f"from {name}" for name in ("settings", "internal.bayes_weights", "internal.term_lists")),
    "from internal.thresholds",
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
    metrics = duck.query("from metrics").column("metric")
    assert len(metrics) == 25
    with on_spark._engine() as engine:  # One session for all, as `top` would open for each.
        for metric in metrics:
            ours = rank.top(engine, rank.Ranking(metric=metric, top=1000))
            assert_same(ours, duck.top(metric=metric, top=1000))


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
    output, rule = tmp_path / "answers.parquet", {"top_classes": 2}
    summary = on_spark.classify(corpus / "test.csv", output=output, **rule)
    expected = duck.classify(corpus / "test.csv", **rule)
    assert summary[0]["documents"] == len(expected)
    assert_same(duck.query(f"from '{output}/*.parquet'"), expected)


def test_evaluate_gives_the_same_figures(on_spark, duck, corpus):
    ours, theirs = (each.evaluate(corpus / "test.csv") for each in (on_spark, duck))
    for name in "classes", "confusion", "bands", "coverage":
        assert_same(getattr(ours, name), getattr(theirs, name))
    for name in (
        "documents",
        "unclassified",
        "accuracy",
        "top3_accuracy",
        "baseline",
        "macro_f1",
        "overlap",
        "notes",
    ):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name))


def test_appends_are_admitted_alike(on_spark, duck, corpus, tmp_path):
    rows = [(1, "a1 w2", "a"), (2, "b1", "New"), (3, "b1 w1", "B"), (4, "b1 w1", "B")]
    first = write_csv(tmp_path / "first.csv", rows, ("id", "text", "label"))
    update = write_csv(tmp_path / "update.csv", [(1, "b2", "B")], ("id", "text", "label"))
    for sources, options in [
        ([corpus / "train.csv", first], {"dedupe": True, "min_class_docs": 2}),
        ([first], {"id_column": "id"}),
        ([update], {}),
    ]:
        ours, theirs = (each.load(*sources, append=True, **options) for each in (on_spark, duck))
        assert replace(ours, skipped=None) == replace(theirs, skipped=None)
    assert_same_tables(on_spark, duck)


def test_a_folder_of_format_1_is_read_and_then_upgraded_by_an_append(spark, format_1):
    from sqlfs.spark import SparkWarehouse

    folder = SparkWarehouse(format_1 / "folder", spark)
    before = sorted(folder.path.rglob("*"))
    assert_answers_as_before(folder, "folder")
    assert sorted(folder.path.rglob("*")) == before
    change = folder.load([("球迷看比赛", "体育")], append=True)
    assert (change.documents, change.notes) == (241, [f"Upgraded {folder.path} to format 2."])
    checked = folder.check()
    assert (any(checked.column("faults")), checked.notes) == (False, [])
    assert "球迷" not in folder.query("from features").column("term")


def test_a_large_corpus_is_learnt_from_a_sample_of_a_stated_size(on_spark, monkeypatch):
    from sqlfs.spark.engine import SparkEngine

    monkeypatch.setattr(SparkEngine, "most_trained_on", 10)
    (note,) = (note for note in on_spark.select().notes if "sample" in note)
    sizes = dict(on_spark.query("select class, docs from internal.linear_classes").rows)
    assert f"sample of {sum(sizes.values())}." in note
    assert (sizes["A"] < 65, sizes["1.10"]) == (True, 1)


def test_several_labels_load_rank_and_classify_alike(on_spark, duck, tmp_path):
    rows = [(text, label) for text, own in tagged(150, negatives=0.1) for label in own or ["[]"]]
    source, test = write_csv(tmp_path / "tags.csv", rows), tagged(40, seed=1, negatives=0.1)
    options = {"append": True, "multi_label": True, "min_class_docs": 8}
    ours, theirs = (each.load(source, **options) for each in (on_spark, duck))
    assert replace(ours, skipped=None) == replace(theirs, skipped=None)
    assert_same_tables(on_spark, duck)
    for options in {"metric": "ig"}, {"class_": "A", "versus": "B"}:
        assert_same(on_spark.top(**options), duck.top(**options))
    assert_same(*(each.classify([text for text, _ in test], k=5) for each in (on_spark, duck)))
    ours, theirs = (each.evaluate(test) for each in (on_spark, duck))
    assert_same(ours.classes, theirs.classes)
    assert replace(ours, classes=None, macro_f1=0) == replace(theirs, classes=None, macro_f1=0)
