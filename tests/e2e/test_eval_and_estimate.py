"""`eval`, `estimate` and `reprocess`, and with them the prompts against the fake provider."""

import json
from pathlib import Path

import pytest

from harness import postings

LABELLED = Path(__file__).parents[2] / "config/samples/labelled.jsonl"
CASHIER = {
    "job_title": "出纳",
    "description": "岗位职责：办理现金收付和银行结算。任职要求：会用Excel，做事细心。",
}


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def use_model(winnow, provider, ai=None, **endpoint):
    main = {"provider": "deepseek", "base_url": provider.url, "model": "fake", "api_key": "sk-test-1"}
    prices = {"input": 2, "cached_input": 0.04, "output": 8}
    winnow.configure({"ai": {"endpoints": [main | {"prices": prices} | endpoint]} | (ai or {})})


def test_eval_scores_the_builtin_extractor_and_leaves_no_database(winnow):
    scored = winnow.report("eval", LABELLED)
    assert (scored["engine"], scored["postings"], scored["requests"]) == ("builtin", 40, 0)
    assert scored["labels_not_scored"] == 0
    assert scored["fields"]["requirement"]["score"] > 0.85
    assert not (winnow.folder / "winnow.db").exists()


def test_a_local_ledger_ignores_the_rules_for_another_databases_tables(winnow, fake_provider):
    winnow.run("migrate")
    main = {"provider": "deepseek", "base_url": fake_provider().url, "model": "fake", "api_key": "sk-test-1"}
    tables = {"bg_job": {"where": "tenant = 7"}}
    winnow.configure({"database": "sqlite://absent.db", "tables": tables, "ai": {"endpoints": [main]}})
    assert winnow.report("eval", LABELLED, "--limit", 2)["requests"] > 0


def test_packing_changes_the_cost_and_not_the_answers(winnow, fake_provider):
    use_model(winnow, fake_provider())
    packed = winnow.report("eval", LABELLED)
    alone = winnow.report("eval", LABELLED, "--pack-size", 1)
    assert packed["rejections"] == {}
    assert packed["fields"] == alone["fields"]
    assert packed["fields"]["description"]["score"] > 0.85
    assert packed["requests"] * 10 < alone["requests"]
    assert packed["usage"]["input_tokens"] * 5 < alone["usage"]["input_tokens"]
    assert packed["usage"]["cost"] > 0


def test_a_4k_context_answers_every_posting(winnow, fake_provider):
    use_model(winnow, fake_provider("--set", '{"context_tokens": 4096}'), context_tokens=4096)
    unheard_of = {"job_title": "驯鹰人", "description": "岗位职责：每天清晨放飞猎鹰。任职要求：不怕猛禽。"}
    file = winnow.write("set.jsonl", LABELLED.read_text() + lines(unheard_of | {"labels": {"valid": True}}))
    scored = winnow.report("eval", file)
    assert (scored["unanswered"], scored["rejections"]) == (0, {})
    assert scored["fields"]["category"]["score"] > 0.8


def test_eval_sends_the_users_own_prompt(winnow, fake_provider):
    record = winnow.folder / "record.jsonl"
    winnow.write("mine/postings.txt", "My own words. json\n{{categories}}\n\n{{industries}}")
    use_model(winnow, fake_provider("--record", record), ai={"prompts": "mine"})
    winnow.run("eval", LABELLED, "--limit", 1)
    first = json.loads(record.read_text().split("\n")[0])
    assert first["request"]["messages"][0]["content"].startswith("My own words.")


def test_eval_scores_another_programs_results(winnow):
    labels = {"category": "出纳", "education": 1}
    file = winnow.write("set.jsonl", lines(CASHIER | {"labels": labels, "result": labels | {"education": 2}}))
    scored = winnow.report("eval", file, "--engine", "recorded")
    assert scored["fields"]["category"]["right"] == 1
    assert scored["worst"] == [{"line": 1, "field": "education", "expected": "1", "actual": "2", "score": 0}]


@pytest.mark.parametrize(("extra", "cause"), [({}, 'no "labels"'), ({"labels": {"salery": "9K"}}, "salery")])
def test_a_bad_labelled_line_stops_eval_before_it_spends(winnow, fake_provider, extra, cause):
    record = winnow.folder / "record.jsonl"
    use_model(winnow, fake_provider("--record", record))
    file = winnow.write("set.jsonl", lines(CASHIER | {"labels": {}}, CASHIER | extra))
    error = winnow.run("eval", file, expect=2).stderr
    assert "set.jsonl:2" in error
    assert cause in error
    assert record.read_text() == ""


def test_a_wrong_key_is_an_error_and_not_a_poor_score(winnow, fake_provider):
    use_model(winnow, fake_provider("--set", '{"key": "another"}'))
    failed = winnow.run("eval", LABELLED, expect=1)
    assert "key" in failed.stderr
    assert failed.stdout == ""


