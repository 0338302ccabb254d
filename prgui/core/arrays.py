"""Names for the array types in use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Ids = NDArray[Any]
"""int64, or UTF-8 bytes of a fixed width."""


def dot(left: Floats, right: Floats) -> float:
    """The sum of products. BLAS's own would vary in its last digits with the number of cores."""
    return float((left * right).sum())
