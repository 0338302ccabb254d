"""Every option of reading can be set in the window, and takes effect."""

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from prgui.gui.files import choosers, typed_values

KINDS = "label,score\nattack_dos,0.9\nattack_scan,0.8\nnormal,0.4\nprobe,0.3\nnormal,0.1\n"
RATINGS = "label,score\n5,0.9\n4,0.8\n3,0.4\n2,0.3\n1,0.1\n"
PLAIN = "label,score\n1,0.9\n0,0.1\n"


@pytest.fixture
def ask(user):
    """Open some files, and return the dialog that comes up."""

    def ask(*paths):
        user.open(*paths)
        return user.window.opener.dialog

    return ask


def said(user):
    user.wait()
    text = user.window.opener.dialog.summary.text.text()
    assert "--" not in text
    return text


def cures(dialog):
    return [offer.text() for offer in dialog.cures if offer.isVisible()]


def pick(user, box, value):
    user.choose(box, value)
    return said(user)


@pytest.mark.parametrize(
    ("rows", "typed", "positives"),
    [(RATINGS, ">=4", 2), (KINDS, "attack*", 2), (KINDS, "attack*; probe", 3), (KINDS, "probe", 1)],
)
def test_a_positive_class_can_be_typed_and_enter_does_not_close(
    user, write, ask, rows, typed, positives
):
    dialog = ask(write(rows))
    user.type(dialog.positive.field, typed)
    assert said(user).startswith(f"5 rows, {positives} positive")
    QTest.keyClick(dialog.positive, Qt.Key.Key_Return)
    assert said(user).startswith(f"5 rows, {positives} positive")
    assert dialog.isVisible()


def test_a_filter_typed_without_enter_is_never_passed_over(user, write, ask, qtbot, monkeypatch):
    monkeypatch.setattr(typed_values, "TYPING_MS", 1)
    dialog = ask(write(KINDS))
    pick(user, dialog.positive, "attack_dos")
    QTest.keyClicks(dialog.where, "score>0.2; ")
    assert not dialog.accept_button.isEnabled()
    qtbot.waitUntil(dialog.accept_button.isEnabled)
    assert dialog.where.text() == "score>0.2; "
    user.click(dialog.accept_button)
    assert sum(user.matrix()) == 4


def test_cancel_leaves_out_the_doubtful_file_alone_even_while_typing(user, write, ask):
    dialog = ask(write(KINDS), write(PLAIN, "plain.csv"))
    dialog.where.setFocus()
    QTest.keyClicks(dialog.where, "score>0.2")
    QTest.keyClick(dialog.where, Qt.Key.Key_Escape)
    user.wait()
    assert user.names() == ["plain"]


def test_labels_are_joined_by_two_ids_or_by_position(user, write, ask, monkeypatch):
    labels = write("user,item,label\n2,2,0\n2,1,0\n1,2,1\n1,1,1\n", "labels.csv")
    monkeypatch.setattr(choosers, "files_to_open", lambda parent: [labels])
    dialog = ask(write("user,item,score\n1,1,0.9\n1,2,0.8\n2,1,0.3\n2,2,0.1\n"))
    user.click(dialog.labels)
    user.wait()
    assert "position" in pick(user, dialog.join, "position")
    pick(user, dialog.join, "id")
    for name in ("user", "item"):
        pick(user, dialog.table.roles[name], "id")
    user.click(dialog.accept_button)
    assert user.matrix() == (2, 0, 0, 2)


