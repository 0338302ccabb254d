"""Names that prgui makes up, as a reader is shown them. In data and in files they are English."""

from prgui.content.language import N_, _, pgettext
from prgui.core.data import bands, boxes
from prgui.core.data.grouping import Slice
from prgui.core.data.predictions import Predictions

SIZES = (
    N_("small (<32²)"),
    N_("small (<0.25%)"),
    N_("medium"),
    N_("large (≥96²)"),
    N_("large (≥2.25%)"),
)


def negative(predictions: Predictions) -> str:
    """The name of the rows that are not positive. A file's own "not spam" stays as it is."""
    source, positive = predictions.source, predictions.positive
    if source.detection:
        return pgettext("where there is no object", "nothing")
    has_classes = len({score.positive for score in source.reading.scores}) > 1
    if has_classes and predictions.negative == f"not {positive}":
        return pgettext("every other class", "not {name}").format(name=positive)
    return predictions.negative


def _is_size(part: Slice) -> bool:
    return bool(part.curve.pictures) and part.column.title == boxes.SIZE


def column_of(part: Slice) -> str:
    return pgettext("of a box", "size") if _is_size(part) else part.column.title


def name_of(part: Slice) -> str:
    if part.name == bands.EMPTY:
        return _("(empty)")
    return _(part.name) if _is_size(part) and part.name in SIZES else part.name
