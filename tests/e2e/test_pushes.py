"""The outbox to HTTP interfaces and Kafka, and records from Kafka."""

import json
import threading

import pytest

from harness import postings
from harness.api import json_lines
from harness.kafka import MockKafka
from harness.records import is_idle, verdicts
from served import Served, article, route


@pytest.fixture
def kafka():
    with MockKafka() as cluster:
        for topic in ("news-in", "mixed-in", "clean"):
            cluster.create_topic(topic, partitions=2)
        yield cluster


def send(served, kind, numbers):
    served.admin.post(f"records/{kind}", json_lines([article(number) for number in numbers]))


def attempts(database):
    return database.value("SELECT COALESCE(SUM(attempts), 0) FROM winnow_task")


def test_urls_take_turns_and_cover_for_each_other(winnow, sqlite_database, receiver):
    served, first, second = Served(winnow), receiver(), receiver()
    route(served, news={"urls": [first.url, second.url]})
    send(served, "news", range(20))
    served.daemon.wait_for(lambda: is_idle(sqlite_database))
    assert (len(first.accepted), len(second.accepted)) == (10, 10)
    message = first.accepted[0]
    assert (message["index"], message["type"], len(message["id"])) == ("news", "news", 32)

    first.answer = lambda _: 503
    send(served, "news", range(20, 40))
    served.daemon.wait_for(lambda: len(second.accepted) == 30)
    assert "paused" not in served.daemon.log


def test_a_dead_destination_stalls_no_other_and_costs_no_attempts(winnow, database, receiver):
    served = Served(winnow, database, tasks={"max_attempts": 1}, records={"push_concurrency": 2})
    dead, hung, healthy = receiver(), receiver(), receiver()
    released = threading.Event()
    dead.answer = lambda _: 503
    hung.answer = lambda _: released.wait(60) and 200
    route(served, news={"urls": [dead.url]}, forum={"urls": [hung.url]}, blog={"urls": [healthy.url]})
    for kind, count in (("news", 400), ("forum", 400), ("blog", 50)):
        send(served, kind, range(count))
    served.daemon.wait_for(lambda: len(healthy.urls()) == 50)
    served.daemon.wait_for_log("pushes to news wait: HTTP 503")
    assert (dead.accepted, hung.accepted, attempts(database)) == ([], [], 0)

    dead.answer = healthy.answer
    released.set()
    served.daemon.wait_for(lambda: is_idle(database), timeout=90)
    assert (len(dead.urls()), len(hung.urls())) == (400, 400)
    assert served.admin.items("anomalies") == []


def test_a_refused_record_parks_only_its_own_push(winnow, database, receiver):
    served, picky = Served(winnow, database, tasks={"max_attempts": 2, "backoff": "1ms"}), receiver()
    picky.answer = lambda message: 422 if message["record"]["url"] == article(3)["url"] else 200
    route(served, news={"urls": [picky.url]})
    send(served, "news", range(10))
    [parked] = served.anomalies(1, action="park", state="open")
    assert parked["exe_url"] == article(3)["url"]
    assert parked["findings"][0]["message"] == "news refused it: HTTP 422"
    assert len(picky.urls()) == 9

    picky.answer = lambda _: 200
    winnow.run("retry")
    served.anomalies(1, state="resolved")
    assert len(picky.urls()) == 10
    assert served.admin.get("statistics", by="type")["total"]["seen"] == 10


def test_a_revision_is_delivered_last_under_the_same_id(winnow, database, receiver):
    served, index = Served(winnow, database), receiver()
    first = article(1)["content"]
    fuller = first + "下月起，闭馆时间延至晚上十点。"
    arrived, release = threading.Event(), threading.Event()

    def answer(message):
        if message["record"]["content"] == first:
            arrived.set()
            release.wait(60)
        return 200

    index.answer = answer
    route(served, news={"urls": [index.url]})
    send(served, "news", [1])
    served.daemon.wait_for(arrived.is_set)
    served.admin.post("records/news", article(1, content=fuller))
    served.daemon.wait_for(lambda: index.accepted)
    release.set()
    served.daemon.wait_for(lambda: is_idle(database))
    assert [message["record"]["content"] for message in index.accepted] == [fuller, first, fuller]
    assert len({message["id"] for message in index.accepted}) == 1


