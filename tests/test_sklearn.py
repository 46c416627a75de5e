import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from sqlfs.sklearn import SqlfsClassifier, SqlfsVectorizer
from tests.corpora import topical

TEXTS, LABELS = map(list, zip(*topical(60, own=0.7), strict=True))


@pytest.mark.parametrize(
    "estimator", [SqlfsClassifier(k=5), make_pipeline(SqlfsVectorizer(top=30), LinearSVC())]
)
def test_the_estimators_cross_validate(estimator):
    assert cross_val_score(estimator, pd.Series(TEXTS), LABELS, cv=2).min() > 0.9


def test_the_vectorizer_gives_unit_rows_over_the_features():
    vectorizer = SqlfsVectorizer(top=2, weighting="tfidf").fit(
        ["a b", "a c", "d", "d e"], [0, 0, 1, 1]
    )
    assert list(vectorizer.get_feature_names_out()) == ["a", "d"]
    wanted = np.array([[0.6, 0.8], [0, 0], [0, 1]])
    assert vectorizer.transform(["a a a d d d d", "", "d"]).toarray() == pytest.approx(wanted)


@pytest.mark.parametrize(("labels", "unclassified"), [([10, 2], -1), (["yes", "no"], "")])
def test_labels_keep_their_type_and_no_class_is_guessed(labels, unclassified):
    classifier = clone(SqlfsClassifier()).fit(["red", "blue"], labels)
    restored = pickle.loads(pickle.dumps(classifier))
    del classifier
    assert list(restored.predict(["red", "blue", "green"])) == [*labels, unclassified]


def test_no_limit_on_terms_keeps_them_all():
    long = " ".join(f"w{number}" for number in range(40))
    vectorizer = SqlfsVectorizer(top=None, doc_terms=None).fit([long, "x"], [0, 1])
    assert vectorizer.transform([long]).nnz == 40


def test_results_are_frames_and_frames_are_sources(warehouse):
    frame = pd.DataFrame({"内容": TEXTS, "类别": LABELS})
    warehouse.load(frame)
    assert list(warehouse.classify(frame).df()["class"]) == LABELS
    assert warehouse.top(top=2).df().shape == (6, 8)
    matrix, terms, _, classes = warehouse.matrix()
    assert (matrix.shape, classes) == ((60, len(terms)), LABELS)
    assert (matrix - warehouse.matrix(TEXTS).matrix).max() < 1e-12
