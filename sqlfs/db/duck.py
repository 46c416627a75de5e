"""The one place that runs SQL on DuckDB."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Self

import duckdb

from sqlfs.db.crew import Backlog, Crew
from sqlfs.db.engine import Engine, Progress
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.result import Result

#: The smallest block that DuckDB takes, in bytes.
SMALLEST_BLOCK = 16_384
#: DuckDB checkpoints its databases in memory too, which took a quarter of the time to stage rows.
NO_CHECKPOINT = "1TB"

_WORKSPACES = count(1)


class DuckDB(Engine):
    """A connection. Its workers share the tables in `memory`, but no other working table."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, path: Path, threads: int, progress: Progress
    ) -> None:
        super().__init__(progress)
        self.connection = connection
        #: The warehouse that the user named, even where a copy of it is attached.
        self.path = path
        self.threads = threads
        #: The locks and temporary files that last until the session lets go of the warehouse.
        self.holds = ExitStack()
        self.database = "memory"
        #: The most memory that the session may allow itself, unless the user has set a limit.
        self.ceiling: int | None = None
        self.own_limit: int | None = None
        #: Whether the caller takes a large result a few rows at a time.
        self.streams = False
        #: Whether the warehouse is a new file with no log, which stays empty until a checkpoint.
        self.is_draft = False
        #: For a worker: whether its job has been called off.
        self.is_dismissed: Callable[[], bool] = lambda: False
        #: The stages defined since the database in use, or the transaction, last changed.
        self._defined: set[str] = set()

    def run(self, file: str, /, **values: Any) -> None:
        self._execute(file, self.sql(file), values)

    def read(self, file: str, /, **values: Any) -> Result:
        return self._fetch(file, self.sql(file), values)

    def store(self, table: str, file: str, /, **values: Any) -> None:
        kind = "table" if "." in table else "temp table"
        self._execute(file, f"create or replace {kind} {table} as {self.sql(file)}", values)

    def append(self, table: str, file: str, /, **values: Any) -> None:
        self._execute(file, f"insert into {table} by name {self.sql(file)}", values)

    def query(self, sql: str, /, **values: Any) -> Result:
        return self._fetch(sql, sql, values)

    def define(self, *stages: str) -> None:
        self.run_stages(*(stage for stage in stages if stage not in self._defined))
        self._defined.update(stages)

    def flow(self, sql: str) -> Result:
        def rows() -> Iterator[Any]:
            with self.worker() as worker, failing_as(sql):
                yield [column[0] for column in worker.connection.execute(sql).description]
                yield from each_row(worker.connection)

        return Result.flowing(next(found := rows()), found)

    def arrays(self, file: str, /, **values: Any) -> dict[str, Any]:
        self.run(file, **values)
        with failing_as(file):
            return dict(self.connection.fetchnumpy())

    def offer_arrays(self, name: str, /, **columns: Any) -> None:
        from arro3.core import Array, Table

        arrays: dict[str, Any] = {
            column: Array.from_numpy(cells) for column, cells in columns.items()
        }
        self.connection.register(name, Table.from_pydict(arrays))

    def batches(self, documents: str, size: int) -> list[dict[str, int]]:
        return list(self.read("select/batches", documents=documents, size=size))

    def each(self, work: Callable[[Self, Any], None], jobs: Iterable[Any]) -> None:
        """Each job has a worker of its own, and only a few are drawn ahead."""

        def do(job: Any, worker: Self) -> None:
            work(worker, job)

        with Crew(self, self.threads) as workers:
            for job in jobs:
                workers.add(partial(do, job))

    def sideline(self) -> AbstractContextManager[Backlog]:
        """No other connection can see into a transaction, but a draft needs none."""
        has_room = self.threads > 1 and self.room == 1
        return Crew(self, 1) if self.is_draft and has_room else super().sideline()

    def recall(self, name: str) -> Any:
        try:
            rows = self.query("select value from internal.state where name = $name", name=name).rows
        except SqlfsError as error:
            if isinstance(error.__cause__, duckdb.CatalogException | duckdb.BinderException):
                return None
            raise
        return json.loads(rows[0][0]) if rows else None

    def remember(self, name: str, value: Any) -> None:
        self.query("delete from internal.state where name = $name", name=name)
        self.insert_row("internal.state", name=name, value=json.dumps(value))

    def catalog(self) -> Mapping[str, str]:
        return dict(self.read("open/catalog").rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """It sees `memory` as that stood at its start, and cannot change it."""
        if self.is_draft:
            yield
            self._execute("Writing the warehouse", "checkpoint warehouse", {})
            self.is_draft = False
            return
        self.query("begin")
        self._defined.clear()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        with failing_as("Writing the warehouse"):
            # The change goes straight into the file, and not first into the log as well.
            self.connection.execute("set checkpoint_threshold = '64KB'").commit()
            self.connection.execute("set checkpoint_threshold = $1", [NO_CHECKPOINT])

    @contextmanager
    def workspace(self) -> Iterator[None]:
        name = f"workspace_{next(_WORKSPACES)}"
        self.query(f"attach ':memory:' as {name}")
        self.use(name)
        self.run("folds/workspace")
        self.define("formulas", "weighing")
        yield
        self.use("warehouse")
        self.query(f"detach {name}")

    @contextmanager
    def worker(self) -> Iterator[Self]:
        """Another connection to the same databases, with the same one in use."""
        with self.connection.cursor() as cursor:
            worker = type(self)(cursor, self.path, self.threads, self.progress)
            worker.is_multi_label, worker.room = self.is_multi_label, self.room
            worker.use(self.database)
            yield worker

    @contextmanager
    def reader(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """Such a connection for a user's SQL, which can change nothing."""
        with self.worker() as worker:
            yield worker.connection.execute("begin transaction read only")

    def use(self, database: str) -> None:
        self.query(f"use {database}")
        self.database = database
        self._defined.clear()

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

    def comment(self, table: str, column: str | None, comment: str) -> None:
        """Describe a table, whose name is quoted already, or one of its columns."""
        target = f"column {table}.{quoted(column)}" if column else f"table {table}"
        self.query(f"comment on {target} is " + quoted(comment, "'"))

    def _execute(self, step: str, sql: str, values: Mapping[str, Any]) -> None:
        if self.is_dismissed():
            raise SqlfsError(f"{step} was called off.")
        with failing_as(step):
            for statement in self.connection.extract_statements(sql):
                named = {name: values[name] for name in statement.named_parameters}
                self.connection.execute(statement, named)

    def _fetch(self, step: str, sql: str, values: Mapping[str, Any]) -> Result:
        self._execute(step, sql, values)
        with failing_as(step):
            return fetch(self.connection)


def fetch(connection: duckdb.DuckDBPyConnection) -> Result:
    """The rows of the statement that a connection ran last."""
    return Result([column[0] for column in connection.description], connection.fetchall())


def each_row(connection: duckdb.DuckDBPyConnection) -> Iterator[Any]:
    """The same, of which only a few are in memory at a time."""
    while some := connection.fetchmany(1000):
        yield from some


def quoted(name: str, mark: str = '"') -> str:
    """A name or a text, for the places where SQL takes no bound value."""
    return mark + name.replace(mark, mark * 2) + mark


@contextmanager
def refusing() -> Iterator[None]:
    """Pass on, as it stands, the message of an `error()` in a step's SQL."""
    try:
        yield
    except SqlfsError as error:
        if not isinstance(error.__cause__, duckdb.InvalidInputException):
            raise
        raise SqlfsError(str(error.__cause__).removeprefix("Invalid Input Error: ")) from None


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
        if str(error).rstrip(": \n").endswith("KeyboardInterrupt"):
            raise KeyboardInterrupt from None
        raise SqlfsError(f"{step} failed: {str(error).splitlines()[0]}") from error
    except UnicodeError as error:
        raise UsageError("An argument is not valid text. Set the terminal to UTF-8.") from error
