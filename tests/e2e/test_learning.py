"""A field with `learn`, `winnow learn`, and job categories that are learned from bg_job."""

import json
import random
import time

import pytest

from harness import postings
from harness.api import json_lines
from harness.provider import control, endpoint
from served import Served

WORDS = {"sport": "球赛冠军队员教练", "money": "股票基金银行利率", "travel": "景点酒店航班旅游"}
TOPIC = {"name": "topic", "of": list(WORDS), "learn": 0.9}


def headlines(seed, count):
    chance = random.Random(seed)
    topics = chance.choices(list(WORDS), k=count)
    return [
        {"title": "".join(chance.choices(WORDS[topic] + "的了在是", k=14)), "topic": topic}
        for topic in topics
    ]


def told(rows, meaning=None):
    """The fake model reads its answer past the start of the text, which is all that a classifier sees."""
    meaning = meaning or {}
    return [
        {"title": f"{row['title']}{'。' * 400}topic={meaning.get(row['topic'], row['topic'])};"}
        for row in rows
    ]


def write(winnow, name, rows):
    return winnow.write(name, json_lines(rows)).name


def schema(winnow, *fields):
    return winnow.write("schema.yaml", json.dumps({"fields": list(fields or [TOPIC])})).name


def test_a_labelled_file_lets_extract_work_with_no_model(winnow, database):
    rows = sorted(headlines(1, 800), key=lambda row: row["topic"])
    options = ("--schema", schema(winnow), "--db", database.url)
    new = headlines(2, 100)
    unseen = write(
        winnow, "new.jsonl", [{"title": row["title"]} for row in new] + [{"title": "Nothing like it"}]
    )
    assert winnow.json_lines("extract", unseen, *options)[0]["fields"] == {"topic": None}
    assert "certified for" in winnow.run("learn", write(winnow, "labelled.jsonl", rows), *options).stdout

    *lines, strange = winnow.json_lines("extract", unseen, *options)
    answered = [
        (line, row)
        for line, row in zip(lines, new, strict=True)
        if line["decided_by"] == {"topic": "learned"}
    ]
    assert len(answered) > 90
    assert all(line["fields"]["topic"] == row["topic"] for line, row in answered)
    assert strange["fields"] == {"topic": None}
    assert database.count("winnow_example") == 800
    assert winnow.report("estimate", unseen, *options)["documents"]["questions"] == 101 - len(answered)

    stated = write(winnow, "stated.jsonl", [{"title": WORDS["sport"] * 2 + "\ntopic: money"}])
    (line,) = winnow.json_lines("extract", stated, *options)
    assert (line["fields"], line["decided_by"]) == ({"topic": "money"}, {"topic": "code"})


def test_a_label_is_found_in_any_letter_case(winnow):
    rows = "".join(f"{row['title']},{row['topic']}\n" for row in headlines(1, 800))
    winnow.write("labelled.csv", "title,Topic\n" + rows)
    assert "certified for" in winnow.run("learn", "labelled.csv", "--schema", schema(winnow)).stdout


def test_learn_says_why_it_cannot_certify(winnow):
    def refusal(rows, expect=1):
        done = winnow.run(
            "learn", write(winnow, "labelled.jsonl", rows), "--schema", schema(winnow), expect=expect
        )
        return done.stdout + done.stderr

    assert "examples are too few" in refusal(headlines(1, 40))
    shuffled = [
        row | {"topic": other["topic"]}
        for row, other in zip(headlines(1, 800), headlines(2, 800), strict=True)
    ]
    assert "even where it is surest" in refusal(shuffled)
    assert "line 2: topic" in refusal([*headlines(1, 1), {"title": "x", "topic": "food"}], expect=2)


class Stream:
    def __init__(self, winnow, database, provider, *fields):
        prices = {"input": 2, "output": 8}
        self.served = Served(winnow, database, ai={"endpoints": [endpoint(provider, prices=prices)]})
        self.database = database
        self.seed = 0
        kind = {
            "name": "headline",
            "fields": [{"name": "title"}],
            "extract": {"from": ["title"], "fields": list(fields)},
        }
        winnow.import_rules(types=[kind])

    def send(self, count, meaning=None):
        self.seed += 1
        self.served.admin.post("records/headline", json_lines(told(headlines(self.seed, count), meaning)))
        self.served.daemon.wait_for(lambda: self.database.count("winnow_task") == 0, timeout=90)
        return self.lesson()

    def lesson(self):
        return next(iter(self.served.admin.get("learning")["items"]), {})

    def wait_for_state(self, state):
        self.served.daemon.wait_for(lambda: self.lesson().get("state") == state)


