"""A methods paragraph for a paper: what was done in this analysis, and nothing that was not."""

from collections.abc import Iterator

from prgui.content import detection, provenance
from prgui.content.language import _, ngettext, sentences
from prgui.content.messages import Audience, say
from prgui.content.numbers import count, exact_percent
from prgui.content.quoting import listed, quoted
from prgui.content.report.criteria import observations, thresholds
from prgui.core import drift, study
from prgui.core.analysis import Analysis
from prgui.core.data.roles import having
from prgui.core.data.source import Source
from prgui.core.findings import Findings
from prgui.core.presentation import STANDARD
from prgui.core.uncertainty.sampling import Sampling
from prgui.version import __version__


def paragraph(analysis: Analysis, findings: Findings) -> str:
    if analysis.shown() and len(detection.detectors(analysis)) == len(analysis.ranking()):
        return sentences(*dict.fromkeys(_of_detectors(analysis, findings)))
    samplings = {Sampling.of(entry.curve, analysis.assumptions) for entry in analysis.shown()}
    said = (
        *_sample(analysis),
        *(text for source in analysis.sources() for text in _preparation(source)),
        *_assumptions(analysis, samplings),
        *thresholds(analysis),
        _resampling(analysis, findings),
        *_measures(analysis, findings),
        _terms(analysis),
        *_intervals(analysis, samplings),
        *_money(analysis),
        *_comparisons(analysis, findings),
        *_other_tests(analysis, findings),
        _("The analysis was made with prgui {version}.").format(version=__version__),
    )
    return sentences(*dict.fromkeys(said))


def _of_detectors(analysis: Analysis, findings: Findings) -> Iterator[str]:
    for source in analysis.sources():
        if source.detection:
            text = _("We evaluated {file}: {reading}.")
            yield text.format(file=source.name, reading=detection.reading(source, source.detection))
        yield from _preparation(source)
    yield _(detection.METHOD)
    yield from thresholds(analysis)
    yield _resampling(analysis, findings)
    yield _(
        "Average precision (AP) is the area under the steps of each class's precision-recall "
        "curve, and macro AP its unweighted mean. COCO's figures were computed by hotcoco. "
        "Confidence intervals are Wilson's at 95%, on an effective sample size derived from each "
        "picture's influence on the figure."
    )
    if findings.comparisons:
        yield _(
            "Detectors were compared in macro AP by two-sided tests at the 5% level, from those "
            "influences, paired by picture where they share a truth, with Holm's adjustment."
        )
    if findings.slices:
        yield _(
            "Recall was compared between sizes of object by Fisher's mid-p test, stepwise, with "
            "Bonferroni's correction at 5% for each class."
        )
    yield _("The analysis was made with prgui {version}.").format(version=__version__)


def _terms(analysis: Analysis) -> str:
    """The paragraph has the journals' terms, and so must tie them to those of the tables."""
    if analysis.vocabulary != STANDARD:
        return ""
    return _("Sensitivity is reported as recall, and positive predictive value as precision.")


def _titles(analysis: Analysis, role: str) -> str:
    """The columns that have the role for any shown model; empty if none has."""
    columns = (column for entry in analysis.shown() for column in entry.predictions.rows.columns)
    return listed(dict.fromkeys(column.title for column in columns if column.role == role))


def _sample(analysis: Analysis) -> Iterator[str]:
    shown, models = analysis.shown(), len(analysis.ranking())
    sizes = sorted({entry.curve.size for entry in shown})
    (least, positives), most = sizes[0], sizes[-1][0]
    if len(sizes) == 1:
        text = ngettext(
            "We evaluated {n} model on {observations} ({positives} positive).",
            "We evaluated {n} models on {observations} ({positives} positive).",
            models,
        )
    elif least == most:
        text = ngettext(
            "We evaluated {n} model on {observations}.",
            "We evaluated {n} models on {observations}.",
            models,
        )
    else:
        text = _("We evaluated the models on {least} to {observations} each ({events} positive).")
    fewest, commonest = (count(end(size[1] for size in sizes)) for end in (min, max))
    span = _("{low} to {high}").format(low=fewest, high=commonest)
    yield text.format(
        n=count(models), observations=observations(most), least=count(least),
        positives=count(positives), events=fewest if fewest == commonest else span,
    )  # fmt: skip
    if any(entry.class_name is not None for entry in shown):
        yield _(
            "Each class was evaluated against the rest with a threshold of its own, and a model's "
            "overall figure is the unweighted mean over the classes that occur."
        )
    if all(not (source.omissions or _partly(source)) for source in analysis.sources()):
        yield _("No rows were excluded.")


