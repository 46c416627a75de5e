"""Measure what a service relies on: calibration, cut-offs, raw text in SQL and one text's time."""

import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import duckdb
import numpy as np
import pandas as pd
import typer

from benchmarks import peer
from benchmarks.timing import call, command, python, show
from sqlfs import Classifier, Warehouse

BINS = 15
TARGET = 0.95
IN_SQL = """
import duckdb, sys
client = duckdb.connect(sys.argv[1], read_only=True)
client.execute("create temp table texts as from read_parquet($1)", [sys.argv[2]])
client.sql("select class from classify_texts('texts') order by doc").write_parquet(sys.argv[3])
"""


def calibration_error(answers: pd.DataFrame) -> float:
    gaps = answers.confidence - answers.right
    by_bin = gaps.groupby(np.ceil(answers.confidence * BINS)).sum()
    return float(by_bin.abs().sum() / len(answers))


def main(train: Path, test: Path) -> None:
    """TRAIN and TEST are as for benchmarks.compare."""
    texts, truth = peer.read(test)
    with tempfile.TemporaryDirectory() as folder:
        asked, answered = Path(folder, "texts.parquet"), Path(folder, "answers.parquet")
        warehouse = Warehouse(Path(folder, "w.duckdb"))
        warehouse.load(list(zip(*peer.read(train), strict=True)))
        answers = warehouse.classify(texts).df().assign(right=lambda df: df["class"] == truth)
        cutoff = warehouse.evaluate(target_accuracy=TARGET).cutoff
        kept = answers[answers.confidence >= (cutoff["min_confidence"] if cutoff else 2)]

        duckdb.from_df(pd.DataFrame({"doc": range(len(texts)), "text": texts})).write_parquet(
            str(asked)
        )
        in_sql = python("-c", IN_SQL, warehouse.path, asked, answered)
        by_command = command(warehouse.path, "classify", asked, "--text-column", "text")
        same = duckdb.read_parquet(str(answered)).df()["class"].fillna("")

        classifier = Classifier(warehouse.path)
        one = median(call(partial(classifier.classify, text=text)).seconds for text in texts[:300])
    figures = {
        "accuracy, %": 100 * answers.right.mean(),
        "calibration error": f"{calibration_error(answers):.3f}",
        f"accuracy at the cut-off for {TARGET} by folds, %": 100 * kept.right.mean(),
        "coverage there, %": 100 * len(kept) / len(answers),
        "classify_texts agrees, %": 100 * (same == answers["class"].fillna("")).mean(),
        "classify_texts, s": in_sql.seconds,
        "sqlfs classify, s": by_command.seconds,
        "Classifier, ms for one text": 1000 * one,
    }
    show(["figure", "value"], list(figures.items()))


if __name__ == "__main__":
    typer.run(main)
