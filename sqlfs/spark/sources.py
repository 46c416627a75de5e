"""From sources to numbered documents and their counts, on the executors.

No rule about rows lives here. A source is cut into pieces, and a task gives each piece, as a file,
to the reader that one machine uses. A piece is a whole file, or a slice of a DataFrame or of a
large Parquet file.
"""

import io
import json
import os
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from itertools import chain, count, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import pyarrow
from pyarrow import compute, parquet
from pyspark.sql import Column, DataFrame, SparkSession, types
from pyspark.sql import functions as fn
from pyspark.sql.pandas.functions import arrow_udf
from pyspark.sql.pandas.types import from_arrow_schema

from sqlfs.errors import SourceError
from sqlfs.files import scratch_folder
from sqlfs.settings import Layout, Reading, TextOptions
from sqlfs.sources import folders, formats, trees
from sqlfs.sources.intake import Intake
from sqlfs.sources.reader import Reader
from sqlfs.sources.records import Document, Skip
from sqlfs.sources.tables import SAMPLE_ROWS
from sqlfs.spark.engine import SparkEngine
from sqlfs.spark.session import failing_as
from sqlfs.text.tokenizer import tokenize_all, tokenizer

#: A task gets about this much of the files, and a Parquet file of more is sliced.
TASK_BYTES = 32 << 20
#: Spark hands over a file from a URL in one array.
MOST_FETCHED_BYTES = 2**31 - 1
BATCH_CHARACTERS = 4 << 20

#: What the reader calls a slice, until the slices before it have been counted.
_SLICE = "sqlfs-slice-5f1c9a7e"
#: A row is a document (with its `serial` in the piece), a skip, or the piece's `Report`.
_STAGED = pyarrow.schema(
    dict.fromkeys(["part", "split", "serial"], pyarrow.int64())
    | {"keyed": pyarrow.bool_()}
    | dict.fromkeys(["name", "class", "text", "reason", "detail", "report"], pyarrow.string())
    | {"meta": pyarrow.map_(pyarrow.string(), pyarrow.string())}
)

Batches = Iterator[pyarrow.RecordBatch]
NewIntake = Callable[[], Intake]


class File(NamedTuple):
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
    def is_sliced(self) -> bool:
        return bool(self.base) or (self.size > TASK_BYTES and self.url.lower().endswith(".parquet"))


class Piece(NamedTuple):
    """Pieces sort in source order: by file or frame, then by the place in it."""

    part: int
    split: int = 0
    #: For a slice: what it is part of, its own rows, and the rows of the sample before those.
    table: str = ""
    rows: int = 0
    lead: int = 0


class Report(NamedTuple):
    piece: Piece
    documents: int
    notes: list[str]
    error: str | None


def read(
    engine: SparkEngine,
    sources: Sequence[Any],
    reading: Reading,
    remembered: Layout,
    labelled: bool,
) -> tuple[DataFrame, DataFrame, list[str]]:
    """The rows of `documents` and of `skipped` that some sources give, and remarks on them."""
    Reader([], reading)  # Bad options fail here, and not on every executor.
    new_intake = partial(Intake, reading, remembered, labelled, False)
    parts = count()
    with failing_as("Reading the source"):
        frames = [f for each in sources for f in _staged(engine.session, each, parts, new_intake)]
        # A source may give its rows in another order each time, so it is read only once.
        engine.write("memory.arrivals", reduce(DataFrame.union, frames))
        rows, notes = _numbered(engine.table("memory.arrivals"))
    # Spark skips the fingerprints of ready-made counts if it knows that no text is NULL.
    documents = rows.where("serial is not null").fillna("", "text")
    if labelled and documents.where(_is_filled("text")).isEmpty() and documents.count() > 1:
        raise SourceError("All the documents are empty. Check the source, and --text-column.")
    return (
        documents.selectExpr(
            "doc", "name", "class", "text", "meta", "keyed", "if(keyed, 0, part + 1) as table_file"
        ),
        rows.where("reason is not null").select("name", "class", "reason", "detail"),
        notes,
    )


