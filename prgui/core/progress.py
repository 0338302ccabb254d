"""How slow work reports progress and learns that it was cancelled."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes what is being done and the fraction that is finished. May raise `Cancelled`."""


class Cancelled(BaseException):
    """The user stopped the work. Like Ctrl+C, it must pass through `except Exception`."""


def silent(task: str, fraction: float) -> None:
    """The `Progress` of a caller that does not watch."""
