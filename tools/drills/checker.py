"""Reads the tables and the topics after a drill, and compares them with what the crawlers sent.

It shares no code with Winnow and asks no node: all that it knows of the rows comes from `rows`.
"""

import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from drills import dictionaries, rows
from harness.database import Database
from harness.kafka import Cluster

WRITTEN, DISCARDED, PARKED = 2, 3, 4
SERIAL = re.compile(r'"serial": ?"([^"]+)"')
COLUMNS = list(rows.posting("", 0))

# Each query lists what must not exist.
FORBIDDEN = {
    "jobs with a wrong category": "SELECT j.id FROM bg_job j LEFT JOIN bg_job_category c"
    f" ON c.id = j.category_id AND c.name = '{dictionaries.CATEGORY}' WHERE c.id IS NULL",
    "jobs with a wrong industry": "SELECT j.id FROM bg_job j LEFT JOIN bg_industry i"
    f" ON i.id = j.industry_id AND i.name = '{dictionaries.INDUSTRY}' WHERE i.id IS NULL",
    "companies with an unknown industry": "SELECT id FROM bg_company WHERE industry_id NOT IN"
    " (SELECT id FROM bg_industry)",
    "skill tags outside the job's pool": "SELECT r.id FROM bg_job_skill_tag_relation r"
    " LEFT JOIN bg_job j ON j.id = r.job_id"
    " LEFT JOIN bg_skill_tag t ON t.id = r.skill_tag_id AND t.category_id = j.category_id WHERE t.id IS NULL",
    "jobs without all their skill tags": "SELECT j.id FROM bg_job j LEFT JOIN bg_job_skill_tag_relation r"
    f" ON r.job_id = j.id GROUP BY j.id HAVING COUNT(r.id) <> {len(dictionaries.SKILLS)}",
    "jobs without their one city": "SELECT j.id FROM bg_job j LEFT JOIN bg_job_region_relation r"
    " ON r.job_id = j.id GROUP BY j.id HAVING COUNT(r.id) <> 1 OR MIN(r.region_code) <> '330100'",
    "jobs that the model did not read": "SELECT source_id FROM winnow_posting"
    " WHERE job_id IS NOT NULL AND engine <> 'model'",
    "unfinished companies": "SELECT id FROM bg_company WHERE status NOT IN (1, 4)",
    "calls whose shares do not add up": "SELECT call_id FROM winnow_call_row GROUP BY call_id"
    " HAVING SUM(cost_share) NOT BETWEEN 0.999 AND 1.001",
    "nodes that left a heartbeat behind": "SELECT id FROM winnow_node",
}


@dataclass(frozen=True)
class Evidence:
    acknowledged: Mapping[str, int]  # Rows by their way in.
    provider: Mapping[str, float]  # Its own counters.
    # These tasks may be paid twice: their answers could not be stored in time, or were outdated.
    stranded: set[tuple[str, int]] | None  # None allows any.


@dataclass
class Findings:
    violations: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    figures: dict[str, int] = field(default_factory=dict)

    def expect(self, holds: object, violation: str, case: object) -> None:
        if not holds:
            self.violations[violation].append(str(case))


def parts_of(serial: str) -> tuple[str, int]:
    way, number = serial.split("/")[-2:]
    return way, int(number)


