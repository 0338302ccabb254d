"""The manual, as Help shows it."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextDocument

from prgui.bundled import shipped
from prgui.gui.shell.manual import Manual


def read(user):
    user.menu("manual")
    return user.window.findChild(Manual)


def test_every_link_and_picture_of_every_page_leads_somewhere(user):
    pages, root = read(user).pages, shipped("")
    pictures = 0
    for path in (*root.glob("README*.md"), *root.glob("docs/*.md")):
        for mark, link in re.findall(r"(!?)\[[^]]*]\((?!http)([^)]+)\)", path.read_text("utf-8")):
            pages.anchorClicked.emit(QUrl.fromLocalFile(path))
            if mark:
                kind = QTextDocument.ResourceType.ImageResource
                assert 100 < pages.document().resource(kind, QUrl(link)).width() < pages.width()
                pictures += 1
                continue
            pages.anchorClicked.emit(QUrl(link))
            file, _sign, heading = link.partition("#")
            assert (path.parent / (file or path.name)).samefile(pages.source().toLocalFile())
            assert not heading or f'name="{heading}"' in pages.toHtml(), (path.name, link)
    assert pictures


def test_a_link_goes_to_its_heading_and_back_comes_back(user):
    manual = read(user)
    manual.pages.anchorClicked.emit(QUrl("docs/tour.md#choose-among-models"))
    user.pump()
    corner = manual.pages.rect().center() / 20
    assert manual.pages.cursorForPosition(corner).block().text() == "Choose among models"
    user.click(manual.back)
    assert manual.pages.toPlainText().startswith("prgui\n")


def test_a_web_link_goes_to_the_browser(user, monkeypatch):
    opened, pages = [], read(user).pages
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    pages.anchorClicked.emit(QUrl("https://example.org/"))
    assert (opened, pages.source().fileName()) == ([QUrl("https://example.org/")], "README.md")


def test_a_chinese_window_starts_at_the_chinese_page(user):
    user.menu("language.zh")
    assert read(user).pages.source().fileName() == "README.zh.md"