def test_which_sheet_is_asked_and_not_assumed(user, ask, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        for name, times in (("first", 2), ("second", 3)):
            rows = pd.DataFrame({"label": [1, 0] * times, "score": [0.9, 0.2] * times})
            rows.to_excel(book, sheet_name=name, index=False)
    dialog = ask(path)
    assert cures(dialog) == ['Sheet "first"', 'Sheet "second"']
    assert not (dialog.accept_button.isEnabled() or dialog.encoding.isVisible())
    user.click(dialog.cures[1])
    assert (said(user)[:6], dialog.sheet.currentText()) == ("6 rows", "second")
    assert pick(user, dialog.sheet, "first").startswith("4 rows")


def test_an_encoding_can_be_named_for_a_file_that_cannot_be_previewed(user, write):
    user.open(write("label,score,město\n1,0.9,Plzeň ťa\n0,0.2,Ťa\n".encode("cp1250")))
    user.click(user.window.messages.offer)
    user.wait()
    dialog = user.window.opener.dialog
    assert (dialog.encoding.isVisible(), cures(dialog)) == (True, [])
    user.type(dialog.encoding.field, "klingon")
    assert 'no text encoding called "klingon"' in said(user)
    pick(user, dialog.encoding, "windows-1250")
    assert list(dialog.table.roles) == ["label", "score", "město"]
    user.click(dialog.accept_button)
    assert user.matrix() == (1, 0, 0, 1)


def test_another_encoding_drops_the_names_that_were_misread(user, write, ask):
    dialog = ask(write("label,score\nспам,0.9\nнорма,0.2\nспам,0.7\n".encode("cp1251")))
    user.click(dialog.cures[0])
    user.wait()
    assert '"спам"' in pick(user, dialog.encoding, "windows-1251")
    assert pick(user, dialog.positive, "спам").startswith("3 rows, 2 positive")


def test_another_positive_class_takes_its_own_column_of_scores(user, write):
    user.open(write("label,p_no,p_yes\nyes,0.1,0.9\nno,0.8,0.2\nno,0.6,0.4\n"))
    user.menu("reading")
    user.wait()
    dialog = user.window.opener.dialog
    assert 'score "p_no"' in pick(user, dialog.positive, "no")
    user.click(dialog.accept_button)
    assert user.matrix() == (2, 0, 0, 1)


def test_several_labels_can_be_chosen(user, write):
    user.open(write("cat,dog,cat_score,dog_score\n1,0,0.9,0.2\n0,1,0.2,0.8\n1,1,0.7,0.6\n"))
    user.menu("reading")
    user.wait()
    dialog = user.window.opener.dialog
    pick(user, dialog.table.roles["cat"], "label")
    assert dialog.options.label == ("cat",)
    pick(user, dialog.table.roles["dog"], "another_label")
    user.click(dialog.accept_button)
    assert [entry.class_name for entry in user.store.analysis.entries] == ["cat", "dog"]


def test_an_offered_class_replaces_a_mistyped_one(user, write, ask):
    dialog = ask(write("label,score\ndos,0.9\ndos,0.8\nscan,0.4\nnormal,0.1\n"))
    user.type(dialog.positive.field, "doss")
    user.wait()
    user.click(dialog.cures[cures(dialog).index('"dos" is positive')])
    assert (said(user)[:18], dialog.positive.currentText()) == ("4 rows, 2 positive", "dos")


def test_partial_rows_can_be_kept_once_rows_may_be_left_out(user, write, ask):
    dialog = ask(write("label,score_a,score_b\n1,.9,\n1,.8,.7\n0,.3,.6\n0,.1,.2\n"))
    assert not dialog.keep_partial.isVisible()
    for box in (dialog.drop_missing, dialog.keep_partial):
        box.click()
        user.wait()
    user.click(dialog.accept_button)
    user.wait()
    assert sorted(entry.curve.size[0] for entry in user.store.analysis.entries) == [3, 4]


@pytest.mark.parametrize(
    ("last", "doubted"),
    [
        ({"label": ["cat", "dog", "dog", "cat"]}, "label"),
        ({"label": [1, 0, 0, 1], "late": [0.9, 0.2, None, 0.7]}, "late"),
    ],
)
def test_the_doubted_column_is_brought_into_view(user, ask, write, last, doubted):
    notes = {f"note {n}": list("wxyz") for n in range(30)}
    table = pd.DataFrame({"score": [0.9, 0.1, 0.2, 0.8], **notes, **last})
    dialog = ask(write(table.rename(columns={"late": "score_late"}).to_csv(index=False)))
    name = next(name for name in dialog.table.roles if name.endswith(doubted))
    assert name in said(user)
    box = dialog.table.roles[name]
    assert box.visibleRegion().boundingRect() == box.rect()
    dialog.reject()
