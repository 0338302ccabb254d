"""Every language is whole, and says what the English says with the same values."""

import re
from string import Formatter
from types import SimpleNamespace

import pytest

from prgui.content import locales
from prgui.content.language import _, in_language, ngettext, sentences
from resources.update_messages import LOCALE, extracted, forms, read

CATALOGUES = {path.stem: read(path) for path in LOCALE.glob("*.po")}
CHINESE = {forms(m.id)[-1]: forms(m.string)[0] for m in CATALOGUES["zh"] if m.id}
each_language = pytest.mark.parametrize("language", CATALOGUES)


def keys(catalogue):
    return {(message.context, forms(message.id)) for message in catalogue if message.id}


def fields(text):
    named = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    return named, sorted(re.findall(r"%(?:\(\w+\))?[sr](?![a-z])", text))


@each_language
def test_every_message_of_the_source_is_translated(language):
    catalogue = CATALOGUES[language]
    assert keys(extracted()) ^ keys(catalogue) == set(), "run `make messages`"
    assert [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))] == []


@each_language
def test_a_translation_has_the_fields_of_its_original(language):
    def agree(message):
        originals = [fields(text) for text in forms(message.id)]
        translated = [fields(text) for text in forms(message.string)]
        return translated[-1] == originals[-1] and all(f in originals for f in translated)

    assert [m.id for m in CATALOGUES[language] if m.id and not agree(m)] == []


@each_language
def test_a_translation_keeps_the_flags_that_it_advises(language):
    def flags(text):
        return set(re.findall(r"--[a-z][a-z-]+", forms(text)[-1]))

    assert [m.id for m in CATALOGUES[language] if m.id and flags(m.id) != flags(m.string)] == []


def test_fields_are_named():
    texts = (text for message in extracted() for text in forms(message.id))
    assert [t for t in texts if any(not name or name.isdigit() for name, *_ in fields(t)[0])] == []


def test_chinese_keeps_the_textbooks_terms_apart():
    assert [en for en, zh in CHINESE.items() if "准确率" in zh and "accura" not in en.lower()] == []
    assert [zh for zh in CHINESE.values() if re.search("精度|精准率|阀值", zh)] == []
    everything = "".join(CHINESE.values())
    assert (everything.count("查准率"), everything.count("查全率")) == (1, 1)


def test_chinese_has_chinese_punctuation():
    beside_an_ideograph = re.compile(r'[\u4e00-\u9fff][,;:?!"]|[\u4e00-\u9fff]\.(\s|$)')
    assert [zh for zh in CHINESE.values() if beside_an_ideograph.search(zh)] == []


def test_chinese_has_one_plural_and_no_space_between_sentences():
    plural = "expected %s argument", "expected %s arguments"
    with in_language("zh"):
        assert ngettext(*plural, 1) == ngettext(*plural, 2) != plural[1]
        assert sentences("甲。", "", "乙。") == "甲。乙。"
        assert _("Precision") == "精确率"
    assert sentences("A.", "", "B.") == "A. B."


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_SG"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "de:zh:en"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LANGUAGE": "en_US:zh"}, "en"),
    ],
)
def test_the_language_follows_the_system(variables, expected, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert locales.system_language() == expected


@pytest.mark.parametrize(("number", "expected"), [(0x0804, "zh"), (0x0407, "en"), (0x1000, "en")])
def test_without_a_variable_the_language_is_that_of_windows(number, expected, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(locales, "sys", SimpleNamespace(platform="win32"))
    assert locales.system_language() == expected