def test_waiting_pushes_follow_their_type(winnow, sqlite_database, receiver):
    served, old, new = Served(winnow), receiver(), receiver()
    old.answer = lambda _: 503
    route(served, news={"urls": [old.url]}, blog={"urls": [old.url]})
    send(served, "news", range(5))
    send(served, "blog", range(3))
    served.daemon.wait_for(lambda: sqlite_database.value("SELECT COUNT(*) FROM winnow_held_push") == 8)
    route(served, news={"urls": [new.url]})
    served.daemon.wait_for(lambda: is_idle(sqlite_database))
    assert len(new.urls()) == 5
    assert [record["_index"] for record in winnow.json_lines("export", "records", "--new")] == ["blog"] * 3


def test_a_run_that_should_end_gives_up_on_a_dead_destination(winnow):
    served = Served(winnow, records={"push_timeout": "500ms"})
    route(served, news={"topic": "clean"})
    send(served, "news", [1])
    served.daemon.stop()
    assert "kafka.brokers is not set" in winnow.run("run", "--until-idle", expect=1).stderr


def reading(kafka):
    topics = [{"name": "news-in", "type": "news", "defaults": {"owner_id": "lin"}}, {"name": "mixed-in"}]
    return {"brokers": kafka.brokers, "topics": topics}


def test_records_and_postings_go_from_topic_to_topic(winnow, database, kafka):
    served = Served(winnow, database, kafka=reading(kafka))
    route(served, news={"topic": "clean"})
    kafka.produce("news-in", json_lines([article(number) for number in range(50)]))
    mixed = [
        article(50, data_type="news"),
        article(51, data_type="gossip"),
        postings.made_up(1)[0] | {"data_type": "job"},
    ]
    kafka.produce("mixed-in", json_lines(mixed) + b"\xff not JSON\n", "-p", "1")
    served.seen(54)
    served.daemon.wait_for(lambda: is_idle(database))
    assert postings.statuses(database) == {2: 1}
    malformed, unknown = served.anomalies(2)
    assert unknown["exe_rule_id"] == "unknown-type"
    assert malformed["findings"][0]["message"].startswith("kafka:mixed-in:1:3: ")

    pushed = [line.split(b" ", 2) for line in kafka.read("clean", "%k %h %s")]
    assert {(headers, key.decode() == json.loads(body)["id"]) for key, headers, body in pushed} == {
        (b"index=news", True)
    }
    assert sorted(json.loads(body)["record"].get("owner_id", "") for *_, body in pushed) == [
        "",
        *["lin"] * 50,
    ]


def test_messages_that_are_read_again_add_nothing(winnow, sqlite_database, kafka):
    kafka.produce("news-in", json_lines([article(1, url="")] * 30))
    served = Served(winnow, kafka=reading(kafka))
    served.seen(30)
    assert served.daemon.stop() == 0
    for partition in ("0", "1"):
        kafka.produce("news-in", json_lines([article(2, url="")]), "-p", partition)
    Served(winnow, kafka=reading(kafka) | {"group": "from-the-start"}).seen(32)
    assert verdicts(sqlite_database) == {"pass": 32}


def test_a_full_backlog_leaves_messages_in_kafka(winnow, sqlite_database, kafka):
    winnow.run("import", winnow.write("jobs.jsonl", json_lines(postings.made_up(2))))
    kafka.produce("mixed-in", json_lines(postings.made_up(3, start=2)))
    settings = {"brokers": kafka.brokers, "topics": [{"name": "mixed-in", "type": "job"}]}
    served = Served(winnow, kafka=settings, records={"max_backlog": 2}, ai={})
    served.daemon.wait_for_log("the backlog is full")
    assert postings.statuses(sqlite_database) == {0: 2}
    sqlite_database.execute("UPDATE app_job_data SET clean_status = 3")
    served.daemon.wait_for(lambda: postings.statuses(sqlite_database).get(0))


