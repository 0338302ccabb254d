"""Lines and a progress bar for a terminal. Users' text is never read as control codes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from prgui.content import (
    messages,
    provenance,
)
from prgui.content.language import _
from prgui.core.analysis import Analysis
from prgui.core.progress import Progress, silent
from prgui.termination import if_terminated


def harmless(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on stderr that vanishes when the work ends; nothing if no one is watching."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
    with if_terminated(bar.stop), bar:  # It hides the cursor.
        line = bar.add_task(_("Starting"), total=1)
        yield lambda task, fraction: bar.update(
            line,
            description=harmless(messages.say(task, messages.Audience.TERMINAL)),
            completed=fraction,
        )


def warning(text: str) -> str:
    return harmless(_("Warning: {text}").format(text=text))


def readings(analysis: Analysis) -> list[str]:
    return [provenance.reading_line(*pair) for pair in analysis.sources().items()]
