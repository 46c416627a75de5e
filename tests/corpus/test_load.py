import re
import tempfile
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlfs import SourceError, SqlfsError, Warehouse
from sqlfs.db import versions
from sqlfs.terms import count
from tests.corpora import contents, loaded, texts, topical, write_csv

ROWS = [("red fox", "A"), ("red hen", "A"), ("blue sky", "B"), ("blue sea", "B")]
COLUMNS = ["id", "text", "label"]

records = st.dictionaries(
    st.sampled_from("123456"), st.tuples(texts, st.sampled_from("ABC")), min_size=1
)
steps = st.lists(
    st.one_of(records, st.sampled_from("123456"), st.just("C")), min_size=1, max_size=4
)


def frame(documents):
    return pd.DataFrame([(key, *value) for key, value in documents.items()], columns=COLUMNS)


def stored(warehouse, columns="text, class"):
    return warehouse.query(f"select {columns} from documents order by doc").rows


@given(steps)
def test_any_appends_and_removals_equal_a_fresh_load(steps):
    wanted = {"first": ("a b", "A"), "second": ("b c", "B")}
    tuned = {"metric": "chi2", "top": 5, "weighting": "tfidf-term", "k": 3}
    with loaded(frame(wanted), id_column="id", ngrams=2) as warehouse:
        warehouse.select(**tuned)
        for step in steps:
            if isinstance(step, dict):
                warehouse.load(frame(step), append=True)
                wanted |= step
            elif step in wanted:
                warehouse.remove(step)
                del wanted[step]
            elif any(label == step for _, label in wanted.values()):
                warehouse.remove(classes=[step])
                wanted = {key: value for key, value in wanted.items() if value[1] != step}
        with loaded(frame(wanted), id_column="id", ngrams=2) as fresh:
            fresh.select(**tuned)
            assert contents(warehouse) == contents(fresh)


def test_a_source_that_has_grown_adds_only_its_new_rows(warehouse, tmp_path):
    path = write_csv(tmp_path / "a.csv", [*ROWS, ("no label", "")])
    warehouse.load(path)
    again = warehouse.load(path, append=True)
    assert (again.added, again.unchanged, len(warehouse.query("from skipped"))) == (0, 4, 1)
    write_csv(path, [*ROWS, ROWS[0]])
    assert warehouse.load(path, append=True).added == 1
    assert stored(warehouse) == [*ROWS, ROWS[0]]


def test_another_file_of_the_same_name_loses_nothing(warehouse, tmp_path):
    february = [ROWS[0], ("green leaf", "A"), ("grey sky", "B")]
    warehouse.load(write_csv(tmp_path / "jan/a.csv", ROWS))
    for _ in range(2):
        warehouse.load(write_csv(tmp_path / "feb/a.csv", february), append=True)
        assert stored(warehouse) == ROWS + february


def test_an_id_updates_its_document_and_a_repeated_id_keeps_both(warehouse):
    warehouse.load(frame({"1": ROWS[0], "2": ROWS[2]}), id_column="id")
    rows = [("2", "new", "B"), ("3", "one", "A"), ("3", "two", "A")]
    change = warehouse.load(pd.DataFrame(rows, columns=COLUMNS), append=True)
    assert (change.added, change.updated) == (2, 1)
    assert "repeated" in change.notes[0]
    assert stored(warehouse, "name, text, class") == [("1", *ROWS[0]), *rows]


def test_count_tables_load_append_and_outlive_new_text_options(warehouse, tmp_path):
    header = "term", "doc", "class", "count"
    warehouse.load(write_csv(tmp_path / "a.csv", [("Red", 1, "A", 2), ("b", 2, "B", 1)], header))
    other = write_csv(tmp_path / "b.csv", [("c", 1, "A", 7)], header)
    assert [warehouse.load(other, append=True).added for _ in range(2)] == [1, 0]
    warehouse.load(min_length=2)
    counts = warehouse.query("select term, count from term_doc order by doc")
    assert counts.rows == [("Red", 2), ("b", 1), ("c", 7)]


@pytest.mark.parametrize("with_source", [False, True])
def test_new_text_options_count_the_stored_text_again(warehouse, with_source):
    warehouse.load(ROWS, ngrams=2, stopwords=["fox"])
    warehouse.select(top=5)
    if with_source:
        warehouse.load(ROWS, append=True, stopwords=["sky"])
    else:
        warehouse.load(stopwords=["sky"])
    with loaded(ROWS, ngrams=2, stopwords=["sky"]) as fresh:
        fresh.select(top=5)
        assert contents(warehouse) == contents(fresh)


def test_word_lists_outlive_their_files(warehouse, tmp_path):
    (words := tmp_path / "dict.txt").write_text("蓝莓云盘 1000\n这是第二个词条 10\n", "gbk")
    warehouse.load([("蓝莓云盘", "A"), ("今天下雨", "B")], user_dict=words)
    words.unlink()
    assert warehouse.classify(text="我用蓝莓云盘")[0]["class"] == "A"


def test_the_layout_is_remembered(warehouse, tmp_path):
    header = "a", "b", "c"
    path = write_csv(tmp_path / "a.csv", [(label, "x", text) for text, label in ROWS], header)
    warehouse.load(path, text_columns="c", class_column="a")
    assert warehouse.evaluate(path).accuracy == 1
    assert warehouse.query("select distinct meta from documents").rows == [({"b": "x"},)]


