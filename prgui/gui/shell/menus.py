"""The menu bar, and the shortcuts of its actions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from prgui.bundled import SAMPLES
from prgui.content.figures.views import STRIP
from prgui.content.glossary import SAMPLE_TERMS, vocabulary_title
from prgui.content.language import N_, _
from prgui.core import edits, review
from prgui.core.frozen import frozen
from prgui.core.presentation import VOCABULARIES
from prgui.gui import desktop
from prgui.gui.compare.study_dialog import show_study
from prgui.gui.files.opener import Opener
from prgui.gui.files.saver import Saver
from prgui.gui.goal.requirements import edit_requirements
from prgui.gui.shell import about, desktop_entry
from prgui.gui.shell.language_menu import LanguageMenu
from prgui.gui.shell.languages import LanguageChoice
from prgui.gui.shell.manual import show_manual
from prgui.gui.slices.chooser import choose_slices
from prgui.gui.state import commands, preferences
from prgui.gui.state.history import worded
from prgui.gui.state.store import Store
from prgui.gui.widgets import theme
from prgui.gui.widgets.dialect_menu import DialectMenu
from prgui.gui.widgets.shortcuts import ShortcutsFirst
from prgui.gui.widgets.text import literal

Keys = QKeySequence.StandardKey
EDITING = ("undo", "redo", "paste", "remove")
"""The actions whose keys a text box needs for its text."""


@frozen()
class WindowCommands:
    """What the menus ask of the window itself."""

    start_afresh: Callable[[], object]
    export: Callable[[], object]
    close: Callable[[], object]
    rename: Callable[[], object]
    set_theme: Callable[[str], object]
    begin_lesson: Callable[[], object]
    language: LanguageChoice


class Menus(QObject):
    """`actions` holds each action under a key, such as "save" or "tab.rows"."""

    def __init__(
        self, bar: QMenuBar, store: Store, opener: Opener, saver: Saver, window: WindowCommands
    ) -> None:
        super().__init__(bar)
        self._store, self._opener, self._window = store, opener, window
        self._parent = bar.window()
        self.actions: dict[str, QAction] = {}
        self._needing_a_model: list[QAction] = []
        self._fill_file(bar.addMenu(_("&File")), saver)
        self._fill_edit(bar.addMenu(_("&Edit")))
        self.model = bar.addMenu(_("&Model"))
        self._fill_model(self.model)
        self._fill_view(bar.addMenu(_("&View")))
        self._fill_help(bar.addMenu(_("&Help")))
        ShortcutsFirst(bar, [action for key, action in self.actions.items() if key not in EDITING])
        store.changed.connect(self._update)
        store.move_began.connect(self._update_history)
        self._update()

    def _add(
        self,
        menu: QMenu,
        key: str,
        text: str,
        run: Callable[[], object],
        shortcut: Keys | str = "",
        always: bool = False,
    ) -> QAction:
        self.actions[key] = action = menu.addAction(text)
        action.setShortcuts(
            QKeySequence.keyBindings(shortcut)
            if isinstance(shortcut, Keys)
            else [QKeySequence(shortcut)]
        )
        # `triggered` passes its checked state to any callable that could take it.
        action.triggered.connect(lambda: run())
        if not always:
            self._needing_a_model.append(action)
        return action

    def _fill_file(self, menu: QMenu, saver: Saver) -> None:
        add, window, opener = partial(self._add, menu), self._window, self._opener
        add("new", _("&New"), window.start_afresh, Keys.New)
        add("open", _("&Open…"), opener.choose, Keys.Open, always=True)
        add("open_folder", _("Open a &folder…"), opener.choose_folder, always=True)
        follower = opener.follower
        add("like_saved", _("Open li&ke a saved analysis…"), follower.like_saved, always=True)
        add("like_this", _("Open like &this one…"), follower.like_this)
        self._recent = menu.addMenu(_("Open &recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        samples = menu.addMenu(_("Open a sa&mple"))
        for sample in SAMPLES:
            open_sample = partial(opener.open_sample, sample)
            title = _(SAMPLE_TERMS[sample.file].title)
            self._add(samples, f"sample.{sample.file}", title, open_sample, always=True)
        add("reload", _("Re&load"), opener.reload, Keys.Refresh)
        menu.addSeparator()
        add("save", _("&Save"), saver.save, Keys.Save)
        add("save_as", _("Save &as…"), saver.save_as, "Ctrl+Shift+S")
        add("export", _("&Export…"), window.export, "Ctrl+E")
        menu.addSeparator()
        add("quit", _("&Quit"), window.close, "Ctrl+Q", always=True)

    def _fill_edit(self, menu: QMenu) -> None:
        add, store = partial(self._add, menu), self._store
        add("undo", _("&Undo"), store.undo, Keys.Undo, always=True)
        add("redo", _("&Redo"), store.redo, Keys.Redo, always=True)
        menu.addSeparator()
        add("paste", _("&Paste a table"), self._opener.paste, Keys.Paste, always=True)
        python, sql = (partial(f, store) for f in (commands.copy_as_python, commands.copy_as_sql))
        add("copy.python", _("Copy threshold as Python"), python, "Ctrl+Shift+C")
        DialectMenu(menu, add("copy.sql", _("Copy threshold as SQL ({dialect})"), sql))
        add("copy.methods", _("Copy &methods paragraph"), partial(commands.copy_methods, store))
        menu.addSeparator()
        add("to_goal", _("Back to the &goal"), partial(commands.return_to_goal, store), "Ctrl+G")
        add("pin", _("P&in here"), partial(commands.toggle_pin, store), "Ctrl+Shift+P")
        add("unpin", _("Remo&ve the pin"), partial(commands.remove_pin, store))
        toggle_review = partial(commands.toggle_review, store)
        add("review", _("Review &band"), toggle_review, "Ctrl+B").setCheckable(True)

    def _fill_model(self, menu: QMenu) -> None:
        add, store = partial(self._add, menu), self._store
        add("rename", _("Re&name"), self._window.rename, "F2")
        add("hide", _("&Hide or show"), partial(commands.toggle_visible, store), "Ctrl+Shift+H")
        add("remove", _("&Remove"), partial(commands.remove, store), "Del")
        menu.addSeparator()
        add("reading", _("&Change how its file is read…"), self._opener.change_reading, "Ctrl+I")
        add("slice", _("&Slice by…"), partial(choose_slices, store, self._parent))
        add("require", _("Re&quirements…"), partial(edit_requirements, store, self._parent))
        add("reverse", _("Re&verse its scores"), lambda: commands.flip(store, store.entry))
        self._threshold_sources = menu.addMenu(_("&Take its threshold from"))
        self._threshold_sources.aboutToShow.connect(self._list_threshold_sources)
        self._needing_a_model.append(self._threshold_sources.menuAction())

    def _fill_view(self, menu: QMenu) -> None:
        add, store = partial(self._add, menu), self._store
        for key, tab in store.tabs.items():
            add(f"tab.{key}", _(tab.title), partial(store.look, None, key), tab.shortcut)
        menu.addSeparator()
        for number, (key, view) in enumerate(STRIP.items(), 4):
            toggle = partial(self._toggle_strip, key)
            keys = f"Ctrl+{number}" if number < 10 else ""
            add(f"strip.{key}", _(view.title), toggle, keys).setCheckable(True)
        menu.addSeparator()
        add(
            "table",
            _("Table for a &paper…"),
            partial(show_study, store, self._parent),
            "Ctrl+T",
        )
        vocabularies, one_of = menu.addMenu(_("&Vocabulary")), QActionGroup(self)
        for name in VOCABULARIES:
            speak = partial(store.do, N_("Change the vocabulary"), edits.set_vocabulary, name)
            action = self._add(vocabularies, f"vocabulary.{name}", vocabulary_title(name), speak)
            one_of.addAction(action).setCheckable(True)
        themes, group = menu.addMenu(_("T&heme")), QActionGroup(self)
        for key, (title, _palette) in theme.THEMES.items():
            choose = partial(self._window.set_theme, key)
            action = self._add(themes, f"theme.{key}", _(title), choose, always=True)
            group.addAction(action)
            action.setCheckable(True)
            action.setChecked(key == theme.remembered())
        for key, action in LanguageMenu(menu, self._window.language).choices.items():
            self.actions[f"language.{key}"] = action

    def _fill_help(self, menu: QMenu) -> None:
        add = partial(self._add, menu, always=True)
        add("manual", _("&Manual"), partial(show_manual, self._parent), Keys.HelpContents)
        add("lesson", _("A short &lesson"), self._window.begin_lesson)
        add("keys", _("&Keys and mouse"), partial(about.show_keys, self._parent))
        menu.addSeparator()
        if here := desktop.current():
            toggle = partial(desktop_entry.toggle, self._store, here)
            entry = add("desktop", desktop_entry.title(here), toggle)
            menu.aboutToShow.connect(lambda: entry.setText(desktop_entry.title(here)))
        add("about", _("&About prgui"), partial(about.show_about, self._parent))

    def _toggle_strip(self, key: str) -> None:
        showing = self._store.tab == "threshold" and self._store.strip == key
        self._store.show_strip(None if showing else key)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(literal(path), partial(self._opener.open, [path]))
        if self._recent.isEmpty():
            self._recent.addAction(_("Nothing yet")).setEnabled(False)

    def _list_threshold_sources(self) -> None:
        store, entry = self._store, self._store.entry
        self._threshold_sources.clear()
        split = entry.predictions.tuning is not None

        def offer(title: str, run: Callable[[], object], current: bool) -> None:
            action = self._threshold_sources.addAction(title, run)
            action.setCheckable(True)
            action.setChecked(current)

        own = entry.tuned_on is None and not entry.kept
        offer(
            _("Its own rows"),
            self._end_split if split else partial(self._take, None),
            own and not split,
        )
        if not entry.predictions.source.detection:
            offer(_("Some rows of its file, to judge the others…"), self._split, own and split)
        for other in edits.teachers(store.analysis, entry):
            offer(literal(other.title), partial(self._take, other.id), other.id == entry.tuned_on)

    def _split(self) -> None:
        if self._store.entry.tuned_on is not None:
            self._take(None)
        self._opener.change_reading()
        if self._opener.dialog:
            self._opener.dialog.tune_where.setFocus()

    def _end_split(self) -> None:
        self._take(None)
        commands.amend(self._store, N_("Tune on all rows"), lambda o: o.having("tune_where", ()))

    def _take(self, teacher: int | None) -> None:
        self._store.do(N_("Take a threshold"), edits.tune_on, self._store.entry.id, teacher)

    def _update(self) -> None:
        store = self._store
        for action in self._needing_a_model:
            action.setEnabled(bool(store.analysis.entries))
        if store.analysis.entries and store.entry.predictions.source.detection:
            for key in ("reading", "reverse"):
                self.actions[key].setEnabled(False)
        for key in store.tabs:
            self.actions[f"tab.{key}"].setVisible(key in store.offered_tabs)
        for key in STRIP:
            self.actions[f"strip.{key}"].setChecked(key == store.strip)
            self.actions[f"strip.{key}"].setVisible(key in (store.offered_views or STRIP))
        self.actions[f"vocabulary.{store.analysis.vocabulary}"].setChecked(True)
        self.actions["review"].setChecked(review.is_on(store.analysis))
        self._update_history()

    def _update_history(self) -> None:
        history = self._store.history
        for key, steps, plain, named in (
            ("undo", history.past, _("&Undo"), _("&Undo: {change}")),
            ("redo", history.future, _("&Redo"), _("&Redo: {change}")),
        ):
            self.actions[key].setEnabled(bool(steps))
            self.actions[key].setText(
                named.format(change=literal(worded(steps[-1][0]), 40)) if steps else plain
            )
