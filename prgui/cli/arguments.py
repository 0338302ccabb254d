"""The command's options. Their spellings are public."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn

from prgui import __version__
from prgui.core.decisions.rules import RULES
from prgui.core.errors import InputError

USAGE = {
    "window": "prgui [FILE...] [options]",
    "eval": "prgui eval FILE... [options] [--json]",
    "report": "prgui report FILE... [options] -o OUT",
}
SUMMARY = {
    "window": "Open the window on files of predictions, or on a saved .prgui analysis. Without a "
    "display, use `prgui eval` to print the ranking or `prgui report` to write a report; "
    "each has its own --help.",
    "eval": "Print the ranking and the operating points.",
    "report": "Write a report: .html .pdf .xlsx .csv .json .png .svg, or a saved .prgui analysis.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def _parser(command: str) -> _Parser:
    name = "prgui" if command == "window" else f"prgui {command}"
    parser = _Parser(name, USAGE[command], SUMMARY[command], allow_abbrev=False)
    parser.add_argument("files", nargs="*", metavar="FILE", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"prgui {__version__}")
    parser.add_argument("--demo", action="store_true", help="use the bundled sample")

    add = parser.add_argument_group("reading (what is not given is guessed)").add_argument
    several = {
        "--label": "the true class; repeat it for several labels a row",
        "--score": "a model's scores; repeatable",
        "--low-score": "the same, where lower means positive",
        "--model": "a long table: this column names the model; repeatable",
        "--ignore": "keep this column out of the guess; repeatable",
    }
    for option, help in several.items():
        add(option, action="append", default=[], metavar="COL", help=help)
    add("--positive", metavar="VALUE", help="the label's value that is positive")
    add("--weight", metavar="COL", help="row weights")
    add("--id", metavar="COL", help="row identity, for pairing and joining")
    add("--group", metavar="COL", help="folds or slices")
    add("--labels", metavar="FILE", help="take the labels from here, by id or else by position")
    add("--counts", nargs=2, default=[], metavar=("POS", "NEG"), help="a table of counts by score")
    add("--sheet", metavar="NAME", help="a workbook's sheet")
    add("--drop-missing", action="store_true", help="leave out rows without a label or a score")

    add = parser.add_argument_group("the operating point").add_argument
    add("--threshold", action="append", default=[], metavar="[NAME=]T", help="set it by hand")
    add(
        "--pick",
        metavar="RULE",
        help=", ".join(rule.syntax for rule in RULES.values()) + " (default f1)",
    )
    add("--tune-on", metavar="FILE", help="pick the thresholds on this file's models")
    add("--guarantee", metavar="C", help="make a floor hold on new data with confidence C")
    add("--prevalence", metavar="Q", help="report as if this share of rows were positive")
    add("--volume", metavar="V", help="give counts, and read top=K, for V rows, as in 2000/day")

    parser.set_defaults(command=command, title=None, notes=None)
    if command == "eval":
        parser.add_argument("--json", action="store_true", help="print JSON, at full precision")
    if command == "report":
        add = parser.add_argument_group("the report").add_argument
        add("-o", "--output", action="append", required=True, metavar="OUT", help="repeatable")
        add("--title", help="its heading")
        add("--notes", help="text to follow the decision")
        add("--paper", default="A4", help="A4 (default) or Letter")
        add(
            "--figure",
            default="pr",
            help="pr (default), roc, model, scores, threshold, calibration",
        )
        add("--figure-size", metavar="WxH", help="in millimetres (default 140x105)")
    return parser


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    command = arguments[0] if arguments and arguments[0] in ("eval", "report") else "window"
    joined: list[str] = []
    for argument in arguments[command != "window" :]:
        # argparse takes -1e-3 and -inf for options.
        if joined[-1:] in (["--threshold"], ["--positive"]) and re.match(
            r"-($|[\d.]|inf)", argument
        ):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return _parser(command).parse_intermixed_args(joined)
