#!/usr/bin/env python3
"""Measures `winnow check` in megabytes a CPU second: with the default rules, then with many keywords."""

import argparse
import json
import random
import re
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULTS = ["gather_time=now", "collector_id=bench", "site_id=1", "site_name=bench"]


def make_keywords(text: str, count: int) -> list[str]:
    """Joins two pieces of the records' own text, so that each keyword's halves do occur.

    One in a hundred is a whole phrase of the text, and gets deleted.
    """
    chooser = random.Random(1)
    phrases = re.findall(r"[\u4e00-\u9fff]{8}", text) or re.findall(r"\w{8}", text)
    keywords: set[str] = set()
    while len(keywords) < count:
        first, second = chooser.choice(phrases), chooser.choice(phrases)
        keywords.add(first if len(keywords) % 100 == 0 else first[:2] + second[: chooser.randint(2, 4)])
    return sorted(keywords)


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, help="a folder of JSON Lines files with a data_type field")
    parser.add_argument("--winnow", type=Path, default=ROOT / "build/release/bin/winnow")
    parser.add_argument("--megabytes", type=int, default=200, help="the records are repeated to this size")
    parser.add_argument("--keywords", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()

    sample = b"".join(
        path.read_bytes().rstrip() + b"\n" for path in sorted(arguments.records.glob("*.jsonl"))
    )
    if not sample:
        parser.error(f"{arguments.records} holds no .jsonl file")
    keywords = make_keywords(sample.decode(), arguments.keywords)
    with tempfile.TemporaryDirectory() as folder:
        records, rules = Path(folder, "records.jsonl"), Path(folder, "rules.yaml")
        records.write_bytes(sample * max(1, arguments.megabytes * 10**6 // len(sample)))
        rule = json.dumps({"id": "delete-keywords", "keywords": keywords}, ensure_ascii=False)
        rules.write_text(f"extends: default\nrules:\n  - {rule}\n", encoding="utf-8")
        megabytes = records.stat().st_size / 10**6
        check = [str(arguments.winnow), "check", str(records), *(f"--default={pair}" for pair in DEFAULTS)]
        plain, loaded = (
            megabytes / statistics.median(cpu_seconds(command) for _ in range(arguments.runs))
            for command in (check, [*check, "--rules", str(rules)])
        )
    print(f"{megabytes:.0f} MB, median of {arguments.runs} runs, start-up included")
    print(f"default rules: {plain:.0f} MB/s")
    print(f"with {len(keywords):,} keywords: {loaded:.0f} MB/s ({1 - loaded / plain:.0%} slower)")


if __name__ == "__main__":
    main()
