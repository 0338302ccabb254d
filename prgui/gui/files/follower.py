"""Opening new files like a saved analysis, or like the one that is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from prgui.content.language import _
from prgui.content.messages import Audience, say
from prgui.content.messages.cures import button_text
from prgui.core.errors import Refusal
from prgui.core.messages import Cure
from prgui.following import ALLOWED
from prgui.gui.files import choosers
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store
from prgui.opening import Request


class Follower:
    """It makes the requests, and offers the cure for one that is refused. `send` opens them."""

    def __init__(self, window: QWidget, store: Store, send: Callable[[Request], None]) -> None:
        self._window, self._store, self._send = window, store, send

    def like_saved(self) -> None:
        if path := choosers.analysis_to_follow(self._window):
            self.choose_files(Request(like=path))

    def like_this(self) -> None:
        history = self._store.history
        path = None if history.modified else history.path
        self.choose_files(Request(like=path, like_open=history.present))

    def choose_files(self, request: Request) -> None:
        if paths := choosers.files_to_open(self._window, _("Open the new predictions")):
            self._send(replace(request, paths=tuple(paths)))

    def refused(self, request: Request, refusal: Refusal) -> None:
        text, cures = say(refusal, Audience.WINDOW), refusal.message.cures
        cure = next((cure for cure in cures if cure.option in ALLOWED), None)
        if cure is None:
            self._store.told.emit(Announcement(text, topic=request.paths))
            return
        if cure.option == "sheet":
            # Of a sheet a month, the last is the likeliest.
            cure = cures[-1]
        offer = _("Choose the labels…") if cure.option == "labels" else button_text(cure)
        again = partial(self._again, request, cure)
        self._store.told.emit(Announcement(text, "error", offer, again, request.paths))

    def _again(self, request: Request, cure: Cure) -> None:
        if cure.option == "labels":
            cure = Cure("labels", *choosers.files_to_open(self._window, _("Open the new labels")))
        self._send(replace(request, options=request.options.cured(cure)))
