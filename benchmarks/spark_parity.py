"""Compare Spark on a master and two workers with DuckDB, then again as one worker is killed."""

import tempfile
import threading
import time
from collections.abc import Iterator
from math import isclose
from pathlib import Path
from typing import Annotated

import typer
from pyspark.sql import SparkSession

from benchmarks.spark_cluster import as_parquet, cluster, control, task_totals
from benchmarks.timing import show
from sqlfs import Result, Warehouse
from sqlfs.spark import SparkWarehouse

TOP = 1000
TABLES = {
    "documents": "select name, class, text from documents",
    "term_doc": "select name, term, count from term_doc join documents using (doc)",
    "term_class": "from term_class",
    "terms": "from terms",
    "features": "from features",
    "vectors": "select name, term, weight from vectors join documents using (doc)",
}

Comparison = tuple[str, Result, Result]


def differences(ours: Result, theirs: Result) -> int:
    """How many rows differ. Fractions may be 1e-9 apart."""

    def same(a: object, b: object) -> bool:
        both = isinstance(a, float) and isinstance(b, float)
        return isclose(a, b, rel_tol=0, abs_tol=1e-9) if both else a == b

    pairs = zip(ours.rows, theirs.rows, strict=False)
    return abs(len(ours) - len(theirs)) + sum(
        not all(map(same, a, b, strict=True)) for a, b in pairs
    )


def compare(
    spark: SparkSession, folder: Path, duck: Warehouse, train: Path, test: Path, metrics: list[str]
) -> Iterator[Comparison]:
    def step(name: str) -> None:
        spark.sparkContext.setJobGroup(f"{folder.name}: {name}", name)

    ours = SparkWarehouse(folder, spark)
    step("load")
    ours.load(train, id_column="id")
    for table, sql in TABLES.items():
        yield table, *(each.query(f"{sql} order by all") for each in (Warehouse(folder), duck))
    step("classify")
    yield "predictions", ours.classify(test), duck.classify(test)
    for metric in metrics:
        step(f"top {metric}")
        yield f"top {metric}", *(each.top(metric=metric, top=TOP) for each in (ours, duck))


def kill_a_busy_worker(spark: SparkSession, folder: Path) -> None:
    """Strike when both workers are at work on `term_doc`, or on a table after it."""
    tracker = spark.sparkContext.statusTracker()

    def busy() -> bool:
        stages = filter(None, map(tracker.getStageInfo, tracker.getActiveStageIds()))
        return sum(stage.numActiveTasks for stage in stages) >= 2

    sightings = 0
    while sightings < 5:
        sightings = sightings + 1 if any(folder.glob("tables/term_doc-*")) and busy() else 0
        time.sleep(0.1)
    control("kill-worker")


def parity(
    train: Path,
    test: Path,
    metric: Annotated[list[str] | None, typer.Option(help="Repeats. Default: all.")] = None,
) -> None:
    """TRAIN and TEST are any sources that sqlfs reads. Exits with 1 if a result differs."""
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        train = as_parquet(train, root / "train.parquet")
        test = as_parquet(test, root / "test.parquet")
        duck = Warehouse(root / "w.duckdb")
        duck.load(train, id_column="id")
        metrics = metric or duck.query("select metric from metrics").column("metric")
        rows = []
        with cluster(root / "events") as spark:
            for folder in root / "whole", root / "killed":
                if folder.name == "killed":
                    killer = threading.Thread(target=kill_a_busy_worker, args=(spark, folder))
                    killer.daemon = True
                    killer.start()
                for name, ours, theirs in compare(spark, folder, duck, train, test, metrics):
                    rows.append((folder.name, name, len(theirs), differences(ours, theirs)))
                    typer.echo(rows[-1], err=True)
        shuffled, failed = task_totals(root / "events")
        stored = [
            (table.name.partition("-")[0], sum(f.stat().st_size for f in table.glob("*.parquet")))
            for table in sorted(root.glob("whole/tables/*"))
        ]
    show(["cluster", "result", "rows", "rows that differ"], rows)
    show(["step", "shuffle bytes", "tasks lost"], [(s, n, failed[s]) for s, n in shuffled.items()])
    show(["table", "Parquet bytes"], stored)
    raise typer.Exit(any(row[-1] for row in rows) or not failed["killed: load"])


if __name__ == "__main__":
    typer.run(parity)
