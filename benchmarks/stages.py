"""Time single stages beside scikit-learn's, in one process, from the same counts."""

import tempfile
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import mutual_info_classif
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import peer
from benchmarks.timing import Timing, call, medians, show
from sqlfs import Warehouse
from sqlfs.corpus.stage import stage
from sqlfs.db import stored
from sqlfs.model.run import Run
from sqlfs.settings import TextOptions
from sqlfs.sources.records import Document
from sqlfs.text.tokenizer import tokenize_all

#: mutual_info_classif is timed on this many terms, and scaled up to the vocabulary.
SAMPLED_TERMS = 500
#: Brute force is timed on this many queries, and scaled up to them all.
SAMPLED_QUERIES = 5000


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


def grid_search(segmented: list[str], labels: list[str], trials: int) -> Timing:
    """On all cores, and spared the segmenting. Eight trials are timed, and scaled up to tune's."""
    grid = {"select__k": [1000, 4000, 20000, "all"], "classify__n_neighbors": [5, 20]}
    search = GridSearchCV(peer.knn(None), grid, cv=5, n_jobs=-1, refit=False)
    return Timing(call(lambda: search.fit(segmented, labels)).seconds * trials / 8)


def main(
    train: Path,
    test: Path,
    stages: Annotated[str, typer.Option(help="Any of knn, exact, ig and tune.")] = "knn,exact,ig",
    runs: int = 3,
) -> None:
    (texts, labels), (new_texts, _) = peer.read(train), peer.read(test)
    segmented, new_segmented = (tokenize_all(TextOptions(), each) for each in (texts, new_texts))
    vectorizer = CountVectorizer(analyzer=str.split)
    counts = vectorizer.fit_transform(segmented)
    rows = []

    def race(name: str, ours: Any, theirs: Any) -> None:
        if name in stages.split(","):
            one, other = (
                t.seconds for t in medians({"ours": ours, "theirs": theirs}, runs).values()
            )
            rows.append((name, one, other, other / one))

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
        trials: list[Any] = []
        race(
            "tune",
            lambda: call(lambda: trials.append(warehouse.tune(method=["knn"]))),
            lambda: grid_search(segmented, labels, len(trials[0])),
        )
        if "exact" in stages:
            warehouse.select(weighting="tfidf", exact=True)
            training = warehouse.matrix()
            same = training.matrix, training.classes, warehouse.matrix(new_texts).matrix
            race("exact", lambda: knn_in_sql(warehouse, new_texts), lambda: brute_force(*same))
    show(["stage", "sqlfs, s", "scikit-learn, s", "x sqlfs"], rows)


if __name__ == "__main__":
    typer.run(main)
