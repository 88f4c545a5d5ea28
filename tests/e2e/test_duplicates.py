"""A key only nominates: what is a duplicate, what replaces a record, and what is a record of its own."""

import json

import pytest

from harness import postings
from harness.api import json_lines
from harness.dumps import frozen, load
from harness.records import is_idle, take_in, verdicts
from served import Served, article

STORY = (
    "市图书馆新馆今天正式开放，馆内藏书二十万册，读者凭身份证即可借阅。新馆位于滨江大道，共有五层，设有少儿区和自习区。"
    "馆长介绍，开馆首日接待读者三千人，周末还将举办古籍展览。"
)
SEQUEL = "下月起，闭馆时间延至晚上十点，地铁二号线将增开夜间班次，方便读者回家。"
REPLIES = ["楼主说得对，周末就去看看", "自习区需要预约吗？", "停车场太小了，建议坐地铁", "顶", "少儿区很不错"]
BLOCK_PAGE = "环境异常 当前环境异常，完成验证后即可继续访问。 去验证"
URL = article(1)["url"]


def record(kind, content=STORY, **fields):
    return article(1, data_type=kind, content=content, **fields)


def issue(day):
    """A daily bulletin, nearly all of which is the same every day."""
    return record(
        "wechat",
        f"{STORY}今日到馆{day}千人。",
        account="市图书馆",
        url=f"https://mp.example.com/s/{day}",
    )


# Each record, with its verdict and the name of the id that it must have.
CASES = [
    *((issue(day), "pass", f"issue {day}") for day in range(5)),
    (issue(3) | {"url": "https://mp.example.com/s/other"}, "duplicate", "issue 3"),
    *((record("forum", reply), "pass", reply) for reply in REPLIES),
    (record("forum", REPLIES[2]), "duplicate", REPLIES[2]),
    (record("forum", "同意", account="甲"), "pass", "甲"),
    (record("forum", "同意", account="乙"), "pass", "乙"),
    (record("newspaper"), "pass", "front"),
    (record("newspaper", SEQUEL, title="图书馆将延时闭馆"), "pass", "below"),
    *((record("blog", url=url), "pass", f"no url {n}") for n, url in enumerate(["无", "无", "null", "null"])),
    (record("news", BLOCK_PAGE), "quarantined", None),
    (record("news", "该内容已被发布者删除"), "quarantined", None),
    (record("news", STORY[:30] + "...展开全文"), "quarantined", None),
    (record("news"), "pass", "story"),
    (record("news", url=f"{URL}?utm_source=feed&utm_medium=rss"), "duplicate", "story"),
    (record("news", STORY + SEQUEL), "pass", "story"),
    (record("news", STORY[:50]), "duplicate", "story"),
    (record("news", STORY.replace("三千", "五千") + SEQUEL), "pass", "story"),
    (record("news", STORY + SEQUEL), "duplicate", "story"),
]
RECORDS = [each | {"serial": serial} for serial, (each, _, _) in enumerate(CASES)]
LATEST = {name: serial for serial, (_, verdict, name) in enumerate(CASES) if verdict == "pass"}


def assert_ids_follow_names(ids):
    pairs = {(name, each) for (_, _, name), each in zip(CASES, ids, strict=True) if name}
    assert len(pairs) == len(LATEST) == len({each for _, each in pairs})


@pytest.mark.parametrize("batches", ["one", "many"])
def test_only_a_true_repeat_is_a_duplicate(winnow, database, batches):
    served = Served(winnow, database)
    size = len(RECORDS) if batches == "one" else 1
    for end in range(size, len(RECORDS) + 1, size):
        served.admin.post("records", json_lines(RECORDS[end - size : end]))
        served.seen(end)
    stored = database.query("SELECT verdict, stable_id FROM winnow_verdict ORDER BY record_id")
    assert [verdict for verdict, _ in stored] == [verdict for _, verdict, _ in CASES]
    assert_ids_follow_names([each for _, each in stored])
    assert [each["serial"] for each in winnow.json_lines("export", "records")] == sorted(LATEST.values())
    listed = winnow.json_lines("export", "duplicates")
    assert [(each["record"]["serial"], each["original"]["serial"]) for each in listed] == [
        (28, 25),
        (26, 25),
        (24, 23),
        (11, 8),
        (5, 3),
    ]


