"""Temporary files that outlive no command for long, and replacing a file in one step."""

import os
import re
import shutil
import socket
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

#: A process id means something only on its own machine, and a folder may be shared.
_PREFIX = f".sqlfs-{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
_SCRATCH = re.compile(rf"{re.escape(_PREFIX)}-(?P<process>\d{{1,9}})-[0-9a-f]{{8}}(\..*)?")


def is_url(path: str | os.PathLike[str]) -> bool:
    """A `Path` keeps only one of a URL's two slashes."""
    return re.match(r"\w{2,}:/", os.fspath(path)) is not None


def scratch_path(folder: Path, suffix: str = "") -> Path:
    """A new hidden name in a folder. If this process is killed, a later `sweep` clears it."""
    return folder / f"{_PREFIX}-{os.getpid()}-{os.urandom(4).hex()}{suffix}"


def sweep(folder: Path) -> None:
    """Delete what processes that are gone left under their scratch paths."""
    with suppress(OSError):
        for found in filter(None, map(_SCRATCH.fullmatch, os.listdir(folder))):  # noqa: PTH208
            import psutil

            if not psutil.pid_exists(int(found["process"])):
                _delete(folder / found[0])


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder among the system's temporary files."""
    sweep(parent := Path(tempfile.gettempdir()))
    folder = scratch_path(parent)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        _delete(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not path.is_file():
        yield path
        return
    path = path.resolve()
    sweep(path.parent)
    draft = scratch_path(path.parent, path.suffix)
    try:
        yield draft
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        _delete(draft)


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
