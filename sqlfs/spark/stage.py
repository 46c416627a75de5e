"""Spark's `Stager`: the executors read, tokenise and count."""

import pyarrow
from pyspark.sql import DataFrame
from pyspark.sql.pandas.functions import arrow_udf

from sqlfs.corpus.stage import Request, Staged
from sqlfs.settings import TextOptions
from sqlfs.spark import sources
from sqlfs.spark.engine import SparkEngine
from sqlfs.text.tokenizer import tokenize_all, tokenizer


def stage_sources(engine: SparkEngine, request: Request) -> Staged:
    documents, skipped, notes = sources.read(engine, request)
    engine.offer("memory.new_documents", documents)
    engine.offer("memory.unread", skipped)
    engine.notes += notes
    _count(engine, documents, request.text, "memory.new")
    return Staged()


def stage_stored(engine: SparkEngine, file: str, options: TextOptions) -> None:
    _count(engine, engine.frame(file), options, "memory.recounted")


def _count(engine: SparkEngine, documents: DataFrame, options: TextOptions, prefix: str) -> None:
    """Tokens are written, so that counting and keeping them do not each tokenise."""
    engine.write("batch", tokenized(documents.select("doc", "text"), options))
    engine.offer(f"{prefix}_tokens", engine.table("batch"))
    # One shuffle of whole documents serves all later steps by `doc`.
    engine.offer("batch", engine.table("batch").repartition(engine.partitions, "doc"))
    engine.offer(f"{prefix}_terms", engine.frame("load/count_terms"))


def tokenized(documents: DataFrame, options: TextOptions) -> DataFrame:
    """Documents with `tokens` in place of `text`."""
    tokenizer(options)  # Bad options fail here, and not on every executor.

    def tokenize(texts: pyarrow.Array) -> pyarrow.Array:
        return pyarrow.array(tokenize_all(options, texts.to_pylist()), pyarrow.string())

    terms_of = arrow_udf(tokenize, "string")  # type: ignore[call-overload]
    return documents.withColumn("tokens", terms_of("text")).drop("text")
