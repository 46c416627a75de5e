"""Tells what a path holds by its content, and hands it to the reader for that format."""

import importlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

from sqlfs import locks
from sqlfs.errors import SourceError
from sqlfs.files import scratch_folder
from sqlfs.sources import delimited, fasttext, folders, jsonrecords, limits, tables, trees
from sqlfs.sources.cells import SourceTable, as_text
from sqlfs.sources.decoding import decode_lines, decode_names, long_line
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.records import Document, Skip

#: How each binary format starts. The compressed ones are named for their standard modules.
SIGNATURES = {
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh\d1AY&SY",
    "lzma": rb"\xfd7zXZ\0",
    "zip": rb"PK\x03\x04",
    "tar": rb".{257}ustar(  )?\0",
    "workbook": rb"\xd0\xcf\x11\xe0",
    "parquet": rb"PAR1\x15",
    "duckdb": rb".{8}DUCK..\0\0",
}
#: Text that has commas enough to pass for a table, and what to say of it.
OTHER_FORMATS = {
    r"(%.*\n)*@relation\s": "is in Weka's ARFF format, which sqlfs does not read",
    r"<(\?xml|!doctype html|html)[^\t\n]*>\n": "is XML or HTML, and not a table",
    r"((--|/\*).*\n)+(create|drop) table (if (not )?exists )?\S+\s*[(;]": "is an SQL script",
}
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
TABLE_SUFFIXES = tuple(
    suffix + compressed
    for suffix in (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx", ".xls", ".parquet")
    for compressed in ("", *COMPRESSED_SUFFIXES)
)
HEAD_LINES = 200
#: In any encoding.
MOST_CHARACTER_BYTES = 4


def read_path(path: Path, intake: Intake) -> Iterator[Document]:
    """The documents of a folder, a file or a pipe."""
    shown = _shown(path, intake)
    name = Path(shown).name
    with _naming(shown):
        if path.is_dir():
            tree = folders.without_litter(trees.folder_tree(path, intake), intake)
            yield from _read_tree(shown, tree, intake, 0)
        # DuckDB opens no path that is not Unicode, so such a file is copied like a pipe.
        elif path.is_file() and as_text(str(path.absolute())) == str(path.absolute()):
            yield from _read_file(path, name, intake, 0)
        else:
            with path.open("rb") as pipe:
                yield from read_stream(pipe, name, intake)


def read_stream(stream: IO[bytes], name: str, intake: Intake, depth: int = 0) -> Iterator[Document]:
    """The documents of a stream, by way of a temporary file, as most formats need to seek."""
    with _naming(name), scratch_folder() as folder:
        if depth > limits.NESTING:
            raise UnreadableError("too large", f"is packed more than {limits.NESTING} times over")
        with (copy := folder / "source").open("wb") as file:
            _copy_within_limits(stream, file)
        yield from _read_file(copy, name, intake, depth)


def _copy_within_limits(stream: IO[bytes], file: IO[bytes]) -> None:
    is_text, line_bytes = False, 0
    while block := stream.read(limits.MEGABYTE):
        is_text = is_text if file.tell() else _signed(block) == "text"
        line_bytes = 0 if b"\n" in block or b"\r" in block else line_bytes + len(block)
        if is_text and line_bytes > MOST_CHARACTER_BYTES * limits.DOCUMENT:
            raise long_line()
        file.write(block)
        trees.check_unpacked_size(file.tell())


def _shown(path: Path, intake: Intake) -> str:
    """A source's own path. It decides no class, so it is not worth a refusal or a note."""
    if not str(path).isprintable():
        with suppress(UnreadableError, UnicodeError):
            return decode_names([os.fsencode(path)], replace(intake, notes=[]))[0]
    return as_text(os.fsencode(path))


@contextmanager
def _naming(source: str) -> Iterator[None]:
    """Turn a fault of a whole source into an error that names it."""
    try:
        yield
    except UnreadableError as fault:
        raise SourceError(f"{source} {fault}.") from None
    except RecursionError:
        raise SourceError(f"{source} is nested too deeply to read. Flatten it.") from None
    except trees.READ_ERRORS as error:
        raise SourceError(f"{source} cannot be read ({error}).") from None


def _signed(start: bytes) -> str:
    return next((k for k, mark in SIGNATURES.items() if re.match(mark, start, re.DOTALL)), "text")


def _format(path: Path) -> str:
    if locks.lock_of(path).is_held:
        return "duckdb"
    with path.open("rb") as file:
        kind = _signed(file.read(512))
    if kind == "zip":
        with trees.open_zip(path) as archive:
            trees.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
            members = set(archive.namelist())
        if members & {"[Content_Types].xml", "META-INF/manifest.xml"}:
            return "workbook"
    return kind


def _read_file(path: Path, name: str, intake: Intake, depth: int) -> Iterator[Document]:
    match kind := _format(path):
        case "gzip" | "bz2" | "lzma":
            inner = name.rpartition(".")[0] if name.lower().endswith(COMPRESSED_SUFFIXES) else name
            with importlib.import_module(kind).open(path) as stream:
                yield from read_stream(stream, inner, intake, depth + 1)
        case "zip" | "tar":
            with (trees.zip_tree if kind == "zip" else trees.tar_tree)(path, intake) as tree:
                tree = folders.unwrapped(folders.without_litter(tree, intake))
                yield from _read_tree(name, tree, intake, depth + 1)
        case _:
            with _open_table(kind, path, name, intake) as table:
                yield from tables.documents(table, intake)


def tables_side_by_side(names: list[str], intake: Intake) -> list[str]:
    """The tables among a folder's files, or none if it is a folder of texts."""
    found = [name for name in names if name.lower().endswith(TABLE_SUFFIXES)]
    is_flat = len({name.rpartition("/")[0] for name in names}) == 1
    # A table may come with a README; a folder of texts to classify may hold the odd table.
    return found if is_flat and (intake.labelled or 2 * len(found) >= len(names)) else []


def _read_tree(source: str, tree: trees.Tree, intake: Intake, depth: int) -> Iterator[Document]:
    """Class folders, or else tables that lie side by side."""
    names = [name for name, _ in tree]
    is_lone_member = depth and len(names) == 1 and "/" not in names[0]
    if not (found := set(names if is_lone_member else tables_side_by_side(names, intake))):
        yield from folders.documents(source, tree, intake)
        return
    for name, opener in tree:
        if name in found:
            with opener() as stream:
                yield from read_stream(stream, name.rpartition("/")[2], intake, depth)
        else:
            intake.skipped.append(Skip(name, None, "not a table"))


@contextmanager
def _open_table(kind: str, path: Path, name: str, intake: Intake) -> Iterator[SourceTable]:
    if intake.reading.query and kind != "duckdb":
        raise SourceError(f"{name} is not a DuckDB file, so --query cannot run on it. Try --where.")
    if kind == "text":
        with path.open("rb") as file:
            yield _text_table(name, decode_lines(file, name, intake), intake)
    elif kind == "workbook":
        from sqlfs.sources import workbooks

        with workbooks.table(path, name, intake) as table:
            yield table
    else:
        from sqlfs.sources.databases import parquet_table, query_table

        opened = parquet_table(path, name) if kind == "parquet" else query_table(path, name, intake)
        with opened as table:
            yield table


def _text_table(name: str, lines: Iterator[str], intake: Intake) -> SourceTable:
    head = list(islice(lines, HEAD_LINES))
    if not intake.reading.delimiter:
        _refuse_other_formats(name, head)
        if jsonrecords.is_json(head):
            return jsonrecords.table(name, head, lines, intake)
        if fasttext.is_fasttext(head):
            return fasttext.table(name, chain(head, lines))
    return delimited.table(name, head, lines, intake)


def _refuse_other_formats(name: str, head: list[str]) -> None:
    start = "".join(line.strip() + "\n" for line in head if line.strip())
    for opening, detail in OTHER_FORMATS.items():
        if re.match(opening, start, re.IGNORECASE):
            raise SourceError(f"{name} {detail}. Save it as CSV or JSON Lines.")
