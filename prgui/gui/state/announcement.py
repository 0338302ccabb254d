"""What the window tells the user."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Announcement:
    """Something to tell the user, perhaps with a button that does the obvious next thing."""

    text: str
    kind: Literal["done", "warning", "error"] = "error"
    offer: str = ""
    action: Callable[[], object] | None = None
