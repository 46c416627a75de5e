"""The folder of Parquet tables, and DuckDB's view of it. None of this needs Spark."""

import json
import subprocess
import sys

import duckdb
import pytest

from sqlfs import SqlfsError, Warehouse
from sqlfs.db import manifest
from sqlfs.db.folder import INDEX, Contents, Folder
from tests.corpora import contents


def write(folder, table):
    version = folder.new_version(table)
    folder.location(version).mkdir(parents=True)
    return version


@pytest.fixture
def parquet(news, tmp_path):
    """The bundled sample as Spark would leave it."""
    folder = Folder(tmp_path / "o'clock [1]")
    with folder.job(create=True):
        tables = {}
        stored = "documents", "doc_classes", "term_doc", "internal.tokenized", "settings"
        for table in *stored, *manifest.objects(*manifest.DERIVED):
            version = tables[table.removeprefix("main.")] = write(folder, table)
            with duckdb.connect(news.path, read_only=True) as db:
                db.table(table).write_parquet(str(folder.location(version) / "part.parquet"))
        state = {name: json.loads(value) for name, value in news.query("from internal.state").rows}
        folder.commit(Contents(state=state, tables=tables))
    return Warehouse(folder.path)


def test_duckdb_reads_the_folder_as_a_warehouse(parquet, news):
    assert contents(parquet) == contents(news)
    assert parquet.info() == news.info()
    assert parquet.top(metric="mi") == news.top(metric="mi")
    assert parquet.term("比赛") == news.term("比赛")
    assert parquet.classify(text="球队赢了比赛") == news.classify(text="球队赢了比赛")


def test_the_views_have_the_comments_of_the_tables(parquet, news):
    sql = "select table_name, column_name, comment from duckdb_columns() where comment is not null"
    assert parquet.query(f"{sql} order by all") == news.query(f"{sql} order by all")


def test_duckdb_does_not_write_to_it(parquet):
    with pytest.raises(SqlfsError, match="--spark"):
        parquet.select(top=5)
    with pytest.raises(SqlfsError, match="sqlfs export"):
        parquet.classify(text="比赛", save="run")


def test_only_committed_tables_outlast_a_job(parquet):
    folder = Folder(parquet.path)
    with folder.job():
        write(folder, "scores")
        tables = folder.contents.tables | {"features": write(folder, "features")}
        folder.commit(Contents(tables=tables))
    assert {each.name for each in (parquet.path / "tables").iterdir()} == set(tables.values())


def test_the_later_of_two_writers_fails(parquet):
    first, second = Folder(parquet.path), Folder(parquet.path)
    first.commit(Contents(tables={"features": write(first, "features")}))
    with pytest.raises(SqlfsError, match="Another job"):
        second.commit(second.contents)


def test_a_folder_that_is_not_ours_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SqlfsError, match="not a warehouse"):
        Folder(tmp_path)


def test_a_newer_format_is_refused(parquet):
    (parquet.path / INDEX).write_text(json.dumps({"format_version": 99}))
    with pytest.raises(SqlfsError, match="Upgrade"):
        parquet.info()


def test_only_the_option_needs_the_extra(parquet):
    def without_extra(*arguments):
        hide = "import sys; sys.modules.update(pyspark=None, sqlglot=None)"
        program = f"{hide}; from sqlfs.__main__ import main; main()"
        command = [sys.executable, "-c", program, "top", "--db", parquet.path, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    assert without_extra().returncode == 0
    assert "pip install 'sqlfs[spark]'" in without_extra("--spark", "local").stderr
