"""What is said about calibration: one sentence, and the figures behind it."""

from prgui.content import assuming, detection
from prgui.content.language import N_, _, sentences
from prgui.content.numbers import UNDEFINED, decimal, percent, significant, with_interval
from prgui.core.analysis import Analysis, Entry
from prgui.core.calibration.summary import Calibration, Verdict
from prgui.core.findings import calibration_of

VERDICTS: dict[Verdict, str] = {
    "calibrated": N_("The scores can be read as probabilities."),
    "too_high": N_(
        "The scores are too high to be read as probabilities: they average {mean}, and {share} "
        "are positive."
    ),
    "too_low": N_(
        "The scores are too low to be read as probabilities: they average {mean}, and {share} "
        "are positive."
    ),
    "too_extreme": N_(
        "The scores are too extreme to be read as probabilities: the true risks lie closer "
        "together."
    ),
    "too_timid": N_(
        "The scores are too close together to be read as probabilities: the true risks lie "
        "further apart."
    ),
    "reversed": N_(
        "The scores cannot be read as probabilities: the higher they are, the fewer rows are "
        "positive."
    ),
    "uneven": N_(
        "The scores cannot all be read as probabilities: in part of their range, the share of "
        "positives is far from the score."
    ),
    "unknown": N_("These rows cannot settle whether the scores can be read as probabilities."),
}


def absence(entry: Entry) -> str:
    """Why an entry has nothing that rests on probabilities."""
    if not entry.curve.has_true_negatives:
        return _(detection.NO_TRUE_NEGATIVES)
    if entry.curve.holds_probabilities:
        return _("This needs both classes, and only one is present.")
    return _("This needs scores from 0 to 1 that give the chance of a positive. These do not.")


def sentence(analysis: Analysis, entry: Entry) -> str:
    """Whether the scores can be read as probabilities. Empty if they do not look like them."""
    found = calibration_of(analysis, entry)
    if found is None:
        return ""
    text = _(VERDICTS[found.verdict]).format(
        mean=percent(found.mean_score, 1), share=percent(found.prevalence, 1)
    )
    return text + assuming.mark(analysis.assumptions)


def titled_sentence(analysis: Analysis, entry: Entry) -> str:
    said = sentence(analysis, entry)
    return said and _("{model}: {sentence}").format(model=entry.title, sentence=said)


def readings(found: Calibration) -> dict[str, str]:
    """Each figure as it is shown, by its key in the JSON."""
    intercept, slope = found.line.intercept, found.line.slope
    return {
        "observed_expected": with_interval(
            found.observed_expected, found.observed_expected_interval
        ),
        "intercept": with_interval(intercept.value, intercept.interval),
        "slope": with_interval(slope.value, slope.interval),
        "brier": significant(found.brier, 3) if found.brier < 0.01 else decimal(found.brier),
        "ece": significant(found.ece, 2),
        "ece_noise": significant(found.ece_noise, 2),
    }


def details(analysis: Analysis, found: Calibration) -> str:
    shown = readings(found)
    text = _(
        "Observed / expected {observed_expected}; intercept {intercept}; slope {slope}; Brier "
        "score {brier}."
    )
    error = _("Calibration error {ece}, where chance alone would give {ece_noise}.")
    if shown["ece_noise"] == UNDEFINED:
        error = _("Calibration error {ece}.")
    return sentences(
        text.format(**shown), error.format(**shown), assuming.assumption_note(analysis.assumptions)
    )


def fields(found: Calibration) -> dict[str, object]:
    """For the JSON."""
    intercept, slope = found.line.intercept, found.line.slope
    return {
        "verdict": found.verdict,
        "brier": found.brier,
        "ece": found.ece,
        "ece_noise": found.ece_noise,
        "observed_expected": found.observed_expected,
        "observed_expected_ci": found.observed_expected_interval,
        "intercept": intercept.value,
        "intercept_ci": intercept.interval,
        "slope": slope.value,
        "slope_ci": slope.interval,
    }
