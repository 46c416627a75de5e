"""From sources to numbered documents, on the executors."""

from functools import partial, reduce
from itertools import count

from pyspark.sql import DataFrame

from sqlfs.corpus.stage import Request
from sqlfs.errors import SourceError
from sqlfs.sources.intake import Intake
from sqlfs.sources.reader import Reader
from sqlfs.spark.batches import number_rows
from sqlfs.spark.engine import SparkEngine
from sqlfs.spark.pieces import is_filled, staged
from sqlfs.spark.session import failing_as


def read(engine: SparkEngine, request: Request) -> tuple[DataFrame, DataFrame, list[str]]:
    """The rows of `documents` and of `skipped` that some sources give, and remarks on them."""
    sources, reading, labelled = request.sources, request.reading, request.labelled
    Reader([], reading)  # Bad options fail here, and not on every executor.
    new_intake = partial(Intake, reading, request.remembered, labelled, False, request.several)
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
            *("doc", "name", "class", "classes", "text", "meta", "keyed"),
            "if(keyed, 0, part + 1) as table_file",
        ),
        rows.where("reason is not null").select("name", "class", "reason", "detail"),
        notes,
    )
