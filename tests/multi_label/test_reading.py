"""Every way to write several labels gives the same documents."""

import json

import duckdb
import pandas as pd
import pytest

from sqlfs import SourceError, SqlfsError, UsageError, Warehouse
from tests.corpora import contents, topical, write_csv

ROWS = [
    ("屏幕很亮", ["屏幕"]),
    ("电池耐用", ["电池"]),
    ("屏幕闪烁，电池发热", ["电池", "屏幕"]),
    ("快递很快", ["物流"]),
    ("收到了", []),
]
NAMES = "屏幕", "电池", "物流"
WANTED = sorted((text, sorted(labels)) for text, labels in ROWS)


def labels(warehouse):
    sql = """select text, coalesce(list(c.class order by c.class) filter (c.class is not null), [])
        from documents left join doc_classes c using (doc) group by doc, text order by all"""
    assert not any(warehouse.check().column("faults"))
    return warehouse.query(sql).rows


@pytest.mark.parametrize(
    ("cell", "options"),
    [
        (repr, {}),
        (json.dumps, {}),
        (lambda each: repr(tuple(each)), {}),
        (lambda each: repr(each).replace(",", ""), {}),
        (lambda each: "[" + ", ".join(f"np.str_({x!r})" for x in each) + "]", {}),
        ("#".join, {"label_separator": "#"}),
        (" ; ".join, {"label_separator": [",", ";"]}),
        ("\n".join, {"label_separator": "newline"}),
        (lambda each: f"[{', '.join(each)}]", {"label_separator": ","}),
    ],
)
def test_a_cell_can_list_its_labels(warehouse, tmp_path, cell, options):
    source = write_csv(tmp_path / "a.csv", [(text, cell(own)) for text, own in ROWS])
    change = warehouse.load(source, **options)
    assert (labels(warehouse), change.is_multi_label) == (WANTED, True)
    assert "1 documents have no label" in change.notes[-1]
    assert warehouse.evaluate(source).documents == len(ROWS)


def test_typed_lists_need_no_option(warehouse, tmp_path):
    frame = pd.DataFrame(ROWS, columns=["text", "tags"])
    frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    duckdb.sql("from read_json($1)", params=[str(tmp_path / "a.jsonl")]).write_parquet(
        str(tmp_path / "a.parquet")
    )
    lines = ("".join(f"__label__{x} " for x in own) + f"{text}\n" for text, own in ROWS)
    (tmp_path / "a.txt").write_text("".join(lines), encoding="utf-8")
    for source in ROWS, frame, *(tmp_path / f"a.{kind}" for kind in ("jsonl", "parquet", "txt")):
        warehouse.load(source, replace=True)
        assert labels(warehouse) == WANTED


@pytest.mark.parametrize(("yes", "no"), [(1, 0), (1.0, ""), ("TRUE", "FALSE"), ("是", "否")])
def test_columns_can_say_yes_or_no(warehouse, tmp_path, yes, no):
    rows = [(text, *(yes if name in own else no for name in NAMES)) for text, own in ROWS]
    warehouse.load(write_csv(tmp_path / "a.csv", rows, ("text", *NAMES)), class_column=NAMES)
    assert labels(warehouse) == WANTED
    short = write_csv(tmp_path / "b.csv", [row[:3] for row in rows], ("text", *NAMES[:2]))
    with pytest.raises(SourceError, match="no column '物流'"):
        warehouse.evaluate(short)


def test_columns_can_each_hold_a_label(shell):
    rows = [(text, *[*own, "", ""][:2]) for text, own in ROWS]
    write_csv(shell.folder / "a.csv", rows, ("text", "first", "second"))
    shell.run("load", "a.csv", "--class-column", "first", "--class-column", "second")
    assert labels(shell.warehouse) == WANTED


