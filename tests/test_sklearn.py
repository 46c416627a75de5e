import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks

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


@pytest.mark.parametrize("labels", [[10, 2, 2], ["yes", "no", "no"], [True, False, False]])
def test_labels_keep_their_type_and_an_unknown_text_gets_the_largest(labels):
    classifier = clone(SqlfsClassifier()).fit(["red", "blue", "sky"], labels)
    restored = pickle.loads(pickle.dumps(classifier))
    del classifier
    assert list(restored.predict(["red", "blue", "green"])) == labels
    assert restored.predict_proba(["green"])[0] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize("method", ["linear", "knn"])
@pytest.mark.parametrize("classes", ["AB", "ABC"])
def test_predictions_probabilities_and_decisions_agree(classes, method):
    texts, labels = zip(*topical(60, classes=classes, own=0.2), strict=True)
    classifier = SqlfsClassifier(method=method).fit(texts, labels)
    asked = [text for text, _ in topical(20, seed=1, classes=classes, own=0.2)]
    probabilities, scores = classifier.predict_proba(asked), classifier.decision_function(asked)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    by_score = (scores > 0).astype(int) if len(classes) == 2 else scores.argmax(axis=1)
    for best in probabilities.argmax(axis=1), by_score:
        assert list(classifier.classes_[best]) == list(classifier.predict(asked))


def test_a_search_takes_numpy_parameters_column_vectors_and_binary_scores():
    texts, labels = np.array([*TEXTS, "?", "!"])[:, None], np.array([*LABELS, "A", "B"]) == "A"
    grid = {"top": np.array([20, 40])}
    search = GridSearchCV(
        SqlfsClassifier(), grid, scoring=["f1", "roc_auc"], refit=False, cv=2, error_score="raise"
    ).fit(texts, labels)
    assert min(*search.cv_results_["mean_test_f1"], *search.cv_results_["mean_test_roc_auc"]) > 0.9


class OnNumbers(SqlfsClassifier):
    """scikit-learn's checks pass rows of numbers, which this spells out as texts."""

    def fit(self, X, y):  # noqa: N803
        return super().fit(spelt(X), y)

    def _answers(self, given):
        return super()._answers(spelt(given))


def spelt(rows):
    rows = np.asarray(rows, dtype=float)
    return [
        " ".join(f"{i}x{int(2 * x + 99)}" for i, x in enumerate(np.atleast_1d(row))) for row in rows
    ]


@pytest.mark.parametrize(
    "name",
    [
        *("estimator_cloneable", "estimator_repr", "no_attributes_set_in_init", "set_params"),
        *("get_params_invariance", "parameters_default_constructible", "mixin_order"),
        *("do_not_raise_errors_in_init_or_set_params", "estimators_unfitted", "valid_tag_types"),
        *("estimators_fit_returns_self", "estimators_overwrite_params", "estimators_pickle"),
        *("classifiers_classes", "classifiers_one_label", "classifiers_regression_target"),
        *("supervised_y_2d", "supervised_y_no_nan", "requires_y_none", "fit_idempotent"),
        *("decision_proba_consistency", "methods_sample_order_invariance", "dict_unchanged"),
        *("fit_score_takes_y", "pipeline_consistency", "dont_overwrite_parameters"),
    ],
)
def test_scikit_learns_own_checks(name):
    assert getattr(estimator_checks, f"check_{name}")("SqlfsClassifier", OnNumbers()) in (
        None,
        True,
    )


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
