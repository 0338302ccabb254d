"""The rows that the benchmarks run on, and how they are timed."""

import subprocess
import sys
import time

import numpy as np

KINDS = ("5% positive", "balanced", "heavy ties", "weights")


def rows(n, kind="5% positive", seed=0):
    """Labels as 0/1 integers, probabilities, and weights or None."""
    rng = np.random.default_rng(seed)
    labels = (rng.random(n) < (0.5 if kind == "balanced" else 0.05)).astype(np.int64)
    scores = 1 / (1 + np.exp(2 - rng.normal(size=n) - 2 * labels))
    if kind == "heavy ties":
        scores = scores.round(2)
    return labels, scores, rng.uniform(0.5, 2, n) if kind == "weights" else None


def fastest(*works, repeats=5):
    """The best time of each, taking turns so that all meet the same machine; and their results."""
    times, results = [[] for _ in works], [None] * len(works)
    for _ in range(repeats):
        for index, work in enumerate(works):
            start = time.perf_counter()
            results[index] = work()
            times[index].append(time.perf_counter() - start)
    return [min(found) for found in times], results


# The peak is read from /proc: a child's rusage would include its parent's size at the fork.
_REPORT_PEAK = """
import atexit, sys
status = lambda: open('/proc/self/status').read()
atexit.register(lambda: print(status().split('VmHWM:')[1].split()[0], file=sys.stderr))
"""


def process(code, *arguments):
    """Run Python code in a process of its own. Returns its output and its peak memory in MB."""
    command = [sys.executable, "-c", _REPORT_PEAK + code, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout, int(done.stderr.split()[-1]) / 1000
