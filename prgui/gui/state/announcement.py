"""What the window tells the user."""

from collections.abc import Callable
from typing import Literal

from prgui.core.frozen import frozen


@frozen()
class Announcement:
    """Something to tell the user, perhaps with a button that does the obvious next thing.

    It gives way to a later one on the same `topic`; if it is `passing`, to any later one.
    """

    text: str
    kind: Literal["done", "offer", "warning", "error"] = "error"
    offer: str = ""
    action: Callable[[], object] | None = None
    topic: object = None
    passing: bool = False
