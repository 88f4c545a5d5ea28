"""The time and memory of `winnow learn` on 100,000 examples: headlines, and postings among many options."""

import json
import random
from collections.abc import Iterator

from bench.frame import Bench, Figure, timed
from harness import BIN, postings
from harness.programs import Winnow

EXAMPLES = 100_000
SETS = {
    "headlines": ("news-topics", "title", "topic"),
    "postings": ("categories-51job", "description", "category"),
}


def measure(bench: Bench) -> Iterator[Figure]:
    chance = random.Random(1)
    for name, (file, text, label) in SETS.items():
        rows = bench.labelled(file)
        # A few words of another row make each distinct.
        examples = (
            {"text": f"{row[text]} {chance.choice(rows)[text][:6]} {number}", "label": row[label]}
            for number, row in enumerate(chance.choices(rows, k=EXAMPLES))
        )
        folder = bench.folder / name
        folder.mkdir()
        winnow = Winnow(folder)
        postings.write_lines(folder / "examples.jsonl", examples)
        field = {"name": "label", "of": sorted({row[label] for row in rows}), "learn": 0.7}
        winnow.write("schema.yaml", json.dumps({"from": ["text"], "fields": [field]}, ensure_ascii=False))
        command = [str(BIN / "winnow"), "learn", "examples.jsonl", "--schema", "schema.yaml"]
        usage = timed(command, folder / "winnow.log", cwd=folder, env=winnow.env)
        yield Figure(f"training_seconds_{name}", f"Learning 100,000 {name}", [usage.seconds], "s")
        yield Figure(f"training_peak_mb_{name}", f"Its peak resident memory: {name}", [usage.peak_mb], "MB")
