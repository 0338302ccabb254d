"""The menu bar. Everything that the window can do is here, with its shortcut."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from prgui.bundled import SAMPLES
from prgui.content.figures.views import STRIP
from prgui.core import edits
from prgui.gui.shell import about
from prgui.gui.state import commands, preferences
from prgui.gui.state.store import Tab
from prgui.gui.widgets import theme
from prgui.gui.widgets.text import literal

if TYPE_CHECKING:
    from prgui.gui.shell.window import Window

Keys = QKeySequence.StandardKey


class Menus(QObject):
    """`actions` holds each action under its plain text."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._store = window, window.store
        self.actions: dict[str, QAction] = {}
        self._needing_a_model: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self.model = bar.addMenu("&Model")
        self._model(self.model)
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))
        self._store.changed.connect(self._update)
        self._store.moved.connect(self._update_history)
        self._update()

    def _add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        keys: Keys | str = "",
        always: bool = False,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(
            QKeySequence.keyBindings(keys) if isinstance(keys, Keys) else [QKeySequence(keys)]
        )
        # `triggered` passes its checked state to any callable that could take it.
        action.triggered.connect(lambda: run())
        self.actions[text.replace("&", "")] = action
        if not always:
            self._needing_a_model.append(action)
        return action

    def _file(self, menu: QMenu) -> None:
        window, opener = self._window, self._window.opener
        self._add(menu, "&New", window.start_afresh, Keys.New)
        self._add(menu, "&Open…", opener.choose, Keys.Open, always=True)
        self._add(menu, "Open a Parquet &folder…", opener.choose_folder, always=True)
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        samples = menu.addMenu("Open a sa&mple")
        for sample in SAMPLES:
            self._add(samples, sample.title, partial(opener.open_sample, sample), always=True)
        self._add(menu, "Re&load", opener.reload, Keys.Refresh)
        menu.addSeparator()
        self._add(menu, "&Save", window.saver.save, Keys.Save)
        self._add(menu, "Save &as…", window.saver.save_as, "Ctrl+Shift+S")
        self._add(menu, "&Export…", window.export, "Ctrl+E")
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q", always=True)

    def _edit(self, menu: QMenu) -> None:
        store = self._store
        self._add(menu, "&Undo", store.undo, Keys.Undo, always=True)
        self._add(menu, "&Redo", store.redo, Keys.Redo, always=True)
        menu.addSeparator()
        self._add(menu, "&Paste a table", self._window.opener.paste, Keys.Paste, always=True)
        for language, keys in zip(commands.LANGUAGES, ("Ctrl+Shift+C", ""), strict=True):
            self._add(
                menu,
                f"Copy threshold as {language}",
                partial(commands.copy_threshold, store, language),
                keys,
            )
        menu.addSeparator()
        self._add(menu, "Back to the &goal", partial(commands.return_to_goal, store), "Ctrl+G")
        self._add(menu, "P&in here", partial(commands.toggle_pin, store), "Ctrl+Shift+P")
        self._add(menu, "Remo&ve the pin", partial(commands.remove_pin, store))

    def _model(self, menu: QMenu) -> None:
        store = self._store
        self._add(menu, "Re&name", self._window.rename, "F2")
        self._add(menu, "&Hide or show", partial(commands.toggle_visible, store), "Ctrl+Shift+H")
        self._add(menu, "&Remove", partial(commands.remove, store), Keys.Delete)
        menu.addSeparator()
        self._add(
            menu, "&Change how its file is read…", self._window.opener.change_reading, "Ctrl+I"
        )
        self._add(menu, "Re&verse its scores", lambda: commands.flip(store, store.entry))
        self._threshold_sources = menu.addMenu("&Take its threshold from")
        self._threshold_sources.aboutToShow.connect(self._list_threshold_sources)
        self._needing_a_model.append(self._threshold_sources.menuAction())

    def _view(self, menu: QMenu) -> None:
        for number, tab in enumerate(get_args(Tab), 1):
            self._add(menu, tab, partial(self._store.look, None, tab), f"Ctrl+{number}")
        menu.addSeparator()
        for number, (key, view) in enumerate(STRIP.items(), 4):
            self._add(
                menu, view.title, partial(self._toggle_strip, key), f"Ctrl+{number}"
            ).setCheckable(True)
        menu.addSeparator()
        themes, group = menu.addMenu("T&heme"), QActionGroup(self)
        for name in theme.THEMES:
            action = group.addAction(
                self._add(themes, name, partial(self._window.set_theme, name), always=True)
            )
            action.setCheckable(True)
            action.setChecked(name == preferences.memory().value("theme", "System"))

    def _help(self, menu: QMenu) -> None:
        self._add(
            menu, "A short &lesson", self._window.lesson.begin, Keys.HelpContents, always=True
        )
        self._add(menu, "&Keys and mouse", partial(about.show_keys, self._window), always=True)
        self._add(menu, "&About prgui", partial(about.show_about, self._window), always=True)

    def _toggle_strip(self, key: str) -> None:
        showing = self._store.tab == "Threshold" and self._store.strip == key
        self._store.show_strip(None if showing else key)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(literal(path), partial(self._window.opener.open, [path]))
        if self._recent.isEmpty():
            self._recent.addAction("Nothing yet").setEnabled(False)

    def _list_threshold_sources(self) -> None:
        store, entry = self._store, self._store.entry
        self._threshold_sources.clear()
        others = [(other.id, other.title) for other in edits.teachers(store.analysis, entry)]
        for id, title in [(None, "Its own rows"), *others]:
            take = partial(store.do, "Take a threshold", edits.tune_on, entry.id, id)
            action = self._threshold_sources.addAction(literal(title), take)
            action.setCheckable(True)
            action.setChecked(id == entry.tuned_on)

    def _update(self) -> None:
        for action in self._needing_a_model:
            action.setEnabled(bool(self._store.analysis.entries))
        for key, view in STRIP.items():
            self.actions[view.title].setChecked(key == self._store.strip)
        self._update_history()

    def _update_history(self) -> None:
        for verb, steps in (
            ("Undo", self._store.history.past),
            ("Redo", self._store.history.future),
        ):
            self.actions[verb].setEnabled(bool(steps))
            self.actions[verb].setText(
                f"&{verb}: {literal(steps[-1][0], 40)}" if steps else f"&{verb}"
            )