def check_postings(database: Database, evidence: Evidence, found: Findings) -> None:
    jobs = defaultdict(list)
    for source, *job in database.query("SELECT source_id, description, salary, company_id FROM bg_job"):
        jobs[source].append(job)
    anomalies = set(database.query("SELECT subject_id, action FROM winnow_anomaly WHERE kind = 'posting'"))
    copies: Counter[tuple[str, int]] = Counter()
    companies = defaultdict(set)
    poisoned = set()
    for row, status, *values in database.query(
        f"SELECT id, clean_status, {', '.join(COLUMNS)} FROM app_job_data"
    ):
        way, number = parts_of(values[-1])
        sent = rows.posting(way, number)
        copies[way, number] += 1
        found.expect(values == list(sent.values()), "crawled rows that were changed", row)
        fate = PARKED if way == "poison" else DISCARDED if rows.is_short(number) else WRITTEN
        if way == "poison":
            poisoned.add(("posting", row))
        wrong = {0: "stuck", 1: "stuck", PARKED: "healthy but parked"}.get(status, "wrongly judged")
        found.expect(status == fate, f"{wrong} postings", row)
        written = jobs.pop(row, [])
        found.expect(len(written) >= (status == WRITTEN), "lost jobs", row)
        found.expect(len(written) <= (status == WRITTEN), "doubled jobs", row)
        action = {DISCARDED: "quarantine", PARKED: "park"}.get(status)
        found.expect(not action or (row, action) in anomalies, "postings dropped without a word", row)
        for description, salary, company in written:
            is_own = f"{way}第{number}号" in (description or "") and salary == sent["salary"]
            found.expect(is_own, "jobs with another posting's text", row)
            companies[sent["company"]].add(company)
    for source in jobs:
        found.expect(False, "jobs of no posting", source)
    for name, ids in companies.items():
        found.expect(len(ids) == 1 and None not in ids, "doubled companies", name)
    known = database.value("SELECT COUNT(*) FROM bg_company")
    found.expect(known == len(companies), "doubled companies", f"{known} for {len(companies)} names")
    for way in ("table", "job"):
        for number in range(evidence.acknowledged[way]):
            found.expect(copies[way, number], "lost postings", (way, number))
            # A crawler that repeats an INSERT has made two rows itself.
            found.expect(way == "table" or copies[way, number] < 2, "doubled postings", (way, number))
    for task in set(database.query("SELECT kind, subject_id FROM winnow_task")) - poisoned:
        found.expect(False, "stuck or parked tasks", task)
    found.figures |= {"postings": copies.total(), "of them poisoned, and parked": len(poisoned)}
    check_tally(database, "job", copies.total(), found)


def check_findings(database: Database, found: Findings) -> None:
    """What the rules find in a posting must be stored with it, and counted, whatever happened on its way."""
    fixes = dict(database.query("SELECT source_id, findings FROM winnow_posting_fix"))
    flags = dict(
        database.query(
            "SELECT subject_id, findings FROM winnow_anomaly WHERE kind = 'posting' AND action = 'flag'"
        )
    )
    fixed = flagged = 0
    for row, url in database.query(f"SELECT id, detail_url FROM app_job_data WHERE clean_status = {WRITTEN}"):
        number = parts_of(url)[1]
        fixed += rows.is_urgent(number)
        flagged += rows.wants_deposit(number)
        found.expect((rows.FIX in fixes.get(row, "")) == rows.is_urgent(number), "wrong fix records", row)
        found.expect((rows.FLAG in flags.get(row, "")) == rows.wants_deposit(number), "wrong anomalies", row)
    for rule, column, count in ((rows.FIX, "fixed_count", fixed), (rows.FLAG, "flagged", flagged)):
        counted = tally(database, column, "rule", rule)
        found.expect(counted == count, "findings not counted once", f"{counted} of {count} by {rule}")
    found.figures["findings in postings"] = fixed + flagged


def check_records(database: Database, kafka: Cluster, evidence: Evidence, found: Findings) -> None:
    sent = Counter(SERIAL.findall(b"".join(kafka.read("raw")).decode()))
    for number in range(evidence.acknowledged["topic"]):
        found.expect(sent[f"topic/{number}"], "records that the broker lost", number)
    sent.update(f"http/{number}" for number in range(evidence.acknowledged["http"]))

    stored: Counter[str] = Counter()
    accepted: dict[tuple[str, int], list[str]] = defaultdict(list)
    anomalies = dict(database.query("SELECT subject_id, action FROM winnow_anomaly WHERE kind = 'record'"))
    for record, body, verdict, findings in database.query(
        "SELECT id, body, verdict, findings FROM winnow_record LEFT JOIN winnow_verdict ON record_id = id"
    ):
        [serial] = SERIAL.findall(body)
        way, number = parts_of(serial)
        stored[serial] += 1
        found.expect(verdict, "stuck records", serial)
        found.expect(anomalies.get(record) != "park", "healthy but parked records", serial)
        is_held = verdict == "quarantined" and anomalies.get(record) == "quarantine"
        found.expect(not verdict or is_held == rows.is_untitled(number), "wrongly judged records", serial)
        is_noted = verdict not in ("pass", "fixed") or "title-entities" in (findings or "")
        found.expect(is_noted, "records without their findings", serial)
        if not rows.is_untitled(number):
            accepted[way, rows.article_of(number)] += [serial] if verdict in ("pass", "fixed") else []
    found.violations["lost records"] += sent - stored
    found.violations["doubled records"] += stored - sent
    for article, serials in accepted.items():
        found.expect(len(serials) == 1, "articles not accepted exactly once", article)
    found.figures["records"] = stored.total()
    check_tally(database, "news", stored.total(), found)
    check_pushes(kafka, {serial for serials in accepted.values() for serial in serials}, found)


