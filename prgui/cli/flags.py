"""The command's options, in the groups of --help. Their spellings are public."""

from collections.abc import Callable

from prgui.content.glossary import ROLE_TERMS
from prgui.content.language import _
from prgui.content.quoting import series
from prgui.core.data.options import KEYS, is_repeatable
from prgui.core.data.periods import STEPS
from prgui.core.decisions.rules import RULES
from prgui.core.frozen import frozen


@frozen()
class Flag:
    """`values` names what follows the flag: nothing for a switch, two words for two values."""

    name: str
    values: str
    help: str
    repeatable: bool = False
    default: str | None = None
    short: str | None = None
    required: bool = False

    def add_to(self, add: Callable[..., object]) -> None:
        names, values = filter(None, [self.short, self.name]), tuple(self.values.split())
        help, key = self.help.replace("%", "%%"), self.name[2:].replace("-", "_")
        if not values:
            add(*names, action="store_true", help=help)
            return
        several = len(values) > 1
        repeatable = self.repeatable or (key in KEYS and not several and is_repeatable(key))
        add(
            *names,
            action="append" if repeatable else "store",
            nargs=len(values) if several else None,
            metavar=values if several else self.values,
            default=self.default,
            required=self.required,
            help=help,
        )


def sections(command: str) -> dict[str, list[Flag]]:
    """Each heading with its flags. A role that none of them names joins the first."""
    found = {
        _("the columns (what is not given is guessed)"): _columns(),
        _("reading the files"): _reading(),
        _("choosing the threshold"): _threshold(),
        _("money, volume and what is in use"): _deciding(),
        _("slices, time and clusters"): _structure(),
        _("for a paper"): _paper(),
    }
    named = {flag.name for flags in found.values() for flag in flags}
    next(iter(found.values())).extend(_role(key) for key in ROLE_TERMS if f"--{key}" not in named)
    if command == "report":
        return {_("the report"): _report(), **found, _("a picture"): _picture()}
    return found


def _role(key: str) -> Flag:
    return Flag(f"--{key}", "COL", _(ROLE_TERMS[key].meaning))


def _columns() -> list[Flag]:
    return [
        Flag("--label", "COL", _("the true class; repeat it for several labels a row")),
        Flag(
            "--positive",
            "VALUE",
            _('the label\'s positive value, or one such as ">=4" or "attack*"; repeatable'),
        ),
        Flag("--score", "COL", _("a model's scores; repeatable")),
        Flag("--low-score", "COL", _("the same, where lower means positive")),
        Flag("--model", "COL", _("a long table: this column names the model; repeatable")),
        Flag("--counts", "POS NEG", _("a table of counts by score")),
        Flag("--ignore", "COL", _("keep this column out of the guess; repeatable")),
    ]


def _reading() -> list[Flag]:
    return [
        Flag("--labels", "FILE", _("take the labels from here, by id or else by position")),
        Flag("--join", "id|position", _("how the labels are matched, where both are plausible")),
        Flag("--sheet", "NAME", _("a workbook's sheet")),
        Flag("--encoding", "NAME", _("the text's encoding, such as cp1252")),
        Flag("--where", "COND", _('keep only the rows that match, as in "amount>=20"; repeatable')),
        Flag("--drop-missing", "", _("leave out rows without a label or a score")),
        Flag("--keep-partial", "", _("but keep them for the models with a score")),
        Flag(
            "--iou",
            "SHARE",
            _("detections: the overlap at which one finds an object (default 0.5)"),
        ),
    ]


def _threshold() -> list[Flag]:
    rules = series((rule.syntax for rule in RULES.values()), len(RULES))
    return [
        Flag("--pick", "RULE", _("{rules} (default f1)").format(rules=rules)),
        Flag("--guarantee", "C", _("make a floor hold on new data with confidence C")),
        Flag("--threshold", "[NAME=]T", _("set it by hand"), repeatable=True),
        Flag(
            "--pick-for",
            "CLASS RULE",
            _("give one class, or one label of several, a rule of its own; repeatable"),
            repeatable=True,
        ),
        Flag(
            "--review",
            "RULE|T",
            _("a second, looser line: rows between the two go to a person; top=K counts those"),
        ),
        Flag("--tune-on", "FILE", _("pick the thresholds on this file's models")),
        Flag(
            "--tune-where",
            "COND",
            _("pick them on the rows that match, and judge the others; repeatable"),
        ),
        Flag(
            "--like",
            "SAVED",
            _("read the files as this .prgui analysis read its own, and keep its thresholds"),
        ),
    ]


def _deciding() -> list[Flag]:
    return [
        _role("amount"),
        _role("decision"),
        Flag("--prevalence", "Q", _("report as if this share of rows were positive")),
        Flag("--volume", "V", _("give counts, and read top=K, for V rows, as in 2000/day")),
        Flag(
            "--require",
            "COND",
            _('exit with 1 unless the recommended model has, say, "recall_low>=0.9"; repeatable'),
            repeatable=True,
        ),
    ]


def _structure() -> list[Flag]:
    return [
        _role("group"),
        _role("bands"),
        _role("time"),
        Flag("--every", "|".join(STEPS), _("the length of the periods of --time")),
        Flag("--date-order", "dmy|mdy|ymd", _("how to read a date such as 01/03/26")),
        _role("cluster"),
        Flag("--per-cluster", "max|mean", _("judge clusters instead of rows, each by this score")),
    ]


def _paper() -> list[Flag]:
    return [
        Flag("--vocabulary", "NAME", _("standard, or clinical for sensitivity and PPV")),
        Flag("--max-fpr", "F", _("give the partial ROC AUC, up to this false positive rate")),
        Flag(
            "--table",
            "WORDS",
            _("a report's table for a paper: all, off, or as in auc,ppv,slices,against=NAME"),
        ),
    ]


def _report() -> list[Flag]:
    output = _("the file to write; repeatable")
    return [
        Flag("--output", "OUT", output, repeatable=True, short="-o", required=True),
        Flag("--title", "TITLE", _("its heading")),
        Flag("--notes", "NOTES", _("text to follow the decision")),
        Flag("--paper", "PAPER", _("A4 (default) or Letter"), default="A4"),
        Flag(
            "--page-for",
            "NAME",
            _("give this class or model a page of its own; repeatable"),
            repeatable=True,
        ),
        Flag("--only-thresholds", "", _("a .json or .csv holds just each class's threshold")),
    ]


def _picture() -> list[Flag]:
    from prgui.content.figures.named import PICTURES

    figures = _("{figures} (default pr)").format(figures=series(PICTURES, len(PICTURES)))
    return [
        Flag("--figure", "FIGURE", figures, default="pr"),
        Flag("--figure-size", "WxH", _("in millimetres (default 140x105)")),
        Flag("--figure-model", "NAME", _("draw this one; repeatable"), repeatable=True),
        Flag(
            "--figure-style",
            "WORDS",
            _("any of grey,font=8,dpi=300,pdf (with which a .pdf is the picture alone)"),
        ),
    ]
