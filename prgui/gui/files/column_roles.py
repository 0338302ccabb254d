"""The roles that the import dialog offers for a column, and the `Options` that they amount to."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from prgui.content.glossary import ROLE_TERMS
from prgui.content.language import N_
from prgui.core.data.options import Options, is_repeatable
from prgui.core.data.roles import ROLES
from prgui.core.messages import Message

SCORES = ("score", "low_score")
COUNTS = ("positives", "negatives")
TITLES = {
    "ignore": N_("Not used"),
    "label": N_("True label"),
    "score": N_("Score ↑ higher"),
    "low_score": N_("Score ↓ lower"),
    **{key: term.label for key, term in ROLE_TERMS.items()},
    "model": N_("Model name"),
    "another_label": N_("Another label"),
    "positives": N_("Positive count"),
    "negatives": N_("Negative count"),
}
"""Each key but those of the `COUNTS` is an option; "another_label" adds to "label"."""


def role_of(column: str, options: Options) -> str:
    return next((role for role in TITLES if column in _columns(options, role)), "ignore")


def with_role(options: Options, shown: Mapping[str, str], column: str) -> Options:
    """The options once `column` has the role that `shown` gives it.

    Roles that the user has not touched stay open to the guess, so that choosing another label or
    positive class can still change which columns are its scores.
    """
    role, adding = shown[column], shown[column] == "another_label"
    if adding:
        role, shown = "label", {**shown, column: "label"}
    scoring = role in SCORES or bool(options.score or options.low_score)

    def now(key: str) -> tuple[str, ...]:
        if key == role and not adding and (key in (*COUNTS, "label") or not is_repeatable(key)):
            return (column,)
        # A column that the dialog does not show keeps its role, and so does one that has two.
        second = key in ROLES and ROLES[key].shares
        kept = [
            name
            for name in _columns(options, key)
            if shown.get(name, key) == key or (second and name != column)
        ]
        touched = scoring if key in SCORES else key == role
        marked = [name for name in shown if shown[name] == key] if key != "ignore" else [column]
        return tuple(dict.fromkeys(kept + marked * touched))

    # One of the two counts may be left empty while the user is still choosing.
    counts = tuple("".join(now(key)) for key in COUNTS)
    after = replace(options, counts=counts if any(counts) else ())
    for key in TITLES.keys() - {*COUNTS, "another_label", *["label"] * bool(options.labels)}:
        after = after.having(key, now(key))
    cut = dict(zip(_columns(options, "bands"), options["bands"], strict=True))
    after = after.having("bands", tuple(cut.get(name, name) for name in after["bands"]))
    after = after if after["cluster"] else replace(after, per_cluster=None)
    return after if after.label == options.label else replace(after, positive=())


def doubted(message: Message, columns: Collection[str]) -> list[str]:
    """The columns that a message is about: its subject, those that it offers, then any others."""
    args = dict(message.args)
    offered = [cure.values for cure in message.cures if cure.option in TITLES]
    parts = (args.get("column"), *offered, *args.values())
    named = (name for part in parts for name in (part if isinstance(part, tuple) else [part]))
    return [name for name in dict.fromkeys(named) if isinstance(name, str) and name in columns]


def _columns(options: Options, role: str) -> tuple[str, ...]:
    if role == "bands":
        return tuple(text.rsplit("=", 1)[0].strip() for text in options[role])
    if role in COUNTS:
        return tuple(filter(None, options.counts[COUNTS.index(role) :][:1]))
    return () if role == "another_label" or (role == "label" and options.labels) else options[role]
