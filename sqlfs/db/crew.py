"""Jobs that are done beside a command's main line of work. Each is given an engine to use."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

import duckdb

if TYPE_CHECKING:
    from concurrent.futures import Future

Job = Callable[[Any], None]


class Backlog:
    """Jobs that need the main line's own connection, and wait until that is free.

    At the end of a `with` block all jobs are done or, if it failed, called off.
    """

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._waiting: deque[Job] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if not failure:
            self.catch_up()

    def add(self, job: Job) -> None:
        """From now on the job may start at any time, though not before an earlier one."""
        self._waiting.append(job)

    def catch_up(self) -> None:
        """Lend the connection to the jobs that are waiting for it."""
        while self._waiting:
            self._waiting.popleft()(self._engine)


class Crew(Backlog):
    """Jobs that start as soon as one of so many threads is free, each on a `DuckDB.worker`."""

    def __init__(self, db: Any, size: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        super().__init__(db)
        self._size, self._pool = size, ThreadPoolExecutor(size)
        self._pending: deque[Future[None]] = deque()
        self._at_work: set[Any] = set()
        self._is_dismissed = False

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            while self._pending and not failure:
                self._pending.popleft().result()
        finally:
            self._dismiss()

    def add(self, job: Job) -> None:
        """Waits if many jobs are pending, so that a long stream of them is not drawn at once."""
        self._pending.append(self._pool.submit(self._do, job))
        if len(self._pending) > 2 * self._size:
            self._pending.popleft().result()

    def _do(self, job: Job) -> None:
        with self._engine.worker() as worker:
            worker.is_dismissed = lambda: self._is_dismissed or self._engine.is_dismissed()
            self._at_work.add(worker)
            try:
                job(worker)
            finally:
                self._at_work.remove(worker)

    def _dismiss(self) -> None:
        self._is_dismissed = True
        for worker in list(self._at_work):
            with suppress(duckdb.ConnectionException):
                worker.connection.interrupt()
        self._pool.shutdown(cancel_futures=True)
