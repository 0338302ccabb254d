"""How each file was read, in one sentence."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from prgui.content import detection
from prgui.content.glossary import ROLE_TERMS
from prgui.content.language import N_, _, pgettext
from prgui.content.messages import Audience, say
from prgui.content.numbers import count, file_row_count
from prgui.content.quoting import listed, quoted, series
from prgui.core.analysis import Entry
from prgui.core.data.reading import Derivation, Reading, Score
from prgui.core.data.roles import having
from prgui.core.data.source import Source

MOST_SCORES_NAMED = 8

_DERIVATIONS: dict[Derivation, str] = {
    "plain": "{column}",
    "hard": N_("{column} (a predicted class)"),
    "confidence": N_(
        "{column}, rebuilt as the score of {positive} from the confidence in the class that "
        "{other} names"
    ),
    "top_class": N_("{column} where {other} names the class"),
    "difference": N_("{column} minus {other}"),
    "softmax": N_("the softmax of {column}"),
}
_DIRECTIONS = {
    False: N_("score {scores} (higher is positive)"),
    True: N_("score {scores} (lower is positive)"),
}


def reading_line(source: Source, entries: Sequence[Entry]) -> str:
    """The label, the positive class, the scores and their directions, and the rows used."""
    reading, scores = source.reading, list(dict.fromkeys(e.predictions.score for e in entries))
    detected = source.detection
    parts = [detection.reading(source, detected)] if detected else list(_truth(reading, scores))
    for low, text in _DIRECTIONS.items():
        if named := [_score(score) for score in scores if score.low == low and not detected]:
            parts.append(_(text).format(scores=series(named, MOST_SCORES_NAMED)))
    roles = {N_("models by {columns}"): reading.model}
    roles |= {term.used: having(reading.roles, key) for key, term in ROLE_TERMS.items()}
    parts += [_(text).format(columns=listed(names)) for text, names in roles.items() if names]
    if reading.form.sheet:
        parts.append(_("sheet {name}").format(name=quoted(reading.form.sheet)))
    parts += [say(note, Audience.REPORT) for note in source.notes]
    used = (
        _("{rows} used, left out {omissions}")
        if source.omissions
        else _("{rows} used, none left out")
    )
    parts.append(used.format(rows=file_row_count(source.rows), omissions=left_out(source)))
    if reading.tune_where:
        parts.append(split(source))
    return _("{file}: {reading}.").format(file=source.name, reading=_("; ").join(parts))


def split(source: Source) -> str:
    """Which of its rows tune, and which are judged."""
    return _("{tuning} where {conditions} for tuning, and the other {judged} for judging").format(
        tuning=file_row_count(source.tuning_rows),
        conditions=listed(source.reading.tune_where),
        judged=count(source.rows - source.tuning_rows),
    )


def left_out(source: Source) -> str:
    return pgettext("between kinds of rows that are left out", " and ").join(
        _("{rows} {reason} ({positives} positive)").format(
            rows=file_row_count(omission.rows),
            reason=say(omission.reason, Audience.REPORT),
            positives=count(omission.positives),
        )
        for omission in source.omissions
    )


def _truth(reading: Reading, scores: Sequence[Score]) -> Iterator[str]:
    if reading.counts:
        yield _("counts of positives and negatives from {columns}").format(
            columns=listed(reading.counts)
        )
        return
    file = reading.label_file
    text = _("label {labels}")
    if file:
        by_id = _("label {labels} from {file}, matched by {id}")
        text = by_id if file.id else _("label {labels} from {file}, matched by position")
    yield text.format(
        labels=listed(reading.labels, 6),
        file=file and PurePath(file.path).name,
        id=listed(reading.id),
    )
    if len(positives := {score.positive for score in scores}) == 1:
        yield _("positive {name}").format(name=listed(positives))
    else:
        yield _("each class against the rest")


def _score(score: Score) -> str:
    names = {"column": score.column, "other": score.other, "positive": score.positive}
    text = _(_DERIVATIONS[score.derivation]).format(**{k: quoted(v) for k, v in names.items()})
    if score.class_name is None:
        return text
    return _("{score} for {name}").format(score=text, name=quoted(score.class_name))
