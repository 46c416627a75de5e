"""Where a command may write: never over what it reads, and not unasked over a user's work."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlfs.db.duck import DuckDB
from sqlfs.db.folder import INDEX
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.files import replacing

#: A folder beside exported files, with the checksum of each. An edited file is no longer ours.
RECEIPTS = ".sqlfs-exports"

_LOG = re.compile(r"(?i)\.wal(\.checkpoint|\.recovery)?$")
_UNSAFE = re.compile(r"""[\0-\x1f\x7f-\x9f\ufffe\uffff/\\:*?"<>|\[\]']|^[. ]|[. ]$""")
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


def check_output(path: Path, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Refuse a file for -o that is a database, or that the command reads. It has no --force."""
    target = _resolved(path)
    _check_place(path)
    if not target.is_file():
        return
    holders = {_identity(each) for each in (target, *target.parents)}
    for source in inputs:
        if holders & _reached_from(source):
            what = "standard input" if source == "-" else source
            raise UsageError(f"-o would write over what is read from {what}. Name another file.")
    # Only now is the file known not to be the warehouse, whose lock would go with its closing.
    with target.open("rb") as file:
        if file.read(12)[8:] == b"DUCK":
            raise UsageError(f"-o would write over the DuckDB file {path}. Name another file.")


def check_target(db: DuckDB, path: Path) -> None:
    """Refuse what not even --force may replace."""
    if is_live(db, path):
        raise UsageError(f"{path} is the warehouse itself. Name another file.")
    _check_place(path)
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file. Name a file with -o.")


def is_live(db: DuckDB, path: Path) -> bool:
    """Whether a path is the open warehouse, under any name."""
    return _resolved(path).exists() and _resolved(path).samefile(db.path)


def not_ours(path: Path) -> SqlfsError:
    return SqlfsError(
        f"{path} exists, and is not a file that sqlfs may replace. Name another, or add --force."
    )


def safe_names(names: Iterable[str], longest: int, taken: Iterable[str] = ()) -> dict[str, str]:
    """A name for each that any file system or workbook takes, distinct whatever the case."""
    used = {name.casefold() for name in taken}
    safe = {}
    for name in names:
        # Excel counts UTF-16 units, of which an emoji has two.
        units = _DEVICES.sub("_", name).encode("utf-16-le")[: 2 * (longest - 5)]
        stem = candidate = _UNSAFE.sub("_", units.decode("utf-16-le", "ignore")) or "_"
        number = 1
        while candidate.casefold() in used:
            number += 1
            candidate = f"{stem}~{number}"
        used.add(candidate.casefold())
        safe[name] = candidate
    return safe


def _check_place(path: Path) -> None:
    """Refuse the places where even a new file would damage a warehouse."""
    target = _resolved(path)
    if _LOG.search(target.name) or _LOG.search(path.name):
        raise UsageError(f"{path} is the name of a DuckDB file's log. Name another file.")
    for place in target, *target.parents:
        own = [place.parent / INDEX, place.parent / "tables"]
        if place.exists() and all(map(Path.exists, own)) and any(map(place.samefile, own)):
            raise UsageError(f"{path} is part of the warehouse {place.parent}. Name another file.")


def _resolved(path: Path) -> Path:
    """Where a write would land. `new/../x` does not exist, but is `x` once `new` has been made."""
    try:
        return path.resolve()
    except RuntimeError:
        raise UsageError(f"{path} is a link that leads back to itself. Name another.") from None


def _reached_from(source: str | os.PathLike[str]) -> set[tuple[int, int]]:
    """The identities of a source, of the folders in it and of whatever its links lead to."""
    if source == "-":
        return {_identity(0)}
    reached = set()
    # For Spark, a source may be a pattern or a file's URL.
    pattern = re.sub(r"^file:(//)?", "", os.fspath(source))
    paths = [source] if Path(source).exists() else glob.glob(pattern)  # noqa: PTH207 (absolute)
    pending = list(map(Path, paths))
    while pending:
        with suppress(OSError):
            if (identity := _identity(path := pending.pop())) not in reached:
                reached.add(identity)
                with os.scandir(path) as entries:
                    pending += [Path(e) for e in entries if e.is_symlink() or e.is_dir()]
    return reached


def _identity(file: int | Path) -> tuple[int, int]:
    """What all names of one file have in common. Finding it does not open the file."""
    status = os.stat(file)  # noqa: PTH116 (a descriptor has no Path)
    return status.st_dev, status.st_ino


def _is_free(path: Path) -> bool:
    """Whether there is no such file, or one that is still as an export left it."""
    if not (target := _resolved(path)).exists():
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
