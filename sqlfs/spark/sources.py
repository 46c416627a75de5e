"""From sources to numbered documents and their counts, on the executors."""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import count
from typing import Any

import pyarrow
from pyspark.sql import DataFrame
from pyspark.sql.pandas.functions import arrow_udf

from sqlfs.errors import SourceError
from sqlfs.settings import Layout, Reading, TextOptions
from sqlfs.sources.intake import Intake
from sqlfs.sources.reader import Reader
from sqlfs.spark.engine import SparkEngine
from sqlfs.spark.pieces import is_filled, staged
from sqlfs.spark.session import failing_as
from sqlfs.spark.staging import number_rows
from sqlfs.text.tokenizer import tokenize_all, tokenizer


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
        frames = [f for each in sources for f in staged(engine.session, each, parts, new_intake)]
        # A source may give its rows in another order each time, so it is read only once.
        engine.write("memory.arrivals", reduce(DataFrame.union, frames))
        rows, notes = number_rows(engine.table("memory.arrivals"))
    # Spark skips the fingerprints of ready-made counts if it knows that no text is NULL.
    documents = rows.where("serial is not null").fillna("", "text")
    if labelled and documents.where(is_filled("text")).isEmpty() and documents.count() > 1:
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
