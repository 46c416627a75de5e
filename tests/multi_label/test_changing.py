"""Appending to, removing from and checking a multi-label corpus, and changing what the class is."""

import pytest

from sqlfs import SqlfsError, UsageError, Warehouse
from tests.conftest import edit
from tests.corpora import contents, loaded, tagged, topical, write_csv

ROWS = tagged(400, negatives=0.1)


def counts(warehouse):
    assert not any(warehouse.check().column("faults"))
    return [warehouse.query(f"from {t} order by all").rows for t in ("term_class", "classes")]


def assert_as_fresh(warehouse, rows, **options):
    with loaded(rows, **options) as fresh:
        assert counts(warehouse) == counts(fresh)


def test_an_append_equals_a_fresh_load(tags):
    more = tagged(30, seed=1)
    assert tags.load(ROWS, append=True).unchanged == 400
    assert tags.load(more, append=True).added == 30
    assert_as_fresh(tags, ROWS + more)


def test_several_labels_make_a_stored_corpus_multi_label(warehouse):
    rows = topical(30)
    warehouse.load(rows)
    change = warehouse.load([("a1 b1", ["A", "B"])], append=True)
    assert "multi-label" in change.notes[0]
    assert_as_fresh(warehouse, [*rows, ("a1 b1", ["A", "B"])])
    assert not warehouse.load(rows, replace=True).is_multi_label
    assert "classes" not in warehouse.query("from classify_text('a1')").columns


def test_an_appended_row_adds_its_label_to_a_stored_text(warehouse, tmp_path):
    rows = [("x y", "A"), ("x y", "B"), ("z", "B")]
    first, more = write_csv(tmp_path / "a.csv", rows), [("z", "C"), ("x y", "A"), ("w", "C")]
    warehouse.load(first, multi_label=True)
    change = warehouse.load(more, append=True)
    assert (change.added, change.updated, change.unchanged) == (1, 1, 1)
    assert warehouse.load(first, append=True).unchanged == 2
    assert_as_fresh(warehouse, rows + more, multi_label=True)


def test_removing_a_class_keeps_documents_that_have_another(tags):
    tags.remove("text:1", classes="A")
    rest = [(text, [x for x in own if x != "A"]) for text, own in ROWS[1:] if own != ["A"]]
    assert_as_fresh(tags, rest)


def test_new_text_options_keep_the_labels(tags):
    tags.load(min_length=3)
    assert_as_fresh(tags, ROWS, min_length=3)


def test_check_finds_and_mends_an_edit_of_doc_classes(tags):
    edit(tags, "delete from doc_classes where doc = 1; insert into doc_classes values (1, 'new')")
    assert any(tags.check().column("faults"))
    tags.check(repair=True)
    assert_as_fresh(tags, [(ROWS[0][0], ["new"]), *ROWS[1:]])


@pytest.fixture
def desks(tmp_path):
    rows = [
        (text, label, "甲乙"[n % 2], "" if n % 5 == 0 else "xyz"[n % 3], ["p#q", "p", "q"][n % 3])
        for n, (text, label) in enumerate(topical(30))
    ]
    return write_csv(tmp_path / "a.csv", rows, ("text", "label", "desk", "sparse", "topics"))


@pytest.mark.parametrize(
    "options",
    [
        {"class_column": "DESK"},
        {"class_column": "sparse"},
        {"class_column": "topics", "label_separator": "#"},
        {"class_column": ["desk", "sparse"]},
    ],
)
def test_another_column_becomes_the_class_and_back(warehouse, desks, tmp_path, options):
    warehouse.load(desks)
    before, fresh = contents(warehouse), Warehouse(tmp_path / "fresh.duckdb")
    fresh.load(desks, **options)
    change = warehouse.load(**options)
    assert "The former one is the column 'label'" in " ".join(change.notes)
    assert (contents(warehouse), counts(warehouse)) == (contents(fresh), counts(fresh))
    assert warehouse.evaluate(desks) == fresh.evaluate(desks)
    warehouse.load(class_column="label")
    assert contents(warehouse) == before
    assert warehouse.query("select distinct meta['label'] from documents").rows == [(None,)]


def test_changing_the_class_tokenises_nothing(warehouse, desks):
    warehouse.load(desks)
    edit(warehouse, "update term_doc set term = 'edited' where term = 'w1'")
    warehouse.load(class_column="desk")
    assert len(warehouse.query("from terms where term = 'edited'")) == 1


def test_a_document_that_is_set_aside_can_be_removed(warehouse, desks):
    warehouse.load(desks)
    assert warehouse.load(class_column="sparse").documents == 24
    warehouse.remove("a.csv:2")
    assert warehouse.load(class_column="label").documents == 29


def test_a_column_that_cannot_be_the_class_changes_nothing(warehouse, desks):
    warehouse.load(desks)
    before = contents(warehouse)
    with pytest.raises(UsageError, match="desk, label, sparse, topics"):
        warehouse.load(class_column="other")
    with pytest.raises(SqlfsError, match="--label-separator '#'"):
        warehouse.load(class_column="topics")
    assert contents(warehouse) == before


def test_two_models_fill_one_spreadsheet(shell, desks):
    shell.run("load", desks)
    shell.run("classify", desks, "--keep-columns", "--as", "Topic", "-o", "one.csv")
    shell.run("load", "--class-column", "desk")
    (row, *_) = shell.json("classify", "one.csv", "--keep-columns", "--as", "Desk")
    assert list(row)[5:] == [
        *("Topic", "Topic_confidence", "Topic_similarity"),
        *("predicted_Desk", "Desk_confidence", "Desk_similarity"),
    ]
    assert (row["Topic"], row["predicted_Desk"]) == ("A", "甲")
