"""`prgui-window` has no console on Windows, so what the command has to say goes into a box.

The box is Windows' own, as the failure to be told of may be Qt's.
"""

import ctypes
import io
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

ERROR_ICON, INFORMATION_ICON = 0x10, 0x40
MOST_LINES = 30
"""The box does not scroll, and its button must stay on the screen."""


def run(command: Callable[[], int]) -> int:
    """Show the command's errors if it fails, and otherwise what it printed, if anything."""
    output, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            status = command()
        except SystemExit as leaving:
            status = int(leaving.code or 0)
        except Exception:
            traceback.print_exc(limit=-3)
            status = 1
    if status:
        _show(errors.getvalue().splitlines()[-MOST_LINES:], ERROR_ICON)
    elif lines := output.getvalue().splitlines():
        _show(lines if len(lines) <= MOST_LINES else _start_of_help(lines), INFORMATION_ICON)
    return status


def _start_of_help(lines: list[str]) -> list[str]:
    from prgui.content.language import _

    return [*lines[:MOST_LINES], "", _("For the rest, run `prgui --help` in a terminal.")]


def _show(lines: list[str], icon: int) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, "\n".join(lines), "prgui", icon)