def check_pushes(kafka: Cluster, accepted: set[str], found: Findings) -> None:
    ids: dict[str, str] = {}
    messages = 0
    for line in kafka.read("clean"):
        message = json.loads(line)
        serial, title = message["record"]["serial"], message["record"]["title"]
        messages += 1
        found.expect(ids.setdefault(serial, message["id"]) == message["id"], "pushes under two ids", serial)
        found.expect(title == rows.clean_title(parts_of(serial)[1]), "pushes with a wrong text", serial)
        extracted = message["record"].get("line"), message["record"].get("maker", "absent")
        found.expect(extracted == (rows.line_of(*parts_of(serial)), None), "pushes with wrong fields", serial)
    found.violations["lost pushes"] += accepted - ids.keys()
    found.violations["pushes of refused records"] += ids.keys() - accepted
    found.expect(len(set(ids.values())) == len(ids), "pushes that share an id", "some")
    found.figures["pushes that were repeated, under the same id"] = messages - len(ids)


def tally(database: Database, column: str, dimension: str, name: str) -> int:
    sql = f"SELECT COALESCE(SUM({column}), 0) FROM winnow_tally"
    return int(database.value(f"{sql} WHERE dimension = %s AND hours = 1 AND name = %s", dimension, name))


def check_tally(database: Database, kind: str, count: int, found: Findings) -> None:
    """A verdict can be overwritten with no trace, but the count that commits with it cannot."""
    seen = tally(database, "seen", "type", kind)
    found.expect(seen == count, "rows without exactly one outcome", f"{seen} outcomes of {count} {kind} rows")


def check_ledger(database: Database, evidence: Evidence, found: Findings) -> None:
    calls = database.query("SELECT COUNT(*), SUM(input_tokens), SUM(output_tokens) FROM winnow_call")
    sums = database.query("SELECT SUM(calls), SUM(input_tokens), SUM(output_tokens) FROM winnow_spending")
    found.expect(calls == sums, "sums that differ from the ledger", f"{sums} and {calls}")
    booked = database.value("SELECT COUNT(*) FROM winnow_call WHERE result = 'ok'")
    answered = int(evidence.provider["answered"])
    found.expect(booked <= answered, "calls booked twice", f"{booked} of {answered}")
    found.figures |= {"calls answered": answered, "of them in flight when their node died": answered - booked}
    repeated = set(
        database.query(
            "SELECT kind, subject_id FROM winnow_call_row JOIN winnow_call ON id = call_id"
            " WHERE result = 'ok' GROUP BY kind, subject_id HAVING COUNT(*) > 1"
        )
    )
    for kind, noun in (("posting", "postings"), ("extract", "articles")):
        again = {task for task in repeated if task[0] == kind}
        if evidence.stranded is not None:
            found.violations[f"{noun} paid for twice"] += map(str, sorted(again - evidence.stranded))
        found.figures[f"{noun} paid for again after a fault"] = len(again)


def missing_rules(redis_url: str) -> list[str]:
    password, _, place = redis_url.removeprefix("redis://:").partition("@")
    command = ["redis-cli", "-u", f"redis://default:{password}@{place}", "EXISTS", "winnow:rules:news"]
    exists = subprocess.run(command, capture_output=True, check=True).stdout.strip() == b"1"
    return [] if exists else ["news"]


def check(database: Database, kafka: Cluster, evidence: Evidence) -> Findings:
    found = Findings()
    check_postings(database, evidence, found)
    check_findings(database, found)
    check_records(database, kafka, evidence, found)
    check_ledger(database, evidence, found)
    for violation, sql in FORBIDDEN.items():
        found.violations[violation] += (str(case) for (case,) in database.query(sql))
    return found
