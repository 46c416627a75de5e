"""The files of a folder, a zip or a tar, listed alike. Nothing is extracted by its own path."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

from sqlfs.sources import limits
from sqlfs.sources.decoding import detect
from sqlfs.sources.intake import UnreadableError

if TYPE_CHECKING:
    from zipfile import ZipInfo

Opener = Callable[[], IO[bytes]]
#: Each file's path below the top, with `/`, and the way to open it.
Tree = list[tuple[str, Opener]]

ZIP_UTF8_FLAG = 0x800


def folder_tree(folder: Path) -> Tree:
    """The files below a folder. A hidden folder is listed as one entry, and not entered."""
    return _with_readable_names(list(_walk(str(folder), "", (os.path.realpath(folder),))))


def _walk(folder: str, prefix: str, ancestors: tuple[str, ...]) -> Iterator[tuple[str, Opener]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            name = prefix + entry.name
            if entry.is_file():
                yield name, partial(_open_file, entry.path)
            elif not entry.is_dir() or entry.name.startswith("."):
                yield name, _refuse
            elif (real := os.path.realpath(entry.path)) not in ancestors:
                yield from _walk(entry.path, f"{name}/", (*ancestors, real))


def _open_file(path: str) -> IO[bytes]:
    # A stated buffer size spares a system call for each file.
    return open(path, "rb", buffering=8192)  # noqa: PTH123


@contextmanager
def zip_tree(path: Path) -> Iterator[Tree]:
    """The members of a zip."""
    import zipfile

    def open_member(member: "ZipInfo") -> IO[bytes]:
        if member.flag_bits & 1:
            raise UnreadableError("unreadable", "is encrypted (unpack the archive first)")
        try:
            return archive.open(member)
        except NotImplementedError as error:
            raise UnreadableError("unreadable", f"cannot be unpacked ({error})") from None

    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        check_unpacked_size(sum(member.file_size for member in members))
        yield _with_readable_names([(_zip_name(m), partial(open_member, m)) for m in members], True)


def _zip_name(member: "ZipInfo") -> str:
    if member.flag_bits & ZIP_UTF8_FLAG:
        return member.filename
    # Windows writes names in the local code page, which zipfile takes for cp437.
    return member.orig_filename.encode("cp437").decode(errors="surrogateescape")


@contextmanager
def tar_tree(path: Path) -> Iterator[Tree]:
    """The members of an uncompressed tar."""
    import tarfile

    def open_member(member: tarfile.TarInfo) -> IO[bytes]:
        with suppress(KeyError, RecursionError):  # A link to nothing in the archive.
            return archive.extractfile(member) or _refuse()
        return _refuse()

    try:
        with tarfile.open(path, "r:", encoding="utf-8") as archive:
            members = [member for member in archive if not member.isdir()]
            check_unpacked_size(sum(member.size for member in members))
            yield _with_readable_names([(m.name, partial(open_member, m)) for m in members], True)
    except tarfile.TarError as error:
        raise UnreadableError("unreadable", f"is a damaged archive ({error})") from None


def check_unpacked_size(size: int) -> None:
    """Refuse an archive that unpacks to more than the limit."""
    if size > limits.UNPACKED:
        raise UnreadableError("too large", f"unpacks to a size {limits.exceeded(limits.UNPACKED)}")


def _refuse() -> IO[bytes]:
    raise UnreadableError("unreadable", "is not an ordinary file")


def readable_names(names: list[str]) -> list[str]:
    """File names as text. Those that are not UTF-8 are decoded together, for more evidence."""
    raw = {
        name: name.encode(errors="surrogateescape")
        for name in names
        if not name.isascii() and not name.isprintable()
    }
    encoding = "utf-8"
    with suppress(UnreadableError):
        encoding = detect(b"\n".join(raw.values()))
    return [raw[n].decode(encoding, "backslashreplace") if n in raw else n for n in names]


def _with_readable_names(tree: Tree, archived: bool = False) -> Tree:
    names = readable_names([name for name, _ in tree])
    if archived:
        paths = (name.replace("\\", "/").split("/") for name in names)
        names = ["/".join(part for part in path if part not in ("", ".", "..")) for path in paths]
    named = zip(names, (opener for _, opener in tree), strict=True)
    return sorted(named, key=lambda file: file[0])
