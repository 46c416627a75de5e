"""The files that a path, a pattern or a URL stands for."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pyspark.sql import SparkSession

from sqlfs.errors import SourceError
from sqlfs.sources import folders, formats, trees
from sqlfs.sources.intake import Intake
from sqlfs.sources.records import Skip

#: A task gets about this much of the files, and a Parquet file of more is sliced.
TASK_BYTES = 32 << 20


class SourceFile(NamedTuple):
    #: As Hadoop writes it, with nothing escaped.
    url: str
    size: int
    #: The top of the folders, such as `class=A`, that hold further columns in their names.
    base: str | None = None

    @property
    def path(self) -> str:
        return re.sub(r"^[^:]+:(//[^/]*)?", "", self.url)

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def is_mounted(self) -> bool:
        return self.url.startswith("file:")

    @property
    def is_sliced(self) -> bool:
        return bool(self.base) or (self.size > TASK_BYTES and self.url.lower().endswith(".parquet"))


def find_files(session: SparkSession, source: str, intake: Intake) -> Iterator[SourceFile]:
    """The files to read of a path, or of each path that a pattern or a URL stands for."""
    if source and Path(source).exists():
        yield from _local_files(Path(source), intake)
        return
    pattern = session._jvm.org.apache.hadoop.fs.Path(source or "-")  # type: ignore[union-attr]
    system = pattern.getFileSystem(session._jsparkSession.sessionState().newHadoopConf())
    # As in a shell, a pattern matches no hidden file.
    matches = [m for m in system.globStatus(pattern) or () if m.getPath().getName()[:1] != "."]
    if not matches:
        raise SourceError(f"No file or folder matches {source!r}. Check the path.")
    for match in matches:
        top = SourceFile(match.getPath().toString(), match.getLen())
        if top.is_mounted:
            yield from _local_files(Path(top.path), intake)
        elif match.isFile():
            yield top
        else:
            sizes, listing = {}, system.listFiles(match.getPath(), True)
            while listing.hasNext():
                status = listing.next()
                sizes[status.getPath().toString()[len(top.url) :].lstrip("/")] = status.getLen()
            yield from _tables(top.url.rstrip("/"), sorted(sizes), sizes.__getitem__, intake)


def _local_files(path: Path, intake: Intake) -> Iterable[SourceFile]:
    def size(name: str) -> int:
        if not (file := path / name).is_file():
            raise SourceError(f"Spark needs ordinary files with UTF-8 names, and {file} is none.")
        return file.stat().st_size

    # Spark reports paths without `..`, and a link to a file is named for the link.
    path = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    url = f"file:{path.as_posix()}"
    if path.is_dir():
        return _tables(url, [name for name, _ in trees.folder_tree(path, intake)], size, intake)
    return [SourceFile(url, size(""))]


def _tables(
    top: str, names: list[str], size: Callable[[str], int], intake: Intake
) -> list[SourceFile]:
    """The tables of a folder. Where one machine would take its files for texts, it is refused."""
    names = [name for name, _ in folders.without_litter([(n, io.BytesIO) for n in names], intake)]
    tables = dict.fromkeys(n for n in names if n.lower().endswith(formats.TABLE_SUFFIXES))
    is_flat = bool(formats.tables_side_by_side(names, intake))
    is_partitioned = all(re.fullmatch(r"([^/]+=[^/]*/)+[^/]+\.parquet", name) for name in tables)
    if not (is_flat or (tables and is_partitioned)):
        raise SourceError(
            f"{top} is not a folder of tables that lie side by side, and Spark reads no folders of "
            "texts.\nName the tables with a pattern, such as 'FOLDER/*/*.csv', or pass a DataFrame."
        )
    for name in (name for name in names if name not in tables):
        intake.skipped.append(Skip(name, None, "not a table"))
    return [SourceFile(f"{top}/{name}", size(name), None if is_flat else top) for name in tables]
