"""Where no command may write: over a warehouse, or over what the command reads."""

import glob
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sqlfs.db.duck import DuckDB
from sqlfs.db.folder import INDEX
from sqlfs.errors import UsageError

_LOG = re.compile(r"(?i)\.wal(\.checkpoint|\.recovery)?$")


def check_output(path: Path, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Refuse a file for -o that is a database, or that the command reads. It has no --force."""
    target = resolved(path)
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
    return resolved(path).exists() and resolved(path).samefile(db.path)


def _check_place(path: Path) -> None:
    """Refuse the places where even a new file would damage a warehouse."""
    target = resolved(path)
    if _LOG.search(target.name) or _LOG.search(path.name):
        raise UsageError(f"{path} is the name of a DuckDB file's log. Name another file.")
    for place in target, *target.parents:
        own = [place.parent / INDEX, place.parent / "tables"]
        if place.exists() and all(map(Path.exists, own)) and any(map(place.samefile, own)):
            raise UsageError(f"{path} is part of the warehouse {place.parent}. Name another file.")


def resolved(path: Path) -> Path:
    """Where a write would land. `new/../x` does not exist, but is `x` once `new` has been made."""
    target = path.resolve()
    if any(each.is_symlink() for each in (target, *target.parents)):
        raise UsageError(f"{path} is a link that leads back to itself. Name another.")
    return target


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
