"""Where an export may write: over files that sqlfs wrote, and never over the live warehouse."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlfs.db.engine import DuckDB
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.files import replacing

#: A folder beside exported files, with the checksum of each. An edited file is no longer ours.
RECEIPTS = ".sqlfs-exports"

_UNSAFE = re.compile(r"""[\0-\x1f\x7f-\x9f/\\:*?"<>|\[\]']|^[. ]|[. ]$""")
_DEVICES = re.compile(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)|history$)")


@dataclass(frozen=True)
class Destination:
    db: DuckDB
    path: Path
    force: bool

    def check(self, *paths: Path) -> None:
        """Refuse before any file is written, so that a set of files is not left half new."""
        for path in paths:
            check_target(self.db, path)
            if path.exists() and not self.force and _checksum(path) not in _receipted(path):
                raise not_ours(path)

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """A draft that takes the place of a checked path, and may be replaced in its turn."""
        with replacing(path) as draft:
            yield draft
            # The old checksum stays too, in case the draft never takes the old file's place.
            checksums = [_checksum(draft), *_receipted(path)[:1]]
            _receipt(path).parent.mkdir(exist_ok=True)
            _receipt(path).write_text("\n".join(checksums))


def check_target(db: DuckDB, path: Path) -> None:
    """Refuse what not even --force may replace."""
    if is_live(db, path):
        raise UsageError(f"{path} is the warehouse itself. Name another file.")
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file. Name a file with -o.")


def is_live(db: DuckDB, path: Path) -> bool:
    """Whether a path is the open warehouse, under any name, or its log."""
    live = db.value("select path from duckdb_databases() where database_name = 'warehouse'")
    if not live:
        return False
    is_log = path.resolve() == Path(f"{live}.wal").resolve()
    return is_log or (path.exists() and path.samefile(live))


def not_ours(path: Path) -> SqlfsError:
    return SqlfsError(
        f"{path} exists, and is not a file that sqlfs may replace. Name another, or add --force."
    )


def safe_names(names: Iterable[str], longest: int, taken: Iterable[str] = ()) -> dict[str, str]:
    """A name for each that any file system or workbook takes, distinct whatever the case."""
    used = {name.casefold() for name in taken}
    safe = {}
    for name in names:
        stem = candidate = _UNSAFE.sub("_", _DEVICES.sub("_", name)[: longest - 5]) or "_"
        number = 1
        while candidate.casefold() in used:
            number += 1
            candidate = f"{stem}~{number}"
        used.add(candidate.casefold())
        safe[name] = candidate
    return safe


def _receipt(path: Path) -> Path:
    return path.parent / RECEIPTS / f"{path.name}.sha256"


def _receipted(path: Path) -> list[str]:
    return _receipt(path).read_text().split() if _receipt(path).is_file() else []


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
