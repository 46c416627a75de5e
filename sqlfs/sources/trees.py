"""The files of a folder, a zip or a tar, listed alike. Nothing is extracted by its own path."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from lzma import LZMAError
from pathlib import Path
from typing import IO

from sqlfs import locks
from sqlfs.sources import limits
from sqlfs.sources.decoding import decode_names
from sqlfs.sources.intake import Intake, UnreadableError

Opener = Callable[[], IO[bytes]]
#: Each file's path below the top, with `/`, and the way to open it.
Tree = list[tuple[str, Opener]]

ZIP_UTF8_FLAG = 0x800
TAR_BLOCK = 512
#: What reading a damaged file raises, under any compression.
READ_ERRORS: tuple[type[Exception], ...] = (
    OSError,
    EOFError,
    UnicodeError,
    LZMAError,
    zipfile.BadZipFile,
    zlib.error,
)
with suppress(ImportError):  # Python can be built without it.
    from compression.zstd import ZstdError

    READ_ERRORS += (ZstdError,)


def folder_tree(folder: Path, intake: Intake) -> Tree:
    """The files below a folder. A hidden folder is listed as one entry, and not entered."""
    found = dict(_walk(str(folder), "", (os.path.realpath(folder),)))
    paths = [name.encode(errors="surrogateescape") for name in found]
    return _sorted(decode_names(paths, intake), found.values())


def _walk(folder: str, prefix: str, ancestors: tuple[str, ...]) -> Iterator[tuple[str, Opener]]:
    held = locks.held_paths()
    with os.scandir(folder) as entries:
        for entry in entries:
            name = prefix + entry.name
            path = f"{ancestors[-1]}{os.sep}{entry.name}"
            if (os.path.realpath(path) if entry.is_symlink() else path) in held:
                continue
            if entry.is_file():
                yield name, partial(_open_file, entry.path)
            elif not entry.is_dir() or entry.name.startswith("."):
                yield name, _refuse
            elif (real := os.path.realpath(entry.path)) not in ancestors:
                yield from _walk(entry.path, f"{name}/", (*ancestors, real))


def _open_file(path: str) -> IO[bytes]:
    # A stated buffer size spares a system call for each file.
    return open(path, "rb", buffering=8192)  # noqa: PTH123


def open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except UnicodeDecodeError:
        detail = "holds a name that is marked as UTF-8 but is not (unpack the archive first)"
        raise UnreadableError("undecodable", detail) from None


@contextmanager
def zip_tree(path: Path, intake: Intake) -> Iterator[Tree]:
    """The members of a zip."""

    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise UnreadableError("unreadable", "is encrypted (unpack the archive first)")
        try:
            return archive.open(member)
        except NotImplementedError as error:
            raise UnreadableError("unreadable", f"cannot be unpacked ({error})") from None

    with open_zip(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        names = map(_tidied, _zip_names(members, intake))
        yield _sorted(names, (partial(open_member, member) for member in members))


def _zip_names(members: list[zipfile.ZipInfo], intake: Intake) -> list[str]:
    # Windows writes names in the local code page, which zipfile takes for cp437.
    unmarked = [member for member in members if not member.flag_bits & ZIP_UTF8_FLAG]
    paths = [member.orig_filename.encode("cp437") for member in unmarked]
    decoded = dict(zip(unmarked, decode_names(paths, intake), strict=True))
    return [decoded.get(member, member.filename) for member in members]


@contextmanager
def tar_tree(path: Path, intake: Intake) -> Iterator[Tree]:
    """The members of an uncompressed tar."""
    import tarfile

    def open_member(member: tarfile.TarInfo) -> IO[bytes]:
        with suppress(KeyError, RecursionError):  # A link to nothing in the archive.
            return archive.extractfile(member) or _refuse()
        return _refuse()

    try:
        with tarfile.open(path, "r:", encoding="utf-8") as archive:
            members = [member for member in archive if not member.isdir()]
            _check_ending(path, archive.offset)
            check_unpacked_size(sum(member.size for member in members))
            paths = [member.name.encode(errors="surrogateescape") for member in members]
            names = map(_tidied, decode_names(paths, intake))
            yield _sorted(names, (partial(open_member, member) for member in members))
    except tarfile.TarError as error:
        raise UnreadableError("unreadable", f"is a damaged archive ({error})") from None


def _check_ending(path: Path, offset: int) -> None:
    """tarfile takes a cut or damaged header for the end. The true end has zeros, and only those."""
    with path.open("rb") as file:
        file.seek(offset)
        while (block := file.read(limits.MEGABYTE)) and not any(block):
            pass
        if block or file.tell() < offset + TAR_BLOCK:
            detail = f"is cut off or damaged at byte {offset:,} (copy or download it again)"
            raise UnreadableError("unreadable", detail)


def check_unpacked_size(size: int) -> None:
    """Refuse an archive that unpacks to more than the limit."""
    if size > limits.UNPACKED:
        raise UnreadableError("too large", f"unpacks to a size {limits.exceeded(limits.UNPACKED)}")


def _refuse() -> IO[bytes]:
    raise UnreadableError("unreadable", "is not an ordinary file")


def _tidied(name: str) -> str:
    """A member's path, with `/` between its parts and with none that leads elsewhere."""
    parts = name.replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def _sorted(names: Iterable[str], openers: Iterable[Opener]) -> Tree:
    return sorted(zip(names, openers, strict=True), key=lambda file: file[0])
