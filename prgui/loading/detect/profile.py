"""A file's columns, with the roles that options and unmistakable names settle at once."""

from collections.abc import Sequence

from prgui.core.data import words
from prgui.core.data.bands import parse_bands
from prgui.core.data.conditions import Condition
from prgui.core.data.options import Options
from prgui.core.data.reading import LabelFile, Reading
from prgui.core.data.roles import ROLES
from prgui.core.data.words import Hint
from prgui.core.errors import Question
from prgui.core.frozen import frozen
from prgui.loading.detect import ids
from prgui.loading.detect.column import MODEL_LIKE, Column, columns_of, names_of
from prgui.loading.table import Table
from prgui.loading.table.columns import find, require

MODEL_NAMES = (
    "model", "models", "model name", "model id", "classifier", "algorithm", "estimator", "learner",
    "modelo", "模型", "模型名称",
)  # fmt: skip
"""A column of such a name makes the table a long one."""
MOST_NAMED = 20
"""A group of more fractions than this is cut into bands."""
_OUTCOMES = Hint.TRUTH | Hint.LABEL | MODEL_LIKE


@frozen(eq=False)
class Profile:
    """What every recogniser starts from.

    `free` are the columns that have no role yet, and `labelled` those where the truth may be: the
    same, or those of a file of labels. `labels`, `scores` and `low` are what the user named.
    `reading` lacks only its scores.
    """

    options: Options
    columns: list[Column]
    free: list[Column]
    labelled: list[Column]
    labels: list[Column]
    scores: list[Column]
    low: list[Column]
    reading: Reading

    @property
    def is_apart(self) -> bool:
        """Whether the labels are in a file of their own."""
        return self.reading.label_file is not None


def profile_of(table: Table, labels_table: Table | None, options: Options) -> Profile:
    columns = columns_of(table, options.where)
    labelled = columns_of(labels_table, options.where) if labels_table else columns
    own, theirs = ({column.name: column for column in some} for some in (columns, labelled))
    everywhere = own | {name: column for name, column in theirs.items() if name not in own}
    taken: set[Column] = set()

    def claim(among: dict[str, Column], names: Sequence[str]) -> list[Column]:
        claimed = list(dict.fromkeys(among[require(among, name)] for name in names))
        if twice := [column for column in claimed if column in taken]:
            raise Question("two_roles", column=twice[0].name)
        taken.update(claimed)
        return claimed

    def free(among: Sequence[Column]) -> list[Column]:
        return [column for column in among if column not in taken]

    def called(names: Sequence[str]) -> list[Column]:
        return [column for column in free(columns) if words.is_one_of(column.name, names)]

    labels = claim(theirs, options.label)
    high, low = (
        claim(own, _with_items(own, names)) for names in (options.score, options.low_score)
    )
    counts, model = claim(own, options.counts), claim(own, options.model)
    bands = [
        (text, ()) if find(everywhere, text) else parse_bands(text) for text in options["bands"]
    ]
    cuts = {everywhere[require(everywhere, name)]: at for name, at in bands}
    roles = {
        key: list(dict.fromkeys(everywhere[require(everywhere, name)] for name in options[key]))
        if role.shares
        else claim(own if key == "id" else everywhere, options[key])
        for key, role in ROLES.items()
        if key != "bands"
    }
    roles |= {"bands": list(cuts), "group": [c for c in roles["group"] if c not in cuts]}
    cuts |= {
        c: () for c in roles["group"] if c.is_numeric and not c.is_whole and c.distinct > MOST_NAMED
    }
    taken |= {c for c in (*roles["group"], *cuts) if not _is_wanted(c, c in cuts, labelled)}
    taken |= {everywhere[require(everywhere, name)] for name in options.ignore}

    named = [column for column in called(MODEL_NAMES) if column.is_whole or not column.is_numeric]
    model = model or claim(own, names_of(named[:1]))
    for key, role in ROLES.items():
        if role.usual_names and not (roles[key] or counts):
            roles[key] = claim(
                own, names_of(c for c in called(role.usual_names) if c.is_numeric)[:1]
            )
    id, label_file = tuple(roles["id"]), None
    if labels_table:
        id, partners = ids.joining_ids(free(columns), free(labelled), id, options.join)
        label_file = LabelFile(str(options.labels), labels_table.form, names_of(partners))
        taken.update(partners)
    roles["id"] = list(id or ids.own_id(free(columns), unique=not model))
    taken.update(roles["id"], roles["cluster"], roles["amount"])
    # A column of 0 and 1 that marks the tuning rows would pass for a label.
    parting = (require(everywhere, Condition.parse(text).column) for text in options.tune_where)
    taken |= {c for c in map(everywhere.__getitem__, parting) if not c.suggests(_OUTCOMES)}
    reading = Reading(
        roles=tuple((key, column.name) for key in ROLES for column in roles[key]),
        model=names_of(model),
        counts=names_of(counts),
        where=options.where,
        tune_where=options.tune_where,
        drop_missing=options.drop_missing,
        keep_partial=options.keep_partial and options.drop_missing,
        against_the_rest=bool(options.positive),
        form=table.form,
        label_file=label_file,
        cuts=tuple((column.name, at) for column, at in cuts.items()),
        per_cluster=options.per_cluster,
    )
    return Profile(
        options, columns, free(columns), free(labelled), labels, high + low, low, reading
    )


def _is_wanted(sliced: Column, is_cut: bool, labelled: list[Column]) -> bool:
    """Whether the guess may still take a sliced column: a score, a weight, or the only label."""
    if is_cut:
        return sliced.suggests(MODEL_LIKE | Hint.WEIGHT) or sliced.is_probability
    return [c for c in labelled if c.suggests(Hint.TRUTH | Hint.LABEL)] == [sliced]


def _with_items(columns: dict[str, Column], names: Sequence[str]) -> list[str]:
    """A column of lists was spread into `name[0]`, `name[1]`…; its own name means them all."""
    items = {n: [c for c in columns if c.startswith(f"{n}[")] for n in names if n not in columns}
    return [item for name in names for item in items.get(name) or [name]]
