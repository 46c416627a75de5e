"""What the tasks send back for each piece of a source, and how the driver puts it in order."""

import json
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import batched, islice
from typing import Any, NamedTuple

import pyarrow
from pyspark.sql import DataFrame
from pyspark.sql import functions as fn
from pyspark.sql.pandas.types import from_arrow_schema

from sqlfs.errors import SourceError
from sqlfs.sources.intake import Intake
from sqlfs.sources.records import SKIPS_AT_ONCE, Document

BATCH_CHARACTERS = 4 << 20
#: What the reader calls a slice, until the slices before it have been counted.
SLICE = "sqlfs-slice-5f1c9a7e"
#: A row is a document (with its `serial` in the piece), a skip, or the piece's `PieceReport`.
_STAGED = pyarrow.schema(
    dict.fromkeys(["part", "split", "serial"], pyarrow.int64())
    | {"keyed": pyarrow.bool_()}
    | dict.fromkeys(["name", "class", "text", "reason", "detail", "report"], pyarrow.string())
    | {"classes": pyarrow.list_(pyarrow.string())}
    | {"meta": pyarrow.map_(pyarrow.string(), pyarrow.string())}
)

Batches = Iterator[pyarrow.RecordBatch]


class Piece(NamedTuple):
    """Pieces sort in source order: by file or frame, then by the place in it."""

    part: int
    split: int = 0
    #: For a slice: what it is part of, its own rows, and the rows of the sample before those.
    table: str = ""
    rows: int = 0
    lead: int = 0


class PieceReport(NamedTuple):
    piece: Piece
    documents: int
    notes: list[str]
    error: str | None


def mapped(frame: DataFrame, task: Callable[[Any], Batches]) -> DataFrame:
    # pyspark warns of pandas 3, though nothing here goes through pandas.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        return frame.mapInArrow(task, from_arrow_schema(_STAGED))


def as_batches(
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
            labels: dict[str, Any] = {
                "class": [each if isinstance(each, str) else None for each in label],
                "classes": [each if isinstance(each, tuple) else None for each in label],
            }
            yield batch(serial=serial, name=name, text=text, meta=meta, keyed=keyed, **labels)
        intake.fail_on_faults()
    except SourceError as refusal:
        error = str(refusal)
    for skipped in batched(
        islice(intake.skipped, repeated_skips, None), SKIPS_AT_ONCE, strict=False
    ):
        name, label, reason, detail = zip(*skipped, strict=True)
        yield batch(name=name, reason=reason, detail=detail, **{"class": label})
    yield batch(report=[json.dumps(PieceReport(piece, total, intake.notes, error))])


def _some(documents: Iterator[Document]) -> list[Document]:
    some, size = [], 0
    for document in documents:
        if document.text is None:
            raise SourceError("Spark does not read ready-made counts. Leave out --spark.")
        some.append(document)
        if (size := size + len(document.text) + 200) > BATCH_CHARACTERS:
            break
    return some


def number_rows(rows: DataFrame) -> tuple[DataFrame, list[str]]:
    """Rows with a `doc` and their final `name`, and the notes. The driver sees a row a piece."""
    found = rows.select("report").dropna().collect()
    shifts, notes, first_doc, rows_before = [], [], 0, Counter[int]()
    for fields, documents, remarks, error in sorted(json.loads(report) for (report,) in found):
        piece = Piece(*fields)
        shift = rows_before[piece.part] - piece.lead
        if error:
            raise SourceError(renamed(error, piece.table, shift))
        notes += [renamed(remark, piece.table, shift) for remark in remarks]
        shifts.append(piece._asdict() | {"first_doc": first_doc, "shift": shift})
        first_doc += documents
        rows_before[piece.part] += piece.rows
    # A pyarrow table, unlike a list, becomes a frame without a job.
    table = pyarrow.Table.from_pylist(shifts)
    rows = rows.join(fn.broadcast(rows.sparkSession.createDataFrame(table)), ["part", "split"])
    row = fn.substring_index("name", ":", -1).cast("long") + rows["shift"]
    name = fn.when(rows["name"].startswith(SLICE), fn.concat_ws(":", "table", row))
    doc = (rows["first_doc"] + rows["serial"]).cast("int")
    numbered = rows.withColumns({"doc": doc, "name": name.otherwise(rows["name"])})
    return numbered, _condensed(notes)


def _condensed(notes: list[str]) -> list[str]:
    """One line for each `topic: case`, as one reader gives for all the files that it sees."""
    topics = defaultdict(list)
    for note in dict.fromkeys(notes):
        topics[note.partition(": ")[0]].append(note)
    return [f"{one}, and {len(more):,} more" if more else one for one, *more in topics.values()]


def renamed(message: str, table: str, shift: int) -> str:
    """A message about a slice, as one about its table."""
    return re.sub(
        rf"\S*{SLICE}(?::(\d+))?",
        lambda found: f"{table}:{int(found[1]) + shift}" if found[1] else table,
        message,
    )
