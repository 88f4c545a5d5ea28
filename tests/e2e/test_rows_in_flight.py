"""What happens around rows while the model has them."""

from harness import postings
from harness.provider import control, endpoint
from served import Served

ROWS = 12
TREE = "id,name,parent_id,level\n{},Java开发,,3\n{},会计,,3\n9,其他,,3\n"
SKILLS = "id,name,category_id\n{},Java,1\n{},簿记,2\n"
NAMED_JOBS = (
    "SELECT c.name, s.name, COUNT(*) FROM bg_job j LEFT JOIN bg_job_category c ON c.id = j.category_id"
    " LEFT JOIN bg_job_skill_tag_relation r ON r.job_id = j.id"
    " LEFT JOIN bg_skill_tag s ON s.id = r.skill_tag_id GROUP BY c.name, s.name"
)


def replace(winnow, dictionary, text):
    winnow.run("dict", "import", dictionary, winnow.write("dictionary.csv", text), "--remap", "name")


def serve(winnow, database, provider, **settings):
    """A row that loses one attempt is parked."""
    winnow.configure({"database": database.url})
    replace(winnow, "categories", TREE.format(1, 2))
    replace(winnow, "skills", SKILLS.format(11, 12))
    return Served(
        winnow, database, ai={"endpoints": [endpoint(provider, **settings)]}, tasks={"max_attempts": 1}
    )


def put_in_flight(served, database, provider, rows):
    control(provider, latency_ms=2000)
    postings.insert(database, rows)
    served.daemon.wait_for(lambda: control(provider)["in_flight"])


def finish(served, database, provider):
    control(provider, latency_ms=0)
    served.daemon.wait_for(lambda: not postings.faults(database), timeout=60)


def test_findings_outlive_a_restart_of_the_writer(winnow, database, fake_provider):
    provider = fake_provider()
    served = serve(winnow, database, provider)
    rule = {"id": "no-hot", "check": "delete_keyword", "types": ["job"], "fields": ["job_title"]}
    served.admin.post("rules", rule | {"action": "fix", "keywords": ["急招"]})
    served.daemon.wait_for_log("the rules have changed")
    # The new writer gets the outcomes before the claimer has released their claims.
    database.execute(
        "CREATE TRIGGER slow BEFORE UPDATE ON winnow_task WHEN NEW.crashes > 0"
        " BEGIN SELECT RAISE(ABORT, 'not yet'); END"
        if database.kind == "sqlite"
        else "ALTER TABLE winnow_task ADD CONSTRAINT slow CHECK (crashes = 0)"
    )
    faulty = {"job_title": "急招Java开发", "salary": "80元/单"}
    put_in_flight(served, database, provider, [row | faulty for row in postings.made_up(ROWS)])
    served.admin.post("actors/writer/restart")
    finish(served, database, provider)
    assert "writer died" in served.daemon.log
    assert database.count("winnow_anomaly") == ROWS
    assert database.count("winnow_posting_fix") == ROWS
    assert served.admin.get("statistics", by="type")["total"]["seen"] == ROWS


def test_an_import_gives_rows_in_flight_the_new_ids(winnow, database, fake_provider):
    provider = fake_provider()
    served = serve(winnow, database, provider)
    put_in_flight(served, database, provider, postings.made_up(ROWS))
    replace(winnow, "categories", TREE.format(2, 1))
    replace(winnow, "skills", "id,name,category_id\n22,Java,2\n11,簿记,1\n")
    finish(served, database, provider)
    assert database.query(NAMED_JOBS) == [("Java开发", "Java", ROWS)]


def test_an_entry_that_another_program_changes_is_not_stored(winnow, database, fake_provider):
    provider = fake_provider()
    served = serve(winnow, database, provider)
    database.execute("UPDATE bg_job_category SET name = '出纳' WHERE id = 1")
    database.execute("UPDATE bg_job_category SET name = 'Java开发' WHERE id = 2")
    database.execute("UPDATE bg_skill_tag SET category_id = 3 - category_id")
    postings.insert(database, postings.made_up(ROWS))
    finish(served, database, provider)
    assert database.query(NAMED_JOBS) == [("Java开发", "Java", ROWS)]


def test_dictionaries_that_cannot_be_used_pause_the_work(winnow, sqlite_database):
    served = Served(winnow, tasks={"max_attempts": 1})
    sqlite_database.execute("ALTER TABLE bg_job_category RENAME TO kept")
    sqlite_database.execute("CREATE TABLE bg_job_category AS SELECT * FROM kept LIMIT 0")
    postings.insert(sqlite_database, postings.made_up(3))
    served.daemon.wait_for_log("no posting can be written, as the category table has no leaves")
    assert sqlite_database.count("bg_job") == 0
    sqlite_database.execute("INSERT INTO bg_job_category SELECT * FROM kept")
    served.daemon.wait_for(lambda: not postings.faults(sqlite_database))


def test_questions_that_wait_during_an_import_are_paid_for_once(winnow, sqlite_database, fake_provider):
    provider = fake_provider()
    served = serve(winnow, sqlite_database, provider, max_concurrency=1, pack_size=4)
    put_in_flight(served, sqlite_database, provider, postings.made_up(40))
    replace(winnow, "categories", TREE.format(2, 1).replace("会计", "会计,,3\n3,出纳"))
    served.daemon.wait_for_log("the dictionaries have changed")
    finish(served, sqlite_database, provider)
    assert postings.asked_twice(sqlite_database) <= 4
