"""An end-to-end run against a real Apache Kafka broker, over SASL, with kcat as the outside client."""

import json
import subprocess
import tempfile
from pathlib import Path

from harness import postings, records
from harness.api import json_lines
from harness.database import sqlite_in
from harness.kafka import ApacheKafka
from harness.programs import Winnow


def article(number: int, **fields: object) -> dict[str, object]:
    return {
        "title": f"地铁{number}号线开通 &amp; 试运营",
        "content": f"地铁{number}号线今天开通试运营，全程约四十分钟。",
        "url": f"https://news.example.com/{number}",
        "site_id": 1,
        "site_name": "示例新闻",
        "publish_time": "2024年5月2日 08:00",
        "gather_time": "2024-05-02 09:00:00",
        "collector_id": "spider-1",
        **fields,
    }


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise SystemExit(f"failed: {what}: {found!r}, not {wanted!r}")
    print(f"ok: {what}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ApacheKafka() as kafka, Winnow(Path(folder)) as winnow:
        for topic in ("raw", "jobs", "clean"):
            kafka.create_topic(topic)
        database = sqlite_in(Path(folder))
        settings = {
            "brokers": kafka.sasl_brokers,
            "topics": [{"name": "raw", "type": "news"}, {"name": "jobs", "type": "job"}],
            "properties": {
                "security.protocol": "sasl_plaintext",
                "sasl.mechanism": "PLAIN",
                "sasl.username": "winnow",
                "sasl.password": kafka.password,
            },
        }
        api = records.set_up(winnow, database, settings, topic="clean")
        daemon = winnow.start("run")
        articles = [article(number) for number in range(100)]
        kafka.produce("raw", json_lines([*articles, article(0), article(100, title="")]) + b"not JSON\n")
        kafka.produce("jobs", json_lines(postings.made_up(20)))
        daemon.wait_for(lambda: postings.statuses(database) == {2: 20}, timeout=120)
        daemon.wait_for(lambda: sum(records.verdicts(database).values()) == 103 and records.is_idle(database))
        expect("verdicts", records.verdicts(database), {"fixed": 100, "duplicate": 1, "quarantined": 2})
        pushed = {message["record"]["title"]: message["index"] for message in kafka.messages("clean")}
        expect("pushes", pushed, {f"地铁{number}号线开通 & 试运营": "news" for number in range(100)})

        records.send(api, json_lines([article(101, data_type="news", attachment="x" * 2_000_000)]))
        [untitled] = api.items("anomalies", rule="required")
        edit = {"version": untitled["version"], "edits": {"title": "地铁100号线开通"}}
        api.post(f"anomalies/{untitled['id']}/check", edit)
        [parked] = daemon.wait_for(lambda: api.items("anomalies", action="park"), timeout=120)
        expect("a push over the topic's limit is parked", "too large" in json.dumps(parked["findings"]), True)
        expect("the edited record is pushed", len(kafka.messages("clean")), 101)

        expect("a clean stop", daemon.stop(), 0)
        unread = kafka.kcat("-G", "winnow", "-e", "-X", "auto.offset.reset=earliest", "raw", "jobs")
        expect("the offsets are committed", subprocess.check_output(unread, timeout=120), b"")
        expect("the password is in no log", kafka.password in daemon.log, False)


if __name__ == "__main__":
    main()
