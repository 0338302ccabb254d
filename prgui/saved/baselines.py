"""What an analysis keeps of the one that it was opened like, to and from its saved form."""

import math
import os
from dataclasses import astuple
from pathlib import Path

from prgui.core.curves.counts import Counts
from prgui.core.data.options import Options
from prgui.core.decisions.baseline import TESTED, Baseline, Estimate, Precedent, Share
from prgui.core.decisions.prices import Price, Prices
from prgui.core.errors import Refusal
from prgui.core.messages import Message
from prgui.saved import sources, v2
from prgui.saved.values import Unbounded, packed_threshold

SHOWN = ("ap", "precision", *TESTED)
"""The figures that a baseline cannot do without."""


def packed(own: Baseline) -> v2.BaselineV2:
    tp, fp, fn, tn = map(_packed, astuple(own.counts))
    return v2.BaselineV2(
        own.file, packed_threshold(own.threshold), own.unmet, own.bound, own.prevalence, own.size,
        (tp, fp, fn, tn),
        {
            key: (_figure(e.value), _figure(e.interval[0]), _figure(e.interval[1]))
            for key, e in own.figures.items()
        },
        {key: (_packed(s.value), _packed(s.trials)) for key, s in own.shares.items()},
        packed_threshold(own.review), astuple(own.prices) if own.prices else None,
        {key: _packed(value) for key, value in own.money.items()},
    )  # fmt: skip


def unpacked(saved: v2.BaselineV2) -> Baseline:
    shares = {key: Share(*map(_number, pair)) for key, pair in saved.shares.items()}
    impossible = (s.value < 0 or s.value > 1 or s.trials < 0 for s in shares.values())
    if any(impossible) or {*TESTED} - shares.keys() or {*SHOWN} - saved.figures.keys():
        raise Refusal("damaged_file", cause=Message("saved_bad_baseline"))
    return Baseline(
        saved.file, None if saved.threshold is None else float(saved.threshold), saved.unmet,
        saved.bound, saved.prevalence, saved.size, Counts(*map(_number, saved.counts)),
        {
            key: Estimate(_number(value), (_number(low), _number(high)))
            for key, (value, low, high) in saved.figures.items()
        },
        shares, None if saved.review is None else float(saved.review),
        Prices(*(Price(*pair) for pair in saved.prices)) if saved.prices else None,
        {key: _number(value) for key, value in saved.money.items()},
    )  # fmt: skip


def packed_precedent(own: Precedent, folder: Path) -> v2.PrecedentV2:
    return v2.PrecedentV2(
        sources.relative(own.path, folder),
        {given.option: own.options[given.option] for given in own.options.given()},
        own.goal, own.settings, own.seal,
    )  # fmt: skip


def unpacked_precedent(saved: v2.PrecedentV2, folder: Path) -> Precedent:
    return Precedent(
        os.path.normpath(folder / saved.path), Options.of(**saved.options), saved.goal,
        saved.settings, saved.seal,
    )  # fmt: skip


def _packed(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _figure(value: float) -> Unbounded:
    """A likelihood ratio may be infinite."""
    return None if math.isnan(value) else packed_threshold(value)


def _number(saved: Unbounded) -> float:
    return math.nan if saved is None else float(saved)
