"""The logistic regression of the labels on the scores' logits, and observed over expected."""

import math
from collections.abc import Callable

import numpy as np

from prgui.core.arrays import Floats, dot
from prgui.core.calibration.condensed import Condensed, logits
from prgui.core.curves.clusters import cluster_sizes, cluster_sums
from prgui.core.curves.curve import Curve
from prgui.core.frozen import frozen
from prgui.core.uncertainty.design import Design, widening
from prgui.core.uncertainty.sampling import Sampling
from prgui.core.uncertainty.stats import Interval, Z

WIDTHS = (2.0**-9, 2.0**-15, 2.0**-21, 2.0**-40)
"""Of the cells of logits. The next is taken when a steep line would rise too far across one."""
MOST_RISE = 2.0**-7
MOST_STEPS = 200
SIGNS = (1, -1)
"""Of the positives and of the negatives."""

Influence = Callable[[Floats, int], Floats]
"""From logits and their class's sign, each row's influence on a figure for a unit of weight."""


@frozen()
class Coefficient:
    value: float = math.nan
    error: float = math.nan

    @property
    def interval(self) -> Interval:
        return self.value - Z * self.error, self.value + Z * self.error


@frozen()
class Fit:
    """The `intercept` is that with the slope fixed at 1. `ratio_error` is of log(O / E)."""

    intercept: Coefficient = Coefficient()
    slope: Coefficient = Coefficient()
    ratio_error: float = math.nan


def fit(curve: Curve, sampling: Sampling) -> Fit:
    """There is no line without both classes, and no slope unless they overlap."""
    if not curve.has_both_classes:
        return Fit()
    rows = _Points.of(curve, sampling, WIDTHS[0])
    positives, negatives = (logits(side.levels[[0, -1]]) for side in curve.sides)
    overlap = positives[0] < negatives[1] and negatives[0] < positives[1]
    return Fit(_intercept(rows), _slope(rows) if overlap else Coefficient(), _ratio_error(rows))


@frozen()
class _Points:
    """Both classes as points, weighted to any assumed prevalence."""

    curve: Curve
    sampling: Sampling
    classes: tuple[Condensed, ...]
    squares: tuple[Condensed, ...]
    logits: Floats
    weights: Floats
    signs: Floats

    @classmethod
    def of(cls, curve: Curve, sampling: Sampling, width: float) -> "_Points":
        classes = squares = tuple(Condensed.of(side, width) for side in curve.sides)
        if curve.weighted:
            squares = tuple(Condensed.of(side, width, squared=True) for side in curve.sides)
        lengths = [len(own.logits) for own in classes]
        weights = np.concatenate([own.weights for own in classes])
        return cls(
            curve, sampling, classes, squares,
            np.concatenate([own.logits for own in classes]),
            weights * np.repeat(sampling.factors(curve), lengths),
            np.repeat(np.array(SIGNS, float), lengths),
        )  # fmt: skip

    def error(self, influence: Influence, by_likelihood: float | None = None) -> float:
        """A standard error. The variance `by_likelihood` holds for equal, independent rows."""
        curve, sampling = self.curve, self.sampling
        if not sampling.has_method(within_class=False):
            return math.nan
        reweighted = sampling.weighted or sampling.prevalence is not None
        variance = self._sandwich(influence) if reweighted or not by_likelihood else by_likelihood
        if not curve.clustered:
            return math.sqrt(variance)
        sums = cluster_sums(
            curve,
            lambda rows: influence(logits(curve.positives.levels[rows]), SIGNS[0]),
            lambda rows: influence(logits(curve.negatives.levels[rows]), SIGNS[1]),
        )
        design = Design.of(sums, min(cluster_sizes(curve), key=np.sum))
        clustered = float(np.maximum(design.variance, variance))
        return math.sqrt(clustered * widening(design.base, design.base / design.typical))

    def _sandwich(self, influence: Influence) -> float:
        variance = 0.0
        for n, factor in enumerate(self.sampling.factors(self.curve)):
            own, squares, sign = self.classes[n], self.squares[n], SIGNS[n]
            residuals, scale = influence(squares.logits, sign), factor**2
            if self.sampling.prevalence is not None:  # Then the class's size is not left to chance.
                residuals -= np.average(influence(own.logits, sign), weights=own.weights)
                rows = self.curve.sides[n].effective_size
                scale *= rows / (rows - 1) if rows >= 2 else math.nan
            variance += scale * dot(squares.weights, residuals**2)
        return variance


def _residuals(predictors: Floats, signs: Floats | int) -> Floats:
    """The labels minus the chances that have these logits."""
    odds = np.exp(np.minimum(signs * predictors, 700))
    odds += 1
    return np.divide(signs, odds, out=odds)


def _intercept(rows: _Points) -> Coefficient:
    [shift], [[variance]] = _newton(rows, np.ones((1, len(rows.logits))), rows.logits)
    error = rows.error(lambda x, sign: variance * _residuals(x + shift, sign), variance)
    return Coefficient(float(shift), error)


def _slope(rows: _Points) -> Coefficient:
    for width in WIDTHS:
        rows = rows if width == WIDTHS[0] else _Points.of(rows.curve, rows.sampling, width)
        centre = float(np.average(rows.logits, weights=rows.weights))
        terms = np.stack([np.ones(len(rows.logits)), rows.logits - centre])
        (level, slope), covariance = _newton(rows, terms, 0.0)
        if abs(slope) * width <= MOST_RISE:
            break

    def influence(x: Floats, sign: int) -> Floats:
        x = x - centre
        found: Floats = covariance[1, 0] + covariance[1, 1] * x
        return found * _residuals(level + slope * x, sign)

    return Coefficient(float(slope), rows.error(influence, covariance[1, 1]))


def _ratio_error(rows: _Points) -> float:
    observed = dot(rows.weights, (rows.signs + 1) / 2)
    expected = -dot(rows.weights, _residuals(rows.logits, -1))
    return rows.error(lambda x, sign: (sign > 0) / observed + _residuals(x, -1) / expected)


def _newton(rows: _Points, terms: Floats, offset: Floats | float) -> tuple[Floats, Floats]:
    """The coefficients of greatest likelihood, and their covariance; NaN if there are none."""

    def predictors(coefficients: Floats) -> Floats:
        found: Floats = offset + np.einsum("i,ij->j", coefficients, terms)
        return found

    def loss(coefficients: Floats) -> float:
        return dot(rows.weights, np.logaddexp(0, -rows.signs * predictors(coefficients)))

    found = np.zeros(len(terms))
    least = loss(found)
    for _ in range(MOST_STEPS):
        logit = predictors(found)
        curvature = -rows.weights * _residuals(logit, 1) * _residuals(logit, -1)
        information = np.einsum("ik,jk->ij", terms * curvature, terms)
        if not np.linalg.slogdet(information)[0] > 0:
            break
        covariance = np.linalg.inv(information)
        step = covariance @ (terms * rows.weights * _residuals(logit, rows.signs)).sum(axis=1)
        reach = float((np.abs(step) / (1 + np.abs(found))).max())
        if reach < 1e-9:
            return found + step, covariance
        step /= max(1, reach / 3)
        while (reached := loss(found + step)) > least * (1 + 1e-12):
            step /= 2
        found, least = found + step, reached
    return np.full(len(terms), math.nan), np.full((len(terms),) * 2, math.nan)
