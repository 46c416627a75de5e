"""The front door on Spark: `Warehouse`, with another engine for what a large corpus needs."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Unpack, cast

from pyspark.sql import SparkSession

from sqlfs.corpus.load import Change
from sqlfs.corpus.stage import Stager
from sqlfs.db import migration, stored
from sqlfs.db.engine import STAGED, Engine, Progress
from sqlfs.db.folder import Folder
from sqlfs.errors import UsageError
from sqlfs.files import is_url
from sqlfs.model import classify
from sqlfs.model.classify import Answering
from sqlfs.model.evaluate import Evaluation
from sqlfs.options import as_tuple, signature_of
from sqlfs.result import Result
from sqlfs.settings import ReadingKeywords, Rule
from sqlfs.spark import session, stage
from sqlfs.spark.engine import SparkEngine
from sqlfs.spark.translation import parse
from sqlfs.warehouse import FilePath, Warehouse

#: More answers than this are not brought to the driver.
MOST_ROWS = 1_000_000

_ON_DUCKDB = "Leave out --spark to have DuckDB do it, on the same folder."
_ON_A_FILE = "It works on the warehouse file that `sqlfs export` makes of the folder."

#: The options that Spark does not take, and what to do instead.
UNSUPPORTED = {
    **dict.fromkeys(["phrases", "explain", "keep_columns", "folds", "holdout", "seed"], _ON_DUCKDB),
    **dict.fromkeys(["save", "fdr", "strip_boilerplate"], _ON_A_FILE),
    "query": "Prepare the source instead, or pass a Spark DataFrame.",
}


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

    @signature_of(Warehouse.load)
    def load(self, *sources: Any, **options: Any) -> Change:
        if options.get("class_column") and not sources:
            raise UsageError(f"--class-column with no source does not run on Spark. {_ON_A_FILE}")
        return super().load(*sources, **_supported(options))

    @signature_of(Warehouse.top)
    def top(self, **options: Any) -> Result:
        return super().top(**_supported(options))

    @signature_of(Warehouse.select)
    def select(self, **options: Any) -> Result:
        return super().select(**_supported(options))

    @signature_of(Warehouse.evaluate)
    def evaluate(self, *sources: Any, **options: Any) -> Evaluation:
        options = _supported(options)
        return super().evaluate(*_required(sources), **options)

    def classify(  # type: ignore[override]
        self,
        *sources: Any,
        text: str | Iterable[str] | None = None,
        output: FilePath | None = None,
        top_classes: int = 1,
        min_confidence: float = 0.0,
        min_similarity: float = 0.0,
        as_: str | None = None,
        k: int | None = None,
        vote: str | None = None,
        method: str | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> Result:
        """A class for every document of the sources, and for each `text`.

        With `output`, a new folder or URL, the executors write the rows there as Parquet instead.
        """
        arguments = dict(locals())
        keywords = cast(ReadingKeywords, _supported(reading))
        sources = _required((*sources, list(as_tuple(text))) if text is not None else sources)
        if output is not None and Path(output).exists():
            raise UsageError(f"{output} exists already. Name a new folder for the Parquet files.")
        with self._engine() as engine:
            self._ask(engine, sources, keywords, None, labelled=False)
            documents = engine.table(STAGED).count()
            if output is None and documents > MOST_ROWS:
                raise UsageError(f"{documents:,} answers are too many. Give -o NAME.parquet.")
            answering = Answering.of(arguments)
            model = stored.model(engine).under(Rule.given(arguments))
            classify.classify(engine, model, answering, None)
            if output is None:
                return engine.noted(classify.answers(engine, answering, None, None).whole())
            url = os.fspath(output) if is_url(output) else f"file:{Path(output).absolute()}"
            rows = engine.plan(parse(classify.selection(engine, answering, None)), {})
            rows.toDF(*classify.named(rows.columns, answering)).write.parquet(url)
            return engine.noted(Result(["output", "documents"], [(str(output), documents)]))

    def _reading(self, or_model: bool = False) -> AbstractContextManager[Engine]:
        return self._engine()

    def _writing(self, create: bool = False) -> AbstractContextManager[Engine]:
        return self._engine(writing=True, create=create)

    def _stager(self, engine: Engine) -> Stager:
        return stage if isinstance(engine, SparkEngine) else super()._stager(engine)

    @contextmanager
    def _engine(self, writing: bool = False, create: bool = False) -> Iterator[SparkEngine]:
        folder = Folder(self.path)
        with folder.job(create), session.failing_as("Spark"):
            spark = session.start(self._spark) if isinstance(self._spark, str) else self._spark
            engine = SparkEngine(spark, folder, self._storage.progress)
            engine.run_stages(
                "base", "formulas", "scores", "weighing", "margins", "methods", "results"
            )
            if migration.is_due(engine):
                self._upgrade(engine, commit=writing)
                engine.notes.append(migration.note(self.path, writing))
            yield engine


def _supported(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options less those that Spark does not take, none of which may be given."""
    for name, advice in UNSUPPORTED.items():
        if options.get(name) is not None and options[name] is not False:
            raise UsageError(f"--{name.replace('_', '-')} does not run on Spark. {advice}")
    return {name: value for name, value in options.items() if name not in UNSUPPORTED}


def _required(sources: tuple[Any, ...]) -> tuple[Any, ...]:
    if not sources:
        raise UsageError(f"Cross-validation does not run on Spark. {_ON_DUCKDB}")
    return sources
