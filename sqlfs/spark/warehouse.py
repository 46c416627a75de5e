"""The front door on Spark: `Warehouse`, with another engine for what a large corpus needs."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, Unpack, cast

from pyspark.sql import SparkSession

from sqlfs.corpus.stage import Request
from sqlfs.db import migration
from sqlfs.db.engine import Engine, Progress
from sqlfs.db.folder import Folder
from sqlfs.errors import UsageError
from sqlfs.files import is_url
from sqlfs.model import build
from sqlfs.model.run import STAGED
from sqlfs.result import Result
from sqlfs.settings import ReadingKeywords
from sqlfs.spark import session, sources
from sqlfs.spark.engine import SparkEngine
from sqlfs.warehouse import FilePath, Warehouse

Method = TypeVar("Method")

#: More answers than this are not brought to the driver.
MOST_ROWS = 1_000_000

_ON_DUCKDB = "Leave out --spark to have DuckDB do it, on the same folder."
_ON_A_FILE = "It works on the warehouse file that `sqlfs export` makes of the folder."

#: The options that Spark does not take, and what to do instead.
UNSUPPORTED = {
    **dict.fromkeys(["explain", "keep_columns", "folds", "holdout", "seed"], _ON_DUCKDB),
    **dict.fromkeys(["save", "fdr"], _ON_A_FILE),
    "query": "Prepare the source instead, or pass a Spark DataFrame.",
}


def _refusing(method: Method) -> Method:
    """A method that needs a source, and takes no option that Spark does not."""

    @wraps(cast(Any, method))
    def checked(self: Any, *sources: Any, **options: Any) -> Any:
        _refuse(options)
        if not sources and checked.__name__ == "evaluate":
            raise UsageError(f"Cross-validation does not run on Spark. {_ON_DUCKDB}")
        if not sources and checked.__name__ == "load":
            raise UsageError("Give a source to load. On Spark, new text options need --replace.")
        return cast(Any, method)(self, *sources, **options)

    return cast(Method, checked)


class SparkWarehouse(Warehouse):
    """A folder of Parquet tables, at the same path on the driver and on every executor.

    `spark` is a session or a master's URL. A source may also be a Spark DataFrame, a pattern or a
    URL. `load`, `top`, `select`, `classify`, `evaluate` and `upgrade` run on Spark, and the other
    commands that only read run on DuckDB.
    """

    def __init__(
        self,
        folder: FilePath,
        spark: SparkSession | str,
        *,
        progress: Progress = lambda message: None,
    ) -> None:
        if is_url(folder):
            raise UsageError("The warehouse must be a folder that all machines mount, not a URL.")
        super().__init__(folder, progress=progress)
        self._spark = spark

    load = _refusing(Warehouse.load)
    select = _refusing(Warehouse.select)
    evaluate = _refusing(Warehouse.evaluate)

    def classify(  # type: ignore[override]
        self,
        *sources: Any,
        text: str | Iterable[str] | None = None,
        output: FilePath | None = None,
        min_confidence: float = 0.0,
        min_similarity: float = 0.0,
        k: int | None = None,
        vote: str | None = None,
        method: str | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> Result:
        """A class for every document of the sources, and for each `text`.

        With `output`, a new folder or URL, the executors write the rows there as Parquet instead.
        """
        arguments = locals() | {"reading": _refuse(reading)}
        if output is not None and Path(output).exists():
            raise UsageError(f"{output} exists already. Name a new folder for the Parquet files.")
        with self._engine() as engine:
            self._classify(engine, arguments)
            documents = engine.table(STAGED).count()
            if output is None and documents > MOST_ROWS:
                raise UsageError(f"{documents:,} answers are too many. Give -o NAME.parquet.")
            if output is None:
                return engine.noted(engine.read("classify/printed"))
            url = os.fspath(output) if is_url(output) else f"file:{Path(output).absolute()}"
            engine.frame("classify/printed").write.parquet(url)
            return engine.noted(Result(["output", "documents"], [(str(output), documents)]))

    def _reading(self) -> AbstractContextManager[Engine]:
        return self._engine()

    def _writing(self, create: bool = False) -> AbstractContextManager[Engine]:
        return self._engine(writing=True, create=create)

    def _stage(self, engine: Any, request: Request) -> Result | None:
        if not isinstance(engine, SparkEngine):
            return super()._stage(engine, request)
        how = request.reading, request.remembered, request.labelled
        documents, skipped, notes = sources.read(engine, request.sources, *how)
        engine.offer(STAGED, documents)
        engine.offer("memory.new_terms", sources.count_terms(engine, documents, request.text))
        engine.offer("memory.unread", skipped)
        engine.notes += notes
        return None

    @contextmanager
    def _engine(self, writing: bool = False, create: bool = False) -> Iterator[SparkEngine]:
        folder = Folder(self.path)
        with folder.job(create), session.failing_as("Spark"):
            spark = session.start(self._spark) if isinstance(self._spark, str) else self._spark
            engine = SparkEngine(spark, folder, self._storage.progress)
            engine.run_stages("base", "formulas", "scores", "weighing", "methods", "results")
            if migration.is_due(engine):
                with engine.transaction() if writing else engine.workspace():
                    migration.upgrade(engine, build.rebuild)
                engine.notes.append(migration.note(self.path, writing))
            yield engine


def _refuse(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options less those that Spark does not take, none of which may be given."""
    for name, advice in UNSUPPORTED.items():
        if options.get(name) is not None and options[name] is not False:
            raise UsageError(f"--{name.replace('_', '-')} does not run on Spark. {advice}")
    return {name: value for name, value in options.items() if name not in UNSUPPORTED}
