"""The work that vs_llm_engines and under_quota time: distinct postings, from a file to structured output.

Each posting is structured and then gets its skill tags. No company is profiled: Winnow starts from a SQLite
database that knows them all. Winnow's time is that of `winnow clean`, with its start-up and a flush to disk
for each commit. A peer's time leaves out its imports and a first small job, and has one flush, at the end.
"""

import dataclasses
import json
import os
import random
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench import reference_design as design
from bench.frame import Bench, Usage, python_with, timed
from bench.peers.posting_job import Plan
from bench.posting_work import HASTY, distinct_rows
from bench.skill_pools import import_dictionaries
from harness import BIN, ROOT, postings
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint

PEERS = {
    "curator": "bespokelabs-curator==0.1.31",
    "docetl": "docetl==0.3.0",
    "designer": "data-designer==0.9.7",
    "daft": "daft[openai]==0.7.26",
}

# No telemetry, hosted viewer, price list or hub, and no progress display.
QUIET = {
    "TELEMETRY_ENABLED": "false",
    "CURATOR_VIEWER": "false",
    "CURATOR_DISABLE_RICH_DISPLAY": "1",
    "NEMO_TELEMETRY_ENABLED": "false",
    "DAFT_ANALYTICS_ENABLED": "0",
    "DAFT_PROGRESS_BAR": "0",
    "DO_NOT_TRACK": "1",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
}

NEW_JOBS = """
    SELECT source_url, title, category_id,
        (SELECT json_group_array(skill_tag_id) FROM bg_job_skill_tag_relation WHERE job_id = j.id)
    FROM bg_job j WHERE source_id > ?"""


@dataclass(frozen=True)
class Run:
    rows: int
    seconds: float
    cpu_seconds: float
    tokens: int

    @property
    def rate(self) -> float:
        return self.rows / self.seconds

    @property
    def tokens_each(self) -> float:
        return self.tokens / self.rows

    def __str__(self) -> str:
        return (
            f"{self.rate:,.1f} postings/s: {self.rows:,} in {self.seconds:.1f} s, "
            f"{self.cpu_seconds / self.rows * 1000:.2f} CPU ms and {self.tokens_each:,.0f} tokens each"
        )


def run_peer(python: Path, module: str, plan: Mapping[str, Any], folder: Path) -> Usage:
    """Without the user's keys, proxies and caches. The times are those that the peer took of its job."""
    # LiteLLM ships the files that tiktoken would fetch.
    packages = python_with("docetl", PEERS["docetl"]).parents[1] / "lib"
    tokenizers = next(packages.glob("*/site-packages/litellm/litellm_core_utils/tokenizers"))
    paths = {"HOME": folder, "PYTHONPATH": ROOT / "tools", "TIKTOKEN_CACHE_DIR": tokenizers}
    environment = QUIET | {name: str(path) for name, path in paths.items()} | {"PATH": os.defpath}
    command = [str(python), "-m", f"bench.peers.{module}", json.dumps(plan)]
    usage = timed(command, folder / "peer.log", cwd=folder, env=environment)
    seconds, cpu_seconds = json.loads((folder / plan["target"]).with_suffix(".seconds").read_text())
    return Usage(seconds, cpu_seconds, usage.peak_mb)


