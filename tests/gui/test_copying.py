from PySide6.QtGui import QGuiApplication

from prgui.gui.widgets.dialect_menu import DialectMenu


def test_the_chosen_dialect_is_copied_and_remembered(user, write):
    user.open(write("label,score\n1,0.75\n0,0.25\n"))
    user.menu("copy.sql")
    assert QGuiApplication.clipboard().text() == 'WHERE "score" >= 0.75'
    [mysql] = (a for a in user.tab.findChild(DialectMenu).actions() if "MySQL" in a.text())
    mysql.trigger()
    assert QGuiApplication.clipboard().text() == "WHERE `score` >= 0.75"
    QGuiApplication.clipboard().clear()
    user.menu("copy.sql")
    assert QGuiApplication.clipboard().text() == "WHERE `score` >= 0.75"


def test_a_line_that_needs_a_prepared_column_comes_with_a_warning(user, write):
    user.open(write("label,score\n1,75%\n0,25%\n"))
    told = []
    user.tab.store.told.connect(told.append)
    user.menu("copy.python")
    assert told[-1].kind == "warning"
    assert '"score" is not written as plain numbers' in told[-1].text


def test_the_methods_paragraph_is_copied_as_things_stand(user, write):
    user.open(write("label,score\n1,0.75\n0,0.25\n1,0.5\n"))
    user.menu("copy.methods")
    user.wait()
    assert "on 3 observations (2 positive)" in QGuiApplication.clipboard().text()
