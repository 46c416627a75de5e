"""What the commands ask of an engine. DuckDB is one, and Spark another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any, Self

from sqlfs.db import manifest
from sqlfs.db.crew import Backlog
from sqlfs.result import Result

#: Told what is going on, in a few words, whenever that changes.
Progress = Callable[[str], None]
#: The table of the documents that wait to be loaded or classified.
STAGED = "memory.new_documents"


class Engine(ABC):
    """One command's hold on a warehouse. `file` names a file under `sql/`, like `top/best`."""

    #: How many documents the linear method's matrix may have. It is fitted in this process.
    most_trained_on = 2**31 - 1
    threads = 1
    #: The share of its usual size that a batch may have, where memory is short.
    room = 1.0

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        #: What the user should know besides the result, such as what was skipped.
        self.notes: list[str] = []
        #: Whether documents have any number of classes. It decides which files run.
        self.is_multi_label = False
        self._reusable: dict[str, tuple[str, dict[str, Any]]] | None = None

    @abstractmethod
    def run(self, file: str, /, **values: Any) -> None:
        """Run a file's statements, binding the `$values` that each one names."""

    @abstractmethod
    def read(self, file: str, /, **values: Any) -> Result:
        """The rows of a file that is one SELECT."""

    @abstractmethod
    def store(self, table: str, file: str, /, **values: Any) -> None:
        """Keep those rows as a working table, in place of any of that name."""

    @abstractmethod
    def append(self, table: str, file: str, /, **values: Any) -> None:
        """Add those rows to a table."""

    @abstractmethod
    def query(self, sql: str, /, **values: Any) -> Result:
        """The rows of a statement that is too short for a file."""

    @abstractmethod
    def arrays(self, file: str, /, **values: Any) -> dict[str, Any]:
        """The columns of a file that is one SELECT, as NumPy arrays."""

    @abstractmethod
    def offer_arrays(self, name: str, /, **columns: Any) -> None:
        """Let SQL read NumPy arrays as a relation."""

    @abstractmethod
    def batches(self, documents: str, size: int) -> list[dict[str, int]]:
        """The `first` and `last` document of each part of a table that one step can take."""

    @abstractmethod
    def each(self, work: Callable[[Self, Any], None], jobs: list[Any]) -> None:
        """Do jobs that read the warehouse and add to tables in `memory`, side by side."""

    @abstractmethod
    def recall(self, name: str) -> Any:
        """A remembered value, or None if the warehouse has none yet."""

    @abstractmethod
    def remember(self, name: str, value: Any) -> None:
        """Keep a value that JSON can hold."""

    @abstractmethod
    def catalog(self) -> Mapping[str, str]:
        """The kind of each table, view and macro, by its schema and name."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]:
        """Changes to the warehouse, of which all count or none."""

    @abstractmethod
    def workspace(self) -> AbstractContextManager[None]:
        """The same documents and counts, for a model that the warehouse does not keep."""

    def sideline(self) -> AbstractContextManager[Backlog]:
        """For jobs that write other tables than the main line does. They are done in order."""
        return Backlog(self)

    def sql(self, file: str) -> str:
        return manifest.text(file, self.is_multi_label)

    def run_stages(self, *stages: str, **values: Any) -> None:
        """Run the files of some stages of `sql/manifest.toml`."""
        for file in manifest.files(*stages):
            self.run(file, **values)

    def define(self, *stages: str) -> None:
        """Run stages of macros and views. An engine may skip those that it has already."""
        self.run_stages(*stages)

    @contextmanager
    def reusing(self) -> Iterator[None]:
        """A stretch in which the documents stay as they are, so that `store_once` can tell."""
        self._reusable = {}
        try:
            yield
        finally:
            self._reusable = None

    def store_once(self, table: str, file: str, /, **values: Any) -> None:
        """Like `store`, for rows that follow from the documents and these values alone."""
        made = {} if self._reusable is None else self._reusable
        if made.get(table) != (file, values):
            self.store(table, file, **values)
            made[table] = file, values

    def store_batched(
        self, table: str, file: str, documents: str, size: int, **values: Any
    ) -> None:
        """Like `store`, for a file that takes its `$documents` from `$first` to `$last`."""
        keep = self.store
        for batch in self.batches(documents, size) or [{"first": 0, "last": 0}]:
            keep(table, file, documents=documents, **values, **batch)
            keep = self.append

    def flow(self, sql: str) -> Result:
        """The rows of a query, which may be too many for memory: see `Result.more`."""
        return self.query(sql)

    def sized(self, usual: int) -> int:
        """The size of a batch that fits in the memory there is."""
        return max(round(usual * self.room), 1)

    def value(self, sql: str, /, **values: Any) -> Any:
        """The one value that a statement gives."""
        return self.query(sql, **values).rows[0][0]

    def insert_row(self, table: str, /, **row: Any) -> None:
        columns = ", ".join(f"${name} as {name}" for name in row)
        self.query(f"insert into {table} by name select {columns}", **row)

    def noted[Outcome: Any](self, outcome: Outcome) -> Outcome:
        """A command's outcome, with all that was noted on the way."""
        return replace(outcome, notes=list(dict.fromkeys([*self.notes, *outcome.notes])))
