"""Whether a window can open here, found out without loading Qt."""

import ctypes
import os
import sys

from prgui.content.language import _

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
        return _("There is no window, because there is no display (DISPLAY is not set).")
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
        text = _("There is no window, because of {error}. On Debian: apt install {packages}")
        return text.format(error=error, packages=QT_LIBRARIES)
    if chosen or _x11_answers():
        return None
    text = _("There is no window, because display {display} does not answer.")
    return text.format(display=os.environ["DISPLAY"])


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection is left open: a bare X server resets when its last client goes.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
