"""Reading a source on the executors, a piece at a time.

No rule about rows lives here. A source is cut into pieces, and a task gives each piece, as a file,
to the reader that one machine uses. A piece is a whole file, or a slice of a DataFrame or of a
large Parquet file.
"""

import io
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import pyarrow
from pyarrow import compute, parquet
from pyspark.sql import Column, DataFrame, SparkSession, types
from pyspark.sql import functions as fn

from sqlfs.errors import SourceError
from sqlfs.files import scratch_folder
from sqlfs.sources import formats
from sqlfs.sources.intake import Intake
from sqlfs.sources.reader import Reader
from sqlfs.sources.records import Document
from sqlfs.sources.tables import SAMPLE_ROWS
from sqlfs.spark.batches import SLICE, Batches, Piece, as_batches, mapped, renamed
from sqlfs.spark.finding import TASK_BYTES, SourceFile, find_files

#: Spark hands over a file from a URL in one array.
MOST_FETCHED_BYTES = 2**31 - 1
NewIntake = Callable[[], Intake]


def staged(
    session: SparkSession, source: Any, parts: Iterator[int], new_intake: NewIntake
) -> Iterator[DataFrame]:
    """Frames of staged rows. Each file or frame takes the next of `parts`."""
    intake = new_intake()
    documents: Iterator[Document] = iter(())
    if isinstance(source, DataFrame):
        frame = _borrowed(session, source)
        place = fn.concat_ws(" ", fn.spark_partition_id(), fn.lit("frame"))
        yield _sliced(frame, frame, source.columns, place, {"frame": next(parts)}, new_intake)
    elif isinstance(source, str | os.PathLike):
        files = {next(parts): file for file in find_files(session, os.fspath(source), intake)}
        sliced = {part: files.pop(part) for part in list(files) if files[part].is_sliced}
        yield from _whole_files(session, files, new_intake)
        yield from _sliced_files(session, sliced, new_intake)
    else:
        # A list or a pandas DataFrame is on the driver already.
        reader = Reader(
            [source], intake.reading, intake.labelled, intake.remembered, several=intake.several
        )
        documents, intake.skipped, intake.notes = iter(reader), reader.skipped, reader.notes
    found = pyarrow.Table.from_batches(as_batches(Piece(next(parts)), documents, intake))
    yield session.createDataFrame(found).coalesce(1)


def _whole_files(
    session: SparkSession, files: Mapping[int, SourceFile], new_intake: NewIntake
) -> Iterator[DataFrame]:
    """Executors open a mounted file themselves. Any other only Spark has the drivers to fetch."""
    mounted = [(part, file) for part, file in files.items() if file.is_mounted]
    fetched = {file.path: (part, file) for part, file in files.items() if not file.is_mounted}

    def task(batches: Iterable[pyarrow.RecordBatch]) -> Batches:
        for row in chain.from_iterable(batch.to_pylist() for batch in batches):
            intake = new_intake()
            if "id" in row:
                part, file = mounted[row["id"]]
                documents = formats.read_path(Path(file.path), intake)
            else:
                part, file = fetched[_path_of(row["file_path"])]
                documents = formats.read_stream(io.BytesIO(row["content"]), file.name, intake)
            yield from as_batches(Piece(part), documents, intake)

    if mounted:
        needed = sum(file.size for _, file in mounted) // TASK_BYTES
        tasks = min(len(mounted), max(needed, session.sparkContext.defaultParallelism))
        yield mapped(session.range(0, len(mounted), 1, tasks), task)
    if remote := [file for _, file in fetched.values()]:
        if large := [file.url for file in remote if file.size > MOST_FETCHED_BYTES]:
            raise SourceError(f"{large[0]} is over 2 GB. Split it, or convert it to Parquet.")
        contents = _load(session.read.format("binaryFile"), remote)
        yield mapped(contents.select("_metadata.file_path", "content"), task)


