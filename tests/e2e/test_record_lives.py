"""What becomes of a record after its first verdict: corrected, revised, parked, reprocessed and aged."""

import json

import pytest

from harness.provider import control, endpoint
from harness.records import is_idle, take_in
from served import Served, article, route
from vacancies import seen

TEXT = (
    "江城市人民医院今天宣布，新的门诊大楼将在明年春天投入使用，届时每天可以接待超过五千名患者。"
    "院方表示，大楼配备了先进的医疗设备，并将增加儿科和急诊的床位。\nbuyer=江城医院;"
)
MORE = "\n记者还了解到，停车场也将同步开放。"
BUYER = {"name": "buyer"}
BUDGET = {"name": "budget", "type": "money"}
ONE_TRY = {"max_attempts": 1}


def report(number, content, **fields):
    return article(number, **{"title": f"人民医院第{number}门诊大楼", "content": content, **fields})


def rule(name, field, word, action):
    return {"id": name, "check": "contains", "fields": [field], "keywords": [word], "action": action}


ODD = rule("odd", "title", "可疑", "flag")
BANNED = rule("banned", "title", "禁止", "quarantine")


class Lives(Served):
    def __init__(self, winnow, database, **settings):
        super().__init__(winnow, database, **settings)
        self.database = database

    def declare(self, *fields, rules=(), **others):
        changes = self.daemon.log.count("the rules have changed")
        types = [{"name": "news", "extract": {"from": ["content"], "fields": list(fields)}}] if fields else []
        self.winnow.import_rules(**{"types": types, "rules": list(rules), **others})
        self.daemon.wait_for(lambda: self.daemon.log.count("the rules have changed") > changes)

    def settle(self):
        self.daemon.wait_for(lambda: is_idle(self.database), timeout=90)

    def send(self, number, content=TEXT, **fields):
        return self.admin.post("records/news", report(number, content, **fields), wait=30)["ids"][0]

    def correct(self, record, value, expect=200):
        body = {"field": "buyer", "value": value}
        return self.admin.call("PATCH", f"records/{record}/result", body, expect=expect)

    def step(self, step, record, **body):
        (anomaly,) = [each for each in self.admin.items("anomalies") if each["subject_id"] == record]
        return self.admin.post(f"anomalies/{anomaly['id']}/{step}", {"version": anomaly["version"], **body})

    def reprocess(self):
        self.admin.post("types/news/reprocess", {})
        self.settle()

    def exported(self, key, *options):
        return [record.get(key) for record in self.winnow.json_lines("export", "records", *options)]

    def objections(self):
        return {
            each["subject_id"]: (each["state"], each["action"], [one["rule"] for one in each["findings"]])
            for each in self.admin.items("anomalies")
        }


@pytest.fixture
def model(fake_provider):
    return fake_provider()


@pytest.fixture
def lives(winnow, database, model):
    return Lives(winnow, database, ai={"endpoints": [endpoint(model)], "company_profiles": False})


def test_a_persons_edits_last_as_long_as_their_row(winnow, database):
    lives = Lives(winnow, database, retention={"records": "1s", "closed_anomalies": "1s"})
    lives.declare(BUYER, rules=[BANNED, ODD])
    edited, forced = (
        lives.send(1, title="禁止的门诊大楼"),
        lives.send(2, "另外" + TEXT, title="禁止的人民医院"),
    )
    lives.admin.post("records/job", [seen(1, description="面议")], wait=30)
    for anomaly in lives.anomalies(3):
        is_edited = (anomaly["kind"], anomaly["subject_id"]) == ("record", edited)
        step, edits = ("check", {"title": "门诊大楼明年投入使用"}) if is_edited else ("push", {})
        lives.admin.post(f"anomalies/{anomaly['id']}/{step}", {"version": anomaly["version"], "edits": edits})
    lives.anomalies(3, state="resolved")
    # Its going shows that retention has passed the others.
    lives.step("dismiss", lives.send(3, "还有" + TEXT, title="可疑的门诊大楼"))
    lives.anomalies(3)

    lives.declare(BUYER, BUDGET, rules=[BANNED, ODD])
    lives.reprocess()
    assert lives.admin.get(f"records/{forced}/result")["state"] == "accepted"
    assert lives.exported("title") == ["门诊大楼明年投入使用", "禁止的人民医院", "可疑的门诊大楼"]
    lives.daemon.wait_for(lambda: database.count("winnow_record") == 0)
    assert database.query("SELECT kind FROM winnow_anomaly") == [("posting",)]
    assert database.count("winnow_anomaly_label WHERE anomaly_id NOT IN (SELECT id FROM winnow_anomaly)") == 0


