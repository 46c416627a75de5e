import duckdb
import pytest

from tests.conftest import edit
from tests.corpora import contents, loaded, topical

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


def test_an_edited_text_is_still_noticed_after_an_append(warehouse):
    warehouse.load(ROWS)
    edit(warehouse, "update documents set text = 'grey wolf' where doc = 1")
    warehouse.load([("new", "B")], append=True)
    assert dict(warehouse.check().rows)["each text was counted as it stands"] == 1
    assert "tokenised 1 edited" in warehouse.check(repair=True).notes[0]
    assert warehouse.query("from terms where term in ('wolf', 'fox')").column("term") == ["wolf"]


def test_an_append_does_not_inherit_the_counts_of_a_deleted_document(warehouse):
    warehouse.load(ROWS)
    edit(warehouse, "delete from documents where doc = 4")
    warehouse.load([("new", "B")], append=True)
    assert "mended 2 rows" in warehouse.check(repair=True).notes[0]
    assert len(warehouse.query("from terms where term = 'sea'")) == 0


def test_fractions_are_compared_by_distance(warehouse):
    warehouse.load(topical(900, classes="ABCDEF", length=80, own=0.1))
    warehouse.select(method="linear")
    edit(warehouse, "update internal.postings set weight = weight + 9e-6")
    assert set(warehouse.check().column("faults")) == {0}
    edit(warehouse, "update internal.postings set weight = weight + 1 where doc = 1")
    assert any(warehouse.check().column("faults"))