def _partly(source: Source) -> list[str]:
    """About the rows that count for some models only."""
    dropped = (remark for remark in source.remarks if remark.code == "rows_dropped")
    return [say(remark.message, Audience.REPORT) for remark in dropped]


def _preparation(source: Source) -> Iterator[str]:
    if source.omissions:
        text = _("Excluded from {file}: {omissions}.")
        yield text.format(file=source.name, omissions=provenance.left_out(source))
    yield from _partly(source)
    if any(remark.code == "beyond_limit" for remark in source.remarks):
        yield _("Values reported as below or above a limit were ranked just beyond it, as ties.")
    if way := source.reading.per_cluster:
        text = _(
            "The rows of each {column} formed one observation, which had their mean score and was "
            "positive if any of them was."
        )
        if way == "max":
            text = _(
                "The rows of each {column} formed one observation, which had their most positive "
                "score and was positive if any of them was."
            )
        yield text.format(column=listed(having(source.reading.roles, "cluster")))


def _assumptions(analysis: Analysis, samplings: set[Sampling]) -> Iterator[str]:
    prevalence, volume = analysis.assumptions.prevalence, analysis.assumptions.volume
    if any(sampling.rows == "counted" for sampling in samplings):
        yield _("Tabulated counts were treated as that many observations.")
    if any(sampling.weighted for sampling in samplings):
        text = _("Observations were weighted by {column}.")
        yield text.format(column=_titles(analysis, "weight"))
    if prevalence:
        yield _(
            "The classes were reweighted to an assumed prevalence of {share} for every figure that "
            "depends on prevalence; the confusion matrix holds the observed counts."
        ).format(share=exact_percent(prevalence))
    if volume:
        text = _("Expected counts are for {observations}.")
        yield text.format(observations=observations(volume))


def _resampling(analysis: Analysis, findings: Findings) -> str:
    outlooks = {id: found for id, found in findings.outlooks.items() if found}
    if not outlooks:
        return ""
    numbers = sorted({found.resamples for found in outlooks.values()})
    n = count(numbers[0])
    if len(numbers) > 1:
        n = _("{low} to {high}").format(low=n, high=count(numbers[-1]))
    text = _(
        "Performance on new data was estimated from {n} bootstrap resamples, by choosing the "
        "threshold again in each and evaluating it on the observations left out."
    )
    if all(analysis.entry(id).curve.clustered for id in outlooks):
        text = _(
            "Performance on new data was estimated from {n} bootstrap resamples of whole clusters, "
            "by choosing the threshold again in each and evaluating it on the clusters left out."
        )
    return text.format(n=n)


def _measures(analysis: Analysis, findings: Findings) -> Iterator[str]:
    yield _(
        "Discrimination was measured by average precision (AP, the area under the steps of the "
        "precision-recall curve) and by the area under the ROC curve (AUC)."
    )
    if analysis.max_fpr:
        yield _(
            "The partial AUC, up to a false positive rate of {limit}, was standardised by "
            "McClish's method."
        ).format(limit=exact_percent(analysis.max_fpr))
    if findings.calibrated:
        yield _(
            "Calibration was assessed by the observed/expected ratio, the intercept and slope of "
            "logistic regressions on the logit of the score, the Brier score and the expected "
            "calibration error."
        )


