"""A Spark session for one command, set up for the SQL, and leaving the user's own as it is."""

import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession
from sqlglot.errors import SqlglotError

from sqlfs.errors import SqlfsError, UsageError
from sqlfs.options import MAX_COUNT

SETTINGS = {
    # An overflow is an error, as in DuckDB.
    "spark.sql.ansi.enabled": "true",
    "spark.sql.adaptive.enabled": "true",
    # Each partition is cut to its best K rows before a ranking brings them together.
    "spark.sql.optimizer.windowGroupLimitThreshold": str(2 * MAX_COUNT),
    # A folder named class=1.10 holds the class 1.10.
    "spark.sql.sources.partitionColumnTypeInference.enabled": "false",
    "spark.sql.legacy.javaCharsets": "true",
    # A term may look like ${name}.
    "spark.sql.variable.substitute": "false",
    # With a class loader of its own, each session would compile all generated code afresh.
    "spark.sql.artifact.isolation.enabled": "false",
}

_ON_THIS_MACHINE = re.compile(r"local.*|spark://(127\.0\.0\.1|localhost):\d+")
LOOPBACK = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
}


def start(master: str) -> SparkSession:
    """The session of this process, started on a master if there is none yet."""
    if running := SparkSession.getActiveSession():
        if (other := running.sparkContext.master) != master:
            raise UsageError(f"This process already runs Spark on {other}. Pass that session.")
        return running
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    builder = SparkSession.Builder().master(master).appName("sqlfs")
    builder.config(map={"spark.log.level": "OFF", "spark.ui.showConsoleProgress": "false"})
    if _ON_THIS_MACHINE.fullmatch(master):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        builder.config(map=dict(LOOPBACK))
    # Failures come back as exceptions. pyspark would also log each one, with its Java stack.
    for name in "SQLQueryContextLogger", "DataFrameQueryContextLogger":
        PySparkLogger.getLogger(name).disabled = True
    with (
        failing_as(f"Starting Spark on '{master}' (which needs Java 17 or newer)"),
        # pyspark warns of pandas 3, though nothing here goes through pandas.
        warnings.catch_warnings(action="ignore", category=FutureWarning),
    ):
        return builder.getOrCreate()


def fork(spark: SparkSession) -> SparkSession:
    """A session on the same executors, with views of its own and a copy of the settings."""
    session = spark.newSession()
    for name, value in (spark.conf.getAll | SETTINGS).items():
        if session.conf.isModifiable(name):
            session.conf.set(name, value)
    return session


@contextmanager
def failing_as(step: str) -> Iterator[None]:
    """Turn Spark's errors into ours, naming the step and the deepest cause."""
    try:
        yield
    except (PySparkException, Py4JError, SqlglotError) as error:
        text = str(error).strip()
        causes = re.findall(r"^(?:Caused by)?: \S+: (.+)|^(\w+Error: .+)", text, re.M)
        cause = "".join(causes[-1]) if causes else text.partition("\n")[0]
        raise SqlfsError(f"{step} failed: {cause[:500]}") from error
