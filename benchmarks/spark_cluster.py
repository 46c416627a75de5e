"""What the Spark benchmarks share: a cluster of two workers, its metrics, and Parquet sources."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow
from pyarrow import parquet
from pyspark.sql import SparkSession

from sqlfs.settings import Reading
from sqlfs.sources.reader import Reader
from sqlfs.spark.session import LOOPBACK

SCRIPT = Path(__file__).parents[1] / "scripts" / "spark-cluster"


def control(action: str) -> str:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [SCRIPT, action], env=os.environ | {"PATH": path}, check=True, stdout=subprocess.PIPE
    )
    return done.stdout.decode().strip()


@contextmanager
def cluster(events: Path | None = None) -> Iterator[SparkSession]:
    """A session on a new cluster. It logs its events to the folder `events`, if there is one."""
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    settings = LOOPBACK | {
        "spark.log.level": "OFF",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.memory": "4g",
        "spark.executor.memory": "3g",
        "spark.cores.max": "2",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
    }
    if events:
        events.mkdir()
        settings |= {
            "spark.eventLog.enabled": "true",
            "spark.eventLog.dir": str(events),
            "spark.eventLog.compress": "false",
            "spark.eventLog.rolling.enabled": "false",
        }
    master = control("start")
    try:
        with SparkSession.builder.master(master).config(map=settings).getOrCreate() as spark:
            yield spark
    finally:
        control("stop")


def task_totals(events: Path) -> tuple[Counter[str], Counter[str]]:
    """Shuffle bytes written, and tasks that failed, by job group."""
    groups, shuffled, failed = {}, Counter[str](), Counter[str]()
    (log,) = events.glob("app-*")
    for event in map(json.loads, log.read_bytes().splitlines()):
        if event["Event"] == "SparkListenerStageSubmitted":
            groups[event["Stage Info"]["Stage ID"]] = event["Properties"].get("spark.jobGroup.id")
        elif event["Event"] == "SparkListenerTaskEnd":
            group, reason = groups[event["Stage ID"]], event["Task End Reason"]["Reason"]
            if reason == "Success":
                metrics = event["Task Metrics"]["Shuffle Write Metrics"]
                shuffled[group] += metrics["Shuffle Bytes Written"]
            elif reason != "TaskKilled":
                failed[group] += 1
    return shuffled, failed


def as_parquet(source: Path, target: Path) -> Path:
    """Any source that sqlfs reads, as a table with the columns id, class and text."""
    rows = [
        {"id": document.name, "class": document.label, "text": document.text}
        for document in Reader([source], Reading())
    ]
    parquet.write_table(pyarrow.Table.from_pylist(rows), target, row_group_size=1000)
    return target
