"""The events' job in DocETL, packed.

The schema of a pack can hold neither objects nor enums. So the answer is lists that run side by side,
and the prompt names the options.
"""

from typing import Any

from bench.peers import event_job as job
from bench.peers.with_docetl import mapped

SCHEMA = {
    "kinds": "list[string]",
    "events": "list[integer]",
    "roles": "list[string]",
    "values": "list[string]",
}


def events_in(answer: Any) -> list[job.Event]:
    columns = zip(answer["events"], answer["roles"], answer["values"], strict=True)
    return job.nested([(number, answer["kinds"][number - 1], role, value) for number, role, value in columns])


def extract(plan: job.Plan, url: str, texts: list[str]) -> list[list[job.Event]]:
    prompt = (
        f"{job.TASK}\nkinds has each event's kind: {','.join(plan.kinds)}\n"
        "For each argument, events has its event's number from 1, values its value, "
        f"and roles its role: {','.join(plan.roles)}\n"
    )
    operation = {
        "name": f"events-{len(texts)}",
        "prompt": prompt + "{{ input.text }}",
        "batch_prompt": prompt + "{% for input in inputs %}\n###\n{{ input.text }}{% endfor %}",
        "max_batch_size": plan.concurrency,  # Also its number of calls in flight.
        "output": {"schema": SCHEMA},
        "drop_keys": ["text"],
    }
    return [
        events_in(answer)
        for answer in mapped(operation, [{"text": text} for text in texts], url, plan.concurrency)
    ]


if __name__ == "__main__":
    job.run(extract)
