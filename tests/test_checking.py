import duckdb
import pytest

from tests.corpora import contents, loaded

ROWS = [("red fox", "A"), ("red hen", "A"), ("blue sky", "B"), ("blue sea", "B")]


@pytest.mark.parametrize(
    ("edit", "rows"),
    [
        ("update documents set class = 'B' where doc = 2", [ROWS[0], ("red hen", "B"), *ROWS[2:]]),
        ("delete from documents where doc = 4", ROWS[:3]),
        ("update documents set text = 'grey' where doc = 1", [("grey", "A"), *ROWS[1:]]),
        ("insert into documents values (9, 'text:5', 'C', 'new', null)", [*ROWS, ("new", "C")]),
        ("update term_class set docs = 9 where term = 'red'", ROWS),
        ("delete from features where term = 'red'", ROWS),
        ("drop table terms", ROWS),
    ],
)
def test_an_edit_by_sql_is_noticed_and_repaired(warehouse, edit, rows):
    warehouse.load(ROWS)
    with duckdb.connect(warehouse.path) as connection:
        connection.execute(edit)
    assert any(warehouse.check().column("faults"))
    assert not any(warehouse.check(repair=True).column("faults"))
    with loaded(rows) as fresh:
        assert contents(warehouse) == contents(fresh)


def test_a_repair_keeps_the_analysts_edits_to_the_counts(warehouse, shell):
    warehouse.load(ROWS)
    with duckdb.connect(warehouse.path) as connection:
        connection.execute("update term_doc set term = 'red' where term in ('fox', 'hen')")
    refused = shell.attempt("check")
    assert refused.returncode == 1
    assert "--repair" in refused.stderr
    shell.run("check", "--repair")
    assert warehouse.query("from terms where term in ('red', 'fox')").rows == [("red", 2, 4)]


@pytest.mark.parametrize(
    "model", [{}, {"method": "linear"}, {"weighting": "tfidf-term", "exact": True}]
)
def test_a_sound_warehouse_passes(news, model):
    news.select(**model)
    assert set(news.check().column("faults")) == {0}
