"""Time `load` + `evaluate` on Spark beside an MLlib pipeline, on the same cluster and Parquet."""

import tempfile
from functools import partial
from pathlib import Path

import typer
from pyspark.ml import Pipeline
from pyspark.ml.classification import LogisticRegression
from pyspark.ml.feature import (
    IDF,
    CountVectorizer,
    Normalizer,
    StringIndexer,
    UnivariateFeatureSelector,
)
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as fn

from benchmarks.spark_cluster import as_parquet, cluster
from benchmarks.timing import medians, scored, show
from sqlfs import Warehouse
from sqlfs.settings import Model, TextOptions
from sqlfs.spark import SparkWarehouse
from sqlfs.spark.stage import tokenized


def with_mllib(spark: SparkSession, train: Path, test: Path) -> float:
    """Counts, the best terms by chi-square, tf-idf and logistic regression, on sqlfs's tokens."""

    def words(path: Path) -> DataFrame:
        rows = tokenized(spark.read.parquet(str(path)).repartition(2), TextOptions())
        return rows.withColumn("words", fn.array_remove(fn.split("tokens", "[\n\x01]"), ""))

    selector = UnivariateFeatureSelector(featuresCol="counts", outputCol="selected")
    selector.setFeatureType("categorical").setLabelType("categorical")
    steps = [
        StringIndexer(inputCol="class", outputCol="label"),
        CountVectorizer(inputCol="words", outputCol="counts", binary=True),
        selector.setSelectionThreshold(Model.top),
        IDF(inputCol="selected", outputCol="weighed"),
        Normalizer(inputCol="weighed", outputCol="features"),
        LogisticRegression(regParam=0.01),
    ]
    training = words(train).cache()
    answers = Pipeline(stages=steps).fit(training).transform(words(test))
    training.unpersist()
    return answers.selectExpr("avg(cast(prediction = label as double))").first()[0]


def with_sqlfs(warehouse: Warehouse, train: Path, test: Path) -> float:
    warehouse.load(train, replace=True)
    return warehouse.evaluate(test).accuracy


def mllib(train: Path, test: Path, runs: int = 1) -> None:
    """TRAIN and TEST are any sources that sqlfs reads. DuckDB is timed too, for comparison."""
    with tempfile.TemporaryDirectory() as folder, cluster() as spark:
        files = [
            as_parquet(each, Path(folder, f"{n}.parquet")) for n, each in enumerate([train, test])
        ]
        # This starts the executors' Python, which the first route would otherwise pay for.
        tokenized(spark.read.parquet(str(files[1])).repartition(2), TextOptions()).tail(1)
        routes = {
            "sqlfs on Spark": partial(with_sqlfs, SparkWarehouse(Path(folder, "w"), spark)),
            "MLlib": partial(with_mllib, spark),
            "sqlfs on DuckDB": partial(with_sqlfs, Warehouse(Path(folder, "w.duckdb"))),
        }
        timings = medians({n: partial(scored, route, *files) for n, route in routes.items()}, runs)
    ours = timings["sqlfs on Spark"].seconds
    rows = [(name, t.seconds, t.seconds / ours, t.output) for name, t in timings.items()]
    show(["route", "seconds", "x sqlfs on Spark", "accuracy %"], rows)


if __name__ == "__main__":
    typer.run(mllib)
