"""The command that adds prgui to the desktop's menu, or takes it out again."""

from prgui.content.language import _
from prgui.core.errors import Refusal, cause_of
from prgui.core.progress import Progress
from prgui.gui import desktop
from prgui.gui.state.announcement import Announcement
from prgui.gui.state.store import Store

TOPIC = "the desktop's menu"


def title(here: desktop.Desktop) -> str:
    if here.has_entry():
        return _("Remove prgui from the &desktop's menu")
    return _("Add prgui to the &desktop's menu")


def toggle(store: Store, here: desktop.Desktop) -> None:
    def change(progress: Progress) -> Announcement:
        try:
            return _remove(here) if here.has_entry() else _add(here)
        except OSError as error:
            path = str(error.filename or "prgui")
            raise Refusal("not_written", path=path, cause=cause_of(error)) from error

    store.write(_("Changing the desktop's menu"), TOPIC, change, store.told.emit)


def _add(here: desktop.Desktop) -> Announcement:
    if missing := here.add(desktop.launcher()):
        text = _(
            "prgui is in the desktop's menu. For .prgui files to open with it, install "
            "{packages}, then remove it from the menu and add it again."
        )
        return Announcement(text.format(packages=_(", ").join(missing)), "warning", topic=TOPIC)
    return Announcement(_("prgui is in the desktop's menu, and .prgui files open with it."), "done")


def _remove(here: desktop.Desktop) -> Announcement:
    here.remove()
    return Announcement(_("prgui is no longer in the desktop's menu."), "done")
