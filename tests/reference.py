"""Slow, obvious versions of the fast code, and random inputs to compare them on."""

import math
from fractions import Fraction

import numpy as np

from prgui.core.uncertainty.stats import Z, student


def random_rows(seed, weights=None, most=60):
    """Labels with both classes, scores that often tie and are sometimes reversed, and weights."""
    rng = np.random.default_rng(seed)
    n = int(rng.integers(4, most))
    labels = rng.permutation(
        np.append([True, True, False, False], rng.random(n - 4) < rng.random())
    )
    scores = (rng.normal(size=n) + rng.choice([-2, 0, 1, 3]) * labels).round(rng.integers(0, 4))
    kinds = {
        None: None,
        "whole": rng.integers(1, 5, n).astype(float),
        "real": rng.uniform(0.1, 3, n),
    }
    return labels, scores, kinds[weights]


def counts(labels, scores, threshold, weights=None, low=False):
    """(tp, fp, fn, tn), row by row."""
    cells = dict.fromkeys([(True, True), (False, True), (True, False), (False, False)], 0)
    for index, (label, score) in enumerate(zip(labels, scores, strict=True)):
        flagged = threshold is not None and (score <= threshold if low else score >= threshold)
        cells[bool(label), bool(flagged)] += 1 if weights is None else weights[index]
    return tuple(cells.values())


def every_point(labels, scores, weights=None, low=False):
    """(threshold, tp, fp, fn, tn) at each distinct score, strictest first."""
    return [
        (t, *counts(labels, scores, t, weights, low)) for t in sorted(set(scores), reverse=not low)
    ]


def average_precision(labels, scores, weights=None, low=False):
    total, caught = 0.0, 0
    for _, tp, fp, fn, _ in every_point(labels, scores, weights, low):
        total, caught = total + (tp - caught) / (tp + fn) * tp / (tp + fp), tp
    return total


def placements(labels, scores):
    """For each positive and each negative, the share of its pairs that are in the right order."""
    wins = [
        [Fraction(int(p > n) * 2 + int(p == n), 2) for n in scores[~labels]] for p in scores[labels]
    ]
    wins = np.array(wins, float)
    return wins.mean(axis=1), wins.mean(axis=0)


def merit(rule, tp, fp, fn, tn):
    """How good a point is under a rule as `--pick` spells it; None where it is ruled out."""
    name, _, text = rule.partition("=")
    numbers = [float(part.replace("%", "e-2")) for part in text.split(":") if part]
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    match name:
        case "f1" | "fbeta":
            square = numbers[0] ** 2 if numbers else 1
            return (1 + square) * tp / ((1 + square) * tp + square * fn + fp)
        case "mcc":
            margins = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
            return (tp * tn - fp * fn) / math.sqrt(margins) if margins else None
        case "youden":
            return recall - fp / (fp + tn)
        case "sum":
            return precision + recall
        case "corner":
            return -math.dist((precision, recall), (1, 1))
        case "recall":
            return precision if recall >= numbers[0] - 1e-12 else None
        case "precision":
            return recall if precision >= numbers[0] - 1e-12 else None
        case "specificity":
            return recall if tn / (fp + tn) >= numbers[0] - 1e-12 else None
        case "top" if text.endswith("%"):
            return tp + fp if tp + fp <= numbers[0] * (tp + fp + fn + tn) + 1e-9 else None
        case "top":
            return tp + fp if tp + fp <= numbers[0] + 1e-9 else None
        case "cost":
            return -(numbers[0] * fp + numbers[1] * fn)


def pick(rule, labels, scores, weights=None, low=False):
    """The threshold by trying them all; None for "flag nothing", and "unmet"."""
    points = every_point(labels, scores, weights, low)
    scored = [(t, value) for t, *cells in points if (value := merit(rule, *cells)) is not None]
    if rule.startswith("cost"):
        scored.insert(0, (None, -float(rule.split(":")[1]) * (points[0][1] + points[0][3])))
    if not scored:
        return None if rule.startswith("top") else "unmet"
    best = max(value for _, value in scored)
    tied = [t for t, value in scored if value >= best - 1e-12 * max(1, abs(best))]
    return tied[-1 if rule.startswith("recall") else 0]


def wilson(share, trials):
    """The two roots of (share − p)² = z² p (1 − p) / trials."""
    if math.isnan(trials):
        return math.nan, math.nan
    spread = Z**2 / trials
    return tuple(sorted(np.roots([1 + spread, -2 * share - spread, share**2]).real))


def ap_influences(labels, scores):
    """The derivative of AP by each row's weight, taken exactly along the imaginary axis."""
    nudged = 1 + 1e-20j * np.eye(len(labels))
    flagged = nudged @ (scores[:, None] >= scores[labels])
    caught = nudged @ (labels[:, None] & (scores[:, None] >= scores[labels]))
    aps = (nudged[:, labels] * caught / flagged).sum(1) / nudged[:, labels].sum(1)
    return aps.imag * 1e20


def roc_auc_influences(labels, scores):
    influences = np.empty(len(labels))
    for side, placed in zip((labels, ~labels), placements(labels, scores), strict=True):
        influences[side] = (placed - placed.mean()) / math.sqrt(len(placed) * (len(placed) - 1))
    return influences


def typical_size(base, clusters):
    """The mean, over the base rows, of how many base rows share the row's cluster."""
    return np.mean([(base & (clusters == own)).sum() for own in clusters[base]])


def clustered_variance(influences, base, clusters):
    """The variance, and the factor for having few clusters."""
    if len(set(clusters[base])) < 2:
        return math.nan, math.nan
    total, variance = base.sum(), 0.0
    for rows in (clusters == own for own in set(clusters)):
        variance += influences[rows].sum() ** 2 * (total - 1) / (total - max(base[rows].sum(), 1))
    return variance, (student(total / typical_size(base, clusters) - 1) / student(total - 1)) ** 2


def interval(share, influences, base, clusters, trials=None):
    """`trials` turns a variance and the clusters into a size. By default, as for a proportion."""

    def of_proportion(variance, clusters):
        rows = base.sum()
        return (share * (1 - share) + 1 / rows) / (
            variance + typical_size(base, clusters) / rows**2
        )

    trials = trials or of_proportion
    independent = trials((influences**2).sum(), np.arange(len(base)))
    if clusters is None:
        return wilson(share, independent)
    variance, factor = clustered_variance(influences, base, clusters)
    return wilson(share, min(trials(variance, clusters), independent) / factor)


def share_interval(hits, base, clusters):
    if not base.any():
        return math.nan, math.nan
    share = hits[base].mean()
    return interval(share, base * (hits - share) / base.sum(), base, clusters)


def ap_interval(labels, scores, clusters):
    ap = average_precision(labels, scores)
    return interval(ap, ap_influences(labels, scores), labels, clusters)


def rarer(labels):
    return min(labels, ~labels, key=np.sum)


def roc_auc_interval(labels, scores, clusters):
    auc, base = placements(labels, scores)[0].mean(), rarer(labels)

    def trials(variance, clusters):
        padding = sum(typical_size(side, clusters) / side.sum() for side in (labels, ~labels)) / 3
        return (auc * (1 - auc) + 0.5 / base.sum()) / (variance + padding / base.sum())

    return interval(auc, roc_auc_influences(labels, scores), base, clusters, trials)


def error_of_difference(influences, base, clusters):
    variance, factor = clustered_variance(influences, base, clusters)
    return math.sqrt(factor * max(variance, (influences**2).sum()))
