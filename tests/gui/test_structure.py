"""Clusters, bands and dates are set in the window, and the Rows tab is filtered."""

from prgui.core.curves.counts import CELLS
from prgui.core.data.conditions import Condition

SCANS = "patient_id,site,age,on,label,score\n" + "".join(
    f"P{n // 2},{'ab'[n % 3 > 0]},{n},0{1 + n % 2}/03/2026,{n % 2},{n % 2 / 3 + n / 200}\n"
    for n in range(80)
)


def listed(user):
    return user.space.pages["rows"].table.rows.length


def test_a_notice_makes_the_cluster_then_judges_clusters_then_rows_again(user, write):
    user.open(write(SCANS))
    bar, sizes = user.space.notices.bar, []
    assert '"patient_id" repeat' in bar.text.text()
    for _ in range(3):
        user.click(bar.offer)
        user.wait()
        rows = user.store.entry.predictions.rows
        sizes.append((len(rows.numbers), rows.clusters() is not None))
    assert sizes == [(80, True), (40, False), (80, True)]
    user.click(bar.second)
    user.wait()
    assert not bar.isVisible()


def test_the_dialog_takes_cuts_a_date_order_and_a_way_to_judge(user, write):
    user.open(write(SCANS))
    user.menu("reading")
    user.wait()
    dialog = user.window.opener.dialog
    assert not dialog.details.isVisible()
    user.choose(dialog.table.roles["age"], "bands")
    user.wait()
    user.type(dialog.details.bands, "age=40; score")
    user.wait()
    user.choose(dialog.table.roles["on"], "time")
    user.wait()
    user.click(dialog.cures[0])
    user.wait()
    user.choose(dialog.table.roles["patient_id"], "cluster")
    user.wait()
    user.choose(dialog.details.boxes["per_cluster"], "mean")
    user.wait()
    user.click(dialog.accept_button)
    user.wait()
    reading = user.store.entry.predictions.source.reading
    assert reading.cuts == (("age", (40,)), ("score", ()))
    assert (reading.form.date_order, reading.per_cluster) == ("dmy", "mean")


def test_a_filter_narrows_only_the_list_and_its_copy(user, write):
    user.open(write(SCANS))
    before = user.store.analysis
    user.store.show_rows(CELLS, where=(Condition("site", "=", ("a",)),))
    user.wait()
    assert (listed(user), user.space.pages["rows"].filter.text()) == (27, "site=a")
    user.type(user.space.pages["rows"].filter, "site=a; age<10")
    user.wait()
    assert sorted(row[-2] for row in list(user.space.pages["rows"].table.texts(None))[1:]) == [
        "0",
        "3",
        "6",
        "9",
    ]
    assert user.store.analysis is before


def test_a_faulty_filter_says_why_and_lists_nothing(user, write):
    user.open(write(SCANS))
    user.store.show_rows(CELLS)
    user.wait()
    for text, why in (("site", "no condition"), ("town=a", "no column"), ("site=c", "No row")):
        user.type(user.space.pages["rows"].filter, text)
        user.wait()
        assert (why in user.space.pages["rows"].why.text(), listed(user)) == (True, 0)
    user.type(user.space.pages["rows"].filter, "")
    user.wait()
    assert listed(user) == 80
