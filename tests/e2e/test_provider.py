"""From a question to a paid, stored answer, through the fake provider."""

import json

import pytest

from harness.provider import control, endpoint, write_postings

PRICES = {"input": 2, "cached_input": 0.04, "output": 8}


def configure(winnow, *endpoints, database=None, attempts=1, **ai):
    settings = {"ai": {"endpoints": endpoints, **ai}, "tasks": {"max_attempts": attempts}}
    winnow.configure(settings | ({"database": database.url} if database else {}))


def test_the_ledger_agrees_with_the_provider_and_nothing_is_paid_twice(winnow, fake_provider, database):
    provider = fake_provider(
        "--set", '{"faults":[{"kind":"length","times":1},{"kind":"overload","times":1}]}'
    )
    configure(winnow, endpoint(provider, prices=PRICES), currency="CNY")
    name = write_postings(winnow, 40)
    summary = winnow.run("clean", name, "--db", database.url).stdout
    seen = control(provider)
    assert database.count("bg_job") == 40
    assert database.count("bg_company WHERE status IN (1, 4)") == 7
    assert f"{seen['requests']} calls (2 failed)" in summary

    [day] = json.loads(winnow.run("status", "--json", "--db", database.url).stdout)["spending"]
    for counter in ("input_tokens", "cached_tokens", "output_tokens"):
        assert day[counter] == seen[counter]
    fresh = seen["input_tokens"] - seen["cached_tokens"]
    assert day["money"] == pytest.approx(
        (fresh * 2 + seen["cached_tokens"] * 0.04 + seen["output_tokens"] * 8) / 1e6
    )
    by_row = database.value(
        "SELECT SUM(cost_share * money) FROM winnow_call_row JOIN winnow_call ON id = call_id"
    )
    assert by_row == pytest.approx(day["money"])
    assert "CNY" in winnow.run("explain", 1, "--db", database.url).stdout

    again = winnow.write(
        "again.jsonl", "".join(reversed((winnow.folder / name).read_text().splitlines(True)))
    )
    winnow.run("clean", again, "--db", database.url)
    assert database.count("app_job_data WHERE clean_status IN (2, 3)") == 80
    assert control(provider)["requests"] == seen["requests"]


@pytest.mark.parametrize(
    ("kinds", "attempts"),
    [
        ("rate_limit overload server_error error_in_200 empty hang_up hang stopped_early no_money", 1),
        # One of these can hit a row that is asked alone, and is then rightly its own failure.
        ("length thinking garbage fence think drop_member repeat_member swap_members content_filter", 3),
    ],
    ids=["outages cost no attempt", "bad answers are asked again"],
)
def test_passing_faults_of_every_kind_lose_no_row(winnow, fake_provider, sqlite_database, kinds, attempts):
    provider = fake_provider()
    control(provider, faults=[{"kind": kind, "times": 1, "share": 0.1} for kind in kinds.split()])
    configure(winnow, endpoint(provider, timeout="2s", pack_size=8), attempts=attempts)
    winnow.run("clean", write_postings(winnow, 400))
    for source, description in sqlite_database.query("SELECT source_id, description FROM bg_job"):
        assert f"第{source}号" in description
    assert sqlite_database.count("bg_job") == 400
    assert sqlite_database.value("SELECT COUNT(DISTINCT result) FROM winnow_call") >= 4


def test_one_refused_posting_is_parked_alone(winnow, fake_provider, sqlite_database):
    provider = fake_provider()
    control(provider, faults=[{"kind": "moderation", "containing": "第7号"}])
    configure(winnow, endpoint(provider))
    winnow.run("clean", write_postings(winnow, 20), expect=1)
    assert sqlite_database.query("SELECT id, clean_status FROM app_job_data WHERE clean_status <> 2") == [
        (7, 4)
    ]
    assert "moderation" in winnow.run("explain", 7).stdout


def test_a_wrong_key_ends_clean_with_the_reason_and_parks_nothing(winnow, fake_provider, sqlite_database):
    provider = fake_provider("--set", '{"key":"sk-right"}')
    configure(winnow, endpoint(provider, api_key="sk-wrong-key"))
    done = winnow.run("clean", write_postings(winnow, 20), expect=1)
    assert "API key was refused" in done.stderr
    assert "sk-wrong-key" not in done.stderr + done.stdout
    assert sqlite_database.count("app_job_data WHERE clean_status = 0") == 20
    assert sqlite_database.count("winnow_task WHERE attempts > 0") == 0