def count_terms(engine: SparkEngine, documents: DataFrame, options: TextOptions) -> DataFrame:
    """(doc, term, count) rows. One shuffle of whole documents serves all later steps by `doc`."""
    batch = tokenized(documents.select("doc", "text"), options)
    engine.offer("batch", batch.repartition(engine.partitions, "doc"))
    return engine.frame("load/count_terms")


def tokenized(documents: DataFrame, options: TextOptions) -> DataFrame:
    """Documents with `terms`, one on each line, in place of `text`."""
    tokenizer(options)  # Bad options fail here, and not on every executor.

    def tokenize(texts: pyarrow.Array) -> pyarrow.Array:
        return pyarrow.array(tokenize_all(options, texts.to_pylist()), pyarrow.string())

    terms_of = arrow_udf(tokenize, "string")  # type: ignore[call-overload]
    return documents.withColumn("terms", terms_of("text")).drop("text")


def _staged(
    session: SparkSession, source: Any, parts: Iterator[int], new_intake: NewIntake
) -> Iterator[DataFrame]:
    """Frames in the shape of `_STAGED`. Each file or frame takes the next of `parts`."""
    intake = new_intake()
    documents: Iterator[Document] = iter(())
    if isinstance(source, DataFrame):
        frame = _borrowed(session, source)
        place = fn.concat_ws(" ", fn.spark_partition_id(), fn.lit("frame"))
        yield _sliced(frame, frame, source.columns, place, {"frame": next(parts)}, new_intake)
    elif isinstance(source, str | os.PathLike):
        files = {next(parts): file for file in _files(session, os.fspath(source), intake)}
        sliced = {part: files.pop(part) for part in list(files) if files[part].is_sliced}
        yield from _whole_files(session, files, new_intake)
        yield from _sliced_files(session, sliced, new_intake)
    else:
        # A list or a pandas DataFrame is on the driver already.
        reader = Reader([source], intake.reading, intake.labelled, intake.remembered)
        documents, intake.skipped, intake.notes = iter(reader), reader.skipped, reader.notes
    found = pyarrow.Table.from_batches(_batches(Piece(next(parts)), documents, intake))
    yield session.createDataFrame(found).coalesce(1)


def _files(session: SparkSession, source: str, intake: Intake) -> Iterator[File]:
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
        top = File(match.getPath().toString(), match.getLen())
        if _is_mounted(top):
            yield from _local_files(Path(top.path), intake)
        elif match.isFile():
            yield top
        else:
            sizes, listing = {}, system.listFiles(match.getPath(), True)
            while listing.hasNext():
                status = listing.next()
                sizes[status.getPath().toString()[len(top.url) :].lstrip("/")] = status.getLen()
            yield from _tables(top.url.rstrip("/"), sorted(sizes), sizes.__getitem__, intake)


def _local_files(path: Path, intake: Intake) -> Iterable[File]:
    def size(name: str) -> int:
        if not (file := path / name).is_file():
            raise SourceError(f"Spark needs ordinary files with UTF-8 names, and {file} is none.")
        return file.stat().st_size

    # Spark reports paths without `..`, and a link to a file is named for the link.
    path = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    url = f"file:{path.as_posix()}"
    if path.is_dir():
        return _tables(url, [name for name, _ in trees.folder_tree(path, intake)], size, intake)
    return [File(url, size(""))]


def _tables(top: str, names: list[str], size: Callable[[str], int], intake: Intake) -> list[File]:
    """The tables of a folder. Where one machine would take its files for texts, it is refused."""
    names = [name for name, _ in folders.without_litter([(n, io.BytesIO) for n in names], intake)]
    tables = dict.fromkeys(n for n in names if n.lower().endswith(formats.TABLE_SUFFIXES))
    is_flat = len({name.rpartition("/")[0] for name in names}) == 1
    is_partitioned = all(re.fullmatch(r"([^/]+=[^/]*/)+[^/]+\.parquet", name) for name in tables)
    is_mostly_tables = intake.labelled or 2 * len(tables) >= len(names)
    if not (tables and (is_mostly_tables if is_flat else is_partitioned)):
        raise SourceError(
            f"{top} is not a folder of tables that lie side by side, and Spark reads no folders of "
            "texts.\nName the tables with a pattern, such as 'FOLDER/*/*.csv', or pass a DataFrame."
        )
    intake.skipped += [Skip(name, None, "not a table") for name in names if name not in tables]
    return [File(f"{top}/{name}", size(name), None if is_flat else top) for name in tables]


