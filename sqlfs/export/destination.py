"""Where an export writes. It replaces its own earlier files, and a user's work only if asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlfs.db.duck import DuckDB
from sqlfs.errors import SqlfsError
from sqlfs.export.guards import check_target, resolved
from sqlfs.files import replacing

#: A folder beside exported files, with the checksum of each. An edited file is no longer ours.
RECEIPTS = ".sqlfs-exports"


@dataclass(frozen=True)
class Destination:
    db: DuckDB
    path: Path
    force: bool

    def check(self, *paths: Path) -> None:
        """Refuse before any file is written, so that a set of files is not left half new."""
        for path in paths:
            check_target(self.db, path)
            if not (self.force or _is_free(path)):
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


def not_ours(path: Path) -> SqlfsError:
    return SqlfsError(
        f"{path} exists, and is not a file that sqlfs may replace. Name another, or add --force."
    )


def _is_free(path: Path) -> bool:
    """Whether there is no such file, or one that is still as an export left it."""
    if not (target := resolved(path)).exists():
        return True
    # A snapshot's edits may still be in its log. A file with no receipt is not even opened, for
    # this process may hold a lock on it.
    receipted = [] if Path(f"{target}.wal").exists() else _receipted(path)
    return bool(receipted) and _checksum(target) in receipted


def _receipt(path: Path) -> Path:
    return path.parent / RECEIPTS / f"{path.name}.sha256"


def _receipted(path: Path) -> list[str]:
    return _receipt(path).read_text().split() if _receipt(path).is_file() else []


def _checksum(path: Path) -> str:
    import hashlib

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
