"""Parquet files and other DuckDB databases."""

import glob
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import duckdb

from sqlfs import locks
from sqlfs.errors import SourceError
from sqlfs.sources.cells import Row, SourceTable
from sqlfs.sources.headers import unique_names
from sqlfs.sources.intake import Intake, UnreadableError, listing

BATCH = 2048


@contextmanager
def parquet_table(path: Path, name: str) -> Iterator[SourceTable]:
    """The rows of a Parquet file."""
    with _connection(closing(duckdb.connect())) as connection:
        literal = glob.escape(str(path.absolute()))
        yield _table(name, connection, connection.read_parquet(literal, hive_partitioning=False))


@contextmanager
def query_table(path: Path, name: str, intake: Intake) -> Iterator[SourceTable]:
    """The rows of `--query`, or of the database's only table."""
    with _connection(_opened(path)) as connection:
        yield _table(name, connection, _relation(connection, name, intake))


@contextmanager
def _opened(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database, read-only. It may be a warehouse that this process holds a lock on."""
    lock = locks.lock_of(path)
    if lend := lock.writers_connection():
        with lend() as connection:
            yield connection
        return
    with lock.reading(path, locks.WAIT):
        connection = duckdb.connect(path.absolute(), read_only=True)
        try:
            yield connection
        finally:
            lock.close(connection.close)


@contextmanager
def _connection(
    opening: AbstractContextManager[duckdb.DuckDBPyConnection],
) -> Iterator[duckdb.DuckDBPyConnection]:
    try:
        with opening as connection:
            connection.execute("set enable_progress_bar = false")
            yield connection
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0]
        raise UnreadableError("unreadable", f"cannot be read ({cause})") from None


def _relation(
    connection: duckdb.DuckDBPyConnection, name: str, intake: Intake
) -> duckdb.DuckDBPyRelation:
    if intake.reading.query:
        return _selection(connection, intake.reading.query)
    if intake.remembered.query:
        with suppress(duckdb.CatalogException, duckdb.BinderException):
            return _selection(connection, intake.remembered.query)
    tables = [table for (table,) in connection.sql("show tables").fetchall()]
    if len(tables) != 1:
        raise SourceError(
            f"{name} is a database with the tables {listing(tables) or '(none)'}.\n"
            'Say what to read, as in --query "select text, label from reviews".'
        )
    return connection.table('"{}"'.format(tables[0].replace('"', '""')))


def _selection(connection: duckdb.DuckDBPyConnection, query: str) -> duckdb.DuckDBPyRelation:
    # As a view, a query must be a SELECT, and may end in a semicolon or a comment.
    connection.execute(f"create temp view sqlfs_query as {query}")
    return connection.view("sqlfs_query")


def _table(
    name: str, connection: duckdb.DuckDBPyConnection, relation: duckdb.DuckDBPyRelation
) -> SourceTable:
    names = unique_names(relation.columns, len(relation.columns))
    # Fetching a zoned time needs pytz, and a 32-bit 0.1 would come out as 0.10000000149.
    casts = {"timestamp with time zone": "::varchar", "float": "::varchar::double"}
    cells = [f"#{place}{casts.get(kind.id, '')}" for place, kind in enumerate(relation.types, 1)]
    # A relation would hold all its rows at once; the connection streams them.
    result = connection.execute(relation.select(", ".join(cells)).sql_query())

    def rows() -> Iterator[Row]:
        count = 0
        while batch := result.fetchmany(BATCH):
            yield from enumerate(batch, count + 1)
            count += len(batch)

    return SourceTable(name, rows(), names)
