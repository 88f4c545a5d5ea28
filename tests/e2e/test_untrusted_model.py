"""A model that disagrees, invents, babbles or fails: nothing wrong is stored, and little is spent."""

import json
from pathlib import Path

import pytest

from harness import postings
from harness.provider import control, endpoint, write_postings

LABELLED = Path(__file__).parents[2] / "config/samples/labelled.jsonl"
REAL_POSTINGS = "号订单"  # The probe's sample lacks these words.
PACKS = "#2"


def use(winnow, provider, database=None, ai=None, **settings):
    chosen = {"ai": {"endpoints": [endpoint(provider, **settings)]} | (ai or {})}
    winnow.configure(chosen | ({"database": database.url} if database else {}))


def tokens(provider):
    seen = control(provider)
    return seen["input_tokens"] + seen["output_tokens"]


def money(provider):
    seen = control(provider)
    fresh = seen["input_tokens"] - seen["cached_tokens"]
    return fresh * 2 + seen["cached_tokens"] * 0.04 + seen["output_tokens"] * 8


def write(winnow, *changes):
    rows = [row | change for row, change in zip(postings.made_up(len(changes)), changes, strict=True)]
    return winnow.write("changed.jsonl", postings.as_lines(rows))


@pytest.fixture
def healthy(winnow, fake_provider):
    """A provider that has cleaned 160 postings with no fault."""
    provider = fake_provider()
    use(winnow, provider)
    winnow.run("clean", write_postings(winnow, 160), "--db", "sqlite://healthy.db")
    return provider


def test_right_answers_in_odd_wrappers_are_paid_for_once(winnow, fake_provider, sqlite_database):
    use(winnow, fake_provider(), pack_size=4)
    winnow.run("clean", write_postings(winnow, 160))
    assert sqlite_database.count("bg_job") == 160
    assert postings.asked_twice(sqlite_database) == 0


def test_invented_values_are_not_stored(winnow, fake_provider, database):
    use(winnow, fake_provider(), database)
    vague = {
        "job_title": "",
        "salary": "详见描述",
        "location": "河北",
        "education": "见描述",
        "experience": "若干",
    }
    vague["description"] = "岗位职责：办理现金收付和银行结算。任职要求：会用Excel，做事细心。"
    file = write(winnow, vague, {"salary": "$3000", "location": "新加坡"}, {"job_title": "招商代理"})
    winnow.run("clean", file, "--db", database.url)
    jobs = database.query("SELECT title, salary, education, min_experience FROM bg_job ORDER BY source_id")
    assert [job[1:] for job in jobs] == [(None, 0, 0), (None, 2, 0)]
    assert "微信" not in jobs[0][0]
    assert database.count("bg_job_region_relation") == 0
    story = winnow.run("explain", 1).stdout
    for unread in ("详见描述", "河北", "见描述", "若干"):
        assert f'cannot read "{unread}"' in story


def test_a_company_is_not_filed_under_a_stranger(winnow, fake_provider, database):
    use(winnow, fake_provider(), database)
    names = ["华为技术有限公司", "北京华信为民科技有限公司", "杭州澜序科技有限公司"]
    winnow.run("clean", write(winnow, *({"company": name} for name in names)), "--db", database.url)
    employers = "SELECT short_name FROM bg_job j JOIN bg_company c ON c.id = company_id ORDER BY source_id"
    assert database.query(employers) == [("华为",), ("华信为民",), ("澜序",)]

    # As an earlier version left it.
    stranger = database.value("SELECT id FROM bg_company WHERE short_name = '华为'")
    database.execute("UPDATE winnow_company_name SET company_id = %s WHERE name = %s", stranger, names[1])
    database.execute("UPDATE bg_company SET short_name = 'Lanxu' WHERE short_name = '澜序'")
    winnow.run("reprocess", "--engine", "model")
    winnow.run("run", "--until-idle")
    assert database.query(employers) == [("华为",), ("华信为民",), ("Lanxu",)]


@pytest.mark.parametrize(("kind", "said"), [("garbage", "holds no JSON"), ("babble", "output cap")])
def test_a_model_that_fails_real_postings_is_paused(
    winnow, fake_provider, sqlite_database, healthy, kind, said
):
    provider = fake_provider()
    control(provider, faults=[{"kind": kind, "containing": REAL_POSTINGS}])
    use(winnow, provider)
    name = write_postings(winnow, 160)
    stopped = winnow.run("clean", name, expect=1)
    assert tokens(provider) < 2 * tokens(healthy)
    assert money(provider) < 2 * money(healthy)
    assert sqlite_database.count("winnow_task WHERE attempts > 0") == 0
    assert said in stopped.stderr

    control(provider, faults=[])
    winnow.run("clean", name)
    assert postings.faults(sqlite_database) == {}


