"""The warehouse file: opening it, waiting for its lock, and knowing it for one of ours."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from sqlfs.db.engine import DuckDB
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.settings import check_count

FORMAT_VERSION = 1

#: BI drivers lag behind DuckDB, and a file in a newer format would open in none of them.
STORAGE_VERSION = "v1.4.0"


@dataclass(frozen=True)
class Storage:
    """A warehouse file, and the resources that work on it may use."""

    path: Path
    threads: int | None = None
    memory_limit: str | None = None
    wait: float = 5.0

    @contextmanager
    def session(self) -> Iterator[DuckDB]:
        """A database in memory, to which the file is attached only while it is needed."""
        check_count("threads", self.threads, most=1024)
        spill = f"{self.path}.{os.urandom(4).hex()}.tmp"
        config: dict[str, Any] = {"temp_directory": spill, "python_enable_replacements": False}
        if self.threads:
            config["threads"] = self.threads
        if self.memory_limit:
            config["memory_limit"] = self.memory_limit
        try:
            connection = duckdb.connect(config=config)
        except duckdb.Error as error:
            raise UsageError(
                f"--memory-limit takes a size such as 2GB, not '{self.memory_limit}'."
            ) from error
        with connection:
            db = DuckDB(connection, 1)
            db.threads = db.value("select current_setting('threads')")
            yield db

    @contextmanager
    def reading(self) -> Iterator[DuckDB]:
        """A session with the warehouse attached read-only. A folder is one that Spark wrote."""
        with self.session() as db:
            if self.path.is_dir():
                from sqlfs.db import views

                views.attach(db, self.path)
            else:
                self._open(db, "read_only")
            yield db

    @contextmanager
    def writing(self, db: DuckDB | None = None, create: bool = False) -> Iterator[DuckDB]:
        """The warehouse under its write lock: in a new session, or in one that was reading it."""
        if db is None:
            with self.session() as db, self.writing(db, create):
                yield db
            return
        db.use("memory")
        db.query("detach database if exists warehouse")
        is_new = self._open(db, "read_write", create)
        try:
            yield db
        except BaseException:
            # Still under the lock, so no other writer can have begun to use the file.
            with suppress(OSError, SqlfsError):
                if is_new and recall(db, "format_version") is None:
                    self.path.unlink()
            raise

    def _open(self, db: DuckDB, mode: str, create: bool = False) -> bool:
        """Attach the file as `warehouse` and use it. True if there was no file before."""
        if self.path.is_dir():
            raise SqlfsError(
                f"{self.path} is a folder, not a warehouse file. Check --db. If Spark wrote it, "
                "change it with --spark, or make a file of it with `sqlfs export`."
            )
        missing = not self.path.exists() or self.path.stat().st_size == 0
        if missing and not create:
            raise no_warehouse(self.path)
        if missing:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.unlink(missing_ok=True)
            mode = f"storage_version '{STORAGE_VERSION}'"
        self._attach(db, mode)
        db.use("warehouse")
        version = recall(db, "format_version")
        if version is None and len(db.read("base/catalog")):
            raise self._foreign()
        if version is None and not create:
            raise no_warehouse(self.path)
        if version is not None:
            check_format(self.path, version)
        return missing and version is None

    def _attach(self, db: DuckDB, mode: str) -> None:
        deadline = time.monotonic() + self.wait
        while True:
            try:
                db.connection.execute(
                    f"attach $1 as warehouse (type duckdb, {mode})", [str(self.path.absolute())]
                )
                return
            except duckdb.Error as error:
                holder = _lock_holder(str(error))
                if holder is None and re.search("not a valid DuckDB|cannot be lowered", str(error)):
                    raise self._foreign() from error
                if holder is None:
                    raise SqlfsError(f"Cannot open {self.path}: {error}") from error
                if time.monotonic() > deadline:
                    raise SqlfsError(
                        f"{self.path} is locked by {holder}. Close it or let it finish. "
                        "A dashboard should read a snapshot instead: see `sqlfs export`."
                    ) from error
                time.sleep(0.05)

    def _foreign(self) -> SqlfsError:
        return SqlfsError(f"{self.path} is not a sqlfs warehouse. Name another file with --db.")


def no_warehouse(path: Path) -> SqlfsError:
    return SqlfsError(
        f"There is no warehouse at {path}. Make one with `sqlfs load SOURCE`, "
        "or name another with --db."
    )


def check_format(path: Path, version: int) -> None:
    if version > FORMAT_VERSION:
        raise SqlfsError(
            f"{path} was written by a newer sqlfs (format {version}; this one reads "
            f"{FORMAT_VERSION}). Upgrade sqlfs."
        )


def _lock_holder(message: str) -> str | None:
    """Who has the file, if that is what DuckDB's message is about."""
    if process := re.search(r"(?:held|already open) in\s+(.*?\(PID \d+\))", message):
        return process[1]
    if "Unique file handle conflict" in message:
        return "another connection in this process"
    return "another process" if "Could not set lock" in message else None


def recall(db: DuckDB, name: str) -> Any:
    """A remembered value, or None if the warehouse has none yet."""
    try:
        rows = db.query("select value from internal.state where name = $name", name=name).rows
    except SqlfsError as error:
        if isinstance(error.__cause__, duckdb.CatalogException | duckdb.BinderException):
            return None
        raise
    return json.loads(rows[0][0]) if rows else None


def remember(db: DuckDB, name: str, value: Any) -> None:
    db.query("delete from internal.state where name = $name", name=name)
    db.query(
        "insert into internal.state values ($name, $value)", name=name, value=json.dumps(value)
    )
