"""The command's options. Their spellings are public."""

import argparse
import re
from collections.abc import Sequence

from prgui.cli.parser import Parser, translated
from prgui.content.glossary import ROLE_TERMS
from prgui.content.language import N_, _
from prgui.content.locales import language_named, languages
from prgui.content.quoting import series
from prgui.core.data.options import is_repeatable
from prgui.core.data.periods import STEPS
from prgui.core.decisions.rules import RULES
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
READING = {
    "label": ("COL", N_("the true class; repeat it for several labels a row")),
    "positive": (
        "VALUE",
        N_('the label\'s positive value, or one such as ">=4" or "attack*"; repeatable'),
    ),
    "score": ("COL", N_("a model's scores; repeatable")),
    "low_score": ("COL", N_("the same, where lower means positive")),
    "model": ("COL", N_("a long table: this column names the model; repeatable")),
    "ignore": ("COL", N_("keep this column out of the guess; repeatable")),
    "where": ("COND", N_('keep only the rows that match, as in "amount>=20"; repeatable')),
    "labels": ("FILE", N_("take the labels from here, by id or else by position")),
    "join": ("id|position", N_("how the labels are matched, where both are plausible")),
    "sheet": ("NAME", N_("a workbook's sheet")),
    "encoding": ("NAME", N_("the text's encoding, such as cp1252")),
    "date_order": ("dmy|mdy|ymd", N_("how to read a date such as 01/03/26")),
    "iou": ("SHARE", N_("detections: the overlap at which one finds an object (default 0.5)")),
    "per_cluster": ("max|mean", N_("judge clusters instead of rows, each by this score")),
}


def _parser(command: str) -> Parser:
    name = "prgui" if command == "window" else f"prgui {command}"
    parser = Parser(name, _(USAGE[command]), _(SUMMARY[command]))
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

    add = parser.add_argument_group(_("reading (what is not given is guessed)")).add_argument
    roles = {key: ("COL", term.meaning) for key, term in ROLE_TERMS.items()}
    for key, (metavar, help) in (READING | roles).items():
        action = "append" if is_repeatable(key) else "store"
        add(f"--{key.replace('_', '-')}", action=action, metavar=metavar, help=_(help))
    add("--every", metavar="|".join(STEPS), help=_("the length of the periods of --time"))
    add("--counts", nargs=2, metavar=("POS", "NEG"), help=_("a table of counts by score"))
    add("--drop-missing", action="store_true", help=_("leave out rows without a label or a score"))
    add("--keep-partial", action="store_true", help=_("but keep them for the models with a score"))

    add = parser.add_argument_group(_("the operating point")).add_argument
    add("--threshold", action="append", default=[], metavar="[NAME=]T", help=_("set it by hand"))
    add(
        "--pick",
        metavar="RULE",
        help=_("{rules} (default f1)")
        .format(rules=series((rule.syntax for rule in RULES.values()), len(RULES)))
        .replace("%", "%%"),
    )
    add(
        "--pick-for",
        nargs=2,
        action="append",
        default=[],
        metavar=("CLASS", "RULE"),
        help=_("give one class, or one label of several, a rule of its own; repeatable"),
    )
    add(
        "--review",
        metavar="RULE|T",
        help=_("a second, looser line: rows between the two go to a person; top=K counts those"),
    )
    add("--tune-on", metavar="FILE", help=_("pick the thresholds on this file's models"))
    add(
        "--tune-where",
        action="append",
        metavar="COND",
        help=_("pick them on the rows that match, and judge the others; repeatable"),
    )
    add(
        "--like",
        metavar="SAVED",
        help=_("read the files as this .prgui analysis read its own, and keep its thresholds"),
    )
    add("--guarantee", metavar="C", help=_("make a floor hold on new data with confidence C"))
    add("--prevalence", metavar="Q", help=_("report as if this share of rows were positive"))
    add("--volume", metavar="V", help=_("give counts, and read top=K, for V rows, as in 2000/day"))
    add(
        "--max-fpr", metavar="F", help=_("give the partial ROC AUC, up to this false positive rate")
    )
    add("--vocabulary", metavar="NAME", help=_("standard, or clinical for sensitivity and PPV"))
    add(
        "--table",
        metavar="WORDS",
        help=_("a report's table for a paper: all, off, or as in auc,ppv,slices,against=NAME"),
    )
    add(
        "--require",
        action="append",
        metavar="COND",
        help=_('exit with 1 unless the recommended model has, say, "recall_low>=0.9"; repeatable'),
    )

    parser.set_defaults(command=command, title=None, notes=None)
    if command == "eval":
        parser.add_argument("--json", action="store_true", help=_("print JSON, at full precision"))
    if command == "report":
        from prgui.content.figures.views import PICTURES

        add = parser.add_argument_group(_("the report")).add_argument
        add(
            "-o",
            "--output",
            action="append",
            required=True,
            metavar="OUT",
            help=_("the file to write; repeatable"),
        )
        add("--title", help=_("its heading"))
        add("--notes", help=_("text to follow the decision"))
        add("--paper", default="A4", help=_("A4 (default) or Letter"))
        add(
            "--figure",
            default="pr",
            help=_("{figures} (default pr)").format(figures=series(PICTURES, len(PICTURES))),
        )
        add(
            "--page-for",
            action="append",
            metavar="CLASS",
            help=_("give this class a page of its own; repeatable"),
        )
        add(
            "--only-thresholds",
            action="store_true",
            help=_("a .json or .csv holds just each class's threshold"),
        )
        add("--figure-size", metavar="WxH", help=_("in millimetres (default 140x105)"))
        add("--figure-model", action="append", metavar="NAME", help=_("draw this one; repeatable"))
        add(
            "--figure-style",
            metavar="WORDS",
            help=_("any of grey,font=8,dpi=300,pdf (with which a .pdf is the picture alone)"),
        )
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
