import os
import subprocess
import sys

import pytest

from prgui.bundled import RARE, SAMPLES, SNEAKERS, TEACHING, resource

ROWS = "label,score_a,score_b\n1,0.9,-1\n0,0.4,-3\n1,0.3,-2\n0,0.1,-4\n"


def test_thresholds_are_reported_as_given(write, evaluate):
    models = evaluate(write(ROWS), "--threshold", "score_a=0.35", "--threshold", "-inf")["models"]
    assert [(m["name"], m["threshold"], m["tp"], m["fp"]) for m in models] == [
        ("score_b", "-inf", 2, 2),
        ("score_a", 0.35, 1, 1),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--score prob", 'no column "prob"'),
        ("--positive maybe", "Give one of those"),
        ("--threshold nan", "needs a number"),
        ("--threshold x=1", "The models are"),
        ("--threshold 1 --pick mcc", "Leave out --threshold"),
        ("--guarantee 0.95", "needs a recall or precision floor"),
        ("--prevalence 5", "For 1%, give 0.01"),
        ("--label score_a --score score_a", "two roles"),
        ("--sheet one", "not a workbook"),
        ("--colour", "--help"),
    ],
)
def test_bad_options_exit_2_with_one_message(options, message, write, run):
    code, output, errors = run("eval", write(ROWS), *options.split())
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_the_samples_show_what_they_promise(evaluate):
    assert sum(file.stat().st_size for file in resource("samples").iterdir()) < 2e6
    assert all(evaluate(sample.path)["models"] for sample in SAMPLES)
    [teaching] = evaluate(TEACHING.path, "--threshold", 0.5)["models"]
    assert [round(teaching[key], 4) for key in ("positives", "ap", "roc_auc", "accuracy")] == [
        508,
        0.8933,
        0.9888,
        0.8916,
    ]
    [rare] = evaluate(RARE.path, "--pick", "recall=1")["models"]
    assert (rare["n"], rare["tp"], rare["fp"]) == (10_000, 10, 500)
    at_half, tuned = (
        evaluate(SNEAKERS.path, "--score", SNEAKERS.focus, *option)["models"][0]["accuracy"]
        for option in (["--threshold", 0.5], ["--pick", "sum"])
    )
    assert (at_half, tuned) == pytest.approx((0.874, 0.929), abs=0.002)


def command(*arguments, cwd, **changes):
    shed = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in shed} | changes
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, env=environment, cwd=cwd
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_demo_is_printed_and_written(tmp_path):
    done = command("-m", "prgui", "--demo", cwd=tmp_path)
    assert done.returncode == 0
    assert b"gradient boosting" in done.stdout
    assert b"no display" in done.stdout
    assert b"<svg" in (tmp_path / "prgui-demo.html").read_bytes()


def test_reports_need_neither_qt_nor_a_utf8_locale(write, tmp_path):
    path = write(ROWS.replace("score_a", "得分"))
    code = "import sys; from prgui.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    for arguments in (
        ["eval"],
        ["report", "-o", "a.pdf", "-o", "a.html", "-o", "a.csv", "-o", "a.prgui"],
    ):
        done = command(
            "-c", code, *arguments, path,
            cwd=tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0",
        )  # fmt: skip
        assert done.returncode == 0, done.stderr
    assert "得分" in (tmp_path / "a.html").read_text("utf-8")


def test_importing_the_package_loads_nothing_heavy(tmp_path):
    code = (
        "import sys, prgui; print({'numpy', 'pandas', 'PySide6', 'matplotlib'} & set(sys.modules))"
    )
    assert command("-c", code, cwd=tmp_path).stdout.strip() == b"set()"
