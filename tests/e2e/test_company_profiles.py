"""The setting ai.company_profiles."""

from harness.provider import QUICK_BATCHES, control, endpoint, write_postings
from served import Served


def configure(winnow, provider, database, /, profiles, **settings):
    ai = {"endpoints": [endpoint(provider, **settings)], "company_profiles": profiles}
    winnow.configure({"database": database.url, "ai": ai | {"batch": QUICK_BATCHES}})


def test_companies_are_made_without_profiles_and_completed_later(winnow, fake_provider, database):
    provider = fake_provider()
    configure(winnow, provider, database, profiles=False)
    name = write_postings(winnow, 20)
    assert "Profiles      off" in winnow.run("clean", name, "--db", database.url).stdout
    winnow.run("import", write_postings(winnow, 20, first=21))
    priced = winnow.report("estimate")
    assert (priced["postings"]["questions"], priced["companies"]["questions"]) == (20, 0)
    assert "Profiles      off" in winnow.run("run", "--until-idle").stdout
    assert database.count("bg_job JOIN bg_company ON bg_company.id = company_id") == 40
    assert database.query("SELECT status, COUNT(*) FROM bg_company GROUP BY status") == [(0, 7)]
    assert database.count("winnow_call WHERE topic = 'companies'") == database.count("winnow_task") == 0
    assert winnow.report("status")["company_profiles"] is False

    configure(winnow, provider, database, profiles=True)
    assert winnow.report("estimate")["companies"]["questions"] == 7
    asked = control(provider)["members"]
    assert "Profiles" not in winnow.run("run", "--until-idle").stdout
    assert database.count("bg_company WHERE status IN (1, 4)") == control(provider)["members"] - asked == 7


def test_nothing_waits_for_profiles_that_were_begun(winnow, fake_provider, sqlite_database):
    provider = fake_provider("--set", '{"batch_seconds":3600}')
    configure(winnow, provider, sqlite_database, profiles=False)
    winnow.run("clean", write_postings(winnow, 20))
    configure(winnow, provider, sqlite_database, profiles=True, provider="openai", batch=True)
    daemon = winnow.start("run")
    daemon.wait_for(lambda: sqlite_database.count("winnow_task WHERE waits_on LIKE 'batch%'") == 7)
    daemon.wait_for_log("submitted batch")
    assert daemon.stop() == 0

    configure(winnow, provider, sqlite_database, profiles=False, provider="openai", batch=True)
    winnow.run("run", "--until-idle")
    assert "Tasks company 7 turned off" in winnow.run("status").stdout
    ai = {"endpoints": [endpoint(provider, provider="openai", batch=True)], "company_profiles": False}
    served = Served(winnow, ai=ai)
    served.daemon.wait_for(lambda: b"tasks_waiting{" in served.admin.send("GET", "/metrics").body)
    assert b'tasks_waiting{kind="company"}' not in served.admin.send("GET", "/metrics").body
    served.daemon.stop()

    control(provider, batch_seconds=0)
    configure(winnow, provider, sqlite_database, profiles=True, provider="openai", batch=True)
    winnow.run("run", "--until-idle")
    assert sqlite_database.count("bg_company WHERE status IN (1, 4)") == 7
    assert control(provider)["batches"] == 1
