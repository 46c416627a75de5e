"""Fitting how margins become probabilities, on documents that the model never saw."""

import numpy as np

from sqlfs.model.hinge import Floats
from sqlfs.model.trainer import Labels

#: How fast the log odds of a label tend to rise with its margin.
USUAL_SLOPE = 4.0
#: The margin below which `internal.calibrated` is steeper.
KNEE = -0.5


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


def sigmoid(margins: Floats, is_label: Labels) -> tuple[float, float, float]:
    """The likeliest temperature, shift and steepening of `internal.calibrated`, for several labels.

    It is Platt's (1999) logistic regression with a knee. A normal prior around the usual slope
    decides when there are few documents.
    """
    # Margins in a step of a hundredth act as one, so that hundreds of classes cost nothing.
    steps, places = np.unique(np.round(margins, 2), return_inverse=True)
    cases, hits = (np.bincount(places, each, len(steps)) for each in (None, is_label))
    inputs = np.column_stack([steps, np.ones_like(steps), np.minimum(steps - KNEE, 0)])
    usual = np.array([USUAL_SLOPE, 0.0, 0.0])

    def loss(line: Floats) -> float:
        scores, prior = inputs @ line, np.sum((line - usual) ** 2) / 8
        return float(cases @ np.logaddexp(0, scores) - hits @ scores + prior)

    line = usual
    for _ in range(30):
        odds = (1 + np.tanh(inputs @ line / 2)) / 2
        slope = inputs.T @ (cases * odds - hits) + (line - usual) / 4
        curvature = inputs.T * (cases * odds * (1 - odds)) @ inputs + np.eye(3) / 4
        step = np.linalg.solve(curvature, slope)
        line = min((line - step / 4**shrink for shrink in range(4)), key=loss)
    # On labels that mean nothing a slope may fall below 0, which would turn the ranking round.
    sharpness = max(line[0], 0.1)
    found = np.array([1, line[1], max(line[2], 0.1 - sharpness)]) / sharpness
    its_temperature, shift, steepening = found.round(9).tolist()
    return its_temperature, shift, steepening