@pytest.mark.parametrize("kind", ["garbage", "first_member_only"])
def test_when_only_packs_fail_rows_go_singly(winnow, fake_provider, sqlite_database, healthy, kind):
    provider = fake_provider()
    control(provider, faults=[{"kind": kind, "containing": f"{PACKS}\ntitle"}])
    use(winnow, provider)
    done = winnow.run("clean", write_postings(winnow, 160))
    assert sqlite_database.count("bg_job") == 160
    assert money(provider) < 2 * money(healthy)
    assert "They go singly" in done.stderr


def test_many_unanswerable_rows_are_set_aside_and_not_parked(winnow, fake_provider, database):
    provider = fake_provider()
    control(provider, faults=[{"kind": "garbage", "containing": f"5{REAL_POSTINGS}"}])
    use(winnow, provider, database, pack_size=1)
    name = write_postings(winnow, 160)
    stopped = winnow.run("clean", name, "--db", database.url, expect=1)
    assert postings.statuses(database).get(2) == 144
    assert database.count("winnow_task WHERE attempts > 0") == 0
    assert "set aside" in stopped.stderr

    control(provider, faults=[])
    winnow.run("clean", name, "--db", database.url)
    assert postings.faults(database) == {}


def test_one_unanswerable_row_is_set_aside_too(winnow, fake_provider, database):
    provider = fake_provider()
    control(provider, faults=[{"kind": "garbage", "containing": "第7号"}])
    use(winnow, provider, database)
    name = write_postings(winnow, 20)
    stopped = winnow.run("clean", name, "--db", database.url, expect=1)
    assert database.count("bg_job") == 19
    assert database.count("winnow_task WHERE attempts > 0") == 0
    assert "set aside" in stopped.stderr
    assert "unusable" in winnow.run("explain", 7).stdout
    assert "None of those" in winnow.run("retry", 8).stdout
    assert "1 posting task" in winnow.run("retry", 7).stdout


def test_asking_singly_does_not_eat_a_budget_of_tokens(winnow, fake_provider, sqlite_database, healthy):
    provider = fake_provider()
    control(provider, faults=[{"kind": "garbage", "containing": f"{PACKS}\ntitle"}])
    use(winnow, provider, ai={"daily_budget": {"tokens": 5_000_000}})
    assert "pack_size: 1" in winnow.run("clean", write_postings(winnow, 160), expect=1).stderr
    assert tokens(provider) < 2 * tokens(healthy)
    assert sqlite_database.count("winnow_task WHERE attempts > 0") == 0


def test_bad_company_answers_hold_back_no_posting(winnow, fake_provider, sqlite_database):
    provider = fake_provider()
    control(provider, faults=[{"kind": "garbage", "containing": " companies\n"}])
    use(winnow, provider)
    winnow.run("import", write_postings(winnow, 20))
    daemon = winnow.start("run")
    daemon.wait_for_log("paused")
    winnow.run("import", write_postings(winnow, 100, first=21))
    daemon.wait_for(lambda: sqlite_database.count("bg_job") == 120)
    daemon.wait_for(lambda: "company questions keep failing" in winnow.run("status").stdout)
    assert sqlite_database.count("winnow_task WHERE attempts > 0") == 0


def test_eval_is_in_the_ledger_and_under_the_budget(winnow, fake_provider, database):
    provider = fake_provider()
    use(winnow, provider, database, ai={"daily_budget": {"tokens": 30_000}})
    winnow.run("migrate")
    done = winnow.run("eval", LABELLED, "--pack-size", 1, "--json", expect=1)
    assert "daily budget" in done.stderr
    assert 0 < json.loads(done.stdout)["unanswered"] < 40
    winnow.run("eval", LABELLED, expect=1)
    assert 0 < tokens(provider) <= 30_000
    booked = "SELECT SUM(input_tokens + output_tokens) FROM winnow_call WHERE topic = 'eval'"
    assert database.value(booked) == tokens(provider)
    assert database.count("winnow_answer") == 0


def test_eval_with_no_database_keeps_a_ledger_of_its_own(winnow, fake_provider, sqlite_database):
    provider = fake_provider()
    use(winnow, provider)
    winnow.run("eval", LABELLED)
    assert sqlite_database.count("winnow_call") == control(provider)["requests"]
