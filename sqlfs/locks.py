"""Taking turns at a warehouse file among the threads of one process.

DuckDB's lock keeps other processes out. But POSIX drops it as soon as this process closes any
descriptor of the file, so a reader that is done stays open until the others are done too.
"""

import os
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlfs.errors import SqlfsError

#: How many seconds to wait for a lock, unless told otherwise.
WAIT = 5.0
#: With this many readers done but open, new ones wait for the rest to end.
MOST_PARKED = 16


class FileLock:
    """Any number of readers, or one writer."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._readers: Counter[int] = Counter()
        self._writer: int | None = None
        self._writers_waiting = 0
        self._lend: Callable[[], Any] | None = None
        self._parked: list[Callable[[], object]] = []

    @property
    def is_held(self) -> bool:
        return bool(self._readers or self._writer)

    @contextmanager
    def reading(self, path: Path, wait: float) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            while self._writer or (thread not in self._readers and self._is_draining()):
                if not self._changed.wait(wait) and self._writer:
                    raise locked(path, "another call in this process")
            self._readers[thread] += 1
        try:
            yield
        finally:
            with self._changed:
                self._readers -= Counter([thread])
                self._release()

    @contextmanager
    def writing(
        self, path: Path, wait: float, lend: Callable[[], Any] | None = None
    ) -> Iterator[None]:
        """`lend` opens a connection by which the writer can read the file as a source."""
        with self._changed:
            self._writers_waiting += 1
            try:
                while self.is_held:
                    if not self._changed.wait(wait):
                        raise locked(path, "another call in this process")
            finally:
                self._writers_waiting -= 1
            self._writer, self._lend = threading.get_ident(), lend
        try:
            yield
        finally:
            with self._changed:
                self._writer = self._lend = None
                self._changed.notify_all()

    def writers_connection(self) -> Callable[[], Any] | None:
        """For the thread that writes. Another connection would weaken its lock to a reader's."""
        return self._lend if self._writer == threading.get_ident() else None

    def close(self, close: Callable[[], object]) -> None:
        """Close something that has the file open: now, or when the last reader is done."""
        with self._changed:
            self._parked.append(close)
            self._release()

    def _release(self) -> None:
        if not self._readers:
            self._changed.notify_all()
            while self._parked:
                self._parked.pop(0)()

    def _is_draining(self) -> bool:
        return bool(self._readers) and (
            self._writers_waiting > 0 or len(self._parked) >= MOST_PARKED
        )


_LOCKS: defaultdict[str, FileLock] = defaultdict(FileLock)
_REGISTRY = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_LOCKS.clear)


def lock_of(path: Path) -> FileLock:
    with _REGISTRY:
        return _LOCKS[os.path.realpath(path)]


def held_paths() -> set[str]:
    """The real path of each warehouse that is open, and of its log. No reader may open those."""
    with _REGISTRY:
        held = [path for path, lock in _LOCKS.items() if lock.is_held]
    return {path + ending for path in held for ending in ("", ".wal")}


@contextmanager
def holding_folder(folder: Path) -> Iterator[None]:
    """Keep other processes from making or deleting a warehouse in a folder, for a moment."""
    if os.name != "posix":  # Windows deletes no file that is open.
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems lock no folder.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def locked(path: Path, holder: str) -> SqlfsError:
    return SqlfsError(
        f"{path} is locked by {holder}. Close it or let it finish. "
        "A dashboard should read a snapshot instead: see `sqlfs export`."
    )
