"""Saved runs say whether they still hold, and quote no document that has gone."""

import json

import pandas as pd
import pytest

from tests.conftest import edit

ROWS = [
    ("red fox", "A"),
    ("red hen", "A"),
    ("red secret", "B"),
    ("blue sky", "B"),
    ("blue sea", "B"),
]


def frame(rows, first=1):
    return pd.DataFrame(
        [(n, *row) for n, row in enumerate(rows, first)], columns=["id", "text", "label"]
    )


def current(warehouse):
    return warehouse.query("select distinct run from evaluations where is_current").column("run")


def repair_after_an_edit(warehouse):
    edit(warehouse, "update documents set text = 'red' where name = '3'")
    warehouse.check(repair=True)


@pytest.mark.parametrize(
    "change",
    [
        lambda warehouse: warehouse.remove("3"),
        lambda warehouse: warehouse.load(frame([("red", "B")], 3), append=True),
        lambda warehouse: warehouse.load(frame(ROWS[:2] + ROWS[3:]), replace=True, id_column="id"),
        repair_after_an_edit,
    ],
)
def test_a_documents_text_goes_with_it(warehouse, tmp_path, change):
    warehouse.load(frame(ROWS), id_column="id")
    warehouse.evaluate(folds=2, save="folds")
    warehouse.evaluate([("red secret", "B"), ("a test text", "A")], save="test")
    assert "red secret" in warehouse.audit(save="audit").column("excerpt")
    change(warehouse)
    quoted = warehouse.query("select excerpt from predictions union select excerpt from findings")
    assert "red secret" not in quoted.column("excerpt")
    assert "secret" not in str(warehouse.query("from predictions").rows)
    assert {"red fox", "a test text"} <= set(quoted.column("excerpt"))
    warehouse.report(tmp_path / "report.html")
    assert "red secret" not in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_run_is_current_while_the_corpus_and_model_stay(warehouse):
    warehouse.load(ROWS, ngrams=2, stopwords=["hen"])
    warehouse.evaluate(folds=2, save="first")
    (run,) = warehouse.query("from evaluations")
    assert (run["is_current"], run["training_documents"]) == (True, 5)
    assert json.loads(run["text_options"]).items() >= {"ngrams": 2, "stopwords": 1}.items()
    for change, undo in [
        (lambda: warehouse.select(top=3), warehouse.select),
        (lambda: warehouse.select(exclude=["fox"]), warehouse.select),
        (lambda: warehouse.load(ngrams=1), lambda: warehouse.load(ngrams=2)),
    ]:
        change()
        assert current(warehouse) == []
        undo()
        assert current(warehouse) == ["first"]
    warehouse.tune(folds=2, metric="df", top=3, method="bayes", save="grid", apply=True)
    assert current(warehouse) == ["grid"]
    warehouse.load([("new", "A")], append=True)
    assert current(warehouse) == []


def test_a_run_on_the_training_documents_says_so(warehouse):
    warehouse.load(ROWS)
    assert "5 of these documents also stand" in warehouse.classify(ROWS, save="seen").notes[0]
    assert warehouse.query("select overlap from evaluations").rows == [(5,)]