def test_rows_and_files_are_joined_on_request(warehouse, tmp_path):
    rows = [(n, text, x) for n, (text, own) in enumerate(ROWS) for x in own or ["[]"]]
    source = write_csv(tmp_path / "a.csv", rows, ("id", "text", "label"))
    for options in {}, {"id_column": "id"}, {"id_column": "id", "dedupe": True}:
        warehouse.load(source, replace=True, multi_label=True, **options)
        assert labels(warehouse) == WANTED
    with pytest.raises(SourceError, match=r"'2' has one text under several.*--multi-label"):
        warehouse.load(source, replace=True, id_column="id", dedupe=True)
    for _, text, name in rows[:-1]:
        (folder := tmp_path / "corpus" / name).mkdir(parents=True, exist_ok=True)
        (folder / f"{len(list(folder.iterdir()))}.txt").write_text(text, encoding="utf-8")
    warehouse.load(tmp_path / "corpus", replace=True, multi_label=True)
    assert labels(warehouse) == [row for row in WANTED if row[1]]


def test_one_id_with_two_texts_is_not_joined(warehouse, tmp_path):
    rows = [(1, "", "A"), (1, "x", "B"), (2, "y", "A"), (2, "z", "B")]
    source = write_csv(tmp_path / "a.csv", rows, ("id", "text", "label"))
    with pytest.raises(SourceError, match="the id '2' have different texts"):
        warehouse.load(source, id_column="id", multi_label=True)


@pytest.mark.parametrize(
    "classes",
    [
        ["a", "b", "a#b"],
        ["a", "b", "b、 A"],
        ["a|b", "b|c", "c|a"],
        ["[a]", "[b]", "[a, b]"],
        ["a", "b", "a b"],
    ],
)
def test_joined_labels_stop_the_load(warehouse, classes):
    rows = [(f"word{number}", name) for number, name in enumerate(classes)]
    with pytest.raises(SourceError, match=r"--label-separator .* --whole-labels"):
        warehouse.load(rows)
    assert warehouse.load(rows, whole_labels=True).classes == 3


@pytest.mark.parametrize(
    "classes",
    [
        ["Food, Drink", "Home, Garden", "Food"],
        ["体育/足球", "体育/其他", "财经/其他", "体育"],
        ["spam", "not spam", "not sure"],
        ["[Bug]", "[0, 10)", "(1, 2)"],
    ],
)
def test_other_classes_with_separators_are_just_classes(warehouse, classes):
    warehouse.load([(f"word{number}", name) for number, name in enumerate(classes)])
    assert set(warehouse.query("from classes").column("class")) == set(classes)


def test_lists_of_one_are_a_single_label_corpus(warehouse, tmp_path):
    rows, other = topical(60), Warehouse(tmp_path / "other.duckdb")
    other.load(rows)
    change = warehouse.load([*((text, [label]) for text, label in rows), ("none", [])])
    assert (change.is_multi_label, change.skipped.column("reason")) == (False, ["no class"])
    assert contents(warehouse) == contents(other)
    assert warehouse.evaluate(folds=2) == other.evaluate(folds=2)
    with pytest.raises(SourceError, match=r"text:1 has several labels \(A, B\)"):
        warehouse.evaluate([("a1", ["A", "B"])])


def test_spellings_merge_inside_lists(warehouse):
    warehouse.load([("x", ["Red", "blue"]), ("y", ["Red"]), ("z", ["red", "RED", "blue"])])
    assert labels(warehouse) == [("x", ["Red", "blue"]), ("y", ["Red"]), ("z", ["Red", "blue"])]


def test_narrowing_takes_labels_off_before_documents(warehouse):
    warehouse.load(ROWS, min_class_docs=2)
    assert labels(warehouse) == [row for row in WANTED if row[1] != ["物流"]]
    assert warehouse.query("select name, class from skipped").rows == [("text:4", "物流")]
    warehouse.load(ROWS, classes=["电池", "物流"], replace=True, multi_label=True)
    assert ("屏幕闪烁，电池发热", ["电池"]) in labels(warehouse)


def test_term_doc_loads_as_it_is_exported(tags, tmp_path):
    counts = tags.query("from term_doc where class is not null").df()
    other = Warehouse(tmp_path / "other.duckdb")
    other.load(counts)
    sql = "select term, class, docs, count from term_class where class is not null order by all"
    assert other.query(sql).rows == tags.query(sql).rows


def test_options_that_contradict_are_refused(warehouse):
    with pytest.raises(UsageError, match="not both"):
        warehouse.load(ROWS, label_separator="#", whole_labels=True)
    with pytest.raises(SqlfsError, match="two classes or more"):
        warehouse.load([("x", ["A"]), ("y", [])], multi_label=True)
