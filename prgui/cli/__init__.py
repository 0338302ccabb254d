"""The `prgui` command: arguments in; text, JSON or a window out."""

import sys
from collections.abc import Sequence

from prgui.cli import process
from prgui.termination import end_on_interrupt


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. Returns 0; 1 for an unmet requirement; 2 for bad input or unwritten output.

    As the process's own command, not as a call or in a notebook, it takes the process over.
    """
    own = arguments is None and sys.stdout is sys.__stdout__
    if own and sys.platform == "win32" and not sys.stderr and _opens_window(sys.argv[1:]):
        from prgui.cli import message_box

        return message_box.run(_without_streams)
    if own:
        end_on_interrupt()
        process.prepare()
    # Not before: these take long enough for a Ctrl+C to fall among them.
    from prgui.cli import commands, streams
    from prgui.cli.arguments import language_asked, parse
    from prgui.content.language import in_language
    from prgui.content.messages import Audience, say
    from prgui.core.errors import InputError, Refusal

    closed = sys.stdout is None
    if own:
        sys.stdout, sys.stderr = streams.Outlet(sys.stdout), streams.Outlet(sys.stderr)
    arguments = sys.argv[1:] if arguments is None else arguments
    language = None
    try:
        language = language_asked(arguments)
        with in_language(language), streams.delivered():
            asked = parse(arguments)
            if closed and asked.command == "eval":
                raise Refusal("stdout_closed")
            if own and asked.command != "window":
                process.collect_seldom()
            return commands.run(asked)
    except InputError as error:
        with in_language(language):
            print(f"prgui: {say(error, Audience.TERMINAL)}", file=sys.stderr)
        return 2


def _without_streams() -> int:
    process.prepare()
    return main(sys.argv[1:])


def _opens_window(arguments: list[str]) -> bool:
    """The other commands may run unattended, where a box would wait for ever."""
    return arguments[:1] not in (["eval"], ["report"])
