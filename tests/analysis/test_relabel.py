"""The correction loop."""

import openpyxl
import pandas as pd
import pytest

from sqlfs import SqlfsError, UsageError, Warehouse
from tests.corpora import contents, tagged, topical, write_csv

NAMES = {"A": "sports", "B": "finance", "C": "财经新闻"}
ROWS = [(text, NAMES[label], "north") for text, label in topical(90, own=0.6)]
HEADER = "text", "label", "city"


def changed(rows, classes):
    return [(text, classes.get(n, label), city) for n, (text, label, city) in enumerate(rows, 2)]


@pytest.fixture
def source(warehouse, tmp_path):
    warehouse.load(path := write_csv(tmp_path / "a.csv", ROWS, HEADER))
    return path


def test_a_reviewed_workbook_goes_back_in(shell, tmp_path):
    shell.run("load", write_csv(tmp_path / "a.csv", changed(ROWS, {2: "finance"}), HEADER))
    shell.run("audit", "-o", "review.xlsx")
    book = openpyxl.load_workbook(tmp_path / "review.xlsx")
    sheet, hidden = book.worksheets
    first = dict(zip(*list(sheet.values)[:2], strict=True))
    assert [first[key] for key in ("name", "suggestion", "new_class")] == [
        "a.csv:2",
        "sports",
        None,
    ]
    assert first["text"] == ROWS[0][0]
    (rule,) = sheet.data_validations.dataValidation
    assert (rule.formula1, "F2" in rule.sqref) == (f"{hidden.title}!$A$1:$A$3", True)
    assert sorted(name for (name,) in hidden.values) == sorted(NAMES.values())
    sheet["F2"] = "Sports"
    book.save(tmp_path / "review.xlsx")
    assert "(1 updated)" in shell.run("relabel", "review.xlsx").stderr
    fresh = Warehouse(tmp_path / "fresh.duckdb")
    fresh.load(write_csv(tmp_path / "a.csv", ROWS, HEADER))
    assert contents(shell.warehouse) == contents(fresh)
    history = shell.warehouse.query("select name, old_class, new_class from relabels")
    assert history.rows == [("a.csv:2", "finance", "sports")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("a.csv:999", "sports"), "fixes.csv:3 names 'a.csv:999': no document"),
        (("a.csv:3", "sprots"), "fixes.csv:3: 'sprots' looks like a slip for 'sports'"),
        (("a.csv:3", "财经新文"), "fixes.csv:3: '财经新文' looks like a slip"),
        (("a.csv:2", "财经新闻"), "fixes.csv:2 names 'a.csv:2': another row"),
        (("a.csv:3", "['sports', 'finance']"), "fixes.csv:3 has several labels"),
    ],
)
def test_one_bad_row_stops_them_all(warehouse, source, tmp_path, row, message):
    before = contents(warehouse)
    fixes = write_csv(tmp_path / "fixes.csv", [("a.csv:2", "finance"), row], ("name", "new_class"))
    with pytest.raises(SqlfsError, match=message):
        warehouse.relabel(fixes)
    assert (contents(warehouse), warehouse.query("from relabels").rows) == (before, [])


def test_a_new_class_is_taken_if_it_is_unlike_the_others_or_named(warehouse, source):
    fixes = {"a.csv:2": "weather", "a.csv:3": "sport", "a.csv:4": None}
    change = warehouse.relabel(fixes, new_classes="sport")
    assert (change.updated, change.notes) == (2, ["New classes: 'sport', 'weather'."])


def test_the_text_tells_namesakes_apart(warehouse, source, tmp_path):
    other = write_csv(tmp_path / "other" / "a.csv", [("something else", "sports", "x")], HEADER)
    warehouse.load(other, append=True)
    with pytest.raises(SqlfsError, match="different documents have that name"):
        warehouse.relabel({"a.csv:2": "finance"})
    sheet = pd.DataFrame({"name": ["a.csv:2"], "text": ["something"], "new_class": ["finance"]})
    assert warehouse.relabel(sheet).updated == 1


@pytest.mark.parametrize("options", [{}, {"id_column": "id"}])
def test_appending_the_original_undoes_nothing(warehouse, tmp_path, options):
    rows = [(f"a.csv:{n}", *row) for n, row in enumerate(ROWS, 2)]
    warehouse.load(source := write_csv(tmp_path / "a.csv", rows, ("id", *HEADER)), **options)
    warehouse.relabel({"a.csv:2": "finance"})
    assert warehouse.relabel(rename={"财经新闻": "finance", "sports": "Sports"}).classes == 2
    before = contents(warehouse)
    change = warehouse.load(source, append=True)
    assert (change.unchanged, contents(warehouse)) == (90, before)
    assert warehouse.query("select distinct meta['city'] from documents").rows == [("north",)]
    assert warehouse.evaluate(source).accuracy > 0.95
    assert not any(warehouse.check().column("faults"))


def test_an_append_names_a_text_that_is_stored_under_another_class(warehouse, source):
    notes = warehouse.load([(ROWS[0][0], "finance"), ROWS[1][:2]], append=True).notes
    assert notes[0].startswith("1 of these texts, such as text:1, were stored under another class")
    assert "sqlfs relabel" in notes[0]


def test_renames_that_cannot_be_are_refused(warehouse, source):
    with pytest.raises(UsageError, match="none that it also renames"):
        warehouse.relabel(rename={"sports": "finance", "finance": "sports"})
    with pytest.raises(SqlfsError, match="two classes or more"):
        warehouse.relabel(rename={"sports": "finance", "财经新闻": "finance"})


def test_several_labels_are_corrected_as_a_list(tags):
    tags.relabel({"text:1": "K, B", "text:2": ["C", "D"], "text:3": ""})
    tags.relabel(rename={"D": "C"})
    rows = tagged(400, negatives=0.1)
    assert tags.load(rows, append=True).unchanged == 400
    third = sorted({*("C" if label == "D" else label for label in rows[2][1])})
    assert tags.matrix().classes[:3] == [["B", "K"], ["C"], third]
    assert not any(tags.check().column("faults"))


def test_a_table_without_the_two_columns_is_told_which_it_needs(news, tmp_path):
    (sheet := tmp_path / "a.csv").write_text("name,label\nnews.csv:2,x\n", encoding="utf-8")
    with pytest.raises(SqlfsError, match=r"no column 'new_class'.*\nGive it the columns name and"):
        news.relabel(sheet)
