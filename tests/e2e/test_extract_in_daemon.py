"""A data type's `extract` block: between the gate and the push, over HTTP, and for postings."""

import json

import pytest

from harness import postings
from harness.api import json_lines
from harness.provider import control, endpoint
from harness.records import is_idle, take_in
from served import Served, article
from vacancies import crawl, exported, seen

BUYER = {"name": "buyer", "required": True}
BUDGET = {"name": "budget", "type": "money"}


def notice(number, said="buyer=江城医院;budget=850万元;", **fields):
    record = article(number, **fields)
    return record | {"content": f"<p>{record['content']}</p><p>{said}</p>"}


def declare(winnow, *fields, kind="news", rules=()):
    winnow.import_rules(types=[{"name": kind, "extract": {"fields": list(fields)}}], rules=list(rules))


@pytest.fixture
def model(fake_provider):
    return fake_provider()


def ai(model):
    return {"endpoints": [endpoint(model)], "company_profiles": False}


def test_a_small_request_waits_for_its_results(winnow, model, database):
    served = Served(winnow, database, ai=ai(model))
    declare(winnow, BUYER, BUDGET)
    crawler, stranger = served.token("crawler"), served.token("crawler")
    sent = [notice(1), notice(2, title=""), notice(1)]
    reply = crawler.call("POST", "records/news", json_lines(sent), expect=200, wait=30)
    first = reply["results"][0]
    assert [result["state"] for result in reply["results"]] == ["accepted", "quarantined", "duplicate"]
    assert first["fields"] == {"buyer": "江城医院", "budget": {"amount": 8_500_000, "currency": "CNY"}}
    begin, end = first["evidence"]["buyer"]["span"]
    assert sent[0]["content"].encode()[begin:end].decode() == "江城医院"
    assert control(model)["members"] == 1

    assert crawler.post("records/news", json_lines(sent))["ids"] == reply["ids"]
    assert crawler.get(f"records/{reply['ids'][0]}/result") == first
    stranger.call("GET", f"records/{reply['ids'][0]}/result", expect=404)
    crawler.call("POST", "records/news", json_lines([notice(n) for n in range(101)]), expect=400, wait=1)

    posted = crawler.call("POST", "records/job", json_lines(postings.made_up(1)), expect=200, wait=30)
    assert (
        crawler.get(f"postings/{posted['posting_ids'][0]}/result")["job"]["title"]
        == posted["results"][0]["job"]["title"]
    )
    short = crawler.call("POST", "records/job", [seen(1, description="面议")], expect=200, wait=30)[
        "results"
    ][0]
    assert (short["state"], short["findings"][0]["action"]) == ("discarded", "quarantine")


def test_a_paused_model_holds_back_only_the_types_that_need_it(winnow, model, sqlite_database):
    control(model, faults=[{"kind": "overload"}])
    served = Served(winnow, ai=ai(model))
    declare(winnow, BUYER)
    held = served.admin.call("POST", "records/news", notice(1, buyer="crawled"), expect=202, wait=1)
    assert held["results"][0]["state"] in ("waiting", "extracting")
    served.admin.call("POST", "records/blog", notice(2), expect=200, wait=30)
    assert [record["data_type"] for record in winnow.json_lines("export", "records")] == ["blog"]

    control(model, faults=[])
    served.daemon.wait_for(lambda: is_idle(sqlite_database), timeout=90)
    (record,) = winnow.json_lines("export", "records", "--type", "news")
    assert (record["buyer"], record["_decided_by"], record["_crawled"]) == (
        "江城医院",
        {"buyer": "model"},
        {"buyer": "crawled"},
    )


def test_rules_judge_extracted_fields_and_a_person_can_mend_them(winnow, model, database):
    served = Served(winnow, database, ai=ai(model))
    rule = {
        "id": "no-test-buyer",
        "check": "contains",
        "fields": ["buyer"],
        "keywords": ["测试"],
        "action": "quarantine",
    }
    declare(winnow, BUYER, BUDGET, rules=[rule])
    sent = [notice(1), notice(2, "buyer=测试单位;"), notice(3, "budget=1元;")]
    results = served.admin.post("records/news", json_lines(sent), wait=30)["results"]
    assert [result["state"] for result in results] == ["accepted", "quarantined", "accepted"]
    anomalies = {anomaly["exe_rule_id"]: anomaly for anomaly in served.anomalies(2)}
    assert set(anomalies) == {"no-test-buyer", "extract"}

    refused = anomalies["no-test-buyer"]
    served.admin.post(
        f"anomalies/{refused['id']}/check", {"version": refused["version"], "edits": {"buyer": "真单位"}}
    )
    served.daemon.wait_for(lambda: is_idle(database))
    result = served.admin.get(f"records/{results[1]['id']}/result")
    assert (result["state"], result["fields"]["buyer"], result["decided_by"]["buyer"]) == (
        "accepted",
        "真单位",
        "person",
    )
    assert control(model)["members"] == 3