def test_an_empty_account_pauses_the_daemon_until_it_is_topped_up(winnow, fake_provider, sqlite_database):
    provider = fake_provider("--set", '{"faults":[{"kind":"no_money"}]}')
    configure(winnow, endpoint(provider))
    winnow.run("import", write_postings(winnow, 50))
    daemon = winnow.start("run")
    daemon.wait_for(lambda: "out of money" in winnow.run("status").stdout)
    daemon.wait_for(lambda: sqlite_database.count("winnow_task WHERE owner IS NOT NULL") == 0)
    control(provider, faults=[])
    daemon.wait_for(lambda: sqlite_database.count("bg_job") == 50)


def test_work_fails_over_to_the_key_and_endpoint_that_work(winnow, fake_provider, sqlite_database):
    broken = fake_provider("--set", '{"faults":[{"kind":"no_money"}]}')
    spare = fake_provider("--set", '{"key":"sk-second"}')
    configure(
        winnow, endpoint(broken), endpoint(spare, name="spare", weight=0, api_key=["sk-first", "sk-second"])
    )
    winnow.run("clean", write_postings(winnow, 40))
    assert sqlite_database.query("SELECT DISTINCT endpoint FROM winnow_call WHERE result = 'ok'") == [
        ("spare#2",)
    ]


def test_the_budget_holds_across_runs(winnow, fake_provider, sqlite_database):
    provider = fake_provider()
    configure(winnow, endpoint(provider), daily_budget={"tokens": 40_000})
    name = write_postings(winnow, 600)
    for _ in range(2):
        assert "daily budget" in winnow.run("clean", name, expect=1).stderr
    seen = control(provider)
    assert 20_000 < seen["input_tokens"] + seen["output_tokens"] <= 40_000
    assert 0 < sqlite_database.count("bg_job") < 600
    assert sqlite_database.count("app_job_data WHERE clean_status IN (1, 4)") == 0


def test_a_smaller_context_than_was_set_is_learnt(winnow, fake_provider, sqlite_database):
    provider = fake_provider("--set", '{"context_tokens":2500}')
    configure(winnow, endpoint(provider))
    assert "holds only 2500 tokens" in winnow.run("clean", write_postings(winnow, 30)).stderr
    assert sqlite_database.count("bg_job") == 30


@pytest.mark.parametrize("stop", [9, 15])
def test_a_stop_repeats_at_most_the_calls_in_flight(winnow, fake_provider, sqlite_database, stop):
    provider = fake_provider("--latency-ms", "50-150")
    configure(winnow, endpoint(provider, max_concurrency=4, pack_size=4))
    winnow.run("import", write_postings(winnow, 120))
    daemon = winnow.start("run")
    daemon.wait_for(lambda: sqlite_database.count("bg_job") >= 30)
    daemon.stop(stop)
    winnow.run("run", "--until-idle")
    assert sqlite_database.count("bg_job") == 120
    unrecorded = control(provider)["answered"] - sqlite_database.count("winnow_call")
    assert unrecorded <= (4 if stop == 9 else 0)
    assert sqlite_database.count("winnow_call_row WHERE kind = 'posting'") == 120


@pytest.mark.parametrize("stop", [9, 15])
def test_a_stop_in_a_brisk_flow_leaves_no_job_without_its_skills(winnow, fake_provider, database, stop):
    provider = fake_provider("--latency-ms", "20-60", "--set", '{"hasty": true}')
    configure(winnow, endpoint(provider), database=database)
    winnow.run("migrate")
    winnow.run("import", write_postings(winnow, 3000))
    daemon = winnow.start("run")
    daemon.wait_for(lambda: database.count("bg_job") >= 1000)
    daemon.stop(stop)
    winnow.run("run", "--until-idle")
    assert database.count("bg_job") == 3000
    pooled = database.count("bg_job WHERE category_id IN (SELECT category_id FROM bg_skill_tag)")
    assert database.value("SELECT COUNT(DISTINCT job_id) FROM bg_job_skill_tag_relation") == pooled > 2500
    assert database.count("winnow_call_row WHERE kind = 'posting'") == 3000
