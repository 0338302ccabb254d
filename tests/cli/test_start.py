"""What the command loads, and what it changes in its own process."""

import json
import os
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from prgui.cli.process import slow_features

ROWS = "label,score\n1,0.9\n0,0.4\n1,0.3\n0,0.1\n"
NEEDLESS = {
    "pandas", "PySide6", "pyqtgraph", "matplotlib", "PIL", "jinja2", "typst", "docx", "xlsxwriter",
    "hotcoco", "python_calamine", "yaml", "charset_normalizer", "numpy.random",
    "pyarrow.parquet", "psutil", "prgui.saved.v2", "prgui.export",
    "prgui.gui", "prgui.content.report.document",
}  # fmt: skip
LINUX = "processor\t: 0\nvendor_id\t: {}\ncpu family\t: {}\nmodel\t\t: 25\n"


def after(arguments, expression, **variables):
    """The command's output, and the value of an expression in its process once it has ended."""
    code = (
        "import gc, json, os, sys; from prgui.cli import main; assert main() == 0;"
        f"print(json.dumps({expression}), file=sys.stderr)"
    )
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("NPY_", "OPENBLAS_"))}
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        capture_output=True, check=True, env=inherited | {"LANGUAGE": "en"} | variables,
    )  # fmt: skip
    return done.stdout, json.loads(done.stderr)


@pytest.mark.parametrize(
    ("flags", "also"), [([], set()), (["--json"], {"rich", "prgui.content.figures"})]
)
def test_a_plain_eval_loads_no_heavy_library_that_it_does_not_need(flags, also, write):
    output, loaded = after(["eval", write(ROWS), *flags], "list(sys.modules)")
    assert b"0.833" in output
    assert not (NEEDLESS | also) & set(loaded)


def test_nanoseconds_are_read_without_pandas(tmp_path):
    moment, kind = 1_700_000_000_000_000_001, pa.timestamp("ns", "UTC")
    columns = {
        "label": [1, 0, 1, 0],
        "score": [0.9, 0.4, 0.3, 0.1],
        "at": pa.array([moment] * 4, kind),
        "visits": pa.array([[moment] * n for n in range(4)], pa.list_(kind)),
        "waits": pa.array([[[1] * n] for n in range(4)], pa.list_(pa.list_(pa.duration("ns")))),
    }
    pq.write_table(pa.table(columns), path := tmp_path / "visits.parquet")
    output, has_pandas = after(["eval", path, "--json"], "'pandas' in sys.modules")
    assert json.loads(output)["models"][0]["ap"] == pytest.approx(5 / 6)
    assert not has_pandas


@pytest.mark.parametrize("own", [{}, {"NPY_DISABLE_CPU_FEATURES": "", "OPENBLAS_NUM_THREADS": "2"}])
def test_the_environment_is_left_as_the_user_had_it_and_garbage_is_collected(own, write):
    variables = "{k: v for k, v in os.environ.items() if k.startswith(('NPY_', 'OPENBLAS_'))}"
    assert after(["eval", write(ROWS)], f"[{variables}, gc.isenabled()]", **own)[1] == [own, True]


def test_a_call_leaves_its_process_alone(write, run):
    hooks = list(sys.meta_path)
    assert run("eval", write(ROWS))[0] == 0
    assert sys.meta_path == hooks


@pytest.mark.parametrize(
    ("processor", "installed", "features"),
    [
        (LINUX.format("AuthenticAMD", 25), "numpy.libs numpy-2.4.6.dist-info", "X86_V4 AVX512_ICL"),
        (LINUX.format("AuthenticAMD", 25), "numpy.libs numpy-2.2.6.dist-info", "AVX512F"),
        ("AMD64 Family 25 Model 97, AuthenticAMD", "numpy.libs numpy-2.3.0.dist-info", "AVX512F"),
        (LINUX.format("AuthenticAMD", 25), "numpy-2.4.6.dist-info", ""),
        (LINUX.format("AuthenticAMD", 26), "numpy.libs", ""),
        (LINUX.format("GenuineIntel", 25), "numpy.libs", ""),
        ("", "numpy.libs", ""),
    ],
)
def test_only_a_wheel_of_numpy_on_zen_4_loses_avx_512(processor, installed, features, tmp_path):
    for name in installed.split():
        (tmp_path / name).mkdir()
    assert slow_features(processor, tmp_path) == features
