"""Time single stages beside scikit-learn's, in one process, from the same counts."""

import tempfile
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import SelectKBest, chi2, f_classif, mutual_info_classif
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import peer
from benchmarks.timing import Timing, call, medians, scored, show
from sqlfs import Warehouse
from sqlfs.corpus.stage import stage
from sqlfs.db import stored
from sqlfs.model.run import Run
from sqlfs.model.tune import Tuning
from sqlfs.settings import TextOptions
from sqlfs.sources.records import Document

#: mutual_info_classif is timed on this many terms, and scaled up to the vocabulary.
SAMPLED_TERMS = 500
#: Brute force is timed on this many queries, and scaled up to them all.
SAMPLED_QUERIES = 5000
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


def knn_in_sql(warehouse: Warehouse, texts: list[str]) -> Timing:
    """From counts to answers."""
    with warehouse._storage.reading() as db:
        stage(db, enumerate(Document("", None, text) for text in texts), TextOptions())
        return call(lambda: Run(db, [stored.model(db).under({"method": "knn"})]).answer(None))


def brute_force(training: Any, labels: list[str], queries: Any) -> Timing:
    knn = KNeighborsClassifier(20, weights="distance", metric="cosine", n_jobs=-1).fit(
        training, labels
    )
    sample = queries[:SAMPLED_QUERIES]
    timing = call(lambda: knn.predict(sample))
    return timing._replace(seconds=timing.seconds * queries.shape[0] / sample.shape[0])


def sampled_information(counts: Any, labels: list[str]) -> Timing:
    columns = np.random.default_rng(0).choice(counts.shape[1], SAMPLED_TERMS, replace=False)
    sample = (counts[:, columns] > 0).astype(int)
    timing = call(lambda: mutual_info_classif(sample, labels, discrete_features=True))
    return timing._replace(seconds=timing.seconds * counts.shape[1] / SAMPLED_TERMS)


def cross_validation(segmented: list[str], labels: list[str]) -> float:
    """The words pipeline on all cores, spared the segmenting."""
    scores = cross_val_score(peer.linear("words", False), segmented, labels, cv=FOLDS, n_jobs=-1)
    return float(scores.mean())


def grid_search(segmented: list[str], labels: list[str]) -> float:
    """The same, over two metrics and the sizes that `tune` tries."""
    pipeline = peer.linear("words", False)
    pipeline.steps.insert(1, ("select", SelectKBest()))
    grid = {"select__score_func": [chi2, f_classif], "select__k": list(Tuning.top)}
    search = GridSearchCV(pipeline, grid, cv=FOLDS, n_jobs=-1, refit=False)
    return float(search.fit(segmented, labels).best_score_)


def tuning(warehouse: Warehouse) -> float:
    """Those eight trials, and the one with no selection."""
    return float(max(warehouse.tune(method="linear").column("accuracy")))


def main(
    train: Path,
    test: Path,
    stages: Annotated[
        str, typer.Option(help="Of folds, tune, exact, knn, ig.")
    ] = "folds,tune,exact",
    runs: int = 3,
) -> None:
    (texts, labels), (new_texts, _) = peer.read(train), peer.read(test)
    segmented, new_segmented = peer.prepared(texts), peer.prepared(new_texts)
    vectorizer = CountVectorizer(token_pattern=peer.WORD)
    counts = vectorizer.fit_transform(segmented)
    rows = []

    def race(name: str, ours: Any, theirs: Any) -> None:
        if name in stages.split(","):
            one, other = medians({"ours": ours, "theirs": theirs}, runs).values()
            times = one.seconds, other.seconds, other.seconds / one.seconds
            rows.append((name, *times, one.output, other.output))

    with tempfile.TemporaryDirectory() as folder:
        warehouse = Warehouse(Path(folder, "w.duckdb"))
        warehouse.load(train)
        tfidf = TfidfTransformer(sublinear_tf=True).fit(counts)
        vectors = (
            tfidf.transform(counts),
            labels,
            tfidf.transform(vectorizer.transform(new_segmented)),
        )
        race("knn", lambda: knn_in_sql(warehouse, new_texts), lambda: brute_force(*vectors))
        race(
            "ig",
            lambda: call(lambda: warehouse.query("select sum(ig) from term_scores")),
            lambda: sampled_information(counts, labels),
        )
        race(
            "folds",
            lambda: scored(lambda: warehouse.evaluate(folds=5).accuracy),
            lambda: scored(cross_validation, segmented, labels),
        )
        race(
            "tune",
            lambda: scored(tuning, warehouse),
            lambda: scored(grid_search, segmented, labels),
        )
        if "exact" in stages:
            warehouse.select(weighting="tfidf", exact=True)
            training = warehouse.matrix()
            same = training.matrix, training.classes, warehouse.matrix(new_texts).matrix
            race("exact", lambda: knn_in_sql(warehouse, new_texts), lambda: brute_force(*same))
    show(["stage", "sqlfs, s", "scikit-learn, s", "x sqlfs", "sqlfs, %", "scikit-learn, %"], rows)


if __name__ == "__main__":
    typer.run(main)