def test_check_gives_the_same_verdicts_as_the_daemon(winnow):
    lines = winnow.json_lines("check", winnow.write("in.jsonl", json_lines(RECORDS)).name)
    assert [line["verdict"] for line in lines] == [verdict for _, verdict, _ in CASES]
    assert_ids_follow_names([line.get("id", line["record"]["serial"]) for line in lines])
    assert (lines[24]["duplicate_of"], lines[25]["replaces"]) == ("in.jsonl:24", "in.jsonl:24")


def test_racing_nodes_keep_each_text_of_a_key_once(winnow, database):
    winnow.configure({"database": database.url, "ai": {"engine": "builtin"}})
    # Three threads with 400 replies each, and 200 articles in two lengths. Each is crawled three times.
    replies = [article(n % 3, data_type="forum", content=f"第{n}楼") for n in range(1200)]
    stories = [
        article(n, data_type="news", content=text) for text in (STORY, STORY + SEQUEL) for n in range(200)
    ]
    winnow.run("import", winnow.write("in.jsonl", json_lines((replies + stories) * 3)), "--mixed")
    for daemon in [winnow.start("run", "--until-idle") for _ in range(3)]:
        assert daemon.wait(120) == 0
    kept = winnow.json_lines("export", "records")
    assert sorted(each["content"] for each in kept) == sorted(
        each["content"] for each in replies + stories[200:]
    )
    assert len({each["_id"] for each in kept}) == len(kept)


def test_a_duplicate_is_listed_and_can_be_sent_after_all(winnow, database):
    served = Served(winnow, database)
    owners = ["wu", "lin", "wu", "wu"]
    served.admin.post("records", json_lines([record("news", owner_id=owner) for owner in owners]))
    served.seen(4)
    [original] = winnow.json_lines("export", "records")
    newest, _, lins = served.admin.items("duplicates", type="news", limit=2)
    assert (lins["original_id"], lins["original_stable_id"], lins["url"]) == ("1", original["_id"], URL)
    assert served.admin.get(f"duplicates/{lins['id']}")["original"]["owner_id"] == "wu"
    assert served.admin.items("duplicates", person="lin") == [lins]
    assert served.token("collector").send("POST", "duplicates/send", {"filter": {}}).status == 403

    assert served.admin.post("duplicates/check", {"filter": {}})["changed"] == 3
    served.daemon.wait_for(lambda: is_idle(database))
    assert verdicts(database) == {"pass": 1, "duplicate": 3}
    assert served.admin.post("duplicates/send", {"filter": {"person": "lin"}})["changed"] == 1
    assert "or else --type" in winnow.run("duplicates", "send", expect=2).stderr
    assert "1 duplicate" in winnow.run("duplicates", "send", newest["id"], lins["id"]).stdout
    served.daemon.wait_for(lambda: is_idle(database))
    assert len({each["_id"] for each in winnow.json_lines("export", "records")}) == 3
    assert len(served.admin.items("duplicates")) == 1
    assert served.admin.get("statistics", by="type")["total"]["seen"] == 4
    assert [entry["action"] for entry in served.admin.items("audit", kind="duplicate")] == [
        "send",
        "send",
        "check",
    ]


def test_a_block_page_that_is_pushed_anyway_overwrites_no_article(winnow, sqlite_database):
    served = Served(winnow)
    served.admin.post("records", json_lines([record("news"), record("news", BLOCK_PAGE)]))
    served.anomalies(1, rule="body-block-page")
    served.admin.post("anomalies/bulk", {"step": "push", "filter": {"rule": "body-block-page"}})
    served.daemon.wait_for(lambda: is_idle(sqlite_database))
    assert len({each["_id"] for each in winnow.json_lines("export", "records")}) == 2


def test_a_record_is_compared_with_one_that_retention_has_deleted(winnow, database):
    served = Served(winnow, database, retention={"records": "1s"})
    served.admin.post("records", json_lines([record("news"), record("news")]))
    served.seen(2)
    [first] = winnow.json_lines("export", "records")
    served.daemon.wait_for(lambda: database.count("winnow_record") + database.count("winnow_duplicate") == 0)
    served.admin.post("records", record("news", STORY + SEQUEL))
    served.seen(3)
    assert [each["_id"] for each in winnow.json_lines("export", "records")] == [first["_id"]]
    database.execute("UPDATE winnow_holder SET expires_ms = 1")
    served.daemon.wait_for(lambda: database.count("winnow_holder") == 0)


