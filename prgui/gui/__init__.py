"""The window. Importing this package does not load Qt, which cannot start without a display."""

import ctypes
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from prgui.core.errors import InputError

if TYPE_CHECKING:
    from prgui.api import Analysis
    from prgui.core.data.reading import Options
    from prgui.opening import Settings

QT_LIBRARIES = (
    "libegl1 libgl1 libdbus-1-3 libfontconfig1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 "
    "libxcb-shape0 libxkbcommon-x11-0"
)


def obstacle() -> str | None:
    """Why no window can open here, if so. Qt itself would abort the process."""
    if not sys.platform.startswith("linux"):
        return None
    chosen = os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb" or os.environ.get("WAYLAND_DISPLAY")
    if not (chosen or os.environ.get("DISPLAY")):
        return "There is no window, because there is no display (DISPLAY is not set)."
    x11 = [
        "libxcb-cursor.so.0",
        "libxcb-icccm.so.4",
        "libxcb-keysyms.so.1",
        "libxkbcommon-x11.so.0",
    ]
    try:
        for library in ["libEGL.so.1", "libGL.so.1", *([] if chosen else x11)]:
            ctypes.CDLL(library)
    except OSError as error:
        return f"There is no window, because of {error}. On Debian: apt install {QT_LIBRARIES}"
    if chosen or _x11_answers():
        return None
    return f"There is no window, because display {os.environ['DISPLAY']} does not answer."


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection is left open: a bare X server resets when its last client goes.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def run(files: Sequence[str], options: "Options", settings: "Settings") -> int:
    """Open the window on some files, and return when it is closed."""
    from prgui.gui import app

    return app.run(lambda window: window.opener.open(files, options, settings))


def show(analysis: "Analysis | None" = None) -> None:
    """Open the window. Returns when it is closed, or at once where Qt is running (`%gui qt`)."""
    from prgui.api import unwrap

    state = None if analysis is None else unwrap(analysis)
    if reason := obstacle():
        raise InputError(f"{reason} prgui.report needs none.")
    from prgui.gui import app

    app.run(lambda window: window.store.start(state) if state else None)
