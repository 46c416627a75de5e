"""A model file, and the `Classifier` that serves one."""

import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest import approx

from sqlfs import Classifier, SqlfsError, UsageError, Warehouse
from tests.corpora import topical, write_csv

TEXTS = ["央行下调利率，股市上涨", "球迷看比赛\0\ud800", "", "zzz", "it's '; --"]


def assert_alike(found, wanted):
    assert list(found.columns) == list(wanted.columns)
    assert list(found) == [approx(row | {"similarity": None}, abs=1e-8) for row in wanted]


@pytest.fixture
def model(news, tmp_path):
    news.evaluate(holdout=0.2, save="held")
    news.export(tmp_path / "model.duckdb", format="model")
    return Warehouse(tmp_path / "model.duckdb")


def test_a_model_file_answers_as_its_warehouse_does(model, news):
    assert_alike(model.classify(TEXTS, top_classes=3), news.classify(TEXTS, top_classes=3))
    for macro in "classify_text('球迷看比赛')", "classify(['利率'])":
        assert_alike(model.query(f"from {macro}"), news.query(f"from {macro}"))
    for macro in "class_probabilities(['利率'])", "explain_class(['利率', '比赛'])":
        assert list(model.query(f"from {macro}")) == list(map(approx, news.query(f"from {macro}")))
    assert model.evaluate([("利率", "财经")]).accuracy == 1


def test_a_model_file_holds_no_document(model, news):
    tables = "select schema_name, table_name from duckdb_tables() where estimated_size > 0"
    assert {name for _, name in model.query(tables).rows} == {
        *("classes", "terms", "settings", "metrics", "state", "text_rules"),
        *("linear_features", "linear_weights", "linear_fit"),
    }
    data = model.path.read_bytes()
    assert b"news.csv" not in data
    assert not any(text.encode() in data for text in news.query("from documents").column("text"))


def test_rare_features_can_be_left_out(warehouse, tmp_path):
    warehouse.load([("red fox", "A"), ("red 彧珩", "A"), ("blue sky", "B"), ("blue sea", "B")])
    warehouse.export(tmp_path / "model.duckdb", format="model", min_docs=2)
    model = Warehouse(tmp_path / "model.duckdb")
    kept = model.query("select term from class_weights union select term from terms")
    assert set(kept.column("term")) == {"red", "red*", "blue", "blue*"}
    assert "彧".encode() not in model.path.read_bytes()


@pytest.mark.parametrize(
    "attempt",
    [
        lambda model: model.top(),
        lambda model: model.classify(),
        lambda model: model.classify(text="比赛", k=3),
        lambda model: model.classify(text="比赛", save="run"),
        lambda model: model.query("from classify(['比赛'], method := 'knn')"),
        lambda model: model.load([("a", "A"), ("b", "B")], append=True),
    ],
)
def test_what_needs_documents_is_refused(model, attempt):
    with pytest.raises(SqlfsError, match="model file"):
        attempt(model)


def test_only_the_linear_method_goes_into_a_model_file(example, tmp_path):
    example.select(method="knn")
    with pytest.raises(SqlfsError, match="sqlfs select"):
        example.export(tmp_path / "model.duckdb", format="model")


@pytest.mark.parametrize(
    "options", [{}, {"top_classes": 7}, {"min_confidence": 0.9}, {"min_similarity": 0.1}]
)
def test_a_classifier_answers_as_the_model_file_does(model, options):
    classifier = Classifier(model.path)
    for texts in TEXTS, TEXTS * 4:
        assert_alike(classifier.classify(texts, **options), model.classify(texts, **options))


def test_a_classifier_takes_what_a_warehouse_takes_and_lets_the_file_go(warehouse, tmp_path):
    warehouse.load(rows := topical(100, classes="ABCDEFGHIJ"))
    classifier, source = Classifier(warehouse.path), write_csv(tmp_path / "a.csv", rows[:5])
    wanted = warehouse.classify(source, keep_columns=True), warehouse.classify(text=rows[9][0])
    warehouse.load([("a", "A"), ("b", "B")], replace=True)
    assert_alike(classifier.classify(source, keep_columns=True), wanted[0])
    assert_alike(classifier.classify(text=rows[9][0]), wanted[1])
    assert classifier.classify(text=rows[0][0], explain=True)[0]["terms"]
    assert inspect.signature(Classifier.classify) == inspect.signature(Warehouse.classify)
    with pytest.raises(UsageError, match="source"):
        classifier.classify()


def test_threads_share_a_classifier(model):
    classifier, jobs = Classifier(model.path), [["利率"], ["比赛"], ["利率", "比赛"] * 10] * 10
    with ThreadPoolExecutor(4) as pool:
        found = [result.column("class") for result in pool.map(classifier.classify, jobs)]
    assert found == [["财经"], ["体育"], ["财经", "体育"] * 10] * 10
