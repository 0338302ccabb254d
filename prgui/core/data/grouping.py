"""A model's predictions, split by the groups of their rows."""

import numpy as np

from prgui.core.curves.curve import Curve
from prgui.core.data.predictions import Predictions
from prgui.core.messages import Message
from prgui.core.progress import Progress, silent


def group_curves(predictions: Predictions, progress: Progress = silent) -> dict[str, Curve]:
    """The curve of each group that has rows, by the group's name."""
    rows, curves = predictions.rows, {}
    if (groups := rows.column("group")) is None:
        return {}
    order = groups.values.argsort(kind="stable")
    ends = np.bincount(groups.values, minlength=len(groups.names)).cumsum()
    for name, end, index in zip(groups.names, ends, np.split(order, ends[:-1]), strict=True):
        progress(Message("splitting_by_group"), end / len(order))
        if len(index):
            curves[name] = Curve.of(
                predictions.labels[index],
                predictions.scores[index],
                None if rows.weights is None else rows.weights[index],
                low=predictions.score.low,
                counted=rows.counted,
            )
    return curves