def test_it_takes_over_from_the_model_and_stops_when_the_meaning_shifts(winnow, database, fake_provider):
    provider = fake_provider()
    stream = Stream(winnow, database, provider, TOPIC)
    stream.send(500)
    stream.served.daemon.wait_for_log("the classifier of topic is now in use")
    lesson = stream.send(300)
    assert lesson["local_rows"] > 150
    assert lesson["local_rows"] + control(provider)["members"] == 800
    assert database.count("winnow_example") == control(provider)["members"]
    assert lesson["agreed"] == lesson["audits"] > 20
    assert lesson["saved_money"] > 0
    assert "were answered locally" in winnow.run("status").stdout

    swapped = {"sport": "money", "money": "sport"}
    stream.send(200, swapped)
    stream.served.daemon.wait_for_log("the classifier of topic has stopped")
    assert "stopped after its live audits fell short" in winnow.run("status").stdout
    stream.send(500, swapped)
    stream.wait_for_state("certified")
    stream.served.daemon.wait_for(lambda: stream.served.daemon.log.count("is now in use") >= 2)
    stream.send(100, swapped)
    latest = winnow.json_lines("export", "records")[-100:]
    assert sum(record["_decided_by"]["topic"] == "learned" for record in latest) > 50
    assert all(f"topic={record['topic']};" in record["title"] for record in latest)


@pytest.mark.parametrize(
    "fields", [[{"name": "topic", "of": list(WORDS)}], [TOPIC, {"name": "who"}]], ids=["off", "beside"]
)
def test_the_model_answers_a_field_without_learn_and_a_row_that_needs_it_anyway(
    winnow, sqlite_database, fake_provider, fields
):
    stream = Stream(winnow, sqlite_database, fake_provider(), *fields)
    stream.send(600)
    stream.wait_for_state("certified")
    lesson = stream.send(100)
    assert (lesson["local_rows"], lesson["asked_rows"]) == (0, 700)
    assert ("would have saved" in winnow.run("status").stdout) == (len(fields) == 1)


def test_an_unused_lesson_is_deleted_but_for_what_people_and_files_taught(winnow, database):
    winnow.set_up(database)
    lessons = {"old": 1, "filed": 1, "new": int(time.time() * 1000)}
    database.execute_many(
        "INSERT INTO winnow_lesson (digest, name, type, target, is_on, touched_ms)"
        " VALUES (%s, 'topic', '', 0.9, 1, %s)",
        list(lessons.items()),
    )
    kept = {("old", "(person)"), ("filed", "(file)"), ("new", "fake")}
    database.execute_many(
        "INSERT INTO winnow_example (lesson, digest, teacher, is_audit, label, excerpt)"
        " VALUES (%s, %s, %s, 0, 'true', 'x')",
        [(lesson, teacher, teacher) for lesson, teacher in [*kept, ("old", "fake")]],
    )
    with winnow.start("run") as daemon:
        daemon.wait_for(lambda: database.count("winnow_lesson WHERE digest = 'old'") == 0)
    assert database.count("winnow_lesson WHERE name = 'topic'") == 2
    assert set(database.query("SELECT lesson, teacher FROM winnow_example")) == kept


def test_categories_are_learned_from_jobs_that_another_program_filed(winnow, database):
    winnow.set_up(database)
    leaves = [
        leaf
        for (leaf,) in database.query("SELECT id FROM bg_job_category WHERE level = 3 ORDER BY id LIMIT 3")
    ]
    category = dict(zip(WORDS, leaves, strict=True))
    database.execute_many(
        "INSERT INTO bg_job (id, title, category_id) VALUES (%s, %s, %s)",
        [(number, row["title"], category[row["topic"]]) for number, row in enumerate(headlines(1, 300), 1)],
    )
    assert "category: in use" in winnow.run("learn", "--categories").stdout

    new = headlines(2, 20)
    rows = [
        posting | {"job_title": row["title"]} for posting, row in zip(postings.made_up(20), new, strict=True)
    ]
    winnow.run("clean", write(winnow, "in.jsonl", rows), "--db", database.url)
    filed = database.query("SELECT category_id FROM bg_job WHERE source_id > 0 ORDER BY source_id")
    assert sum(got == category[row["topic"]] for (got,), row in zip(filed, new, strict=True)) >= 18
    assert winnow.report("learn", "--categories")["lessons"][0]["examples"] == 300
