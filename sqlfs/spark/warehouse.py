"""The front door on Spark: the commands of `Warehouse` that a large corpus needs."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from sqlfs.corpus.load import Change, Intake
from sqlfs.corpus.stage import Progress
from sqlfs.db.folder import Folder
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model import evaluate as evaluation
from sqlfs.model.classify import Answering
from sqlfs.result import Result
from sqlfs.settings import Model, Reading, Rule, TextOptions, as_tuple, build, sort_options
from sqlfs.spark import jobs, session
from sqlfs.spark.engine import SparkEngine
from sqlfs.terms import rank as ranking
from sqlfs.terms import select as selection
from sqlfs.text.wordlists import WordList, with_lists_read

_ON_DUCKDB = "Leave out --spark to have DuckDB do it, on the same folder."
_ON_A_FILE = "It works on the warehouse file that `sqlfs export` makes of the folder."
_ON_THE_SOURCE = "Prepare the source instead, or pass a Spark DataFrame."

#: The options that Spark does not take, and what to do instead.
UNSUPPORTED = {
    **dict.fromkeys(["explain", "keep_columns", "folds", "holdout", "seed"], _ON_DUCKDB),
    **dict.fromkeys(["save", "fdr"], _ON_A_FILE),
    **dict.fromkeys(["dedupe", "min_class_docs", "sheet", "query", "skip_bad"], _ON_THE_SOURCE),
    "append": "Load all the sources again, with --replace.",
}


class SparkWarehouse:
    """A folder of Parquet tables, at the same path on the driver and on every executor.

    `spark` is a session or a master's URL. A source is a Spark DataFrame, Parquet, CSV or JSON
    Lines by path or URL, or any source in memory that `Warehouse` takes.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        spark: SparkSession | str,
        *,
        progress: Progress = lambda message: None,
    ) -> None:
        if jobs.is_url(folder):
            raise UsageError("The warehouse must be a folder that all machines mount, not a URL.")
        self.path = Path(folder).expanduser()
        self._spark = spark
        self._progress = progress

    def __repr__(self) -> str:
        return f"SparkWarehouse({str(self.path)!r})"

    def load(self, *sources: Any, **options: Any) -> Change:
        """Read, tokenise and count sources, and build the model."""
        reading, text, intake = _sort(options, Reading, TextOptions, Intake)
        if not sources:
            raise UsageError("Give a source to load. On Spark, new text options need --replace.")
        if Folder(self.path).manifest.tables and not intake.get("replace"):
            raise SqlfsError("The warehouse already holds documents. Use --replace to start again.")
        how = build(Reading, reading), build(TextOptions, with_lists_read(text))
        with self._engine(create=True) as engine:
            return jobs.load(engine, sources, *how, self._progress)

    def top(self, **options: Any) -> Result:
        """The best terms by a metric, with their four counts."""
        (given,) = _sort(options, ranking.Ranking)
        wanted = ranking.Ranking(**given)
        with self._engine() as engine:
            return ranking.top(engine, wanted, jobs.text_options(engine))

    def select(
        self, *, only: WordList | None = None, exclude: WordList | None = None, **options: Any
    ) -> Result:
        """Store another feature set and model, and give the features."""
        (given,) = _sort(options, Model)
        with self._engine() as engine:
            features = selection.select(engine, given, jobs.text_options(engine), only, exclude)
            jobs.commit(engine, engine.folder.manifest.state)
            return features

    def classify(
        self,
        *sources: Any,
        text: Iterable[str] | None = None,
        output: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> Result:
        """A class for every document of the sources, and for each `text`.

        With `output`, a new folder or URL, the executors write the rows there as Parquet instead.
        """
        reading, rule, shown = _sort(options, Reading, Rule, Answering)
        sources += (list(as_tuple(text)),) if text is not None else ()
        if not sources:
            raise UsageError("Give a source to classify, or --text.")
        how = build(Reading, reading), rule, Answering(**shown)
        with self._engine() as engine:
            return jobs.classify(engine, sources, *how, output, self._progress)

    def evaluate(self, *sources: Any, **options: Any) -> evaluation.Evaluation:
        """Test the model on labelled sources."""
        reading, rule = _sort(options, Reading, Rule)
        if not sources:
            raise UsageError(f"Cross-validation does not run on Spark. {_ON_DUCKDB}")
        with self._engine() as engine:
            return jobs.evaluate(engine, sources, build(Reading, reading), rule, self._progress)

    @contextmanager
    def _engine(self, create: bool = False) -> Iterator[SparkEngine]:
        folder = Folder(self.path)
        with folder.job(create), session.failing_as("Spark"):
            spark = session.start(self._spark) if isinstance(self._spark, str) else self._spark
            yield jobs.open_engine(spark, folder, fresh=create)


def _sort(options: Mapping[str, Any], *kinds: Any) -> list[dict[str, Any]]:
    """Like `sort_options`, after refusing the options that Spark does not take."""
    for name, advice in UNSUPPORTED.items():
        if options.get(name) is not None and options[name] is not False:
            raise UsageError(f"--{name.replace('_', '-')} does not run on Spark. {advice}")
    return sort_options({name: options[name] for name in options.keys() - UNSUPPORTED}, *kinds)
