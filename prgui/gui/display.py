"""Whether a window can open here, and on which display, found out without loading Qt."""

import ctypes
import os
import sys
from collections.abc import Callable, Mapping

from prgui.content.language import _, sentences
from prgui.core.frozen import frozen

LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
"""What Qt needs on any display, each with its package on Debian."""


@frozen()
class DisplayServer:
    """`variable` holds its address. Ask if it `answers` only once its `libraries` have loaded."""

    variable: str
    libraries: Mapping[str, str]
    answers: Callable[[], bool]


def _wayland_answers() -> bool:
    client = ctypes.CDLL("libwayland-client.so.0")
    client.wl_display_connect.restype = ctypes.c_void_p
    if connection := client.wl_display_connect(None):
        client.wl_display_disconnect(ctypes.c_void_p(connection))
    return bool(connection)


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection is left open: a bare X server resets when its last client goes.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


SERVERS = {
    "wayland": DisplayServer(
        "WAYLAND_DISPLAY",
        {
            "libwayland-client.so.0": "libwayland-client0",
            "libwayland-cursor.so.0": "libwayland-cursor0",
        },
        _wayland_answers,
    ),
    "xcb": DisplayServer(
        "DISPLAY",
        {
            "libxcb-cursor.so.0": "libxcb-cursor0",
            "libxcb-icccm.so.4": "libxcb-icccm4",
            "libxcb-keysyms.so.1": "libxcb-keysyms1",
            "libxcb-shape.so.0": "libxcb-shape0",
            "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
        },
        _x11_answers,
    ),
}
"""By Qt's name for the platform, the best first."""


def platform() -> str | None:
    """The first of Qt's platforms that works here. None leaves the choice to Qt."""
    return next((name for name in _candidates() or () if not _fault(SERVERS[name])), None)


def obstacle() -> str | None:
    """Why no window can open here, if so. Qt itself would abort the process."""
    if sys.platform != "linux":
        return None
    candidates = _candidates()
    if candidates == []:
        return _("There is no window, because there is no display (DISPLAY is not set).")
    if candidates is None:
        return _missing(LIBRARIES)
    if platform():
        return None
    advice = ""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        advice = _("QT_QPA_PLATFORM allows only {platform}: unset it to let prgui choose.")
    return sentences(_fault(SERVERS[candidates[0]]) or "", advice.format(platform=chosen))


def _candidates() -> list[str] | None:
    """The platforms to try, or None if Qt has been set up in a way that cannot be tried."""
    chosen = [name for name in os.environ.get("QT_QPA_PLATFORM", "").split(";") if name]
    # A connection that is handed down in WAYLAND_SOCKET can be used only once.
    if sys.platform != "linux" or set(chosen) - set(SERVERS) or "WAYLAND_SOCKET" in os.environ:
        return None
    return chosen or [name for name, server in SERVERS.items() if os.environ.get(server.variable)]


def _fault(server: DisplayServer) -> str | None:
    if missing := _missing({**LIBRARIES, **server.libraries}):
        return missing
    if server.answers():
        return None
    text = _(
        "There is no window, because the display at {variable}={address} does not answer. "
        "Start prgui from a new terminal on your desktop, or set {variable} as it is there."
    )
    return text.format(variable=server.variable, address=os.environ.get(server.variable, ""))


def _missing(libraries: Mapping[str, str]) -> str | None:
    errors = {}
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError as error:
            errors[package] = error
    if not errors:
        return None
    text = _("There is no window, because of {error}. On Debian: apt install {packages}")
    return text.format(error=next(iter(errors.values())), packages=" ".join(errors))
