"""Time selection by chi-square beside MLlib's, from the same tokens on the same cluster."""

import tempfile
from dataclasses import asdict
from functools import partial
from pathlib import Path

import typer
from pyspark.ml.feature import CountVectorizer, StringIndexer, UnivariateFeatureSelector
from pyspark.sql import SparkSession
from pyspark.sql import functions as fn

from benchmarks.spark_cluster import as_parquet, cluster
from benchmarks.timing import call, medians, show
from sqlfs.db.folder import Folder
from sqlfs.settings import Model, TextOptions
from sqlfs.spark.engine import SparkEngine
from sqlfs.spark.stage import tokenized
from sqlfs.terms.score import score


def with_mllib(spark: SparkSession, tokens: Path, top: int) -> list[str]:
    words = fn.array_remove(fn.split("terms", "\n"), "")
    documents = spark.read.parquet(str(tokens)).withColumn("words", words)
    counter = CountVectorizer(inputCol="words", outputCol="features", binary=True)
    counter = counter.setVocabSize(2**31 - 1).fit(documents)
    labels = StringIndexer(inputCol="class", outputCol="label").fit(documents)
    selector = UnivariateFeatureSelector(outputCol="selected", selectionMode="numTopFeatures")
    selector.setFeatureType("categorical").setLabelType("categorical").setSelectionThreshold(top)
    chosen = selector.fit(labels.transform(counter.transform(documents))).selectedFeatures
    vocabulary = counter.vocabulary
    return [vocabulary[index] for index in chosen]


def with_sqlfs(spark: SparkSession, tokens: Path, top: int) -> list[str]:
    """The steps of `load` and `select` that lead from tokens to features, and no others."""
    folder = Folder(tokens.with_name("warehouse"))
    with folder.job(create=True):
        engine = SparkEngine(spark, folder, lambda message: None)
        engine.run_stages("base", "formulas", "scores")
        documents = engine.session.read.parquet(str(tokens))
        engine.offer("documents", documents)
        engine.offer("batch", documents.repartition(2, "doc"))
        counts = engine.frame("load/count_terms")
        engine.offer("term_doc", counts.join(documents.select("doc", "class"), "doc"))
        engine.run("schema/2_counts/classes")
        engine.run("schema/2_counts/term_class")
        model = asdict(Model(metric="chi2", top=top))
        score(engine, **model)
        engine.run("schema/5_vectors/features", **model, listed=False, scores="scores")
        return engine.query("select term from features").column("term")


def mllib(train: Path, top: int = 1000, runs: int = 3) -> None:
    """TRAIN is any source that sqlfs reads. An untimed round warms the cluster up for both."""
    with tempfile.TemporaryDirectory() as temporary, cluster() as spark:
        tokens = Path(temporary, "tokens")
        texts = spark.read.parquet(str(as_parquet(train, Path(temporary, "train.parquet"))))
        numbered = texts.coalesce(1).withColumn("doc", fn.monotonically_increasing_id().cast("int"))
        tokenized(numbered.repartition(2), TextOptions()).write.parquet(str(tokens))
        contenders = {
            name: partial(call, partial(route, spark, tokens, top))
            for name, route in {"sqlfs": with_sqlfs, "MLlib": with_mllib}.items()
        }
        medians(contenders, 1)
        timings = medians(contenders, runs)
    ours = timings["sqlfs"].seconds
    rows = [(name, timing.seconds, timing.seconds / ours) for name, timing in timings.items()]
    show(["route", "seconds", "x sqlfs"], rows)


if __name__ == "__main__":
    typer.run(mllib)
