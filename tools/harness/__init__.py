"""Real servers and processes, for the end-to-end tests and the benchmarks."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build" / os.environ.get("WINNOW_BUILD", "release") / "bin"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "winnow"
