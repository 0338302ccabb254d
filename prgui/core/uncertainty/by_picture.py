"""The variance of a difference in macro AP between detectors.

Their rows are not the same, but their pictures are. So the influences are summed within each
picture, as for any cluster, and the pictures are paired.
"""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from prgui.core.arrays import Floats, Ids, dot
from prgui.core.curves.areas import average_precision
from prgui.core.curves.clusters import cluster_sizes, worth
from prgui.core.data.predictions import Predictions
from prgui.core.frozen import frozen
from prgui.core.uncertainty.design import corrections, widening
from prgui.core.uncertainty.influence import Masses, on_ap


@frozen()
class PicturePulls:
    """Each picture's influence on a detector's macro AP. `pictures` are sorted names."""

    pictures: Ids
    pulls: Floats
    widening: float

    @classmethod
    def of(cls, classes: Sequence[Predictions]) -> "PicturePulls":
        """A class whose objects are all in one picture shows no spread of its own.

        But without that picture the class would drop out of the mean, which is its pull.
        """
        names, pulls, objects = [], [], []
        macro = fmean(average_precision(own.curve(), None) for own in classes)
        for predictions in classes:
            curve, column = predictions.curve(), predictions.rows.column("cluster")
            assert column is not None
            masses, sizes = Masses.of(curve), cluster_sizes(curve)[0]
            ap, influence = on_ap(masses, None)
            sums = influence.by_cluster(curve, masses)
            if np.count_nonzero(sizes) > 1:
                sums *= np.sqrt(corrections(sizes, sizes.sum()))
            else:
                sums[sizes.argmax()] += ap - macro
            names.append(np.unique(column.values))
            pulls.append(sums)
            objects.append(sizes)
        pictures, place = np.unique(np.concatenate(names), return_inverse=True)
        held = np.bincount(place, np.concatenate(objects)).astype(np.int64)
        wider = widening(held.sum(), worth(held)) if np.count_nonzero(held) > 1 else math.nan
        return cls(pictures, np.bincount(place, np.concatenate(pulls)) / len(classes), wider)

    def variance(self, other: "PicturePulls | None" = None) -> float:
        """That of the macro AP; or of its difference from an `other` on the same truth."""
        pulls = self.pulls
        if other is not None:
            place = np.unique(np.append(self.pictures, other.pictures), return_inverse=True)[1]
            pulls = np.bincount(place, np.append(pulls, -other.pulls)).astype(float)
        return dot(pulls, pulls) * self.widening