def test_what_is_left_out_is_accounted_for(warehouse, tmp_path):
    rows = [*ROWS, ("red fox", "B"), ("rare", "C"), ("no label", ""), ("unwanted", "D")]
    path = write_csv(tmp_path / "a.csv", rows)
    change = warehouse.load(path, dedupe=True, min_class_docs=2, classes=list("ABC"))
    assert stored(warehouse) == ROWS
    assert sum(change.skipped.column("skipped")) == 4
    assert warehouse.query("from skipped order by name").rows == [
        ("a.csv:6", "B", "duplicate", "same text as a.csv:2 in class A"),
        ("a.csv:7", "C", "class under --min-class-docs", None),
        ("a.csv:8", None, "no class", None),
        ("a.csv:9", "D", "not in --classes", None),
    ]


def test_an_append_is_narrowed_together_with_what_is_there(warehouse):
    warehouse.load(ROWS)
    warehouse.load(
        [("blue sea", "A"), ("new", "A"), ("x", "C")], append=True, dedupe=True, min_class_docs=2
    )
    assert stored(warehouse) == [*ROWS, ("new", "A")]


def test_text_that_looks_like_sql_stays_text(tmp_path):
    nasty = ["';drop/**/table/**/documents;--", 'a"b', "d[1].csv", "100%_", "$top", "?"]
    warehouse = Warehouse(tmp_path / 'it\'s "100%_" d[1]; $x.duckdb')
    warehouse.load([(f"{word} {word}x", word) for word in nasty * 2], tokenizer="whitespace")
    for word in nasty:
        assert warehouse.top(class_=word, top=1)[0]["term"] == word
        assert warehouse.term(word)[0]["class"] == word
    assert warehouse.classify(nasty, save=nasty[0]).column("class") == nasty
    assert warehouse.remove(classes=nasty[:2]).classes == 4


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda w: w.load(ROWS), "--append"),
        (lambda w: w.load("nowhere", replace=True), "nowhere"),
        (lambda w: w.load([], replace=True), "no labelled documents"),
        (lambda w: w.load(ROWS[:2], replace=True), "only the class 'A'"),
        (lambda w: w.load(frame({"1": ROWS[0]}), append=True, text_columns="body"), "body"),
        (lambda w: w.load(ROWS, append=True, ngram=2), "Unknown option 'ngram'"),
        (lambda w: w.remove(classes=["C1"]), "only the class 'C2'"),
        (lambda w: w.remove("C1/0", "C9/9"), "C9/9"),
        (lambda w: w.select(metric="chi3"), "chi2"),
        (lambda w: w.select(min_docs=99), "No term passes"),
        (lambda w: w.top(class_="C9"), "C1, C2"),
        (lambda w: w.query("delete from term_doc"), "only reads"),
    ],
)
def test_a_mistake_names_its_fix_and_changes_nothing(example, attempt, message):
    before = contents(example)
    with pytest.raises(SqlfsError, match=message):
        attempt(example)
    assert contents(example) == before


def test_a_bad_last_row_loads_nothing(example, tmp_path, monkeypatch):
    monkeypatch.setattr(count, "BATCH_CHARACTERS", 2000)
    before = contents(example)
    path = write_csv(tmp_path / "a.csv", [*topical(1500), ("a", "A", "stray")])
    with pytest.raises(SourceError, match=r"(?s)a.csv:1502.*--skip-bad"):
        example.load(path, replace=True)
    assert contents(example) == before


def test_batches_and_processes_change_nothing(monkeypatch):
    rows = topical(200)
    with loaded(rows, stem=True) as whole, tempfile.TemporaryDirectory() as folder:
        monkeypatch.setattr(count, "BATCH_CHARACTERS", 2000)
        batched = Warehouse(Path(folder, "w.duckdb"), threads=2)
        batched.load(rows, stem=True)
        assert contents(batched) == contents(whole)


@pytest.mark.parametrize(
    ("row", "option"),
    [(("1", "blue sky", "A"), {"dedupe": True}), (("1", "new", "C"), {"min_class_docs": 2})],
)
def test_a_rejected_update_leaves_the_stored_document(warehouse, row, option):
    warehouse.load(frame(dict(zip("1234", ROWS, strict=True))), id_column="id")
    change = warehouse.load(pd.DataFrame([row], columns=COLUMNS), append=True, **option)
    assert (change.updated, change.skipped.column("skipped")) == (0, [1])
    assert stored(warehouse) == ROWS


def test_the_lists_follow_the_text_options(warehouse):
    warehouse.load([("companies profits", "A"), ("matches goals", "B")])
    warehouse.select(only=["Companies", "matches", "goals"], exclude=["goals"])
    for stem, wanted in (True, ["compani", "match"]), (False, ["companies", "matches"]):
        warehouse.load(stem=stem)
        assert sorted(warehouse.query("from features").column("term")) == wanted
    with pytest.raises(SqlfsError, match="no term to go by"):
        warehouse.load(min_length=20)


def test_another_stemmer_is_named_with_the_command_that_mends_it(warehouse, monkeypatch):
    warehouse.load(ROWS, stem=True)
    monkeypatch.setattr(
        versions, "version", lambda name: "99" if name == "PyStemmer" else version(name)
    )
    for result in (
        warehouse.classify(text="red"),
        warehouse.load([("a", "A")], append=True),
        warehouse.info(),
    ):
        assert re.search(r"PyStemmer .* \(now 99\).*load --retokenize", result.notes[0])
    warehouse.load(retokenize=True)
    assert warehouse.classify(text="red").notes == []


def test_select_says_what_it_resets(example):
    example.select(metric="mi", top=5, exclude=["美国"])
    changed = "changed: metric from mi to ig, the --exclude list is gone."
    assert example.select(top=6).notes[-1].endswith(changed)
    assert example.select(top=7).notes == ["Selected 7 features by ig."]
