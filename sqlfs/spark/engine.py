"""The one place that runs SQL on Spark: an interpreter for the files that DuckDB runs."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self

import pyarrow
from pyspark.sql import DataFrame, DataFrameReader, SparkSession
from pyspark.sql import functions as fn
from sqlglot import exp

from sqlfs.db import manifest
from sqlfs.db.engine import Engine, Progress
from sqlfs.db.folder import Contents, Folder
from sqlfs.errors import SqlfsError
from sqlfs.result import Result
from sqlfs.spark.session import failing_as, fork
from sqlfs.spark.translation import (
    Macros,
    parse,
    relation_name,
    spark_sql,
    standing_alone,
    statements,
    view_name,
)

PARTITIONS = "spark.sql.shuffle.partitions"
#: A shuffle gets a partition for this much Parquet. Spark then merges those that turn out small.
PARTITION_BYTES = 16 << 20
#: Working tables that are read one time or cost nothing to make, so that writing gains nothing.
UNWRITTEN = {
    *("scores", "training_vectors", "updated", "newly_skipped"),
    *("linear_sample", "linear_factors", "sample_sizes"),
    *("memory.new_documents", "memory.questions", "memory.trials"),
    *("batch_rules", "batch_leads"),
}


class SparkEngine(Engine):
    """An `Engine` whose tables are Parquet in a folder. It changes none that was there before."""

    most_trained_on = 100_000

    def __init__(self, spark: SparkSession, folder: Folder, progress: Progress) -> None:
        super().__init__(progress)
        self.session = fork(spark)
        self.folder = folder
        #: The version in use of each table that has one on disk.
        self.versions = dict(folder.contents.tables)
        self._state = folder.state() if self.versions else {}
        self.is_multi_label = bool(self._state.get("is_multi_label"))
        self._macros = Macros()
        self._views: dict[str, exp.Expr] = {}
        self._known_to_spark: set[str] = set()
        self._sizes_shuffles = PARTITIONS not in spark.conf.getAll
        self.partitions = int(spark.conf.getAll.get(PARTITIONS, 1))

    def run(self, file: str, /, **values: Any) -> None:
        with failing_as(file):
            for statement in statements(file, self.is_multi_label):
                self._execute(statement, values)

    def read(self, file: str, /, **values: Any) -> Result:
        with failing_as(file):
            return _fetch(self.frame(file, **values))

    def store(self, table: str, file: str, /, **values: Any) -> None:
        with failing_as(file):
            self._keep(table, self.frame(file, **values))

    def append(self, table: str, file: str, /, **values: Any) -> None:
        with failing_as(file):
            self._insert(table, self.frame(file, **values))

    def query(self, sql: str, /, **values: Any) -> Result:
        with failing_as(sql):
            statement = parse(sql)
            if isinstance(statement, exp.Query):
                return _fetch(self.plan(statement, values))
            self._execute(statement, values)
            return Result([], [])

    def arrays(self, file: str, /, **values: Any) -> dict[str, Any]:
        with failing_as(file):
            table = self.frame(file, **values).toArrow()
        return {name: table[name].to_numpy() for name in table.column_names}

    def offer_arrays(self, name: str, /, **columns: Any) -> None:
        self.offer(name, self.session.createDataFrame(pyarrow.table(columns)))

    def batches(self, documents: str, size: int) -> list[dict[str, int]]:
        return [{"first": 0, "last": 2**31 - 1}]

    def each(self, work: Callable[[Self, Any], None], jobs: list[Any]) -> None:
        for job in jobs:
            work(self, job)

    def recall(self, name: str) -> Any:
        return self._state.get(name)

    def remember(self, name: str, value: Any) -> None:
        self._state[name] = value

    def catalog(self) -> Mapping[str, str]:
        return {manifest.object_of(table): "table" for table in self.versions}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """At its end, the tables in use become the folder's, less the working ones."""
        yield
        # Readers declare the base tables for themselves, but not a derived one that stayed empty.
        for table in self._views.keys() - self.versions.keys():
            if manifest.object_of(table) in manifest.objects(*manifest.DERIVED):
                self.write(table, self.table(table))
        kept = manifest.objects("base", *manifest.DERIVED)
        tables = {t: v for t, v in self.versions.items() if manifest.object_of(t) in kept}
        state = {name: self._state[name] for name in self._state.keys() - {"owned"}}
        self.folder.commit(
            Contents(state.pop("format_version"), state, tables), self.versions.values()
        )

    def workspace(self) -> AbstractContextManager[None]:
        """Outside a transaction, every change is this job's own."""
        return nullcontext()

    def frame(self, file: str, /, **values: Any) -> DataFrame:
        """The rows of a file that is one SELECT, not yet computed."""
        (query,) = statements(file, self.is_multi_label)
        return self.plan(query, values)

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
                self._keep(relation_name(statement.this), self.plan(statement.expression, values))
            case exp.Create(kind="VIEW" | "TABLE"):
                # A table of constants, such as `metrics`, is not worth a job.
                self._forget(relation_name(statement.this))
                self._views[relation_name(statement.this)] = statement.expression
            case exp.Insert() if statement.args.get("by_name"):
                rows = self.plan(statement.expression, values)
                self._insert(relation_name(statement.this), rows)
            case exp.Delete():
                self._delete(relation_name(statement.this), statement.args.get("where"), values)
            case exp.Update() if not statement.args.get("where"):
                table = relation_name(statement.this)
                cells = {each.left.name: each.right for each in statement.expressions}
                columns = (cells.get(n, exp.column(n)).as_(n) for n in self.table(table).columns)
                rows = self.plan(exp.select(*columns).from_(table), values)
                self.write(table, rows.to(self.table(table).schema))
            case exp.Drop():
                self._forget(relation_name(statement.find(exp.Table) or ""))
            case _:
                raise SqlfsError(f"Spark cannot run this statement: {statement.sql()[:80]}")

    def _keep(self, table: str, frame: DataFrame) -> None:
        (self.offer if table in UNWRITTEN else self.write)(table, frame)

    def _declare(self, statement: exp.Create) -> None:
        """A table with no rows needs no files."""
        table = relation_name(statement.this.this)
        if not statement.args.get("exists"):
            self._forget(table)
        nulls = (
            exp.cast(exp.null(), column.kind).as_(column.name)
            for column in statement.this.expressions
        )
        self._views[table] = exp.select(*nulls).limit(0)

    def _forget(self, table: str) -> None:
        self.versions.pop(table, None)
        self._known_to_spark.discard(table)

    def _insert(self, table: str, rows: DataFrame) -> None:
        former = self.table(table)
        cells = (
            (rows[each.name] if each.name in rows.columns else fn.lit(None)).cast(each.dataType)
            for each in former.schema
        )
        self._keep(table, former.union(rows.select(*cells)))

    def _delete(self, table: str, where: exp.Where | None, values: Mapping[str, Any]) -> None:
        if where is None:
            self._forget(table)
        elif table in self.versions:
            rest = exp.select("*").from_(table).where(exp.paren(where.this).not_())
            self.offer(table, self.plan(rest, values))

    def plan(self, query: exp.Expr, values: Mapping[str, Any]) -> DataFrame:
        return self.session.sql(self._translate(query, values))

    def _translate(self, query: exp.Expr, values: Mapping[str, Any]) -> str:
        query = self._macros.expand(query, values)
        # Spark would compute a materialized CTE again for each use. Those that it reads go first.
        for cte in list(query.find_all(exp.CTE, bfs=False)):
            if cte.args.get("materialized") and cte.root() is query:
                self.write(f"memory.{cte.alias}", self.plan(standing_alone(cte), values))
                cte.set("this", exp.select("*").from_(f"memory.{cte.alias}"))
                cte.set("materialized", None)
        for name in _relations(query):
            self._introduce(name)
        return spark_sql(query)

    def _introduce(self, name: str) -> None:
        """Spark hears of a relation only once it is read, since each one takes time to analyse."""
        if name in self._known_to_spark:
            return
        if name in self.versions:
            self._open(name, self.session.read)
            if name in self._views:  # An earlier format may lack some of the declared columns.
                declared = self.session.sql(spark_sql(self._views[name]))
                self.offer(name, declared.unionByName(self.table(name), allowMissingColumns=True))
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