def test_a_persons_value_passes_to_a_revision(lives):
    lives.declare(BUYER, BUDGET)
    first = lives.send(1)
    lives.correct(first, "人工填写")
    lives.settle()
    lives.send(1, TEXT + MORE + "budget=5元;")
    assert lives.exported("_decided_by") == [{"buyer": "person", "budget": "model"}]
    assert (lives.exported("buyer"), lives.exported("budget")[0]["amount"]) == (["人工填写"], 5)
    assert lives.correct(first, "再改", expect=409)["code"] == "not_the_current_version"


def test_a_reprint_keeps_its_link_through_extraction(lives):
    lives.declare(BUYER)
    lives.send(1)
    lives.send(2)
    lives.declare(BUYER, BUDGET)
    lives.reprocess()
    assert lives.exported("reprint_of") == [None, lives.exported("_id")[0]]


def test_the_good_version_stays_until_a_revision_is_accepted(lives, model):
    lives.declare(BUYER, {"name": "note"}, rules=[rule("bad", "note", "坏", "quarantine")])
    lives.send(1)
    (stable_id,) = lives.exported("_id")
    refused = lives.send(1, TEXT + MORE + "note=坏话;")
    assert lives.exported("content") == [TEXT]

    control(model, faults=[{"kind": "overload"}])
    for more in (MORE, MORE + "地铁也将直达。"):
        (waiting,) = lives.admin.post("records/news", report(1, TEXT + more))["ids"]
    lives.daemon.wait_for(lambda: len(lives.admin.items("accepted", state="extract")) == 2)
    assert [each["fate"] for each in lives.admin.items("accepted")] == ["extracting"] * 2 + ["exported"]
    assert lives.exported("content") == [TEXT]
    control(model, faults=[])
    lives.settle()
    assert [(each["id"], each["stable_id"]) for each in lives.admin.items("accepted")] == [
        (waiting, stable_id)
    ]
    assert lives.admin.get(f"accepted/{refused}")["fate"] == "held"


def test_a_correction_frees_a_record_whose_anomaly_was_dismissed(lives):
    lives.declare(BUYER, rules=[rule("bad", "buyer", "医院", "quarantine")])
    record = lives.send(1)
    lives.step("dismiss", record)
    lives.correct(record, "好单位")
    lives.settle()
    assert lives.exported("buyer") == ["好单位"]


def test_reprocessing_keeps_anomalies_in_step(lives):
    lives.declare(BUYER, BUDGET | {"required": True}, rules=[ODD])
    lacking = lives.send(1)
    lone = lives.send(2, TEXT + "budget=5元;")
    dismissed = lives.send(3, TEXT + "budget=6元;", title="可疑的门诊大楼")
    lives.step("dismiss", dismissed)
    lives.declare(BUYER, BUDGET, rules=[ODD, rule("second", "title", "第2", "flag")])
    lives.reprocess()
    assert lives.objections() == {
        lacking: ("resolved", "flag", ["extract"]),
        lone: ("open", "flag", ["second"]),
        dismissed: ("dismissed", "flag", ["odd"]),
    }
    assert lives.admin.get("statistics", by="type")["total"]["seen"] == 3
    refusal = lives.admin.call("POST", "types/job/reprocess", {}, expect=400)
    assert "postings/reprocess" in refusal["error"]