def _is_mounted(file: File) -> bool:
    return file.url.startswith("file:")


def _whole_files(
    session: SparkSession, files: Mapping[int, File], new_intake: NewIntake
) -> Iterator[DataFrame]:
    """Executors open a mounted file themselves. Any other only Spark has the drivers to fetch."""
    mounted = [(part, file) for part, file in files.items() if _is_mounted(file)]
    fetched = {file.path: (part, file) for part, file in files.items() if not _is_mounted(file)}

    def task(batches: Iterable[pyarrow.RecordBatch]) -> Batches:
        for row in chain.from_iterable(batch.to_pylist() for batch in batches):
            intake = new_intake()
            if "id" in row:
                part, file = mounted[row["id"]]
                documents = formats.read_path(Path(file.path), intake)
            else:
                part, file = fetched[_path_of(row["file_path"])]
                documents = formats.read_stream(io.BytesIO(row["content"]), file.name, intake)
            yield from _batches(Piece(part), documents, intake)

    if mounted:
        needed = sum(file.size for _, file in mounted) // TASK_BYTES
        tasks = min(len(mounted), max(needed, session.sparkContext.defaultParallelism))
        yield _mapped(session.range(0, len(mounted), 1, tasks), task)
    if remote := [file for _, file in fetched.values()]:
        if large := [file.url for file in remote if file.size > MOST_FETCHED_BYTES]:
            raise SourceError(f"{large[0]} is over 2 GB. Split it, or convert it to Parquet.")
        contents = _load(session.read.format("binaryFile"), remote)
        yield _mapped(contents.select("_metadata.file_path", "content"), task)


def _sliced_files(
    session: SparkSession, files: Mapping[int, File], new_intake: NewIntake
) -> Iterator[DataFrame]:
    """A frame for each set of columns. Spark would blank those that its first file lacks."""
    java: Any = session._jvm
    settings = session._jsparkSession.sessionState().newHadoopConf()

    def columns_of(file: File) -> str:
        path, library = java.org.apache.hadoop.fs.Path(file.url), java.org.apache.parquet.hadoop
        footer = library.ParquetFileReader.readFooter(settings, path)
        return str(footer.getFileMetaData().getSchema().toString())

    alike: dict[tuple[str | None, str], dict[int, File]] = defaultdict(dict)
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


def _load(reader: Any, files: Iterable[File]) -> DataFrame:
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
    sample = head.toDF(*positions).where(_is_filled(*positions)).limit(SAMPLE_ROWS).toArrow()
    trial, lead = new_intake(), len(sample)
    try:
        with scratch_folder() as folder:
            _write_slice(folder / _SLICE, names, [sample])
            repeated = sum(1 for _ in formats.read_path(folder / _SLICE, trial))
        trial.fail_on_faults()
    except SourceError as error:
        raise SourceError(_renamed(str(error), Path(next(iter(parts))).name, 0)) from None
    repeated_skips = len(trial.skipped)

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
                rows = _write_slice(folder / _SLICE, names, chain([sample], (t for _, t in run)))
                piece = Piece(parts[path], int(split), Path(path).name, rows - lead, lead)
                documents = islice(formats.read_path(folder / _SLICE, intake), repeated, None)
                yield from _batches(piece, documents, intake, repeated_skips)

    return _mapped(frame.select("*", place).toDF(*positions, "place"), task)


