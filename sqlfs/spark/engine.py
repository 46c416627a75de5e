"""The one place that runs SQL on Spark: an interpreter for the files that DuckDB runs."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame, DataFrameReader, SparkSession
from sqlglot import exp

from sqlfs.db.folder import Folder
from sqlfs.errors import SqlfsError
from sqlfs.result import Result
from sqlfs.spark.session import failing_as, fork
from sqlfs.spark.translation import Macros, parse, relation_name, spark_sql, statements, view_name

PARTITIONS = "spark.sql.shuffle.partitions"
#: A shuffle gets a partition for this much Parquet. Spark then merges those that turn out small.
PARTITION_BYTES = 16 << 20
#: Working tables that one step reads one time, so that writing them would gain nothing.
READ_ONCE = {"scores", "training_vectors"}


class SparkEngine:
    """An `Engine` whose tables are Parquet in a folder. It changes none that was there before."""

    def __init__(self, spark: SparkSession, folder: Folder, versions: Mapping[str, str]) -> None:
        self.session = fork(spark)
        self.folder = folder
        #: The version in use of each table that has one on disk.
        self.versions = dict(versions)
        self._macros = Macros()
        self._views: dict[str, exp.Expr] = {}
        self._known_to_spark: set[str] = set()
        self._sizes_shuffles = PARTITIONS not in spark.conf.getAll
        self.partitions = int(spark.conf.getAll.get(PARTITIONS, 1))

    def run(self, file: str, /, **values: Any) -> None:
        with failing_as(file):
            for statement in statements(file):
                self._execute(statement, values)

    def read(self, file: str, /, **values: Any) -> Result:
        with failing_as(file):
            return _fetch(self.frame(file, **values))

    def store(self, table: str, file: str, /, **values: Any) -> None:
        with failing_as(file):
            keep = self.offer if table in READ_ONCE else self.write
            keep(table, self.frame(file, **values))

    def append(self, table: str, file: str, /, **values: Any) -> None:
        with failing_as(file):
            self._insert(table, self.frame(file, **values))

    def query(self, sql: str, /, **values: Any) -> Result:
        with failing_as(sql):
            statement = parse(sql)
            if isinstance(statement, exp.Query):
                return _fetch(self._plan(statement, values))
            self._execute(statement, values)
            return Result([], [])

    def training_batches(self) -> list[dict[str, int]]:
        return [{"first": 0, "last": 2**31 - 1}]

    def frame(self, file: str, /, **values: Any) -> DataFrame:
        """The rows of a file that is one SELECT, not yet computed."""
        (query,) = statements(file)
        return self._plan(query, values)

    def table(self, name: str) -> DataFrame:
        self._introduce(name)
        return self.session.table(view_name(name))

    def offer(self, name: str, frame: DataFrame) -> None:
        """Let SQL read a frame as a relation."""
        frame.createOrReplaceTempView(view_name(name))
        self._known_to_spark.add(name)

    def write(self, table: str, frame: DataFrame) -> None:
        """Have the executors write a new version of a table, and use that from now on."""
        self.versions[table] = version = self.folder.new_version(table)
        frame.write.parquet(f"file:{self.folder.location(version)}")
        self._open(table, self.session.read.schema(frame.schema))

    def _execute(self, statement: exp.Expr, values: Mapping[str, Any]) -> None:
        match statement:
            case exp.Create(kind="SCHEMA"):
                pass
            case exp.Create(kind="MACRO"):
                self._macros.define(statement)
            case exp.Create(kind="TABLE", this=exp.Schema()):
                self._declare(statement)
            case exp.Create(kind="TABLE") if _relations(statement.expression):
                self.write(relation_name(statement.this), self._plan(statement.expression, values))
            case exp.Create(kind="VIEW" | "TABLE"):
                # A table of constants, such as `metrics`, is not worth a job.
                self._views[relation_name(statement.this)] = statement.expression
            case exp.Insert() if statement.args.get("by_name"):
                rows = self._plan(statement.expression, values)
                self._insert(relation_name(statement.this), rows)
            case exp.Delete() if not statement.args.get("where"):
                table = relation_name(statement.this)
                self.offer(table, self.table(table).limit(0))
                self.versions.pop(table, None)
            case _:
                raise SqlfsError(f"Spark cannot run this statement: {statement.sql()[:80]}")

    def _declare(self, statement: exp.Create) -> None:
        """A table with no rows needs no files."""
        table = relation_name(statement.this.this)
        if not (statement.args.get("exists") and table in self.versions):
            nulls = (
                exp.cast(exp.null(), column.kind).as_(column.name)
                for column in statement.this.expressions
            )
            self._views[table] = exp.select(*nulls).limit(0)

    def _insert(self, table: str, rows: DataFrame) -> None:
        former = self.table(table)
        typed = rows.select(*(rows[each.name].cast(each.dataType) for each in former.schema))
        self.write(table, former.union(typed))

    def _plan(self, query: exp.Expr, values: Mapping[str, Any]) -> DataFrame:
        return self.session.sql(self._translate(query, values))

    def _translate(self, query: exp.Expr, values: Mapping[str, Any]) -> str:
        query = self._macros.expand(query, values)
        for cte in list(query.find_all(exp.CTE)):
            # Spark would compute it again for each use.
            if cte.args.get("materialized"):
                self.write(f"memory.{cte.alias}", self._plan(cte.this, values))
                cte.set("this", exp.select("*").from_(f"memory.{cte.alias}"))
        for name in _relations(query):
            self._introduce(name)
        return spark_sql(query)

    def _introduce(self, name: str) -> None:
        """Spark hears of a relation only once it is read, since each one takes time to analyse."""
        if name in self._known_to_spark:
            return
        if name in self.versions:
            self._open(name, self.session.read)
        elif name in self._views:
            query = self._translate(self._views[name], {})
            self.session.sql(f"create or replace temp view {view_name(name)} as {query}")
            self._known_to_spark.add(name)

    def _open(self, table: str, reader: DataFrameReader) -> None:
        location = self.folder.location(self.versions[table])
        self.offer(table, reader.parquet(local_url(location)))
        if self._sizes_shuffles:
            size = sum(file.stat().st_size for file in location.glob("*.parquet"))
            cores = self.session.sparkContext.defaultParallelism
            self.partitions = max(self.partitions, cores, size // PARTITION_BYTES)
            self.session.conf.set(PARTITIONS, self.partitions)


def local_url(path: Path) -> str:
    """A path for Spark to read as it stands, and not as a pattern."""
    return "file:" + re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", path.absolute().as_posix())


def _relations(query: exp.Expr) -> set[str]:
    names = {relation_name(table) for table in query.find_all(exp.Table)}
    return names - {cte.alias for cte in query.find_all(exp.CTE)}


def _fetch(frame: DataFrame) -> Result:
    return Result(frame.columns, [tuple(row) for row in frame.collect()])
