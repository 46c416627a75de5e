"""Minimising the squared hinge loss of a few classes at once, each against the rest.

Nothing here calls BLAS or depends on a thread, so the same matrix always gives the same bits.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

#: On the squared length of a class's weights. It is LinearSVC's at C = 1.
PENALTY = 0.5
#: A round takes this many steps on one set of documents, under one preconditioner.
STEPS = 7
#: Only a tolerance finer than float32 can tell comes to this.
MOST_ROUNDS = 100
#: After this many rounds no document leaves the set, so that sets cannot come round again.
FREE_ROUNDS = 6
#: The first set has this many documents for each one of the classes' own.
FIRST_SET = 4
#: A document stays in the set until it is this far beyond every margin.
NEAR = 0.02
#: A set with more than this share of the documents is not worth copying.
LARGEST_SET = 0.7
#: A matrix with more cells is not kept twice: its products wait for memory either way.
MOST_CELLS = 8_000_000


@dataclass
class Planes:
    """A row for each class: its weights, and its intercept."""

    weights: Floats
    intercepts: Floats


class Matrix:
    """A sparse row for each document, to be multiplied by a row for each of so many classes.

    For several classes SciPy's product is over twice as fast by columns, with the same bits. So
    the cells are kept both ways: the rows are the columns of the transpose.
    """

    def __init__(self, rows: Any, classes: int) -> None:
        self.rows = rows
        self._factor = rows.tocsc() if classes > 1 and rows.nnz <= MOST_CELLS else rows

    def by_document(self, weights: Floats) -> Floats:
        return _times(self._factor, weights)

    def by_feature(self, pulls: Floats) -> Floats:
        return _times(self.rows.T, pulls)


def minimise(
    matrix: Matrix, is_inside: Flags, costs: Floats, is_free: Flags | None, tolerance: float
) -> Planes:
    """Fit a class to each row of `is_inside`, using only the weights that are free, or all.

    Most documents soon lie beyond the margins, where they add nothing to the loss. So each round
    works on the others and on their features alone, and then looks at all of them again.
    """
    signs = np.where(is_inside, np.float32(1), np.float32(-1))
    widths = matrix.rows.shape[1], 1
    planes = Planes(*(np.zeros((len(signs), width), np.float32) for width in widths))
    slack, in_set = np.ones_like(signs), is_inside.sum(axis=0) > 0
    in_set[:: len(in_set) // (FIRST_SET * in_set.sum() + 1) or 1] = True
    for number in range(MOST_ROUNDS):
        if in_set.mean() > LARGEST_SET:
            in_set[:] = True
            is_done = _descend(matrix, signs, costs, is_free, tolerance, planes, slack)
        else:
            rows, columns = _narrowed(matrix.rows[np.flatnonzero(in_set)])
            part = Matrix(rows, len(signs))
            own = Planes(planes.weights.compress(columns, axis=1), planes.intercepts)
            free = is_free if is_free is None else is_free.compress(columns, axis=1)
            own_signs = signs.compress(in_set, axis=1)
            own_slack = slack.compress(in_set, axis=1)
            is_done = _descend(part, own_signs, costs[in_set], free, tolerance, own, own_slack)
            planes.weights[:] = 0
            planes.weights[:, columns] = own.weights
            slack = 1 - signs * (matrix.by_document(planes.weights) + planes.intercepts)
        nearest = slack.max(axis=0)
        if is_done and not np.any(nearest[~in_set] > NEAR):
            break
        in_set = (nearest > -NEAR) | (in_set & (number >= FREE_ROUNDS))
    return planes


def _narrowed(matrix: Any) -> tuple[Any, Flags]:
    """A matrix less its empty columns, and which ones it keeps."""
    is_used = np.zeros(matrix.shape[1], bool)
    is_used[matrix.indices] = True
    numbers = np.cumsum(is_used, dtype=matrix.indices.dtype) - 1
    cells = matrix.data, numbers[matrix.indices], matrix.indptr
    return sparse.csr_array(cells, (matrix.shape[0], int(is_used.sum()))), is_used


def _descend(
    matrix: Matrix,
    signs: Floats,
    costs: Floats,
    is_free: Flags | None,
    tolerance: float,
    planes: Planes,
    slack: Floats,
) -> bool:
    """Improve `planes` and `slack` by Polak and Ribière's conjugate gradients.

    True once the duality gap is under `tolerance`, as a share of each class's objective.
    """
    weights, intercepts = planes.weights, planes.intercepts
    scale, centre, intercept_scale = _preconditioner(matrix, costs * (slack > 0), is_free)
    direction, former = np.zeros((2, *weights.shape), np.float32)
    rise, former_lift = np.zeros((2, *intercepts.shape), np.float32)
    former_size: Floats = np.ones_like(intercepts)
    for _ in range(STEPS):
        pull = costs * np.maximum(slack, 0)
        objective = _dot(pull, slack) + PENALTY * (_dot(weights, weights) + intercepts**2)
        pull *= signs
        descent = matrix.by_feature(pull) - PENALTY * weights
        if is_free is not None:
            descent *= is_free
        lift = pull.sum(axis=1, keepdims=True) - PENALTY * intercepts
        if np.all((_dot(descent, descent) + lift**2) / PENALTY <= tolerance * objective):
            return True
        scaled = scale * (descent - lift * centre)
        scaled_lift = intercept_scale * lift - _dot(scaled, centre)
        size = _dot(descent, scaled) + lift * scaled_lift
        kept = np.maximum(size - _dot(former, scaled) - former_lift * scaled_lift, 0) / former_size
        direction *= kept
        direction += scaled
        rise = kept * rise + scaled_lift
        former, former_lift, former_size = descent, lift, size + 1e-30
        gain = signs * (matrix.by_document(direction) + rise)
        slope = PENALTY * (_dot(weights, direction) + intercepts * rise)
        curvature = PENALTY * (_dot(direction, direction) + rise**2) + 1e-30
        step = _best_step(slack, gain, costs, slope, curvature)
        weights += step * direction
        intercepts += step * rise
        slack -= step * gain
    return False


def _preconditioner(
    matrix: Matrix, active: Floats, is_free: Flags | None
) -> tuple[Floats, Floats, Floats]:
    """The features' scales, their centre and the intercept's scale, by the documents that count.

    Centring parts the intercept from the common features, which halves the steps. The power and
    the factor are what took fewest steps on corpora of 2 to 2,000 classes.
    """
    total = active.sum(axis=1, keepdims=True) + PENALTY
    rows = matrix.rows
    squares = sparse.csr_array((rows.data**2, rows.indices, rows.indptr), rows.shape)
    scale = (PENALTY + squares.T @ active.mean(axis=0)) ** -0.75
    centre = matrix.by_feature(active) / total
    return scale, centre if is_free is None else centre * is_free, 10 / total


def _best_step(
    slack: Floats, gain: Floats, costs: Floats, slope: Floats, curvature: Floats
) -> Floats:
    """Along a direction the objective is piecewise quadratic: Newton's method needs few steps."""
    step, weighed = np.zeros_like(slope), costs * gain
    for _ in range(3):
        left = slack - step * gain
        active = weighed * (left > 0)
        step += (_dot(active, left) - slope - step * curvature) / (_dot(active, gain) + curvature)
    return step


def _dot(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", left, right))[:, None]


def _times(matrix: Any, rows: Floats) -> Floats:
    # SciPy wants a column for each class, but NumPy is far faster on a few long rows.
    return np.ascontiguousarray((matrix @ rows.T).T)
