import json
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from prgui.cli import main

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

os.environ["LANGUAGE"] = "en"

# Reports that are compared must not differ by the time at which they were made.
os.environ["SOURCE_DATE_EPOCH"] = "1700000000"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file, and return its path."""

    def write(content, name="predictions.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.fixture
def run(capsys):
    """Run the command, and return its exit code, output and errors."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def evaluate(run):
    """The JSON of `prgui eval`, which must succeed."""

    def evaluate(*arguments):
        code, output, errors = run("eval", *arguments, "--json")
        assert (code, errors) == (0, "")
        return json.loads(output, parse_constant=pytest.fail)

    return evaluate
