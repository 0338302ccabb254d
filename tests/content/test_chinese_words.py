"""What Chinese asks of the words: no spaces around a term, wide characters, counts by sense."""

import pytest

from prgui.content import assuming, numbers
from prgui.content.glossary import FLOOR_NAMES, METRIC_TERMS, vocabulary_title
from prgui.content.language import _, in_language, speaking
from prgui.content.names import shortened, width, wrapped
from prgui.core.curves.counts import Assumptions
from prgui.core.decisions.rules import RULES


def test_the_clinical_vocabulary_names_the_four_rates():
    keys = "recall", "specificity", "precision", "npv"
    with in_language("zh"), speaking("clinical"):
        labels = [_(METRIC_TERMS[key].label) for key in keys]
        both = [_(METRIC_TERMS[key].both_names) for key in ("recall", "precision")]
    assert labels == ["灵敏度", "特异度", "阳性预测值", "阴性预测值"]
    assert both == ["灵敏度（召回率）", "阳性预测值（精确率）"]


@pytest.mark.parametrize(
    ("standard", "clinical"),
    [
        ("在召回率最高时看精确率。", "在灵敏度最高时看阳性预测值。"),
        ("召回率90%，精确率=0.8，F1精确率<1", "灵敏度90%，阳性预测值=0.8，F1阳性预测值<1"),
        ("平均精确率不是精确率", "平均精确率不是阳性预测值"),
        ("精确率-召回率曲线", "精确率-召回率曲线"),
        ("用 recall=0.9 把召回率定为 {recall}", "用 recall=0.9 把灵敏度定为 {recall}"),
    ],
)
def test_a_term_is_swapped_whatever_stands_beside_it_except_in_a_kept_name(standard, clinical):
    with in_language("zh"), speaking("clinical"):
        assert _(standard) == clinical


def test_each_vocabulary_is_named_in_its_own_words():
    with in_language("zh"):
        assert vocabulary_title("standard") == "机器学习：召回率与精确率"
        assert vocabulary_title("clinical") == "临床：灵敏度与阳性预测值"


def test_every_floor_has_a_name_and_an_abbreviation_keeps_its_capitals():
    assert FLOOR_NAMES.keys() == {rule.floor for rule in RULES.values() if rule.floor}
    with speaking("clinical"):
        assert _(FLOOR_NAMES["precision"]) == "PPV"


def test_a_usual_period_is_translated_and_any_other_is_kept():
    with in_language("zh"):
        assert "每天 2,000 个样本" in assuming.volume_text(Assumptions(None, 2000, "day"), False)
        assert "每班次 2,000" in assuming.volume_text(Assumptions(None, 2000, "班次"), False)


def test_rows_of_a_file_and_rows_that_are_judged_have_their_own_words():
    assert numbers.file_row_count(1) == numbers.row_count(1) == "1 row"
    with in_language("zh"):
        assert (numbers.file_row_count(3), numbers.row_count(3)) == ("3 行", "3 个样本")


def test_a_wide_character_takes_the_room_of_two_letters():
    assert width("模型（v2）") == 10
    assert shortened("一二三四五六七八九十", 20) == "一二三四五六七八九十"
    assert shortened("一二三四五六七八九十", 13) == "一二三四…九十"
    assert wrapped("一二三四五六七八九十", 8) == "一二三四\n五六七八\n九十"
