"""Fitting the linear model: a support vector machine for each class, for one label or several.

Nothing here calls BLAS or depends on which thread takes a block, so the same matrix always gives
the same bits.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Labels = NDArray[np.integer[Any]]
Solved = TypeVar("Solved")

#: Classes that are fitted together: one row of the weights table holds as many.
BLOCK = 8
#: On the squared length of a class's weights. It is LinearSVC's at C = 1.
PENALTY = 0.5
#: On the duality gap as a share of the objective. That is a bound, and far above the true excess.
TOLERANCE = 0.02
#: With several labels: a looser fit, and a document that costs less than 1, both test better.
SEVERAL_TOLERANCE, SEVERAL_COST = 0.5, 0.6
#: Only a tolerance finer than float32 can tell comes to this.
MOST_STEPS = 500


def fit(
    matrix: Any, labels: Labels, weights: Floats, *, tolerance: float = TOLERANCE, threads: int = 1
) -> Iterator[Floats]:
    """Minimise the weighted squared hinge loss of each class against the rest.

    `labels` number the rows' classes from 0. Each block of classes gives an array with a column
    for each class, a row for each column of the sparse `matrix`, and a last row of intercepts.
    """
    whole = _with_ones(matrix)
    basis = _basis(whole)
    merged = whole @ basis
    costs = weights.astype(np.float32)
    scale = _scale(merged, costs)

    def solve(classes: Labels) -> Floats:
        start = np.zeros((len(classes), merged.shape[1]), np.float32)
        signs = _signs(labels == classes[:, None])
        solution: Floats = basis @ _descend(merged, signs, costs, scale, tolerance, start).T
        return solution

    numbers = np.arange(labels.max() + 1)
    if len(numbers) == 2:
        yield solve(numbers[:1]) * np.array([1, -1], np.float32)
        return
    yield from _by_block(solve, len(numbers), threads)


def fit_several(
    matrix: Any, labels: Any, *, tolerance: float = SEVERAL_TOLERANCE, threads: int = 1
) -> Iterator[tuple[Labels, Floats]]:
    """The same loss, where the sparse `labels` has a row for each class with its documents.

    A class has weights only for the features that its own documents hold. Among hundreds of
    classes that is a hundredth of them, and nearly as accurate. Each block gives the features that
    it weighs, and their rows followed by the intercepts.
    """
    whole = _with_ones(matrix)
    held, columns = labels @ whole, whole.tocsc()
    costs = np.full(whole.shape[0], SEVERAL_COST, np.float32)
    scale = _scale(whole, costs)

    def solve(classes: Labels) -> tuple[Labels, Floats]:
        block = held[classes]
        features = np.unique(block.indices)
        own_scale = scale[features] * (block[:, features].toarray() > 0)
        start = np.zeros_like(own_scale)
        start[:, -1] = -1  # Nearly all documents are outside a class.
        signs = _signs(labels[classes].toarray() > 0)
        solution = _descend(columns[:, features], signs, costs, own_scale, tolerance, start)
        return features[:-1], solution.T

    yield from _by_block(solve, labels.shape[0], threads)


def _by_block(solve: Callable[[Labels], Solved], classes: int, threads: int) -> Iterator[Solved]:
    numbers = np.arange(classes)
    blocks = np.split(numbers, numbers[BLOCK::BLOCK])
    pending: deque[Future[Solved]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for block in blocks:
            pending.append(pool.submit(solve, block))
            # Finished blocks must not pile up ahead of the caller.
            if len(pending) > threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _with_ones(matrix: Any) -> Any:
    ones = np.ones((matrix.shape[0], 1))
    return sparse.hstack([sparse.csr_array(matrix), ones], format="csr", dtype=np.float32)


def _signs(is_inside: NDArray[np.bool_]) -> Floats:
    return np.where(is_inside, np.float32(1), np.float32(-1))


def _scale(matrix: Any, costs: Floats) -> Floats:
    """Halfway to Jacobi's preconditioner: a third of the steps of either none or all of it."""
    return np.asarray(1 / np.sqrt(PENALTY + matrix.power(2).T @ costs))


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


def _descend(
    matrix: Any, signs: Floats, costs: Floats, scale: Floats, tolerance: float, solution: Floats
) -> Floats:
    """Polak and Ribière's conjugate gradients, for each row of `signs` on its own.

    A weight whose `scale` is 0 stays as it starts in `solution`, where only intercepts may be set.
    """
    direction, former = np.zeros((2, *solution.shape), np.float32)
    former_size: Floats = np.ones((len(signs), 1), np.float32)
    slack, transposed, is_free = 1 - signs * solution[:, -1:], matrix.T, scale > 0
    for _ in range(MOST_STEPS):
        pull = costs * np.maximum(slack, 0)
        descent = (_times(transposed, signs * pull) - PENALTY * solution) * is_free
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
