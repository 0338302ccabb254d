"""Simulations with a known truth. `python -m tests.simulation` prints the tables of the manual.

Scores are normal, and 2.5 apart between the classes; 5% of the rows are positive. Each function
returns, by name, how often something happened and out of how many answers.
"""

from collections import defaultdict

import numpy as np
from scipy.special import ndtr

import prgui
from prgui.content.glossary import METRIC_TERMS
from prgui.core.curves.counts import Counts
from prgui.core.curves.metrics import METRICS

SHARE, APART, THRESHOLD, ASSUMED = 0.05, 2.5, 2.0, 0.005


def samples(positives, runs):
    rng = np.random.default_rng(positives)
    for _ in range(runs):
        labels = rng.random(round(positives / SHARE)) < SHARE
        yield labels, rng.normal(APART * labels), rng


def truth(key, threshold, share=SHARE):
    tpr, fpr = ndtr(APART - threshold), ndtr(-threshold)
    return METRICS[key].compute(Counts(tpr, fpr, 1 - tpr, 1 - fpr).scaled(share, 1 - share))


def true_ap(share):
    grid = np.linspace(9, -6, 20_000)
    return np.trapezoid(truth("precision", grid, share), truth("recall", grid, share))


def tally(events):
    found = defaultdict(list)
    for name, happened in events:
        found[name] += [] if happened is None else [bool(happened)]
    return {name: (sum(outcomes), len(outcomes)) for name, outcomes in found.items()}


def coverage(positives, runs):
    aps = {share: true_ap(share) for share in (SHARE, ASSUMED)}

    def holds(interval, value):
        return None if np.isnan(interval[0]) else interval[0] <= value <= interval[1]

    def events():
        for labels, scores, _ in samples(positives, runs):
            curve = prgui.evaluate(labels, scores)
            yield "ROC AUC", holds(curve.roc_auc_ci, ndtr(APART / np.sqrt(2)))
            assumed = prgui.compare(labels, {"m": scores}, prevalence=ASSUMED)["m"]
            for seen, share, suffix in ((curve, SHARE, ""), (assumed, ASSUMED, " at 0.5% assumed")):
                yield f"AP{suffix}", holds(seen.ap_ci, aps[share])
                point = seen.at(THRESHOLD)
                for key, metric in METRICS.items():
                    if metric.trials and not (suffix and metric.within_class):
                        interval = getattr(point, f"{key}_ci")
                        yield (
                            METRIC_TERMS[key].label + suffix,
                            holds(interval, truth(key, THRESHOLD, share)),
                        )

    return tally(events())


def guarantees(positives, runs):
    def events():
        for labels, scores, _ in samples(positives, runs):
            curve = prgui.evaluate(labels, scores)
            for key, floor in (
                ("recall", 0.9),
                ("recall", 0.8),
                ("precision", 0.8),
                ("precision", 0.5),
            ):
                for confidence, kind in ((None, "plain"), (0.95, "guaranteed")):
                    threshold = curve.pick(f"{key}={floor}", confidence).threshold
                    failed = None if threshold is None else truth(key, threshold) < floor
                    yield f"{key.capitalize()} ≥ {floor:.0%}, {kind}", failed

    return tally(events())


def tests(positives, runs):
    """Two models share half of their noise. The rival is as good, or 0.3 less far apart."""

    def events():
        for labels, scores, rng in samples(positives, runs):
            noise = 0.5 * (scores - APART * labels) + rng.normal(0, 0.75**0.5, len(labels))
            for apart, kind in ((APART, "false alarms"), (APART - 0.3, "power")):
                models = prgui.compare(labels, {"a": scores, "b": noise + apart * labels})
                [pair] = models.to_dict()["comparisons"]
                for key, name in (("ap_p", "AP"), ("roc_auc_p", "ROC AUC")):
                    yield f"{name}: {kind}", None if pair[key] is None else pair[key] < 0.05

    return tally(events())


def main(runs=2000, sizes=(20, 100, 1000)):
    def cell(events, answers):
        if answers == runs:
            return f"{events / runs:.1%}"
        return f"{events / runs:.1%} (refused: {1 - answers / runs:.1%})"

    for title, simulate in (("Interval", coverage), ("Floor missed", guarantees), ("Test", tests)):
        results = [simulate(positives, runs) for positives in sizes]
        print(f"\n| {title} |", " | ".join(f"{size:,} positives" for size in sizes), "|")
        print("|---" * (1 + len(sizes)) + "|")
        for name in results[0]:
            print(f"| {name} |", " | ".join(cell(*result[name]) for result in results), "|")


if __name__ == "__main__":
    main()
