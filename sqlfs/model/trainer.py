"""Fitting the linear model: a support vector machine for each class, in blocks of classes."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sqlfs.model.hinge import Floats, Matrix, Planes, minimise

Labels = NDArray[np.integer[Any]]

#: Classes that are fitted together: one row of the weights table holds as many.
BLOCK = 8
#: On the duality gap as a share of the objective. That is a bound, and far above the true excess.
TOLERANCE = 0.02
#: With several labels: a looser fit, and a document that costs less than 1, both test better.
SEVERAL_TOLERANCE, SEVERAL_COST = 0.5, 0.6
#: A block leaves out a feature whose weights are all smaller. Among many classes, most are.
LEAST_WEIGHT = 2e-3


class Block(NamedTuple):
    """The features that some classes weigh; and for each class, a row of those weights."""

    features: Labels
    weights: Floats
    intercepts: Floats


def fit(
    matrix: Any, labels: Labels, costs: Floats, *, tolerance: float = TOLERANCE, threads: int = 1
) -> Iterator[Block]:
    """Minimise the squared hinge loss of each class against the rest.

    `labels` number the rows' classes from 0. The sparse `matrix` is used up.
    """
    merging = _Merging(matrix)
    # Two classes mirror each other, so one fit serves both.
    merged = Matrix(merging.matrix, fitted := 1 if labels.max() == 1 else labels.max() + 1)

    def solve(classes: Labels) -> Block:
        is_inside = labels == classes[:, None]
        planes = minimise(merged, is_inside, costs.astype(np.float32), None, tolerance)
        return merging.block(planes)

    if fitted == 1:
        features, weights, intercepts = solve(np.arange(1))
        yield Block(features, np.r_[weights, -weights], np.r_[intercepts, -intercepts])
    else:
        yield from _by_block(solve, fitted, threads)


def fit_several(
    matrix: Any, labels: Any, *, tolerance: float = SEVERAL_TOLERANCE, threads: int = 1
) -> Iterator[Block]:
    """The same loss, where the sparse `labels` has a row for each class with its documents.

    A class has weights only for the features that its own documents hold. Among hundreds of
    classes that is a hundredth of them, and nearly as accurate.
    """
    held, columns = labels @ matrix, matrix.tocsc()
    costs = np.full(matrix.shape[0], SEVERAL_COST, np.float32)

    def solve(classes: Labels) -> Block:
        own = held[classes]
        features = np.unique(own.indices)
        is_inside, is_free = labels[classes].toarray() > 0, own[:, features].toarray() > 0
        part = Matrix(columns[:, features].tocsr(), len(classes))
        planes = minimise(part, is_inside, costs, is_free, tolerance)
        return Block(features, planes.weights, planes.intercepts.ravel())

    yield from _by_block(solve, labels.shape[0], threads)


def _by_block(solve: Callable[[Labels], Block], classes: int, threads: int) -> Iterator[Block]:
    numbers = np.arange(classes)
    blocks = np.split(numbers, numbers[BLOCK::BLOCK])
    # One block left over would have a round to itself, with the other cores idle.
    threads += threads > 1 and len(blocks) == threads + 1
    with ThreadPoolExecutor(threads) as pool:
        # A caller that stops early must not have to wait for every block.
        yield from pool.map(solve, blocks, buffersize=threads + 1)


class _Merging:
    """Makes one column of all the features that only one row has, for each such row.

    Most features are such. Their best weights are in proportion to their values, so this is exact.
    A feature that no row has gets no column.
    """

    def __init__(self, matrix: Any) -> None:
        sizes = np.bincount(matrix.indices, minlength=matrix.shape[1])
        is_shared, cells = sizes > 1, np.flatnonzero((sizes == 1)[matrix.indices])
        features, values = matrix.indices[cells], matrix.data[cells]
        rows = np.searchsorted(matrix.indptr, cells, side="right") - 1
        _, firsts, owners = np.unique(rows, return_index=True, return_inverse=True)
        lengths = np.sqrt(np.bincount(owners, values**2)).clip(1e-30)
        shared = int(is_shared.sum())
        self._columns = np.cumsum(is_shared, dtype=matrix.indices.dtype) - 1
        self._columns[features] = shared + owners
        self._shares = is_shared.astype(np.float32)
        self._shares[features] = values / lengths[owners]
        matrix.data[cells] = 0
        matrix.data[cells[firsts]] = lengths
        matrix.eliminate_zeros()
        matrix.indices[:] = self._columns[matrix.indices]
        shape = matrix.shape[0], shared + len(firsts)
        self.matrix = sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), shape)

    def block(self, planes: Planes) -> Block:
        largest = np.abs(planes.weights).max(axis=0)[self._columns] * self._shares
        features = np.flatnonzero(largest >= LEAST_WEIGHT)
        weights = planes.weights.take(self._columns[features], axis=1) * self._shares[features]
        return Block(features, weights, planes.intercepts.ravel())