def _sliced_files(
    session: SparkSession, files: Mapping[int, SourceFile], new_intake: NewIntake
) -> Iterator[DataFrame]:
    """A frame for each set of columns. Spark would blank those that its first file lacks."""
    java: Any = session._jvm
    settings = session._jsparkSession.sessionState().newHadoopConf()

    def columns_of(file: SourceFile) -> str:
        path, library = java.org.apache.hadoop.fs.Path(file.url), java.org.apache.parquet.hadoop
        footer = library.ParquetFileReader.readFooter(settings, path)
        return str(footer.getFileMetaData().getSchema().toString())

    alike: dict[tuple[str | None, str], dict[int, SourceFile]] = defaultdict(dict)
    with ThreadPoolExecutor() as pool:
        for part, columns in zip(files, pool.map(columns_of, files.values()), strict=True):
            alike[files[part].base, columns][part] = files[part]
    for (base, columns), own in alike.items():
        reader = session.read.format("parquet").options(**{"basePath": base} if base else {})
        first = list(own.values())[:1]
        schema = _load(reader, first).schema
        for field in schema:
            # Spark alone takes this old kind of time to have a zone.
            if f" int96 {field.name};" in columns:
                field.dataType = types.TimestampNTZType()
        head, frame = (_load(reader.schema(schema), each) for each in (first, own.values()))
        place = fn.concat_ws(" ", "_metadata.file_block_start", "_metadata.file_path")
        parts = {file.path: part for part, file in own.items()}
        yield _sliced(frame, head, frame.columns, place, parts, new_intake)


def _load(reader: Any, files: Iterable[SourceFile]) -> DataFrame:
    """Exactly these files: none is taken for a pattern, or left out for its name."""
    urls = [re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", file.url) for file in files]
    frame: DataFrame = reader.load(urls, ignoredPathSegmentRegex="")
    return frame


def _path_of(url: str) -> str:
    return unquote(urlsplit(url).path)


def _borrowed(session: SparkSession, frame: DataFrame) -> DataFrame:
    """A frame of the user's session. A global view is the way from one session to another."""
    view = f"sqlfs_{os.urandom(6).hex()}"
    frame.toDF(*map(str, range(len(frame.columns)))).createGlobalTempView(view)
    try:
        return session.table(f"global_temp.{view}")
    finally:
        session.catalog.dropGlobalTempView(view)


def _sliced(
    frame: DataFrame,
    head: DataFrame,
    names: list[str],
    place: Column,
    parts: Mapping[str, int],
    new_intake: NewIntake,
) -> DataFrame:
    """A frame whose `place` is a row's split, a space, and a path that is a key of `parts`.

    The reader tells the columns' roles from a table's first rows. So that all slices agree, each
    gets the first rows of `head` put before it, and what those give is dropped.
    """
    positions = [f"c{index}" for index in range(len(names))]
    sample = head.toDF(*positions).where(is_filled(*positions)).limit(SAMPLE_ROWS).toArrow()
    trial, lead = new_intake(), len(sample)
    try:
        with scratch_folder() as folder:
            _write_slice(folder / SLICE, names, [sample])
            repeated = sum(1 for _ in formats.read_path(folder / SLICE, trial))
        trial.fail_on_faults()
    except SourceError as error:
        raise SourceError(renamed(str(error), Path(next(iter(parts))).name, 0)) from None
    repeated_skips = sum(1 for _ in trial.skipped)

    def runs(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[tuple[str, pyarrow.Table]]:
        for batch in batches:
            for key in batch["place"].unique():
                rows = batch.filter(compute.equal(batch["place"], key)).select(positions)
                yield key.as_py(), pyarrow.table(rows).cast(sample.schema)

    def task(batches: Iterable[pyarrow.RecordBatch]) -> Batches:
        for key, run in groupby(runs(batches), itemgetter(0)):
            split, url = key.split(" ", 1)
            intake, path = new_intake(), _path_of(url)
            with scratch_folder() as folder:
                rows = _write_slice(folder / SLICE, names, chain([sample], (t for _, t in run)))
                piece = Piece(parts[path], int(split), Path(path).name, rows - lead, lead)
                documents = islice(formats.read_path(folder / SLICE, intake), repeated, None)
                yield from as_batches(piece, documents, intake, repeated_skips)

    return mapped(frame.select("*", place).toDF(*positions, "place"), task)


def is_filled(*columns: str) -> Column:
    return fn.concat_ws("", *(fn.col(name).cast("string") for name in columns)).rlike(r"(?U)\S")


def _write_slice(path: Path, names: list[str], tables: Iterable[pyarrow.Table]) -> int:
    """Write rows as a Parquet file, and count them."""
    named = (table.rename_columns(names) for table in tables)
    first, rows = next(named), 0
    plain = {"compression": "none", "use_dictionary": False, "write_statistics": False}
    with parquet.ParquetWriter(path, first.schema, **plain) as writer:
        for table in chain([first], named):
            writer.write_table(table)
            rows += len(table)
    return rows
