"""The system's own shell is the oracle for what a pasted command means."""

import json
import os
import subprocess
import sys
import tempfile

ECHO = "import json, sys; print(); print(json.dumps(sys.argv[1:]))"


def words_of(pasted):
    """The words that a program is given when this is typed after its name."""
    line = f'"{sys.executable}" -S -c "{ECHO}" {pasted}'
    if os.name == "nt" and "\n" in pasted:
        # Only the prompt reads several lines: a batch file has other rules for %.
        with tempfile.TemporaryFile() as typed:
            typed.write(f"{line}\n".encode("oem"))
            typed.seek(0)
            done = subprocess.run("cmd", stdin=typed, capture_output=True)
    else:
        done = subprocess.run(line, shell=True, input=b"", capture_output=True)
    assert not done.stderr, done.stderr
    [words] = (line for line in done.stdout.splitlines() if line.startswith(b"["))
    # For a line that is continued by a blank one, Wine gives CR where Windows gives LF.
    return [word.replace("\r", "\n") if os.name == "nt" else word for word in json.loads(words)]
