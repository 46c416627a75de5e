"""A warehouse as a folder: Parquet tables that never change, and an index of the current ones.

A job writes new tables beside the old. Replacing the index is what makes them count.
"""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from sqlfs.db import manifest
from sqlfs.db.schema import FORMAT_VERSION, check_format, no_warehouse
from sqlfs.errors import SqlfsError
from sqlfs.files import replacing

INDEX = "sqlfs.json"
_VERSION_NAME = re.compile(r"[\w.]+-[0-9a-f]{12}")


@dataclass(frozen=True)
class Contents:
    format_version: int = FORMAT_VERSION
    #: The rows of `internal.state`: the text options, and the layout of the sources.
    state: dict[str, Any] = field(default_factory=dict)
    #: For each table, the name of its current version: a folder under `tables/`.
    tables: dict[str, str] = field(default_factory=dict)


class Folder:
    """The warehouse as one job found it, and the versions of tables that the job has written."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.contents = self._read()
        self._written: list[str] = []

    def state(self) -> dict[str, Any]:
        """What a file would have in `internal.state`."""
        owned = [*manifest.objects(), *map(manifest.object_of, self.contents.tables)]
        return self.contents.state | {
            "format_version": self.contents.format_version,
            "owned": owned,
        }

    def location(self, version: str) -> Path:
        return self.path / "tables" / version

    def new_version(self, table: str) -> str:
        """A name to write a table under. Unless it is committed, it goes when the job ends."""
        self._written.append(f"{table}-{os.urandom(6).hex()}")
        return self._written[-1]

    def commit(self, contents: Contents, in_use: Iterable[str] = ()) -> None:
        """Switch to other tables in one step, and delete the rest, less those still `in_use`."""
        versions = {each.name for each in (self.path / "tables").iterdir()} - set(in_use)
        if self._read() != self.contents:
            raise SqlfsError(f"Another job changed {self.path} meanwhile. Run this one again.")
        self._write(contents)
        self.contents = contents
        self._discard(versions)

    @contextmanager
    def job(self, create: bool = False) -> Iterator[None]:
        """Whatever happens inside, only committed tables are left behind."""
        if not (self.contents.tables or create):
            raise no_warehouse(self.path)
        existed = self.path.exists()
        if not self.contents.tables:
            # This marks the folder as ours, even if the job is killed.
            self._write(self.contents)
            (self.path / "tables").mkdir(exist_ok=True)
        try:
            yield
        finally:
            self._discard(self._written)
            if not self._read().tables:
                self._withdraw(keep_folder=existed)

    def _withdraw(self, keep_folder: bool) -> None:
        """Undo a first load that failed, unless some other job has written here."""
        with suppress(OSError):
            (self.path / "tables").rmdir()
            (self.path / INDEX).unlink()
            if not keep_folder:
                self.path.rmdir()

    def _read(self) -> Contents:
        if not self.path.exists() or (self.path.is_dir() and not any(self.path.iterdir())):
            return Contents()
        try:
            facts = json.loads((self.path / INDEX).read_bytes())
            check_format(self.path, facts["format_version"])
            return Contents(**facts)
        except FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError:
            kind = "a folder" if self.path.is_dir() else "a file"
            raise SqlfsError(
                f"{self.path} is {kind}, not a warehouse that sqlfs made on Spark. Check --db."
            ) from None

    def _write(self, contents: Contents) -> None:
        with replacing(self.path / INDEX) as draft:
            draft.write_text(json.dumps(asdict(contents), indent=2), encoding="utf-8")

    def _discard(self, versions: Iterable[str]) -> None:
        for version in set(versions) - set(self._read().tables.values()):
            if _VERSION_NAME.fullmatch(version):
                shutil.rmtree(self.location(version), ignore_errors=True)
