"""Scores a small model under llama.cpp on the samples of the English schema, with Winnow's defaults.

Without --model it downloads SmolLM2-1.7B-Instruct (3.4 GB) once, and converts it. Exits 1 if under 90% of the
model's answers are accepted. An accepted answer can still be wrong, which the scores show.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from bench.frame import installed, python_with
from bench.local_model import llama_server
from harness import ROOT
from harness.programs import Winnow

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
MODEL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
SCHEMA = ROOT / "config/schemas/products.yaml"
TARGET = 0.9


def default_model() -> Path:
    def install(folder: Path) -> None:
        python = python_with("gguf", "gguf", "numpy", "safetensors", "ml_dtypes", "huggingface_hub")
        with tempfile.TemporaryDirectory(dir=folder) as weights:
            download = [
                python.with_name("hf"),
                "download",
                DEFAULT_MODEL,
                *MODEL_FILES,
                "--local-dir",
                weights,
            ]
            subprocess.run(list(map(str, download)), check=True)
            subprocess.run(
                [python, ROOT / "tools/bench/to_gguf.py", weights, folder / "model.gguf"], check=True
            )

    return installed("small-model", DEFAULT_MODEL, install) / "model.gguf"


def evaluate(folder: Path, url: str, samples: int | None) -> Any:
    winnow = Winnow(folder)
    # One call at a time, as the server has one slot.
    endpoint = {"provider": "llamacpp", "base_url": url, "model": "small", "max_concurrency": 1}
    winnow.configure({"ai": {"endpoints": [endpoint]}})
    lines = SCHEMA.with_suffix(".jsonl").read_bytes().splitlines(keepends=True)
    file = winnow.write("samples.jsonl", b"".join(lines[:samples]))
    return json.loads(winnow.run("eval", file, "--schema", SCHEMA, "--json", timeout=4 * 3600).stdout)


def print_report(report: Any) -> float:
    """Gives the share of answers that were accepted."""
    accepted: int = report["records"] - report["unanswered"]
    answers: int = max(report["records"], report["requests"], accepted + sum(report["rejections"].values()))
    print(f"{accepted} of {answers} answers accepted, in {report['requests']} requests")
    for reason, count in report["rejections"].items():
        print(f"{count} rejected: {reason}")
    print("\n| Field | Right | Wrong | Omitted | Invented | F1 |\n|---|---|---|---|---|---|")
    for name, score in (report["fields"] | {"All": report["all"]}).items():
        counts = " | ".join(str(score[key]) for key in ("right", "wrong", "omitted", "invented"))
        print(f"| {name} | {counts} | {score['f1']:.0%} |")
    return accepted / answers


def main() -> int:
    parser = argparse.ArgumentParser("tools/trials/small-model", description=__doc__)
    parser.add_argument("server", metavar="LLAMA_SERVER", help="the program; conda-forge's llama.cpp has it")
    parser.add_argument("--model", type=Path, metavar="GGUF")
    parser.add_argument("--threads", type=int, default=1, metavar="N")
    parser.add_argument("--samples", type=int, metavar="N", help="only the first so many")
    chosen = parser.parse_args()
    model = chosen.model or default_model()
    with (
        tempfile.TemporaryDirectory(prefix="winnow-trial-") as name,
        llama_server(chosen.server, model, chosen.threads, Path(name) / "llama.log") as url,
    ):
        return 0 if print_report(evaluate(Path(name), url, chosen.samples)) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