def _is_filled(*columns: str) -> Column:
    return fn.concat_ws("", *(fn.col(name).cast("string") for name in columns)).rlike(r"(?U)\S")


def _mapped(frame: DataFrame, task: Callable[[Any], Batches]) -> DataFrame:
    # pyspark warns of pandas 3, though nothing here goes through pandas.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        return frame.mapInArrow(task, from_arrow_schema(_STAGED))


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


def _batches(
    piece: Piece, documents: Iterator[Document], intake: Intake, repeated_skips: int = 0
) -> Batches:
    """All that reading a piece gives. An error travels as data, since Spark would retry it."""

    def batch(**columns: Sequence[Any]) -> pyarrow.RecordBatch:
        size = len(next(iter(columns.values())))
        given = {"part": [piece.part] * size, "split": [piece.split] * size} | columns
        arrays = [given.get(field.name, pyarrow.nulls(size, field.type)) for field in _STAGED]
        return pyarrow.record_batch(arrays, _STAGED)

    total, error = 0, None
    try:
        while some := _some(documents):
            name, label, text, meta, _, _, keyed, _ = zip(*some, strict=True)
            serial = range(total, total := total + len(some))
            yield batch(
                serial=serial, name=name, text=text, meta=meta, keyed=keyed, **{"class": label}
            )
        intake.fail_on_faults()
    except SourceError as refusal:
        error = str(refusal)
    if skipped := intake.skipped[repeated_skips:]:
        name, label, reason, detail = zip(*skipped, strict=True)
        yield batch(name=name, reason=reason, detail=detail, **{"class": label})
    yield batch(report=[json.dumps(Report(piece, total, intake.notes, error))])


def _some(documents: Iterator[Document]) -> list[Document]:
    some, size = [], 0
    for document in documents:
        if document.text is None:
            raise SourceError("Spark does not read ready-made counts. Leave out --spark.")
        some.append(document)
        if (size := size + len(document.text) + 200) > BATCH_CHARACTERS:
            break
    return some


def _numbered(rows: DataFrame) -> tuple[DataFrame, list[str]]:
    """Rows with a `doc` and their final `name`, and the notes. The driver sees a row a piece."""
    found = rows.select("report").dropna().collect()
    shifts, notes, first_doc, rows_before = [], [], 0, Counter[int]()
    for fields, documents, remarks, error in sorted(json.loads(report) for (report,) in found):
        piece = Piece(*fields)
        shift = rows_before[piece.part] - piece.lead
        if error:
            raise SourceError(_renamed(error, piece.table, shift))
        notes += [_renamed(remark, piece.table, shift) for remark in remarks]
        shifts.append(piece._asdict() | {"first_doc": first_doc, "shift": shift})
        first_doc += documents
        rows_before[piece.part] += piece.rows
    # A pyarrow table, unlike a list, becomes a frame without a job.
    table = pyarrow.Table.from_pylist(shifts)
    rows = rows.join(fn.broadcast(rows.sparkSession.createDataFrame(table)), ["part", "split"])
    row = fn.substring_index("name", ":", -1).cast("long") + rows["shift"]
    name = fn.when(rows["name"].startswith(_SLICE), fn.concat_ws(":", "table", row))
    doc = (rows["first_doc"] + rows["serial"]).cast("int")
    numbered = rows.withColumns({"doc": doc, "name": name.otherwise(rows["name"])})
    return numbered, _condensed(notes)


def _condensed(notes: list[str]) -> list[str]:
    """One line for each `topic: case`, as one reader gives for all the files that it sees."""
    topics = defaultdict(list)
    for note in dict.fromkeys(notes):
        topics[note.partition(": ")[0]].append(note)
    return [f"{one}, and {len(more):,} more" if more else one for one, *more in topics.values()]


def _renamed(message: str, table: str, shift: int) -> str:
    """A message about a slice, as one about its table."""
    return re.sub(
        rf"\S*{_SLICE}(?::(\d+))?",
        lambda found: f"{table}:{int(found[1]) + shift}" if found[1] else table,
        message,
    )
