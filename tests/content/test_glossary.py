from string import Formatter

from prgui.bundled import SAMPLES
from prgui.content.glossary import METRIC_TERMS, RULE_TERMS, SAMPLE_TERMS
from prgui.core.curves.metrics import METRICS
from prgui.core.decisions.rules import RULES


def test_the_glossary_has_the_keys_of_the_tables():
    assert METRIC_TERMS.keys() == METRICS.keys()
    assert RULE_TERMS.keys() == RULES.keys()
    assert SAMPLE_TERMS.keys() == {sample.file for sample in SAMPLES}


def test_a_rule_is_worded_with_its_own_parameters():
    for key, term in RULE_TERMS.items():
        symbols = {parameter.symbol for parameter in RULES[key].parameters}
        symbols |= {"NAME"} if RULES[key].names_decision else set()
        assert {name for _, name, _, _ in Formatter().parse(term.wording) if name} == symbols
        assert term.before.keys() | term.after.keys() <= symbols
