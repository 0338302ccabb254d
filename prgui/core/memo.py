"""Remembering results on the immutable value that they were computed from.

`functools.cached_property` holds one lock for all instances on Python 3.11, with which a worker
can block the window, and `lru_cache` would keep ten million rows alive after their model is gone.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

MOST_RESULTS = 8


def memo(
    function: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Keep the latest results of a pure function on its first argument.

    There is no lock: two threads that race both compute, and get equal answers.
    """
    slot = f"_memo_{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def remembered(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = (args, *kwargs.items()) if kwargs else (args,)
        known: dict[object, Result] = owner.__dict__.get(slot, {})
        if key in known:
            return known[key]
        result = function(owner, *args, **kwargs)
        known = known | {key: result}
        if len(known) > MOST_RESULTS:
            del known[next(iter(known))]
        owner.__dict__[slot] = known
        return result

    return remembered
