"""The `query` command: the user's own SQL, which may read files and make temp tables, no more."""

import glob
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import duckdb

from sqlfs.db.duck import DuckDB, each_row
from sqlfs.errors import SqlfsError
from sqlfs.result import Result

#: The read-only transaction confines these to temp objects, and the locked settings confine SET.
_CONFINED = {
    *("SELECT", "CALL", "SET", "VARIABLE_SET", "MULTI"),
    *("CREATE", "INSERT", "UPDATE", "DELETE", "MERGE_INTO", "ALTER", "DROP"),
}
_READING_PRAGMA = re.compile("show.*|.*_info|database_(list|size)|version|functions")
_NAME = re.compile(rb"""'(?:[^']|'')*'|"[^"]*"|[\w.\x80-\xff]+""")
_REFUSAL = "`query` only reads. To change the file, or to write another, use a DuckDB client or -o."


def query(db: DuckDB, sql: str, parameters: Mapping[str, Any]) -> Result:
    """The rows of the last statement."""
    found = _columns_and_rows(db, sql, parameters)
    return Result.flowing(next(found), found)


def _columns_and_rows(db: DuckDB, sql: str, parameters: Mapping[str, Any]) -> Iterator[Any]:
    connection = db.connection
    try:
        statements = connection.extract_statements(sql)
        if not statements:
            raise SqlfsError("The query is empty. Give a statement such as 'from classes'.")
        if not all(_only_reads(connection, statement) for statement in statements):
            raise SqlfsError(_REFUSAL)
        db.run("open/confine")
        yield [column[0] for column in connection.execute(sql, dict(parameters)).description]
        yield from each_row(connection)
    except duckdb.Error as error:
        is_write = "read-only mode" in str(error)
        raise SqlfsError(_REFUSAL if is_write else str(error).split("\n\nLINE")[0]) from error


def files_named(sql: str, parameters: Mapping[str, Any]) -> Iterator[str]:
    """The files that a query's strings, names and parameters stand for, as paths or patterns."""
    content = sql.encode()
    found = (_NAME.match(content, start) for start, _ in duckdb.tokenize(sql))
    names = {name[0].decode().strip("'\"").replace("''", "'") for name in found if name}
    for name in names | set(map(str, parameters.values())):
        if re.search(r"\.\w", name):
            path = str(Path(name).expanduser()) if name.startswith("~/") else name
            matches = [path, *glob.glob(path, recursive=True)]  # noqa: PTH207 (absolute)
            yield from filter(os.path.isfile, matches)


def _only_reads(connection: duckdb.DuckDBPyConnection, statement: duckdb.Statement) -> bool:
    content = statement.query.encode()
    tokens = duckdb.tokenize(statement.query)
    starts = [start for start, kind in tokens if kind != duckdb.token_type.comment]
    spans = (content[start:end].decode() for start, end in pairwise([*starts, len(content)]))
    words = [re.findall(r"^\w+|^.", span.lower())[0] for span in spans]
    match statement.type.name:
        case "EXPLAIN":  # EXPLAIN ANALYZE runs its statement: the longest rest that is one.
            for start in starts[1:]:
                with suppress(duckdb.ParserException):
                    (inner,) = connection.extract_statements(content[start:].decode())
                    return _only_reads(connection, inner)
            return False
        case "PRAGMA":
            return words[0] == "pragma" and _READING_PRAGMA.fullmatch(words[1]) is not None
        case kind:  # COPY can also stand in a WITH clause, whatever the kind of statement.
            clauses = {("as", "(", "copy"), ("materialized", "(", "copy")}
            return kind in _CONFINED and clauses.isdisjoint(
                zip(words, words[1:], words[2:], strict=False)
            )