def test_estimate_prices_a_backlog_as_it_does_its_file(winnow, database):
    file = winnow.write(
        "postings.jsonl",
        lines(
            CASHIER | {"company": "丹枫建材"},
            CASHIER | {"company": "丹枫建材"},
            CASHIER | {"description": "招人"},
        ),
    )
    of_file = winnow.report("estimate", file, "--prices", "2,0.04,8")
    assert (of_file["discarded"], of_file["postings"]["shared"], of_file["total"]["requests"]) == (1, 1, 3)
    total = of_file["total"]
    assert total["cost"] == pytest.approx((total["input_tokens"] * 2 + total["output_tokens"] * 8) / 1e6)

    winnow.run("migrate", "--db", database.url)
    winnow.run("import", file, "--db", database.url)
    assert winnow.report("estimate", "--db", database.url, "--prices", "2,0.04,8") == of_file
    winnow.run("clean", file, "--db", database.url)
    left = winnow.report("estimate", "--db", database.url)
    assert (left["postings"]["questions"], left["companies"]["questions"]) == (0, 1)


def test_reprocess_takes_only_the_rows_that_its_filters_name(winnow, database):
    java = {"job_title": "Java工程师", "description": "岗位职责：开发订单系统。任职要求：熟悉Java。"}
    urls = ["https://jobs.example.com/1", "https://notexample.com/example.com"]
    file = winnow.write(
        "postings.jsonl", lines(CASHIER | {"detail_url": urls[0]}, java | {"detail_url": urls[1]})
    )
    winnow.configure({"database": database.url})
    winnow.run("clean", file, "--db", database.url)

    def matching(*filters):
        return winnow.report("reprocess", *filters, "--dry-run")["postings"]["questions"]

    assert matching("--engine", "builtin") == matching("--since", "2020-01-01") == 2
    assert matching("--source", "Example.com") == matching("--category", "互联网/IT") == 1
    assert matching("--engine", "model") == matching("--until", "2020-01-01") == 0
    assert winnow.report("estimate")["postings"]["questions"] == 0
    assert "1 row(s)" in winnow.run("reprocess", "--category", "出纳").stdout
    assert winnow.report("estimate")["postings"]["questions"] == 1
    for wrong in ([], ["--since", "2026-02-30"], ["--category", "没有这个"]):
        winnow.run("reprocess", *wrong, expect=2)


def test_reprocess_upgrades_rows_in_place_and_then_pays_nothing(winnow, fake_provider):
    winnow.run("clean", winnow.write("postings.jsonl", lines(CASHIER)))
    (before,) = winnow.json_lines("export", "jobs")
    record = winnow.folder / "record.jsonl"
    use_model(winnow, fake_provider("--record", record))
    winnow.run("reprocess", "--engine", "builtin")
    winnow.run("run", "--until-idle")
    (after,) = winnow.json_lines("export", "jobs")
    assert (after["id"], after["engine"]) == (before["id"], "model")

    paid = record.read_text()
    assert winnow.report("reprocess", "--engine", "model", "--dry-run")["total"]["requests"] == 0
    winnow.run("reprocess", "--engine", "model")
    winnow.run("run", "--until-idle")
    assert record.read_text() == paid


def test_estimate_follows_the_users_rules(winnow):
    file = winnow.write("three.jsonl", postings.as_lines(postings.made_up(3)))
    assert winnow.report("estimate", file)["discarded"] == 0
    rule = "{id: blocked-domains, types: [job], keywords: [jobs.example.com]}"
    winnow.run("rules", "import", winnow.write("rules.yaml", f"extends: default\nrules:\n  - {rule}\n"))
    assert winnow.report("estimate", file)["discarded"] == 3


def test_eval_compares_with_cleaned_rows_and_needs_only_the_shared_tables(winnow, database):
    winnow.set_up(database)
    assert "no cleaned rows" in winnow.run("eval", expect=1).stderr
    postings.insert(database, [*postings.made_up(4), postings.made_up(1)[0] | {"description": "太短"}])
    winnow.run("run", "--until-idle")
    postings.insert(database, postings.made_up(1, start=9))
    database.execute("UPDATE bg_job SET salary = NULL WHERE source_id = 3")
    database.execute("DELETE FROM bg_job WHERE source_id = 1")
    for table in database.tables():
        if table.startswith("winnow_"):
            database.execute(f"DROP TABLE {table}")
    tables = database.tables()

    compared = winnow.report("eval")
    assert compared["postings"] == 4
    assert compared["worst"] == [
        {"row": 3, "field": "salary", "expected": "", "actual": "15-25K", "score": 0}
    ]
    assert compared["fields"]["valid"] == {"labelled": 4, "right": 4, "score": 1}
    assert compared["fields"]["pool_skills"] == {"labelled": 3, "right": 3, "score": 1}
    assert winnow.report("eval", "--limit", 2)["worst"] == []
    assert database.tables() == tables
