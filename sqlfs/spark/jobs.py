"""Loading, classifying and evaluating on Spark: the steps of each, in order."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from sqlfs.corpus.load import Change, given_layout
from sqlfs.corpus.stage import STAGED, Progress
from sqlfs.db import schema
from sqlfs.db.folder import Folder, Manifest
from sqlfs.errors import SourceError, UsageError
from sqlfs.model import classifier
from sqlfs.model import evaluate as evaluation
from sqlfs.model.build import fit_linear, run_stages, stored_model
from sqlfs.model.classify import Answering
from sqlfs.result import Result
from sqlfs.settings import Layout, Model, Reading, TextOptions, build
from sqlfs.spark.engine import SparkEngine
from sqlfs.spark.sources import count_terms, read

#: More answers than this are not brought to the driver.
MOST_ROWS = 1_000_000
LAST_DOC = 2**31 - 1

#: What the commands need of the stage `interface`. The rest serves a user's own queries.
INTERFACE = [
    "scores/subset",
    "evaluate/confusion",
    "evaluate/class_results",
    "evaluate/confidence_bands",
    "evaluate/summary",
]


def open_engine(spark: SparkSession, folder: Folder, fresh: bool) -> SparkEngine:
    """An engine that knows the views and macros and, unless it is `fresh`, the folder's tables."""
    engine = SparkEngine(spark, folder, {} if fresh else folder.manifest.tables)
    run_stages(engine, "base", "steps", "scores")
    for file in [*schema.model_macros(), *INTERFACE]:
        engine.run(file)
    return engine


def load(
    engine: SparkEngine,
    sources: Sequence[Any],
    reading: Reading,
    text: TextOptions,
    progress: Progress,
) -> Change:
    progress("Reading")
    notes = count_corpus(engine, sources, reading, text)
    progress("Building the model")
    schema.derive_tables(engine, Model(), "Check the class column.")
    size, skipped = engine.read("load/size")[0], _skipped(engine)
    commit(engine, {"text": asdict(text), "layout": given_layout(reading)})
    return Change(**size, added=size["documents"], skipped=skipped, notes=notes)


def count_corpus(
    engine: SparkEngine, sources: Sequence[Any], reading: Reading, text: TextOptions
) -> list[str]:
    """Write `documents`, `skipped` and `term_doc`."""
    documents, skipped, notes = read(engine, sources, reading, Layout(), labelled=True)
    engine.write("documents", documents)
    engine.write("skipped", skipped)
    counts = count_terms(engine, documents, text).join(documents.select("doc", "class"), "doc")
    engine.write("term_doc", counts.select("term", "doc", "class", "count"))
    engine.offer("documents", documents)
    return notes


def classify(
    engine: SparkEngine,
    sources: Sequence[Any],
    reading: Reading,
    rule: Mapping[str, Any],
    answering: Answering,
    output: str | os.PathLike[str] | None,
    progress: Progress,
) -> Result:
    if output is not None and Path(output).exists():
        raise UsageError(f"{output} exists already. Name a new folder for the Parquet files.")
    notes = _ask(engine, sources, reading, labelled=False)
    documents = engine.table(STAGED).count()
    if output is None and documents > MOST_ROWS:
        raise UsageError(f"{documents:,} answers are too many to print. Give -o NAME.parquet.")
    _answer(engine, rule, progress)
    classifier.settle(engine, answering.min_confidence, answering.min_similarity)
    if output is None:
        return replace(engine.read("run/predictions"), notes=notes)
    url = str(output) if is_url(output) else f"file:{Path(output).absolute()}"
    engine.frame("run/predictions").write.parquet(url)
    return Result(["output", "documents"], [(str(output), documents)], notes)


def evaluate(
    engine: SparkEngine,
    sources: Sequence[Any],
    reading: Reading,
    rule: Mapping[str, Any],
    progress: Progress,
) -> evaluation.Evaluation:
    notes = _ask(engine, sources, reading, labelled=True)
    if engine.table(STAGED).isEmpty():
        raise SourceError(" ".join(["The source gave no labelled documents.", *notes]))
    _answer(engine, rule, progress)
    classifier.settle(engine)
    return evaluation.summarize(engine, evaluation.count_overlap(engine), notes)


def commit(engine: SparkEngine, state: dict[str, Any]) -> None:
    """Make the engine's tables, less the working ones, the warehouse's."""
    owned = schema.owned_names()
    tables = {
        table: version
        for table, version in engine.versions.items()
        if table in owned or f"main.{table}" in owned
    }
    engine.folder.commit(Manifest(state=state, tables=tables))


def text_options(engine: SparkEngine) -> TextOptions:
    return build(TextOptions, engine.folder.manifest.state["text"])


def is_url(path: str | os.PathLike[str]) -> bool:
    """A `Path` keeps only one of a URL's two slashes."""
    return re.match(r"\w{2,}:/", os.fspath(path)) is not None


def _ask(
    engine: SparkEngine, sources: Sequence[Any], reading: Reading, labelled: bool
) -> list[str]:
    """Stage the documents to be classified, and give any remarks on the reading."""
    layout = build(Layout, engine.folder.manifest.state["layout"])
    documents, skipped, notes = read(engine, sources, reading, layout, labelled)
    engine.offer(STAGED, documents)
    engine.offer("memory.asked", documents)
    engine.offer("memory.new_terms", count_terms(engine, documents, text_options(engine)))
    engine.offer("skipped", skipped)
    return notes + [
        f"Skipped {row['skipped']:,} ({row['reason']}), such as {', '.join(row['examples'])}"
        for row in _skipped(engine)
    ]


def _answer(engine: SparkEngine, rule: Mapping[str, Any], progress: Progress) -> None:
    stored = stored_model(engine)
    model = replace(stored, **rule)
    progress("Classifying")
    if model.method == "linear" and stored.method != "linear":
        fit_linear(engine)
    classifier.declare_trials(engine, [model])
    classifier.answer_batch(engine, model, "memory.trials", 0, LAST_DOC)


def _skipped(engine: SparkEngine) -> Result:
    engine.offer("newly_skipped", engine.table("skipped"))
    return engine.read("load/skipped_summary")
