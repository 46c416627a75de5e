"""The warehouse file: opening it, waiting for its lock, and knowing it for one of ours."""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from sqlfs import files, locks
from sqlfs.db import folder_views, memory, migration, schema
from sqlfs.db.duck import NO_CHECKPOINT, SMALLEST_BLOCK, DuckDB
from sqlfs.db.engine import Progress
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.options import Options, option

#: BI drivers lag behind DuckDB, and a file in a newer format would open in none of them.
STORAGE_VERSION = "v1.4.0"


@dataclass(frozen=True, kw_only=True)
class Resources(Options):
    threads: int | None = option(None, "Cores to use. Default: all.", within=(1, 1024))
    memory_limit: str | None = option(
        None, "Spill to disk above this, such as 2GB.", metavar="SIZE"
    )


@dataclass(frozen=True)
class Storage:
    """A warehouse file, or a folder that Spark wrote, which can only be read."""

    path: Path
    resources: Resources
    wait: float
    progress: Progress
    upgrade: migration.Upgrade
    streams: bool = False

    @contextmanager
    def reading(self, or_model: bool = False) -> Iterator[DuckDB]:
        """The warehouse, attached read-only. One of an earlier format is read from a copy.

        `or_model` is for the commands that a model file is enough for.
        """
        with self._session() as db:
            self._read(db, or_model)
            yield db

    @contextmanager
    def writing(self, db: DuckDB | None = None, create: bool = False) -> Iterator[DuckDB]:
        """The warehouse under its write lock: in a new session, or in one that was reading it."""
        if db is None:
            with self._session() as db, self.writing(db, create):
                yield db
            return
        if self.path.is_dir():
            raise SqlfsError(
                f"{self.path} is a folder, not a warehouse file. Check --db. If Spark wrote it, "
                "change it with --spark, or make a file of it with `sqlfs export`."
            )
        self._let_go(db)
        db.holds.enter_context(locks.lock_of(self.path).writing(self.path, self.wait, db.reader))
        self._open(db, "read_write", create)
        self._refuse_model(db)
        for folder in self.path.parent, Path(tempfile.gettempdir()):
            files.sweep(folder)
        try:
            if migration.is_due(db):
                self.upgrade(db)
                db.notes[:] = [n for n in db.notes if n != migration.note(self.path, lasting=False)]
                db.notes.append(migration.note(self.path, lasting=True))
            yield db
        except BaseException:
            # Still under the lock, so no other writer can have begun to use the file.
            with suppress(OSError), locks.holding_folder(self.path.parent):
                if db.is_draft:
                    self.path.unlink()
            raise

    def in_memory(self, copy: Callable[[DuckDB, str], None]) -> DuckDB:
        """A lasting session on a database in memory, which `copy` fills from the warehouse."""
        # Every join and window takes fresh blocks, which is much of the time of a tiny query.
        db = self._connect(default_block_size=SMALLEST_BLOCK)
        try:
            self._read(db, or_model=True)
            db.query("attach ':memory:' as copied")
            copy(db, "copied")
        finally:
            self._let_go(db)
        db.use("copied")
        return db

    @contextmanager
    def _session(self) -> Iterator[DuckDB]:
        """A database in memory, to which the file is attached only while it is needed."""
        db = self._connect()
        with db.holds:
            try:
                yield db
            finally:
                locks.lock_of(self.path).close(db.connection.close)

    def _connect(self, **settings: Any) -> DuckDB:
        """An empty database in memory, which installs nothing and spills beside the warehouse."""
        is_locked = self.path.parent.exists() and not os.access(self.path.parent, os.W_OK)
        spills_to = Path(tempfile.gettempdir()) if is_locked else self.path.parent
        config: dict[str, Any] = {
            "temp_directory": str(files.scratch_path(spills_to, ".tmp")),
            "python_enable_replacements": False,
            "autoinstall_known_extensions": False,
            "allow_persistent_secrets": False,
            "checkpoint_threshold": NO_CHECKPOINT,
            **settings,
        }
        try:
            connection = duckdb.connect(config=config | Resources.given(vars(self.resources)))
        except duckdb.Error as error:
            raise UsageError(
                f"--memory-limit takes a size such as 2GB, not '{self.resources.memory_limit}'."
            ) from error
        db = DuckDB(connection, self.path, 1, self.progress)
        db.streams = self.streams
        # Weights and scores do not compress, and trying takes as long as writing them. DuckDB
        # ignores this setting if it comes with the others.
        db.query("set disabled_compression_methods = 'alp,alprd'")
        memory.fit_to_limit(db, has_limit=self.resources.memory_limit is not None)
        return db

    def _read(self, db: DuckDB, or_model: bool) -> None:
        if self.path.is_dir():
            folder_views.attach(db, self.upgrade)
            return
        db.holds.enter_context(locks.lock_of(self.path).reading(self.path, self.wait))
        self._open(db, "read_only")
        if not or_model:
            self._refuse_model(db)
        if migration.is_due(db):
            self._upgrade_copy(db)

    def _let_go(self, db: DuckDB) -> None:
        """End a session's reading. Its tables in `memory` stay."""
        db.use("memory")
        detach = "detach database if exists warehouse"
        locks.lock_of(self.path).close(lambda: db.connection.cursor().execute(detach))
        db.holds.close()

    def _upgrade_copy(self, db: DuckDB) -> None:
        self._let_go(db)
        # Copying closes a descriptor of the file, so no other thread may be counting on its lock.
        with locks.lock_of(self.path).writing(self.path, self.wait):
            self._open(db, "read_only")
            copy = db.holds.enter_context(files.scratch_folder()) / "copy.duckdb"
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{self.path.resolve()}.wal", f"{copy}.wal")
            shutil.copyfile(self.path, copy)
            db.query("use memory; detach warehouse")
        db.query("attach $path as warehouse", path=str(copy))
        db.use("warehouse")
        if migration.is_due(db):
            self.upgrade(db)
            db.notes.append(migration.note(self.path, lasting=False))

    def _open(self, db: DuckDB, mode: str, create: bool = False) -> None:
        """Attach the file as `warehouse` and use it. A new one is a draft."""
        deadline = time.monotonic() + self.wait
        while True:
            try:
                self._attach(db, mode, create)
                break
            except duckdb.Error as error:
                if (holder := _lock_holder(str(error))) is None:
                    raise self._unopenable(error) from error
                if time.monotonic() > deadline:
                    raise locks.locked(self.path, holder) from error
                time.sleep(0.05)
        db.use("warehouse")
        if (version := db.recall("format_version")) is not None:
            schema.check_format(self.path, version)
            db.is_multi_label = bool(db.recall("is_multi_label"))
        elif not db.is_draft and db.catalog():
            raise self._foreign()
        elif not create:
            raise schema.no_warehouse(self.path)

    def _attach(self, db: DuckDB, mode: str, create: bool) -> None:
        if create:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with locks.holding_folder(self.path.parent) if create else nullcontext():
            # `exists` would take a file that cannot be looked at for one that is not there.
            try:
                is_new = self.path.stat().st_size == 0
            except FileNotFoundError, NotADirectoryError:
                is_new = True
            if is_new and not create:
                raise schema.no_warehouse(self.path)
            if is_new:
                self.path.unlink(missing_ok=True)
                mode = f"storage_version '{STORAGE_VERSION}', recovery_mode no_wal_writes"
                db.connection.execute("pragma disable_checkpoint_on_shutdown")
            sql = f"attach $1 as warehouse (type duckdb, {mode})"
            db.connection.execute(sql, [str(self.path.absolute())])
        db.is_draft = is_new

    def _refuse_model(self, db: DuckDB) -> None:
        if db.recall("is_model_file"):
            raise SqlfsError(
                f"{self.path} is a model file, which has no documents. It can classify and "
                "evaluate a source, and no more. Name the warehouse with --db."
            )

    def _unopenable(self, error: duckdb.Error) -> SqlfsError:
        if re.search("not a valid DuckDB|cannot be lowered", str(error)):
            return self._foreign()
        return SqlfsError(f"Cannot open {self.path}: {error}")

    def _foreign(self) -> SqlfsError:
        return SqlfsError(f"{self.path} is not a sqlfs warehouse. Name another file with --db.")


def _lock_holder(message: str) -> str | None:
    """Who has the file, if that is what DuckDB's message is about."""
    if process := re.search(r"(?:held|already open) in\s+(.*?\(PID \d+\))", message):
        return process[1]
    if "Unique file handle conflict" in message:
        return "another connection in this process"
    return "another process" if "Could not set lock" in message else None