def test_a_new_field_costs_nothing_until_it_is_asked_for(winnow, model, database):
    winnow.set_up(database, ai=ai(model))
    declare(winnow, BUYER)
    take_in(winnow, [notice(number) for number in range(5)], "--type", "news")
    assert len(winnow.json_lines("export", "records", "--new")) == 5
    declare(winnow, BUYER, BUDGET)
    winnow.run("run", "--until-idle")
    assert winnow.report("reprocess", "--type", "news", "--dry-run")["documents"]["questions"] == 5
    assert control(model)["members"] == 5

    winnow.run("reprocess", "--type", "news")
    assert winnow.report("estimate")["documents"]["questions"] == 5
    winnow.run("run", "--until-idle")
    records = winnow.json_lines("export", "records", "--new")
    assert [(record["buyer"], record["budget"]["amount"]) for record in records] == [
        ("江城医院", 8_500_000)
    ] * 5
    assert "No finished row" in winnow.run("reprocess", "--type", "news").stdout


def test_with_no_endpoint_the_records_wait(winnow, sqlite_database):
    winnow.set_up(sqlite_database, ai={})
    declare(winnow, BUYER)
    winnow.run("import", winnow.write("in.jsonl", json.dumps(notice(1))), "--type", "news")
    assert "records wait for their extracted fields" in winnow.run("run", "--until-idle").stderr
    assert winnow.json_lines("export", "records") == []


def test_a_schema_survives_export_and_import(winnow, sqlite_database):
    winnow.set_up(sqlite_database)
    kinds = {"name": "kind", "of": {"null": "None of them", "a b": None}}
    lots = {"name": "lots", "many": True, "fields": [kinds, {"name": "note", "type": "written"}]}
    winnow.import_rules(
        types=[{"name": "news", "extract": "news"}, {"name": "blog", "extract": {"fields": [lots]}}]
    )
    exported = winnow.run("rules", "export").stdout
    winnow.run("rules", "import", winnow.write("again.yaml", exported))
    assert winnow.run("rules", "export").stdout == exported
    assert "a b" in exported
    assert "sentiment" in exported


def test_a_jobs_fields_ride_in_its_own_call(winnow, model, database):
    winnow.configure({"database": database.url, "ai": ai(model)})
    winnow.run("migrate")
    database.execute("ALTER TABLE bg_job ADD COLUMN seats INTEGER")
    headcount = {"name": "headcount", "type": "number", "column": "seats", "required": True}
    declare(winnow, headcount, {"name": "perk"}, kind="job")
    stated = ("表达清楚", "headcount=3人;perk=!免费午餐;表达清楚")
    crawl(winnow, seen(1, stated), seen(2, stated), seen(1, job_title="测试工程师", detail_url=""))

    assert exported(winnow, "fields", "sightings") == [
        ({"headcount": 3, "perk": None}, 2),
        ({"headcount": None, "perk": None}, 1),
    ]
    assert database.query("SELECT seats FROM bg_job ORDER BY source_id") == [(3,), (None,)]
    assert database.query("SELECT COUNT(*) FROM winnow_anomaly") == [(1,)]
    assert database.query("SELECT COUNT(*) FROM winnow_call WHERE topic = 'documents'") == [(0,)]


def test_with_no_model_a_jobs_fields_come_from_its_columns(winnow, sqlite_database):
    winnow.set_up(sqlite_database)
    declare(winnow, {"name": "headcount", "type": "number"}, kind="job")
    crawl(winnow, seen(1, headcount="5人"))
    assert exported(winnow, "fields") == [({"headcount": 5},)]


def test_a_jobs_fields_are_kept_while_it_waits_for_its_skill_tags(winnow, model, sqlite_database):
    winnow.set_up(sqlite_database, ai=ai(model))
    declare(winnow, {"name": "headcount", "type": "number"}, kind="job")
    crawl(
        winnow, *(row | {"description": row["description"] + "headcount=3;"} for row in postings.made_up(400))
    )
    assert exported(winnow, "fields") == [({"headcount": 3},)] * 400
