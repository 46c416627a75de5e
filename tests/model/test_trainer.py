"""The trainer as shipped, against liblinear, and the temperature against its definition."""

import numpy as np
import pytest
from scipy import sparse, special
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from sqlfs.model import calibration, trainer


def corpus(classes):
    """Uneven classes that overlap, over a vocabulary with a long tail."""
    rng = np.random.default_rng(classes)
    labels = rng.permutation(np.arange(900) % (classes + classes // 2) % classes)
    words = rng.zipf(1.3, (900, 30))
    words = (words + 7 * labels[:, None] * (rng.random(words.shape) < 0.2)) % 5000
    cells = np.arange(900, dtype=np.int32).repeat(30), words.ravel().astype(np.int32)
    counts = sparse.csr_array((np.ones(words.size), cells), (900, 5000))
    weights = np.bincount(labels)[labels] ** -0.75
    return normalize(counts), labels, weights / weights.mean()


def dense(blocks, width):
    """A column for each class: its weights, and last its intercept."""
    columns = []
    for features, weights, intercepts in blocks:
        columns.append(own := np.zeros((width + 1, len(weights))))
        own[features], own[-1] = weights.T, intercepts
    return np.hstack(columns)


def objective(matrix, is_inside, costs, plane):
    slack = 1 - np.where(is_inside, 1, -1) * (matrix @ plane[:-1] + plane[-1])
    return np.sum(costs * np.maximum(slack, 0) ** 2) + plane @ plane / 2


def fitted(matrix, *rest, **options):
    return dense(trainer.fit(matrix.astype(np.float32), *rest, **options), matrix.shape[1])


@pytest.mark.parametrize("classes", [2, 3, 8, 19, 90])
def test_it_agrees_with_linear_svc(classes, monkeypatch):
    matrix, labels, weights = corpus(classes)
    peer = LinearSVC(tol=1e-8, max_iter=100_000, random_state=0).fit(matrix, labels, weights)
    expected = peer.decision_function(matrix)
    if classes == 2:
        expected = np.c_[-expected, expected]

    shipped = fitted(matrix, labels, weights)
    margins = matrix @ shipped[:-1] + shipped[-1]
    for label, plane in enumerate(np.c_[peer.coef_, peer.intercept_], classes == 2):
        ours, best = (
            objective(matrix, labels == label, weights, p) for p in (shipped[:, label], plane)
        )
        assert ours < (1 + trainer.TOLERANCE) * best
    assert np.mean(margins.argmax(axis=1) == expected.argmax(axis=1)) >= 0.99

    monkeypatch.setattr(trainer, "LEAST_WEIGHT", 0)
    finer = fitted(matrix, labels, weights, tolerance=1e-7)
    assert matrix @ finer[:-1] + finer[-1] == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(("tolerance", "excess"), [(trainer.SEVERAL_TOLERANCE, 0.15), (1e-6, 1e-4)])
def test_with_several_labels_a_class_is_linear_svc_on_its_own_features(tolerance, excess):
    matrix, labels, _ = corpus(11)
    inside = np.array([(labels == each) | (labels == (each * 3 + 1) % 11) for each in range(11)])
    blocks = trainer.fit_several(
        matrix.astype(np.float32), sparse.csr_array(inside.astype(np.float32)), tolerance=tolerance
    )
    weights = dense(blocks, matrix.shape[1])
    for own, column in zip(inside, weights.T, strict=True):
        held = np.unique(matrix[own].indices)
        peer = LinearSVC(C=0.6, tol=1e-8, random_state=0).fit(matrix[:, held], own)
        assert set(np.flatnonzero(column[:-1])) <= set(held)
        best = objective(matrix[:, held], own, 0.6, np.append(peer.coef_, peer.intercept_))
        assert objective(matrix, own, 0.6, column) == pytest.approx(best, rel=excess)


def test_the_sigmoid_that_drew_the_labels_is_found():
    rng = np.random.default_rng(0)
    margins = rng.normal(-0.8, 0.5, 50_000)
    scores = (margins + 0.2 + np.minimum(margins + 0.5, 0)) / 0.25
    is_label = (rng.random(len(margins)) < special.expit(scores)).astype(int)
    assert calibration.sigmoid(margins, is_label) == pytest.approx((0.25, 0.2, 1), rel=0.2)
    assert calibration.sigmoid(margins[:0], is_label[:0]) == (0.25, 0, 0)


def test_threads_change_no_bit():
    assert np.array_equal(fitted(*corpus(19)), fitted(*corpus(19), threads=3))


def test_a_matrix_with_no_features_gets_intercepts():
    solution = fitted(sparse.csr_array((3, 0)), np.array([0, 0, 1]), np.ones(3))
    assert solution == pytest.approx(np.array([[2 / 7, -2 / 7]]), abs=1e-4)


def test_the_temperature_that_drew_the_labels_is_found():
    rng = np.random.default_rng(0)
    margins = rng.normal(size=(5000, 4))
    labels = rng.multinomial(1, special.softmax(margins / 0.7, axis=1)).argmax(axis=1)
    assert calibration.temperature(margins, labels) == pytest.approx(0.7, rel=0.05)


@pytest.mark.parametrize("documents", [0, 1, 5, 2000])
def test_the_temperature_is_sane_with_no_mistake_to_learn_from(documents):
    margins = np.tile([1.0, -1.0, -1.0], (documents, 1))
    assert 0.1 < calibration.temperature(margins, np.zeros(documents, int)) < 0.3
