"""The most that the fake provider can answer on one core: what it takes from each contender's measure.

Winnow's own requests and the reference design's are each sent again, and timed by the provider's CPU clock.
"""

import http.client
import json
from collections.abc import Iterator
from urllib.parse import urlsplit

from bench import reference_design as reference
from bench.frame import Bench, Figure
from bench.posting_work import HASTY, distinct_rows
from bench.skill_pools import import_dictionaries
from harness import postings
from harness.process import cpu_seconds
from harness.programs import FakeProvider, Winnow
from harness.provider import endpoint

ROWS = 2_000
LEAST_SECONDS = 1  # The CPU clock ticks a hundred times a second.


def winnow_requests(bench: Bench, winnow: Winnow) -> list[object]:
    record = bench.folder / "record.jsonl"
    with FakeProvider(bench.folder / "provider.log", *HASTY, "--record", record) as provider:
        winnow.configure({"ai": {"endpoints": [endpoint(provider)]}})
        winnow.run("clean", postings.write_lines(bench.folder / "input.jsonl", distinct_rows(bench, ROWS)))
    with record.open(encoding="utf-8") as calls:
        return [json.loads(call)["request"] for call in calls]


def reference_requests(bench: Bench, winnow: Winnow) -> list[object]:
    categories, industries, skills = (
        winnow.json_lines("dict", "export", name) for name in ("categories", "industries", "skills")
    )
    system = reference.posting_system(categories, industries)
    pool = reference.skills_system(
        skill for skill in skills if skill["category_id"] == skills[0]["category_id"]
    )
    calls = []
    for row in distinct_rows(bench, ROWS):
        job = {"title": row["job_title"], "description": row["description"], "requirement": ""}
        calls += [(system, reference.posting_user(row)), (pool, reference.skills_user(job))]
    return [
        {
            "model": "fake",
            "messages": [{"role": "system", "content": first}, {"role": "user", "content": second}],
        }
        for first, second in calls
    ]


def postings_a_second(bench: Bench, requests: list[object], *options: str) -> float:
    bodies = [reference.compact(request).encode() for request in requests]
    with FakeProvider(bench.folder / "provider.log", *options) as provider:
        connection = http.client.HTTPConnection(urlsplit(provider.url).netloc)

        def send(some: list[bytes]) -> None:
            for body in some:
                connection.request("POST", "/v1/chat/completions", body)
                response = connection.getresponse()
                if b'{\\"ok\\":true}' in response.read() or response.status != 200:
                    raise RuntimeError("the provider did not know a request")

        send(bodies)  # It indexes each list once.
        before, passes = cpu_seconds(provider.pid), 0
        while (used := cpu_seconds(provider.pid) - before) < LEAST_SECONDS:
            send(bodies)
            passes += 1
        connection.close()
    return passes * ROWS / used


def measure(bench: Bench) -> Iterator[Figure]:
    winnow = Winnow(bench.folder)
    winnow.run("migrate")
    import_dictionaries(winnow, bench.data)
    sides = {"winnow": winnow_requests(bench, winnow), "reference": reference_requests(bench, winnow)}
    for side, title in (("winnow", "Winnow's prompts"), ("reference", "the reference design's prompts")):
        for care, options in (("hasty", HASTY), ("careful", ())):
            rate = postings_a_second(bench, sides[side], *options)
            name = f"provider_ceiling_{side}_{care}"
            yield Figure(
                name, f"Postings that the {care} fake provider answers, for {title}", [rate], "a second"
            )
