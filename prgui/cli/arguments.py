"""From the command's arguments to what is asked for."""

import argparse
import re
from collections.abc import Sequence

from prgui.cli.flags import sections
from prgui.cli.parser import Parser, translated
from prgui.content.language import N_, _
from prgui.content.locales import language_named, languages
from prgui.version import __version__

USAGE = {
    "window": N_("prgui [FILE...] [options]"),
    "eval": N_("prgui eval FILE... [options] [--json]"),
    "report": N_("prgui report FILE... [options] -o OUT"),
}
SUMMARY = {
    "window": N_(
        "Open the window on files of predictions, or on a saved .prgui analysis. Without a "
        "display, use `prgui eval` to print the ranking or `prgui report` to write a report; "
        "each has its own --help."
    ),
    "eval": N_("Print the ranking and the operating points."),
    "report": N_(
        "Write a report: .html .pdf .docx .xlsx .csv .json .png .tiff .svg, or a saved .prgui "
        "analysis."
    ),
}


def _parser(command: str) -> Parser:
    name = "prgui" if command == "window" else f"prgui {command}"
    parser = Parser(name, _(USAGE[command]), _(SUMMARY[command]))
    parser.set_defaults(command=command, title=None, notes=None)
    parser.add_argument("files", nargs="*", metavar="FILE", help=argparse.SUPPRESS)
    parser.add_argument(
        "--version",
        action="version",
        version=f"prgui {__version__}",
        help=_("show the version and exit"),
    )
    parser.add_argument("--demo", action="store_true", help=_("use the bundled sample"))
    parser.add_argument(
        "--lang", metavar="|".join(languages()), help=_("the language (default: the system's)")
    )
    if command == "eval":
        parser.add_argument("--json", action="store_true", help=_("print JSON, at full precision"))
    for title, flags in sections(command).items():
        group = parser.add_argument_group(title)
        for flag in flags:
            flag.add_to(group.add_argument)
    return parser


def language_asked(arguments: Sequence[str]) -> str | None:
    """It is needed before the rest is parsed, for the help and the errors."""
    parser = Parser("prgui", helps=False)
    parser.add_argument("--lang")
    with translated():
        name = parser.parse_known_args(arguments)[0].lang
    return None if name is None else language_named(name)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    command = arguments[0] if arguments and arguments[0] in ("eval", "report") else "window"
    joined: list[str] = []
    for argument in arguments[command != "window" :]:
        # argparse takes -1e-3 and -inf for options.
        if joined[-1:] in (["--threshold"], ["--review"], ["--positive"]) and re.match(
            r"-($|[\d.]|inf)", argument
        ):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    with translated():
        return _parser(command).parse_intermixed_args(joined)
