"""The window. Importing this package does not load Qt, which cannot start without a display."""

from typing import TYPE_CHECKING

from prgui.content.language import _
from prgui.core.errors import InputError
from prgui.gui.display import obstacle

if TYPE_CHECKING:
    from prgui.api import Analysis
    from prgui.opening import Request

__all__ = ["obstacle", "run", "show"]


def run(request: "Request", language: str | None = None) -> int:
    """Open the window on some files, and return when it is closed.

    Without a `language`, it is in the one that was last chosen in it, or else the system's.
    """
    from prgui.gui import app

    return app.run(lambda window: window.opener.request(request), language)


def show(analysis: "Analysis | None" = None) -> None:
    """Open the window. Returns when it is closed, or at once where Qt is running (`%gui qt`)."""
    from prgui.api import unwrap

    state = None if analysis is None else unwrap(analysis)
    if reason := obstacle():
        raise InputError(_("{reason} prgui.report needs none.").format(reason=reason))
    from prgui.gui import app

    app.run(lambda window: window.store.start(state) if state else None)
