"""Detections that come without their truth, or a truth without detections, wait for the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from prgui.content.language import _
from prgui.content.messages import Audience, say
from prgui.core.analysis import Analysis
from prgui.gui.files import choosers
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.opening import Delivery, Request

DETECTIONS, TRUTH = "boxes_need_truth", "truth_for_detections"
"""The codes with which each half is refused when it comes alone."""
TOPIC = "half of a detector"


def at_open_overlap(request: Request, analysis: Analysis) -> Request:
    """Further detectors are judged at the overlap of those that are open."""
    overlaps = [s.options.iou for s in analysis.sources() if s.detection and s.options.iou]
    if not overlaps or request.options.iou:
        return request
    from prgui.loading.boxes.kinds import kind_of

    if not all(map(kind_of, request.paths)):
        return request
    return replace(request, options=replace(request.options, iou=overlaps[0]))


class TruthAsker(QObject):
    def __init__(self, window: QWidget, store: Store, open: Callable[[Request], None]) -> None:
        super().__init__(window)
        self._window, self._store, self._open = window, store, open
        self._waiting: dict[str, Request] = {}
        store.swapped.connect(self._forget)

    def take_halves(self, delivery: Delivery) -> Delivery:
        """Ask for what they lack, or join them to what was given just before. The rest is left."""
        before = self._waiting
        self._forget()
        for code in (DETECTIONS, TRUTH):
            own = {path: fault for path, fault in delivery.refused if fault.message.code == code}
            if not own or (code == TRUTH and len(delivery.refused) > 1):
                continue
            rest = tuple(pair for pair in delivery.refused if pair[0] not in own)
            delivery = replace(delivery, refused=rest)
            halves = before | {code: replace(delivery.request, paths=tuple(own))}
            if len(halves) == 2:
                self._join(halves[DETECTIONS], halves[TRUTH].paths[0])
                break
            self._waiting = halves
            text = "\n".join(say(fault, Audience.WINDOW) for fault in own.values())
            choose = partial(self._choose, halves[code]) if code == DETECTIONS else None
            self._store.told.emit(
                Announcement(text, "warning", _("Choose the truth…"), choose, TOPIC)
            )
            break
        return delivery

    def _forget(self) -> None:
        self._waiting = {}
        self._store.settled.emit(TOPIC)

    def _choose(self, detections: Request) -> None:
        known = (s.options.labels for s in self._store.analysis.sources() if s.detection)
        if truth := choosers.truth_to_open(self._window, next(known, None) or detections.paths[0]):
            self._join(detections, truth)

    def _join(self, detections: Request, truth: str) -> None:
        self._open(replace(detections, options=replace(detections.options, labels=truth)))
