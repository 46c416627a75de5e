"""A warehouse as a folder: Parquet tables that never change, and a manifest of the current ones.

A job writes new tables beside the old. Replacing the manifest is what makes them count.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from sqlfs.db.storage import FORMAT_VERSION, check_format, no_warehouse
from sqlfs.errors import SqlfsError
from sqlfs.files import replacing

MANIFEST = "sqlfs.json"
_VERSION_NAME = re.compile(r"[\w.]+-[0-9a-f]{12}")


@dataclass(frozen=True)
class Manifest:
    format_version: int = FORMAT_VERSION
    #: The rows of `internal.state`: the text options, and the layout of the sources.
    state: dict[str, Any] = field(default_factory=dict)
    #: For each table, the name of its current version: a folder under `tables/`.
    tables: dict[str, str] = field(default_factory=dict)


class Folder:
    """The warehouse as one job found it, and the versions of tables that the job has written."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.manifest = self._read()
        self._written: list[str] = []

    def location(self, version: str) -> Path:
        return self.path / "tables" / version

    def new_version(self, table: str) -> str:
        """A name to write a table under. Unless it is committed, it goes when the job ends."""
        self._written.append(f"{table}-{os.urandom(6).hex()}")
        return self._written[-1]

    def commit(self, manifest: Manifest) -> None:
        """Switch to other tables in one step, then delete those that no longer count."""
        versions = [each.name for each in (self.path / "tables").iterdir()]
        if self._read() != self.manifest:
            raise SqlfsError(f"Another job changed {self.path} meanwhile. Run this one again.")
        self._write(manifest)
        self._discard(versions)

    @contextmanager
    def job(self, create: bool = False) -> Iterator[None]:
        """Whatever happens inside, only committed tables are left behind."""
        if not (self.manifest.tables or create):
            raise no_warehouse(self.path)
        existed = self.path.exists()
        if not self.manifest.tables:
            # This marks the folder as ours, even if the job is killed.
            self._write(self.manifest)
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
            (self.path / MANIFEST).unlink()
            if not keep_folder:
                self.path.rmdir()

    def _read(self) -> Manifest:
        if not self.path.exists() or (self.path.is_dir() and not any(self.path.iterdir())):
            return Manifest()
        try:
            facts = json.loads((self.path / MANIFEST).read_bytes())
            check_format(self.path, facts["format_version"])
            return Manifest(**facts)
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError):
            kind = "a folder" if self.path.is_dir() else "a file"
            raise SqlfsError(
                f"{self.path} is {kind}, not a warehouse that sqlfs made on Spark. Check --db."
            ) from None

    def _write(self, manifest: Manifest) -> None:
        with replacing(self.path / MANIFEST) as draft:
            draft.write_text(json.dumps(asdict(manifest), indent=2), encoding="utf-8")

    def _discard(self, versions: list[str]) -> None:
        for version in set(versions) - set(self._read().tables.values()):
            if _VERSION_NAME.fullmatch(version):
                shutil.rmtree(self.location(version), ignore_errors=True)
