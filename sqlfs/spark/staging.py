"""From sources to numbered documents and their counts, on the executors."""

import os
from collections.abc import Sequence
from functools import reduce
from typing import Any

import pyarrow
from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as fn
from pyspark.sql.pandas.functions import ArrowUDFType, arrow_udf

from sqlfs.errors import SourceError
from sqlfs.settings import TextOptions
from sqlfs.sources.columns import Columns
from sqlfs.sources.counts import is_count_table
from sqlfs.sources.intake import Intake
from sqlfs.sources.reader import Reader
from sqlfs.spark.engine import SparkEngine
from sqlfs.spark.session import failing_as
from sqlfs.spark.sources import Grid, open_frame, open_path
from sqlfs.text.tokenizer import tokenize_all, tokenizer

_ARRIVALS = (
    "file string, split long, header_rows int, id string, class string, text string, "
    "meta map<string, string>, reason string"
)
_BLANK = "blank"


def stage(
    engine: SparkEngine, sources: Sequence[Any], intake: Intake
) -> tuple[DataFrame, DataFrame]:
    """The rows of `documents` and of `skipped` that some sources give."""
    with failing_as("Reading the source"):
        parts = [
            _arrivals(engine.session, source, intake).withColumns(
                {"source": fn.lit(index), "serial": fn.monotonically_increasing_id()}
            )
            for index, source in enumerate(sources)
        ]
        # A source may give its rows in another order each time, so it is read only once.
        engine.write("memory.arrivals", reduce(DataFrame.union, parts))
        rows = _numbered(engine, engine.table("memory.arrivals"))
    # Spark skips the fingerprints of ready-made counts if it knows that no text is NULL.
    kept = rows.where(rows["reason"].isNull()).fillna("", "text")
    skipped = rows.where(rows["reason"] != _BLANK).withColumn("detail", fn.lit(None).cast("string"))
    return (
        kept.select("doc", "name", "class", "text", "meta"),
        skipped.select("name", "class", "reason", "detail"),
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

    terms_of = arrow_udf(tokenize, "string", ArrowUDFType.SCALAR)
    return documents.withColumn("terms", terms_of("text")).drop("text")


def _arrivals(session: SparkSession, source: Any, intake: Intake) -> DataFrame:
    if isinstance(source, DataFrame):
        return _by_role(open_frame(session, source), intake)
    if isinstance(source, str | os.PathLike):
        return _by_role(open_path(session, os.fspath(source), intake), intake)
    # A list or a pandas DataFrame is on the driver already.
    reader = Reader([source], intake.reading, intake.labelled, intake.remembered)
    rows: list[Any] = [("", 0, 0, *document[:4], None) for document in reader]
    rows += [("", 0, 0, skip.name, skip.label, "", None, skip.reason) for skip in reader.skipped]
    intake.notes += reader.notes
    return session.createDataFrame(rows, _ARRIVALS).coalesce(1)


def _by_role(grid: Grid, intake: Intake) -> DataFrame:
    """A table's rows in the shape of `_ARRIVALS`. `reason` is why a row gives no document."""
    if not (sample := grid.sample()):
        intake.notes.append(f"{grid.name} has no rows")
        return grid.rows.sparkSession.createDataFrame([], _ARRIVALS)
    columns = Columns(grid.name, grid.columns, sample)
    if is_count_table(columns, intake):
        raise SourceError(f"{grid.name} holds ready-made counts, which Spark does not read.")
    text_at, label_at, key_at = columns.roles(intake)
    cells, empty = grid.rows["cells"], fn.lit("")

    def stripped(index: int | None) -> Column:
        cell = empty if index is None else fn.regexp_replace(cells[index], r"(?U)^\s+|\s+$", "")
        return fn.nullif(cell, empty)

    label, reading = stripped(label_at), intake.reading
    is_blank = ~fn.concat_ws("", cells).rlike(r"(?U)\S")
    reason = fn.when(is_blank & fn.lit(intake.labelled), _BLANK)
    for index, allowed in columns.conditions(reading.where).items():
        unmatched = ~fn.coalesce(stripped(index), empty).isin(*allowed)
        reason = reason.when(unmatched, "not matched by --where")
    if intake.labelled:
        reason = reason.when(label.isNull(), "no class")
    if reading.classes:
        reason = reason.when(label.isNull() | ~label.isin(*reading.classes), "not in --classes")

    others = [i for i in range(len(grid.columns)) if i not in (*text_at, label_at, key_at)]
    pairs = fn.create_map(*(part for i in others for part in (fn.lit(grid.columns[i]), cells[i])))
    meta = fn.map_filter(pairs.cast("map<string, string>"), lambda _, value: value != "")
    return grid.rows.select(
        "file",
        "split",
        fn.lit(grid.header_rows).alias("header_rows"),
        stripped(key_at).alias("id"),
        label.alias("class"),
        fn.concat_ws("\n", *(fn.nullif(cells[index], empty) for index in text_at)).alias("text"),
        fn.when(fn.size(meta) > 0, meta).alias("meta"),
        reason.alias("reason"),
    )


def _numbered(engine: SparkEngine, rows: DataFrame) -> DataFrame:
    """Rows with a `doc` and a `name`, in source order. Only one row for each split is sorted."""
    place = ["source", "file", "split"]
    in_all = Window.orderBy(*place)
    in_file = Window.partitionBy("source", "file").orderBy("split")
    splits = rows.groupBy(*place).agg(fn.count("*").alias("size"), fn.max("serial").alias("last"))
    shifts = {
        "doc_shift": fn.sum("size").over(in_all) - splits["last"],
        "row_shift": fn.sum("size").over(in_file) - splits["last"],
    }
    engine.write("memory.splits", splits.withColumns(shifts))
    rows = rows.join(fn.broadcast(engine.table("memory.splits")), place)
    file = fn.url_decode(
        fn.replace(fn.substring_index("file", "/", -1), fn.lit("+"), fn.lit("%2B"))
    )
    number = rows["serial"] + rows["row_shift"] + rows["header_rows"]
    return rows.withColumns(
        {
            "doc": (rows["serial"] + rows["doc_shift"]).cast("int"),
            "name": fn.coalesce("id", fn.concat_ws(":", file, number)),
        }
    )
