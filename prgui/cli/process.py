"""What the command changes in its own process, to start and end quickly. No library may do so."""

import atexit
import gc
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path


class NoPandas:
    """An import hook. pyarrow loads pandas if it can, to ask whether a value is one of its types.

    That takes longer than all the rest of reading a small file, and a command is handed no frame.
    """

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("the prgui command runs without pandas", name=name)


def prepare() -> None:
    """Call this before numpy is imported. The cyclic collector is left off."""
    # Modules are no garbage, and at the end the system frees everything at once.
    gc.disable()
    atexit.register(gc.freeze)
    sys.meta_path.insert(0, NoPandas)
    _load_numpy()


def collect_seldom() -> None:
    """Turn the collector on again, for work that has no window to run it on a timer."""
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


def _load_numpy() -> None:
    """With these settings, unless the user has their own. No other program inherits them."""
    # No matrix here is large, and idle threads would spin while the modules load.
    settings = {"OPENBLAS_NUM_THREADS": "1"}
    if (spec := find_spec("numpy")) and spec.origin and "NPY_ENABLE_CPU_FEATURES" not in os.environ:
        packages = Path(spec.origin).parents[1]
        settings["NPY_DISABLE_CPU_FEATURES"] = slow_features(_processor(), packages)
    added = {name: value for name, value in settings.items() if value and name not in os.environ}
    os.environ.update(added)
    import numpy  # noqa: F401

    for name in added:
        del os.environ[name]


def slow_features(processor: str, packages: Path) -> str:
    """What the numpy among these `packages` should not use: on Zen 4, AVX-512 sorts slowly.

    Only its wheels are told so. A build for this very processor would refuse to load.
    """
    is_zen_4 = "AuthenticAMD" in processor and re.search(r"(?i)family\W+25\b", processor)
    if not is_zen_4 or not (packages / "numpy.libs").is_dir():
        return ""
    has_old_names = any(packages.glob("numpy-2.[23].*"))
    return "AVX512F" if has_old_names else "X86_V4 AVX512_ICL"


def _processor() -> str:
    """The maker and the family, as Linux or Windows describes them."""
    try:
        with Path("/proc/cpuinfo").open(encoding="ascii", errors="replace") as description:
            return description.read(100)
    except OSError:
        return os.environ.get("PROCESSOR_IDENTIFIER", "")