def test_a_full_backlog_of_postings_holds_only_their_topic(winnow, sqlite_database, kafka):
    winnow.run("import", winnow.write("jobs.jsonl", json_lines(postings.made_up(20))))
    kafka.produce("mixed-in", json_lines(postings.made_up(300, start=20)))
    topics = [{"name": "mixed-in", "type": "job"}, {"name": "news-in", "type": "news"}]
    served = Served(
        winnow, kafka={"brokers": kafka.brokers, "topics": topics}, records={"max_backlog": 20}, ai={}
    )
    served.daemon.wait_for_log("the backlog is full")
    for first in (0, 5):
        kafka.produce("news-in", json_lines([article(number) for number in range(first, first + 5)]))
        served.seen(first + 5)
    assert postings.statuses(sqlite_database) == {0: 20}

    def all_have_come():
        sqlite_database.execute("UPDATE app_job_data SET clean_status = 3")
        return postings.statuses(sqlite_database) == {3: 320}

    served.daemon.wait_for(all_have_come)
    assert sqlite_database.value("SELECT COUNT(DISTINCT detail_url) FROM app_job_data") == 320


def test_half_an_emoji_loses_no_record_on_any_way_in(winnow, sqlite_database, kafka):
    def line(number, more=""):
        record = article(number, content="开馆啦\ud83d", data_type="news")
        return (json.dumps(record)[:-1] + more + "}\n").encode()

    served = Served(winnow, kafka=reading(kafka))
    kafka.produce("news-in", line(1))
    assert served.admin.post("records", line(2) + line(3, ', "score": NaN'))["added"] == 2
    path = winnow.write("cut.jsonl", line(4))
    winnow.run("import", path, "--mixed")
    served.seen(4)
    assert [record["content"] for record in winnow.json_lines("export", "records")] == ["开馆啦\ufffd"] * 4
    assert winnow.json_lines("check", path)[0]["verdict"] == "pass"
    flagged = served.anomalies(4, action="flag")[0]
    edit = b'{"edits": {"title": "\\ude00"}}'
    assert served.admin.post(f"anomalies/{flagged['id']}/preview", edit)["record"]["title"] == "\ufffd"


def test_a_stop_loses_no_message_that_was_fetched_and_not_read(winnow, sqlite_database, kafka):
    kafka.produce("mixed-in", json_lines(postings.made_up(8000)))
    settings = {"brokers": kafka.brokers, "topics": [{"name": "mixed-in", "type": "job"}]}
    served = Served(winnow, kafka=settings, records={"max_backlog": 2}, ai={})
    served.daemon.wait_for_log("the backlog is full")
    assert served.daemon.stop() == 0
    sqlite_database.execute("UPDATE app_job_data SET clean_status = 3")
    served = Served(winnow, kafka=settings, ai={})
    served.daemon.wait_for(lambda: sum(postings.statuses(sqlite_database).values()) == 8000)


def test_pushes_outlast_a_broker_outage_and_a_refused_batch(winnow, sqlite_database, kafka):
    settings = {"kafka": {"brokers": kafka.brokers}, "records": {"push_timeout": "1s"}}
    served = Served(winnow, tasks={"max_attempts": 1}, **settings)
    route(served, news={"topic": "clean"})
    kafka.fail_next(kafka.PRODUCE, kafka.MESSAGE_TOO_LARGE)
    send(served, "news", range(50))
    served.daemon.wait_for(lambda: is_idle(sqlite_database))
    kafka.stop()
    send(served, "news", range(50, 100))
    served.daemon.wait_for_log("pushes to news wait")
    kafka.start()
    served.daemon.wait_for(lambda: is_idle(sqlite_database))
    assert len({message["id"] for message in kafka.messages("clean")}) == 100


def test_the_daemon_stops_while_the_brokers_are_away(winnow, kafka):
    served = Served(winnow, kafka=reading(kafka))
    kafka.produce("news-in", json_lines([article(1)]))
    served.seen(1)
    kafka.stop()
    served.daemon.wait_for_log("reading from Kafka")
    assert served.daemon.stop() == 0


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ({"acks": "0"}, "kafka.properties.acks: cannot be set so"),
        ({"sasl.pasword": "x"}, "No such configuration property"),
        ({"security.protocol": "ssl", "ssl.ca.location": "missing.pem"}, "ssl.ca.location"),
    ],
)
def test_faulty_kafka_settings_stop_the_start(winnow, kafka, properties, message):
    winnow.configure({"kafka": {"brokers": kafka.brokers, "properties": properties}})
    assert message in winnow.run("run", "--until-idle", expect=2).stderr
