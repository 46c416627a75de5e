"""What the first release wrote opens whole. tests/format_1/README.md says how it was made."""

import json
import os
import subprocess
import sys

import duckdb
import pytest

from sqlfs import SqlfsError, Warehouse
from tests.conftest import FORMAT_1, INTERRUPTED, edit

ANSWERS = json.loads((FORMAT_1 / "answers.json").read_text(encoding="utf-8"))
KEPT = (
    *("from documents", "from term_doc", "from skipped", "from notes", "from noted"),
    *("from term_class", "select term, rank from features", "select twice(2)"),
    "select metric, top, policy, weighting, doc_terms, k, vote, method from settings",
    "select term, excluded from internal.term_lists",
    "select value from internal.state where name = 'text'",
    "select run, trial, tested_on, k, accuracy, saved_at from evaluations",
    "select run, position, name, class, true_class, confidence from predictions",
    "select run, kind, rank, name, score from findings",
)


def in_a_bare_client(path):
    with duckdb.connect(path, read_only=True) as db:
        return [db.execute(f"{sql} order by all").fetchall() for sql in KEPT]


def version(path):
    with duckdb.connect(path, read_only=True) as db:
        return db.execute("from internal.state where name = 'format_version'").fetchone()[1]


def assert_answers_as_before(warehouse, name):
    found = warehouse.classify(ANSWERS[name]["texts"]).without("name")
    assert [list(row) for row in found.rows] == list(map(pytest.approx, ANSWERS[name]["answers"]))


@pytest.fixture
def old(format_1):
    return Warehouse(format_1 / "warehouse.duckdb")


def test_a_reading_command_changes_nothing_and_names_the_upgrade(old):
    before, kept = old.path.read_bytes(), in_a_bare_client(old.path)
    assert_answers_as_before(old, "warehouse.duckdb")
    assert old.query("from noted").rows == kept[KEPT.index("from noted")]
    checked = old.check()
    assert not any(checked.column("faults"))
    assert ["`sqlfs upgrade`" in note for note in checked.notes] == [True]
    with pytest.raises(SqlfsError, match="only reads"):
        old.query("delete from documents")
    assert old.path.read_bytes() == before


def test_an_upgrade_keeps_everything(old):
    kept = in_a_bare_client(old.path)
    assert old.upgrade().notes == [f"Upgraded {old.path} to format 2."]
    assert (version(old.path), old.upgrade().notes) == ("2", [])
    assert in_a_bare_client(old.path) == kept
    assert_answers_as_before(old, "warehouse.duckdb")


def test_an_upgraded_warehouse_holds_what_a_new_one_does(old, news):
    old.upgrade()
    where = "where database_name = 'warehouse'"
    columns = f"select table_name, column_name, data_type, comment from duckdb_columns() {where}"
    # A macro with no parameter holds a pattern, which follows the warehouse's own text options.
    definition = "case when len(parameters) or function_type != 'macro' then macro_definition end"
    macros = f"select function_name, {definition} from duckdb_functions() {where}"
    for sql in columns, macros:
        ours = [row for row in old.query(sql).rows if row[0] not in ("notes", "noted", "twice")]
        assert sorted(ours, key=lambda row: row[0]) == sorted(
            news.query(sql).rows, key=lambda row: row[0]
        )


def test_an_append_upgrades_and_keeps_the_lists_and_edits(old):
    change = old.load([("球迷在最后一分钟的欢呼", "体育")], append=True)
    assert (change.documents, change.notes) == (240, [f"Upgraded {old.path} to format 2."])
    assert old.query("select distinct count from term_doc where term = '比赛'").rows == [(9,)]
    assert (
        old.query("from term_doc where term in ('的', '最后一分钟')").column("term")[-1]
        == "最后一分钟"
    )
    assert "球迷" not in old.query("from features").column("term")
    assert not any(old.check().column("faults"))


def test_saving_a_run_upgrades_with_one_note(old):
    assert old.classify(text="比赛", save="new").notes == [f"Upgraded {old.path} to format 2."]
    assert old.query("select run from evaluations where is_current").rows == [("new",)]


def test_the_text_of_a_document_that_was_removed_before_goes(old):
    blank = old.query("select run, name from predictions where excerpt is null")
    assert blank.rows == [("folds", "news.csv:2")]


def test_an_edit_that_was_never_repaired_still_can_be(old):
    edit(
        old,
        "update documents set text = '灰狼' where doc = 5; delete from documents where doc > 50",
    )
    edit(old, "drop table terms")
    assert not any(old.check(repair=True).column("faults"))
    assert len(old.query("from terms where term = '灰狼'")) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("step", ["migrate/2_rows", "schema/5_vectors/vectors"])
def test_a_killed_upgrade_leaves_the_file_as_it_was(old, step):
    kept = in_a_bare_client(old.path)
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED, "9", step, "upgrade", "--db", old.path]
    )
    assert (done.returncode, version(old.path)) == (-9, "1")
    assert in_a_bare_client(old.path) == kept
    assert_answers_as_before(old, "warehouse.duckdb")


def test_a_spark_folder_is_read_whole_and_left_as_it_is(format_1, tmp_path):
    def files():
        return {path: path.read_bytes() for path in format_1.rglob("*") if path.is_file()}

    folder, before = Warehouse(format_1 / "folder"), files()
    assert_answers_as_before(folder, "folder")
    assert not any((checked := folder.check()).column("faults"))
    assert "upgrade --spark" in checked.notes[0]
    folder.export(tmp_path / "file.duckdb", format="warehouse")
    assert (
        Warehouse(tmp_path / "file.duckdb").load([("比赛", "体育")], append=True).documents == 241
    )
    assert files() == before


def test_an_upgraded_warehouse_goes_on_without_the_newer_rules_for_words(format_1):
    warehouse = Warehouse(format_1 / "warehouse.duckdb")
    warehouse.load([("颱風👍", "体育")], append=True)
    sql = "select term from terms where term in ('台风', '颱', '👍') order by term"
    assert warehouse.query(sql).column("term") == ["颱"]
    warehouse.load(simplify=True, emoji=True)
    assert warehouse.query(sql).column("term") == ["台风", "👍"]


def test_a_written_list_that_was_stored_as_a_class_stays_one(format_1):
    warehouse = Warehouse(format_1 / "warehouse.duckdb")
    for table in "documents", "term_doc":
        edit(warehouse, f"update {table} set class = '[1, 2]' where class = '体育'")
    assert warehouse.evaluate([("球队赢得比赛", "[1, 2]")]).accuracy == 1
