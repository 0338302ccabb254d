"""The `prgui` command: arguments in; text, JSON or a window out."""

import io
import os
import sys
from collections.abc import Sequence

from prgui.cli import commands
from prgui.cli.arguments import parse
from prgui.content.messages import Audience, say
from prgui.core.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. Returns 0, or 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return commands.run(parse(sys.argv[1:] if arguments is None else arguments))
    except InputError as error:
        print(f"prgui: {say(error, Audience.TERMINAL)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
