"""Finding the near-duplicate postings in a file: `winnow jobs repeats` against rensa."""

import functools
import json
import random
from collections.abc import Iterator
from pathlib import Path

from bench.frame import Bench, Figure, Usage, interleaved, python_with, timed
from harness import BIN, postings

NOTES = ["职位福利：五险一金、带薪年假、定期体检", "请将简历发送至招聘邮箱", "关键词：沟通 协作 执行力"]


def edited(posting: postings.Posting, chance: random.Random) -> postings.Posting:
    """As another crawl might have it: two words changed, other list markers, and a note."""
    text = posting["description"]
    for word in ("以及", "相关"):
        at = chance.randrange(len(text))
        text = text[:at] + word + text[at + 2 :]
    for number in range(1, 10):
        text = text.replace(f"\n{number}、", "\n● ").replace(f"\n{number}.", "\n● ")
    return posting | {"description": f"{text}\n{chance.choice(NOTES)}", "detail_url": ""}


def measure(bench: Bench) -> Iterator[Figure]:
    real = [posting for posting in postings.crawled(bench.data) if len(posting["description"] or "") >= 150]
    originals = list(postings.distinct(real, bench.size(quick=10_000, full=100_000)))
    chance = random.Random(1)
    copies = [edited(posting, chance) for posting in originals]
    path = postings.write_lines(bench.folder / "postings.jsonl", iter(originals + copies))
    python = python_with("rensa", "rensa==0.5.0")
    commands: dict[str, list[str | Path]] = {
        "winnow": [BIN / "winnow", "jobs", "repeats", path],
        "rensa": [python, Path(__file__).parent / "peers/with_rensa.py", path],
    }

    def run(name: str) -> Usage:
        with (bench.folder / f"{name}.out").open("wb") as output:
            return timed(commands[name], bench.folder / f"{name}.log", stdout=output)

    def recall(name: str) -> float:
        lines = (bench.folder / f"{name}.out").read_text().splitlines()[len(originals) :]
        if name == "winnow":
            lines = [json.loads(line).get("repeats", "").rpartition(":")[2] for line in lines]
        return sum(line == str(number) for number, line in enumerate(lines, 1)) / len(copies)

    runs = interleaved({name: functools.partial(run, name) for name in commands}, rounds=3)
    pairs = list(zip(runs["rensa"], runs["winnow"], strict=True))
    by_clock = [theirs.seconds / ours.seconds for theirs, ours in pairs]
    by_cpu = [theirs.cpu_seconds / ours.cpu_seconds for theirs, ours in pairs]
    yield Figure("vs_rensa", "Near-duplicates in a file, against rensa", by_clock, target=1)
    yield Figure("vs_rensa_cpu", "The same, by CPU time", by_cpu, target=1)
    theirs = 100 * recall("rensa")
    yield Figure("rensa_recall", "Edited copies that rensa finds", [theirs], "%")
    yield Figure("repeats_recall", "Edited copies that Winnow finds", [100 * recall("winnow")], "%", theirs)
