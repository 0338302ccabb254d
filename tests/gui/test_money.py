"""Money in the window, with no flags."""

import pytest

from prgui.gui.files import autosave
from tests.core.test_money import SMALL
from tests.gui.test_recovery import crash, take_offer

PAYMENTS = SMALL + "".join(f"{int(n % 2)},0.1,{n % 2 * 2}\n" for n in range(60))


def shown(user):
    grid = user.tab.metrics.money.grid
    return {key: grid.lines[key].figures[0] for key, name in grid.names.items() if name.isVisible()}


def accept(user, words):
    bar = user.space.notices.bar
    for _ in user.space.notices.notices:
        if words not in bar.text.text():
            user.click(user.space.notices.next)
    assert words in bar.text.text()
    user.click(bar.offer)
    user.wait()


def test_an_amount_is_offered_and_nothing_about_money_shows_until_it_is_taken(user, write):
    user.open(write(PAYMENTS))
    rule = user.space.goal.rule
    assert not shown(user)
    assert not user.tab.views.links["cost"].isVisible()
    assert rule.view().isRowHidden(rule.findData("loss"))
    accept(user, "holds amounts")
    assert shown(user).keys() == {"amount_caught", "amount_missed", "amount_recall"}
    assert not rule.view().isRowHidden(rule.findData("loss"))


def test_paging_through_the_notices_discards_none(user, write):
    rows = (f"{n % 2},{n % 2 / 3 + n / 200},{n + 1},{'ab'[n % 3 > 0]}\n" for n in range(40))
    user.open(write("label,score,amount,country\n" + "".join(rows)))
    notices = user.space.notices
    before = list(notices.notices)
    assert len(before) > 1
    assert before[-1].code == "offer"
    for _ in range(2 * len(before)):
        user.click(notices.next)
    assert notices.notices == before


def test_the_cost_follows_a_drag_while_its_minimum_stays_marked(user, write):
    user.open(write(PAYMENTS))
    accept(user, "holds amounts")
    user.choose(user.space.goal.rule, "loss")
    user.type(user.space.goal.parameters[0][1], "10")
    assert (shown(user)["cost"], shown(user)["cost_flagging_nothing"]) == ("110", "665")
    user.click(user.tab.views.links["cost"])
    plot = user.tab.strip.plot
    user.press(plot, 0.5)
    user.move(plot, 0.7)
    assert (shown(user)["cost"], shown(user)["amount_caught"]) == ("590", "105")
    user.release(plot, 0.7)
    assert [(dot.x, dot.y) for dot in plot.marks.dots] == [(0.5, 110)]


@pytest.fixture
def saving_at_once(monkeypatch):
    monkeypatch.setattr(autosave, "PAUSE_MS", 0)


def test_money_is_recovered_after_a_crash(saving_at_once, user, write):
    user.open(write(PAYMENTS))
    accept(user, "holds amounts")
    user.choose(user.space.goal.rule, "loss")
    user.type(user.space.goal.parameters[0][1], "10")
    crash(user)
    take_offer(user)
    assert shown(user)["cost"] == "110"


def test_one_click_makes_an_amount_of_money_that_was_given_as_a_weight(user, write):
    user.open(write(PAYMENTS))
    user.menu("reading")
    user.wait()
    dialog = user.window.opener.dialog
    user.choose(dialog.table.roles["amount"], "weight")
    user.wait()
    user.click(dialog.accept_button)
    user.wait()
    accept(user, "looks like money")
    assert [column.role for column in user.store.entry.predictions.rows.columns] == ["amount"]
    assert user.store.entry.curve.total == 68