@pytest.mark.parametrize("is_swept", [False, True])
def test_after_the_window_an_id_stays_with_its_text(winnow, database, is_swept):
    winnow.set_up(database)

    def id_of(content, day):
        database.execute("UPDATE winnow_deduplication SET expires_ms = 1")
        database.execute("UPDATE winnow_holder SET expires_ms = 1")
        if is_swept:
            daemon = winnow.start("run")
            daemon.wait_for(lambda: database.count("winnow_deduplication") == 0)
            daemon.stop()
        winnow.run(
            "import", winnow.write("day.jsonl", json.dumps(record("forum", content, day=day))), "--mixed"
        )
        winnow.run("run", "--until-idle")
        [sent] = winnow.json_lines("export", "records", "--new")
        return sent["_id"]

    first, other, first_again, other_again = map(id_of, [STORY, SEQUEL] * 2, range(4))
    assert first == first_again != other == other_again


def test_a_posting_is_a_duplicate_only_if_it_says_the_same(winnow, database):
    winnow.set_up(database)
    winnow.import_rules(types=[{"name": "job", "deduplication": {"fields": ["detail_url"]}}])
    [posting] = postings.made_up(1)
    rows = [each | {"data_type": "job"} for each in (posting, posting, posting | {"salary": "3-4K"})]
    take_in(winnow, rows, "--mixed")
    assert postings.statuses(database) == {2: 2, 3: 1}
    [duplicate] = winnow.json_lines("export", "duplicates")
    assert (duplicate["kind"], duplicate["original"]) == ("posting", duplicate["record"])
    winnow.run("duplicates", "send", "--all")
    winnow.run("run", "--until-idle")
    assert postings.statuses(database) == {2: 3}


def test_keys_and_duplicates_of_the_first_release_are_compared_too(winnow, database):
    load(database, frozen(database, "0.1.0"))
    bodies = {
        number: json.loads(body) for number, body in database.query("SELECT id, body FROM winnow_record")
    }
    ids = dict(database.query("SELECT record_id, stable_id FROM winnow_verdict"))
    # What 0.1.0 also stored: a key with a tracking parameter, a good record as a duplicate, and a
    # block page with its key.
    for number, change in {
        1: {"url": bodies[1]["url"] + "?utm_source=feed", "content": STORY},
        2: {"content": REPLIES[0]},
        3: {"content": BLOCK_PAGE},
    }.items():
        bodies[number] |= change
        database.execute(
            "UPDATE winnow_record SET body = %s WHERE id = %s", json.dumps(bodies[number]), number
        )
    database.execute("UPDATE winnow_deduplication SET digest = 'tracked' WHERE subject_id = 1")
    database.execute("UPDATE winnow_deduplication SET expires_ms = 9000000000000")
    winnow.set_up(database, retention={"records": "3650d", "closed_anomalies": "3650d"})
    [dropped] = winnow.json_lines("export", "duplicates")
    assert (dropped["subject_id"], dropped["original_id"], dropped["original_stable_id"]) == (
        "2",
        "1",
        ids[1],
    )

    winnow.run("duplicates", "check", "--all")
    again = bodies[1] | {"url": bodies[2]["url"]}
    news = [again, again | {"content": STORY + SEQUEL}, bodies[3] | {"content": STORY}]
    lines = json_lines(
        [*(each | {"data_type": "news"} for each in news), bodies[6] | {"data_type": "wechat"}]
    )
    winnow.run("import", winnow.write("in.jsonl", lines), "--mixed", "--default", "collector_id=spider-1")
    waiting = "winnow_task WHERE kind = 'record'"
    winnow.start("run").wait_for(lambda: database.count(waiting) == 0)
    judged = database.query("SELECT verdict, stable_id FROM winnow_verdict ORDER BY record_id")
    assert judged[-4:] == [("duplicate", ids[1]), ("pass", ids[1]), ("fixed", ids[3]), ("duplicate", ids[6])]
    assert judged[1][0] == "pass"
    assert judged[1][1] not in ids.values()


def test_a_revision_is_known_in_an_export_beside_the_crawlers_own_id(winnow):
    exported = []
    for own_id, content in enumerate((STORY, STORY + SEQUEL)):
        take_in(winnow, [record("news", content, _id=own_id)], "--mixed")
        exported += winnow.json_lines("export", "records", "--new")
    assert [each["_id"] for each in exported] == [0, 1]
    assert exported[0]["_winnow_id"] == exported[1]["_winnow_id"]