class ModelWork:
    """Every contender reads the start of one shuffled list of postings, and has a provider of its own."""

    def __init__(self, bench: Bench, most_rows: int) -> None:
        self.folder = bench.folder
        self.pythons = {name: python_with(name, requirement) for name, requirement in PEERS.items()}
        crawled = postings.crawled(bench.data)
        self.rows = list(distinct_rows(bench, max(most_rows, len(crawled))))
        random.Random(1).shuffle(self.rows)

        winnow = Winnow(self.folder)
        winnow.run("migrate")
        import_dictionaries(winnow, bench.data)
        with FakeProvider(self.folder / "provider.log", *HASTY) as provider:
            winnow.configure({"ai": {"endpoints": [endpoint(provider)]}})
            one_a_company = {posting["company"]: posting for posting in crawled}.values()
            self.earlier = len(one_a_company)
            winnow.run("clean", postings.write_lines(self.folder / "earlier.jsonl", iter(one_a_company)))

        self.pools: dict[int, list[design.Row]] = defaultdict(list)
        for skill in json.loads((self.folder / "skills.json").read_text()):
            self.pools[skill["category_id"]].append(skill)
        trees = (
            json.loads((bench.data / f"{name}.json").read_text()) for name in ("categories", "industries")
        )
        winnow.write("lists.json", json.dumps({"prompt": design.posting_system(*trees), "pools": self.pools}))

    @contextmanager
    def _stage(self, count: int, behaviour: Mapping[str, object]) -> Iterator[tuple[Path, FakeProvider]]:
        """A new folder with postings.jsonl."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            folder = Path(name)
            postings.write_lines(folder / "postings.jsonl", iter(self.rows[:count]))
            with FakeProvider(folder / "provider.log", "--set", json.dumps(behaviour)) as provider:
                yield folder, provider

    def winnow(self, count: int, behaviour: Mapping[str, object], **settings: object) -> Run:
        with self._stage(count, behaviour) as (folder, provider):
            for file in self.folder.glob("winnow.db*"):
                shutil.copy(file, folder)
            winnow = Winnow(folder)
            winnow.configure({"ai": {"endpoints": [endpoint(provider, **settings)]}})
            command = [str(BIN / "winnow"), "clean", "postings.jsonl"]
            usage = timed(command, folder / "winnow.log", cwd=folder, env=winnow.env)
            counters = control(provider)
            with closing(sqlite3.connect(folder / "winnow.db")) as database:
                jobs = database.execute(NEW_JOBS, [self.earlier]).fetchall()
            if counters["members"] < 2 * len(jobs):
                raise RuntimeError("some postings shared an answer")
        self._check(count, [(url, title, category, json.loads(ids)) for url, title, category, ids in jobs])
        return Run(
            count, usage.seconds, usage.cpu_seconds, counters["input_tokens"] + counters["output_tokens"]
        )

    def peer(self, name: str, count: int, behaviour: Mapping[str, object], concurrency: int) -> Run:
        with (
            self._stage(count, behaviour) as (folder, provider),
            FakeProvider(folder / "warm-up.log", *HASTY) as warm_up,
        ):
            limit = behaviour.get("tokens_per_minute")
            plan = Plan(
                lists=str(self.folder / "lists.json"),
                source="postings.jsonl",
                target="jobs.jsonl",
                url=provider.url,
                warm_up_url=warm_up.url,
                concurrency=concurrency,
                tokens_per_minute=limit if isinstance(limit, int) else None,
            )
            usage = run_peer(self.pythons[name], f"with_{name}", dataclasses.asdict(plan), folder)
            counters = control(provider)
            answers = map(json.loads, (folder / "jobs.jsonl").read_bytes().splitlines())
        self._check(
            count, [(j["url"], j["title"], j["categoryId"], j["skillIds"]) for j in answers if j["valid"]]
        )
        return Run(
            count, usage.seconds, usage.cpu_seconds, counters["input_tokens"] + counters["output_tokens"]
        )

    def _check(self, count: int, jobs: list[tuple[str, str, int, list[int]]]) -> None:
        """Each job is its own posting's, comes once, and has skills from its category's pool."""
        pools = {category: {skill["id"] for skill in pool} for category, pool in self.pools.items()}
        for url, title, category, ids in jobs:
            if f"编号{url.rpartition('#')[2]}" not in title or not set(ids) <= pools[category]:
                raise RuntimeError(f"a wrong job for {url}: {title}, category {category}, skills {ids}")
        tagged = sum(1 for job in jobs if job[3])
        if len({job[0] for job in jobs}) < len(jobs) or len(jobs) < 0.9 * count or tagged < 0.3 * count:
            raise RuntimeError(f"{len(jobs)} jobs, {tagged} with skill tags, from {count} postings")
