"""The tables of wordings against the source that uses them."""

import ast
import errno
import re
from pathlib import Path
from string import Formatter

import pytest

import prgui
from prgui.content import messages
from prgui.content.messages import PHRASES, Audience, say
from prgui.content.messages.phrase import Phrase
from prgui.core.errors import Refusal, cause_of
from prgui.core.messages import Cure, Message

NODES = [
    node
    for path in Path(prgui.__file__).parent.rglob("*.py")
    if path.parent.name != "messages"
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def texts(phrase):
    return [phrase.text] if isinstance(phrase.text, str) else list(phrase.text)


def test_every_message_has_words_and_gives_them_their_fields():
    for node in NODES:
        kind = isinstance(node, ast.Call) and getattr(node.func, "id", None)
        if kind in ("Message", "Refusal", "Question") and isinstance(node.args[0], ast.Constant):
            code = node.args[0].value
            if not re.fullmatch("[a-z0-9_]+", code):
                continue
            given = {word.arg for word in node.keywords} | ({"cures"} if node.args[1:] else set())
            words = " ".join([*texts(PHRASES[code]), PHRASES[code].terminal, PHRASES[code].window])
            used = {name.split("[")[0] for _, name, _, _ in Formatter().parse(words) if name}
            assert None in given or used <= given, code


def test_no_wording_is_left_unused():
    assert not PHRASES.keys() - {n.value for n in NODES if isinstance(n, ast.Constant)}


def test_only_the_terminal_hears_of_options():
    for code, phrase in PHRASES.items():
        assert not re.search(r"--[a-z]|\{cures", " ".join([*texts(phrase), phrase.window])), code


def test_each_audience_gets_its_own_advice(monkeypatch):
    phrase = Phrase(
        ("{n} row of {name:quoted}.", "{n} rows of {name:quoted}."), "{cures}.", "Click."
    )
    monkeypatch.setitem(messages.PHRASES, "trial", phrase)
    monkeypatch.setattr(messages.shell, "USES_CMD", False)
    message = Message("trial", Cure("low_score", "a b"), Cure("positive", "-1"), n=2, name="{x}")
    assert [say(message, audience) for audience in Audience] == [
        """2 rows of "{x}". --low-score 'a b' or --positive=-1.""",
        """2 rows of "{x}". low_score='a b' or positive='-1'.""",
        '2 rows of "{x}". Click.',
        '2 rows of "{x}".',
    ]


def test_a_refusal_starts_with_a_capital_unless_it_starts_with_a_name():
    assert say(Refusal("array_weights_all_zero"), Audience.TERMINAL).startswith("Every ")
    assert say(Refusal("array_masked", name="y_true"), Audience.TERMINAL).startswith("y_true ")


def test_a_common_fault_of_the_system_has_our_words_and_a_rare_one_keeps_its_own():
    assert say(cause_of(OSError(errno.EROFS, "?")), Audience.REPORT) == "Read-only file system"
    assert say(cause_of(OSError(errno.ENXIO, "No device")), Audience.REPORT) == "No device"


def test_a_series_names_everything_without_quotes():
    message = Message("none_written", fault="Full.", unwritten=tuple("abcdefghijklm"))
    assert say(message, Audience.REPORT).endswith(": a, b, c, d, e, f, g, h, i, j, k, l, m.")


def test_a_path_through_a_file_is_missing_and_not_damaged():
    with pytest.raises(prgui.InputError, match="no such file"):
        prgui.load(f"{__file__}/scores.csv")