def test_a_correction_needs_no_endpoint(winnow, database):
    winnow.set_up(database)
    winnow.import_rules(types=[{"name": "news", "extract": {"fields": [BUYER]}}], rules=[ODD])
    take_in(winnow, [article(1), article(2, title="可疑的门诊大楼")], "--type", "news")
    lives = Lives(winnow, database, ai={})
    for record in ("1", "2"):
        assert lives.correct(record, "人工填写")["state"] == "accepted"
    lives.admin.call("POST", "types/news/reprocess", {}, expect=409)
    assert lives.exported("buyer") == ["人工填写"] * 2


def test_parking_loses_neither_the_record_nor_its_flags(winnow, database, receiver):
    lives, picky = Lives(winnow, database, tasks=ONE_TRY), receiver()
    picky.answer = lambda _: 400
    lives.declare(
        rules=[ODD],
        push_interfaces=[{"name": "out", "urls": [picky.url]}],
        types=[{"name": "news", "push_interface": "out"}],
    )
    dropped, flagged = lives.send(1), lives.send(2, "另外" + TEXT, title="可疑的门诊大楼")
    lives.anomalies(2, action="park")
    assert lives.objections()[flagged] == ("open", "park", ["parked", "odd"])
    assert lives.step("dismiss", dropped)["fate"] == "kept"
    assert lives.exported("url", "--new") == [article(1)["url"]]

    picky.answer = lambda _: 200
    winnow.run("retry")
    lives.settle()
    assert lives.objections()[flagged] == ("open", "flag", ["odd"])
    lives.anomalies(1, rule="odd", state="open")
    lives.anomalies(0, rule="parked", state="open")


def test_a_dismissed_extraction_is_held(winnow, database):
    lives = Lives(winnow, database, ai={})
    lives.declare(BUYER, rules=[ODD])
    (record,) = lives.admin.post("records/news", article(1, title="可疑的门诊大楼"))["ids"]
    lives.anomalies(1)
    database.execute("UPDATE winnow_task SET waits_on = 'retry', not_before_ms = NULL")
    assert lives.step("dismiss", record)["fate"] == "held"
    assert lives.step("check", record)["fate"] in ("checking", "extracting")


def test_a_jobs_parked_push_is_an_anomaly(winnow, database, receiver):
    lives, index = Lives(winnow, database, tasks=ONE_TRY), receiver()
    route(lives, job={"urls": [index.url]})

    def park(day, salary):
        index.answer = lambda _: 400
        lives.admin.post("records/job", [seen(day, salary=salary)])
        (anomaly,) = lives.anomalies(1, action="park", state="open")
        assert lives.admin.items("pushes") == [{"type": "job", "waiting": 0, "parked": 1}]
        index.answer = lambda _: 200
        return anomaly["subject_id"]

    park(1, "20K")
    winnow.run("retry")
    lives.anomalies(1, state="resolved")
    lives.step("check", park(2, "30K"))
    lives.daemon.wait_for(lambda: len(index.accepted) >= 2)
    lives.settle()
    lives.step("dismiss", park(3, "40K"))
    assert is_idle(database)
    assert {message["record"]["salary"] for message in index.accepted} == {"20K", "30K"}


def test_a_search_reads_values_and_not_json(winnow, database):
    lives = Lives(winnow, database)
    quoted, escaped = lives.send(1, title='他说"你好"了 Hello'), lives.send(2, "另外" + TEXT)
    # As a Kafka message from Python is stored.
    body = json.dumps(article(2, content="另外" + TEXT)).replace("/", "\\/")
    if database.url.startswith("mysql"):
        body = body.replace("\\", "\\\\")
    database.execute(f"UPDATE winnow_record SET body = '{body}' WHERE id = {escaped}")
    for words, found in {
        '他说"你好"了': [quoted],
        '"': [quoted],
        "hello 门诊": [quoted],
        "content": [],
        "另外": [escaped],
        "门诊": [escaped, quoted],
        "example.com/2.html": [escaped],
    }.items():
        assert [each["id"] for each in lives.admin.items("accepted", q=words)] == found, words
