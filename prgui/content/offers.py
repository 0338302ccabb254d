"""What the window offers to do with a file's columns. An offer is no warning, and in no report."""

from collections.abc import Iterator

from prgui.content.notices import Notice
from prgui.core.analysis import Analysis
from prgui.core.data.roles import having
from prgui.core.data.source import OFFER, Source
from prgui.core.messages import Cure, Message


def offers(analysis: Analysis) -> list[Notice]:
    return [
        Notice(OFFER, message, tuple(entries), "cure")
        for source, entries in analysis.sources().items()
        if source.path
        for message in _for(source)
    ]


def _for(source: Source) -> Iterator[Message]:
    reading = source.reading
    for column in () if reading.counts else having(reading.roles, "cluster"):
        if reading.per_cluster:
            yield Message("judging_clusters", Cure("per_cluster"), column=column)
        else:
            yield Message("allowing_for_clusters", Cure("per_cluster", "max"), column=column)
    by_class = any(score.class_name for score in reading.scores)
    for remark in (remark for remark in source.doubts if remark.code == OFFER):
        if not (by_class and remark.message.code == "may_be_decision"):
            yield remark.message
