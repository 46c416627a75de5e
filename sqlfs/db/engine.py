"""The one place that runs SQL on DuckDB."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeVar

import duckdb

from sqlfs.db import sqlfiles
from sqlfs.errors import SqlfsError
from sqlfs.result import Result

Job = TypeVar("Job")

#: DuckDB keeps each document's heaviest terms in a heap, which it cannot spill to disk.
TRAINING_BATCH = 50_000


class Engine(Protocol):
    """What it takes to build a model. `file` names a file under `sql/`, like `model/features`."""

    def run(self, file: str, /, **values: Any) -> None:
        """Run a file's statements, binding the `$values` that each one names."""

    def read(self, file: str, /, **values: Any) -> Result:
        """The rows of a file that is one SELECT."""

    def store(self, table: str, file: str, /, **values: Any) -> None:
        """Keep those rows as a working table, in place of any of that name."""

    def append(self, table: str, file: str, /, **values: Any) -> None:
        """Add those rows to a table."""

    def query(self, sql: str, /, **values: Any) -> Result:
        """The rows of a statement that is too short for a file."""

    def training_batches(self) -> Iterable[dict[str, int]]:
        """The `first` and `last` of each batch in which to weigh the training documents."""


class DuckDB:
    """A connection. Its workers share the tables in `memory`, but no other working table."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, threads: int) -> None:
        self.connection = connection
        self.threads = threads
        self._database = "memory"

    def run(self, file: str, /, **values: Any) -> None:
        sql = sqlfiles.text(file)
        for statement in sql.removesuffix(";\n").split(";\n") if _parameters(sql) else [sql]:
            self._execute(file, statement, values)

    def read(self, file: str, /, **values: Any) -> Result:
        return self._fetch(file, sqlfiles.text(file), values)

    def store(self, table: str, file: str, /, **values: Any) -> None:
        kind = "table" if "." in table else "temp table"
        self._execute(file, f"create or replace {kind} {table} as {sqlfiles.text(file)}", values)

    def append(self, table: str, file: str, /, **values: Any) -> None:
        self._execute(file, f"insert into {table} by name {sqlfiles.text(file)}", values)

    def query(self, sql: str, /, **values: Any) -> Result:
        return self._fetch(sql, sql, values)

    def training_batches(self) -> Iterable[dict[str, int]]:
        return self.read("run/batches", documents="internal.corpus", size=TRAINING_BATCH)

    def value(self, sql: str, /, **values: Any) -> Any:
        """The one value that a statement gives."""
        return self.query(sql, **values).rows[0][0]

    def offer(self, name: str, /, **columns: tuple[type, Sequence[Any]]) -> None:
        """Let SQL read Python lists as a relation. Each column is a (type, values) pair."""
        from arro3.core import Array, DataType, Table

        kinds = {
            str: DataType.large_string(),
            int: DataType.int32(),
            float: DataType.float64(),
            bool: DataType.bool(),
        }
        arrays: dict[str, Any] = {
            column: Array(values, kinds[kind]) for column, (kind, values) in columns.items()
        }
        self.connection.register(name, Table.from_pydict(arrays))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. It sees `memory` as that stood at its start, and cannot change it."""
        self.query("begin")
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        with failing_as("Writing the warehouse"):
            self.connection.commit()

    @contextmanager
    def worker(self) -> Iterator["DuckDB"]:
        """Another connection to the same databases, with the same one in use."""
        with self.connection.cursor() as cursor:
            worker = DuckDB(cursor, self.threads)
            worker.use(self._database)
            yield worker

    def use(self, database: str) -> None:
        self.query(f"use {database}")
        self._database = database

    def in_parallel(self, work: Callable[["DuckDB", Job], None], jobs: Iterable[Job]) -> None:
        """Do jobs on all threads, each with a worker of its own, drawing only a few ahead."""
        from concurrent.futures import Future, ThreadPoolExecutor

        def do(job: Job) -> None:
            with self.worker() as worker:
                work(worker, job)

        pending: deque[Future[None]] = deque()
        pool = ThreadPoolExecutor(self.threads)
        try:
            for job in jobs:
                pending.append(pool.submit(do, job))
                if len(pending) > 2 * self.threads:
                    pending.popleft().result()
            for future in pending:
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)

    def _execute(self, step: str, sql: str, values: Mapping[str, Any]) -> None:
        with failing_as(step):
            self.connection.execute(sql, {name: values[name] for name in _parameters(sql)})

    def _fetch(self, step: str, sql: str, values: Mapping[str, Any]) -> Result:
        self._execute(step, sql, values)
        with failing_as(step):
            return fetch(self.connection)


def fetch(connection: duckdb.DuckDBPyConnection) -> Result:
    """The rows of the statement that a connection ran last."""
    return Result([column[0] for column in connection.description], connection.fetchall())


@contextmanager
def failing_as(step: str) -> Iterator[None]:
    """Turn DuckDB's errors into ours, naming the step."""
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise SqlfsError(
            f"Out of memory in {step}. Raise --memory-limit or lower --threads."
        ) from error
    except duckdb.Error as error:
        raise SqlfsError(f"{step} failed: {str(error).splitlines()[0]}") from error


def _parameters(sql: str) -> set[str]:
    code = re.sub(r"--.*", "", sql) if "$" in sql else ""
    return set(re.findall(r"\$([a-z_]+)", code))
