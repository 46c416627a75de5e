"""Fitting the linear model: a support vector machine for each class, and a softmax temperature.

Nothing here calls BLAS or depends on which thread takes a block, so the same matrix always gives
the same bits.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Labels = NDArray[np.integer[Any]]

#: Classes that are fitted together: one row of the weights table holds as many.
BLOCK = 8
#: On the squared length of a class's weights. It is LinearSVC's at C = 1.
PENALTY = 0.5
#: On the duality gap as a share of the objective. That is a bound, and far above the true excess.
TOLERANCE = 0.02
#: Only a tolerance finer than float32 can tell comes to this.
MOST_STEPS = 500


def fit(
    matrix: Any, labels: Labels, weights: Floats, *, tolerance: float = TOLERANCE, threads: int = 1
) -> Iterator[Floats]:
    """Minimise the weighted squared hinge loss of each class against the rest.

    `labels` number the rows' classes from 0. Each block of classes gives an array with a column
    for each class, a row for each column of the sparse `matrix`, and a last row of intercepts.
    """
    ones = np.ones((len(labels), 1))
    whole = sparse.hstack([sparse.csr_array(matrix), ones], format="csr", dtype=np.float32)
    basis = _basis(whole)
    merged = whole @ basis
    costs = weights.astype(np.float32)
    # Halfway to Jacobi's preconditioner: a third of the steps of either none or the whole of it.
    scale = 1 / np.sqrt(PENALTY + merged.power(2).T @ costs)

    def solve(classes: Labels) -> Floats:
        signs = np.where(labels == classes[:, None], np.float32(1), np.float32(-1))
        solution: Floats = basis @ _descend(merged, signs, costs, scale, tolerance).T
        return solution

    numbers = np.arange(labels.max() + 1)
    if len(numbers) == 2:
        yield solve(numbers[:1]) * np.array([1, -1], np.float32)
        return
    blocks = np.split(numbers, numbers[BLOCK::BLOCK])
    with ThreadPoolExecutor(threads) as pool:
        # In waves, so that finished blocks do not pile up ahead of the caller.
        for first in range(0, len(blocks), threads):
            yield from pool.map(solve, blocks[first : first + threads])


def _basis(matrix: Any) -> Any:
    """Orthonormal columns that merge the features which only one row has into one for that row.

    Most features are such. Their best weights are in proportion to their values, so this is exact.
    """
    rows, features = matrix.shape
    alone = np.bincount(matrix.indices, minlength=features) == 1
    lone, shared = matrix[:, alone].tocoo(), np.flatnonzero(~alone)
    lengths = np.sqrt(np.bincount(lone.row, lone.data**2, rows)).clip(1e-30)
    owners, places = np.unique(lone.row, return_inverse=True)
    values = np.r_[np.ones(len(shared)), lone.data / lengths[lone.row]].astype(np.float32)
    sources = np.r_[shared, np.flatnonzero(alone)[lone.col]].astype(np.int32)
    targets = np.r_[np.arange(len(shared)), len(shared) + places].astype(np.int32)
    return sparse.csr_array((values, (sources, targets)), (features, len(shared) + len(owners)))


def _descend(matrix: Any, signs: Floats, costs: Floats, scale: Floats, tolerance: float) -> Floats:
    """Polak and Ribière's conjugate gradients, for each row of `signs` on its own."""
    solution, direction, former = np.zeros((3, len(signs), matrix.shape[1]), np.float32)
    former_size: Floats = np.ones((len(signs), 1), np.float32)
    slack = np.ones_like(signs)
    for _ in range(MOST_STEPS):
        pull = costs * np.maximum(slack, 0)
        descent = _times(matrix.T, signs * pull) - PENALTY * solution
        objective = _dot(pull, slack) + PENALTY * _dot(solution, solution)
        if np.all(_dot(descent, descent) / PENALTY <= tolerance * objective):
            break
        scaled = scale * descent
        size = _dot(descent, scaled)
        direction *= np.maximum(size - _dot(former, scaled), 0) / former_size
        direction += scaled
        former, former_size = descent, size + 1e-30
        # Along the direction the objective is piecewise quadratic: Newton's method needs few steps.
        gain = signs * _times(matrix, direction)
        slope = PENALTY * _dot(solution, direction)
        curvature = PENALTY * _dot(direction, direction) + 1e-30
        step = np.zeros_like(size)
        for _ in range(3):
            left = slack - step * gain
            active = costs * gain * (left > 0)
            wish = _dot(active, left) - slope - step * curvature
            step += wish / (_dot(active, gain) + curvature)
        solution += step * direction
        slack -= step * gain
    return np.asarray(solution)


def _dot(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", left, right))[:, None]


def _times(matrix: Any, rows: Floats) -> Floats:
    # SciPy wants a column for each class, but NumPy is far faster on a few long rows.
    return np.ascontiguousarray((matrix @ rows.T).T)


def usual_temperature(classes: int) -> float:
    """What corpora tend to have. Two classes' margins mirror each other, so lie further apart."""
    return 1 / (2.0 if classes == 2 else 4.5)


def temperature(margins: Floats, labels: Labels, growth: float = 1) -> float:
    """The likeliest T for softmax(margins / T), from documents that the model never saw.

    A gamma prior on 1 / T, whose mode is the usual temperature's, decides when there are few
    documents or none, and keeps T above 0 when all of them are right. If the margins are
    from a model of a sample, `growth` is the corpus's size over the sample's.
    """
    # Measured: among many classes, more documents widen the margins faster than they mend errors.
    drift = 0.0 if margins.shape[1] == 2 else 0.1
    usual, strength = 1 / usual_temperature(margins.shape[1]), 4.0
    behind = margins.astype(np.float64) - margins.max(axis=1, keepdims=True)
    truth = behind[np.arange(len(labels)), labels].sum()
    low, high = 1e-3, 1e3
    # The log posterior is concave in 1 / T, so its slope has one root.
    for _ in range(24):
        sharpness = float(np.sqrt(low * high))
        odds = np.exp(sharpness * behind)
        expected = ((odds * behind).sum(axis=1) / odds.sum(axis=1)).sum()
        rising = truth - expected + strength * (1 / sharpness - 1 / usual) > 0
        low, high = (sharpness, high) if rising else (low, sharpness)
    return float(growth**drift / sharpness)
