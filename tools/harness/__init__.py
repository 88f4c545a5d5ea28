"""Real servers and processes, for the end-to-end tests and the benchmarks."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/release/bin"
