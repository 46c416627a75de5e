"""`query` reads files and makes temp tables, and does nothing else."""

import pytest

from sqlfs import SqlfsError


@pytest.mark.parametrize(
    "sql",
    [
        "delete from documents",
        "use memory; detach warehouse; attach 'w.duckdb' as w; delete from w.documents",
        "attach 'other.duckdb'",
        "copy classes to 'w.duckdb'",
        "with written as (copy classes to 'out.csv') from written",
        "create temp table t as with w as materialized /* 好 */ (COPY classes to 'out.csv') from w",
        "explain analyze copy (from classes) to 'out.csv'",
        "explain (analyze) with w as (copy classes to 'out.csv') from w",
        "prepare p as copy classes to 'out.csv'; execute p",
        "export database 'out'",
        "import database '.'",
        "pragma import_database('.')",
        "install './nothing.duckdb_extension'",
        "commit; create table memory.t as select 1",
        "create table memory.t as select 1",
        "set log_query_path = 'out.log'",
        "from enable_logging(storage = 'file', storage_path = 'out')",
        "create persistent secret s (type http)",
    ],
)
def test_nothing_is_written(example, tmp_path, monkeypatch, sql):
    monkeypatch.chdir(tmp_path)
    before = example.path.read_bytes()
    with pytest.raises(SqlfsError, match=r"only reads|locked|disabled"):
        example.query(sql)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        (
            "create temp table t (n int); insert into t values (1); update t set n = 2; from t",
            [(2,)],
        ),
        ("create temp macro f(x) as x + 1; set variable v = 1; select f(getvariable('v'))", [(2,)]),
        ("select n from 'in.csv'", [(7,)]),
        ("select count(copy), 'as (copy' from (select 1 as copy)", [(1, "as (copy")]),
        ("pivot (select class, docs from classes) on class using sum(docs)", [(3, 3)]),
    ],
)
def test_reading_and_temp_objects_work(example, tmp_path, monkeypatch, sql, rows):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("n\n7\n")
    assert example.query(sql).rows == rows


@pytest.mark.parametrize(
    "sql", ["describe classes", "pragma table_info('classes')", "explain analyze from classes"]
)
def test_the_catalog_and_plans_can_be_read(example, sql):
    assert "docs" in str(example.query(sql).rows)