def _intervals(analysis: Analysis, samplings: set[Sampling]) -> Iterator[str]:
    known = {sampling for sampling in samplings if sampling.has_method(within_class=True)}
    if known != samplings:
        yield _(
            "No confidence intervals or tests are given for clustered observations that are "
            "weighted or tabulated."
        )
    if not known:
        return
    yield _(
        "Confidence intervals are at 95%: Wilson's for proportions; log intervals for likelihood "
        "ratios; and for AP and AUC, Wilson's on an effective sample size derived from each "
        "observation's influence on the figure (DeLong's variance for AUC)."
    )
    if any(sampling.weighted for sampling in known):
        yield _("With weights they are approximate, and use Kish's effective sample size.")
    clustered = {sampling.clustered for sampling in known}
    if analysis.assumptions.prevalence and False in clustered:
        yield _(
            "At the assumed prevalence, positive predictive value and AP have logit intervals "
            "instead, and other figures that depend on it combine the intervals of sensitivity "
            "and specificity."
        )
    if True not in clustered:
        yield _("Observations were taken to be independent.")
        return
    yield _(
        "Intervals and tests allow for clustering by {column}: influences were summed within each "
        "cluster, with a Student's t correction for few clusters, and no interval is narrower than "
        "for independent observations."
    ).format(column=_titles(analysis, "cluster"))
    if False in clustered:
        yield _("Observations without clusters were taken to be independent.")
    if analysis.assumptions.prevalence:
        yield _("With clusters, the figures that depend on the assumed prevalence have none.")


def _money(analysis: Analysis) -> Iterator[str]:
    curves = [entry.curve for entry in analysis.shown()]
    if column := _titles(analysis, "amount"):
        yield _("Amounts were taken from {column}.").format(column=column)
        if any(Sampling.of(curve).has_method(within_class=True) for curve in curves):
            yield _(
                "The share of the positives' amount that was detected has Wilson's interval, on "
                "an effective number of equal amounts."
            )
    if analysis.goal.prices and not all(curve.clustered for curve in curves):
        yield _("The total cost has the gamma interval of Fay and Feuer.")


def _comparisons(analysis: Analysis, findings: Findings) -> Iterator[str]:
    tested = findings.comparisons.tested("roc_auc")
    if not tested:
        return
    paired = {way is not None for way in tested.pairings()}
    if tested.tested("ap"):
        yield _(
            "Models were compared by two-sided tests at the 5% level: DeLong's for AUC, and its "
            "analogue from the influences for AP."
        )
    else:
        yield _("Models were compared in AUC by DeLong's two-sided test at the 5% level.")
    if len(paired) == 2:
        yield _("These tests were paired for models that share their observations, else unpaired.")
    else:
        yield _("These tests were paired.") if True in paired else _("These tests were unpaired.")
    if tested.most_shared_rows():
        yield _("Each pair was compared on the observations that both models had.")
    if len(tested) > 1:
        text = _("P-values were adjusted by Holm's method over the {n} pairs of models.")
        yield text.format(n=count(len(tested)))


def _other_tests(analysis: Analysis, findings: Findings) -> Iterator[str]:
    if duels := [pair for pair, duel in findings.duels.items() if duel.result != "not_tested"]:
        text = _(
            "Sensitivity and specificity at the threshold were compared with those of {decisions} "
            "on the same observations, with Newcombe's interval for paired differences and "
            "McNemar's mid-p test, unadjusted for multiplicity."
        )
        if any(entry.curve.clustered or entry.curve.weighted for pair in duels for entry in pair):
            text = _(
                "Sensitivity and specificity at the threshold were compared with those of "
                "{decisions} on the same observations, with Newcombe's interval for paired "
                "differences and a normal test that allows for the weights or clusters, unadjusted "
                "for multiplicity."
            )
        yield text.format(decisions=listed(dict.fromkeys(rival.title for _own, rival in duels)))
    if any(p >= 0 for result in findings.results for p in result.p.values()):
        yield _(
            "The p-values of the results table are paired, against {reference}, and unadjusted; "
            "its note names the tests."
        ).format(reference=quoted(study.choices(analysis).reference))
    sliced = (found.slicing for found in findings.slices.values() if found.oddities is not None)
    titles = [parts[0].column.title for one in sliced for parts in one.columns if len(parts) > 1]
    if titles:
        yield _(
            "In subgroups by {columns}, sensitivity and the false positive rate at the common "
            "threshold were each compared with those of the other subgroups by Fisher's mid-p "
            "test, stepwise, with Bonferroni's correction at 5% for each model."
        ).format(columns=listed(dict.fromkeys(titles)))
    if any(shift.p >= 0 for own in drift.shifts(analysis).values() for shift in own):
        yield _(
            "Prevalence, the share of positive calls, sensitivity and the false positive rate were "
            "compared with those of the earlier analysis, at its threshold, by Fisher's mid-p test "
            "with Holm's adjustment at 5%."
        )
