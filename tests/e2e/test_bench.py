"""The parts of the benchmarks that could flatter Winnow if they were wrong."""

import json

import pytest

from bench import reference_design as reference
from bench.event_work import check_events
from bench.frame import Figure, interleaved, timed
from bench.of_db_ceiling import transactions_in
from bench.tokens import CHAT_TEMPLATE
from bench.vs_extractors import spent_in
from harness import postings
from harness.provider import control, post

CATEGORIES = [
    {"id": 1, "name": "技术", "parent_id": None, "level": 1},
    {"id": 2, "name": "后端", "parent_id": 1, "level": 2},
    {"id": 3, "name": "Java", "parent_id": 2, "level": 3},
]


def reply_to(provider, **body):
    return post(provider, "chat/completions", {"model": "fake", **body})["choices"][0]["message"]


def ask(provider, system, user):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    return json.loads(reply_to(provider, messages=messages)["content"])


@pytest.mark.parametrize("hasty", [False, True])
def test_the_fake_provider_answers_the_reference_design(fake_provider, hasty):
    provider = fake_provider()
    control(provider, hasty=hasty)
    job = ask(
        provider, reference.posting_system(CATEGORIES, []), reference.posting_user(postings.made_up(1)[0])
    )
    assert (job["categoryId"], job["salary"], job["cities"]) == (3, "15-25K", ["杭州"])
    assert "订单服务" in job["description"] and "Spring Boot" in job["requirement"]
    assert ask(
        provider, reference.skills_system([{"id": 7, "name": "订单服务"}]), reference.skills_user(job)
    ) == [7]


def test_the_fake_provider_answers_a_pack_of_plain_questions_as_a_tool_call(fake_provider):
    ids = {"type": "object", "properties": {"ids": {"type": "array", "items": {"type": "integer"}}}}
    parameters = {"type": "object", "properties": {"results": {"type": "array", "items": ids}}}
    jobs = ["1:数据分析\n2:成本核算\n标题:数据分析师", "标题:成本核算员", "7:仓库管理\n标题:仓库管理员"]
    call = reply_to(
        fake_provider(),
        messages=[{"role": "user", "content": "\n###\n".join([reference.SKILLS, *jobs])}],
        tools=[{"type": "function", "function": {"name": "send", "parameters": parameters}}],
    )["tool_calls"][0]["function"]
    assert call["name"] == "send"
    assert json.loads(call["arguments"]) == {"results": [{"ids": [1]}, {"ids": [2]}, {"ids": [7]}]}


def test_a_replayed_transaction_waits_only_for_earlier_commits():
    log = [
        b"270102 11:39:39\t     5 Connect\twinnow@127.0.0.1 on jobs\n",
        b"\t\t     5 Query\tBEGIN\n",
        b"\t\t     6 Query\tBEGIN\n",
        b"\t\t     5 Query\tUPDATE a SET b = '\t6 Query\t'\n",
        b"270102 11:39:40\t     5 Query\tCOMMIT\n",
        b"\t\t     6 Query\tCOMMIT\n",
        b"\t\t     7 Query\tSELECT 1\n",
    ]
    [first], [overlapping], [later] = transactions_in(log)
    assert first.statements == [b"BEGIN", b"UPDATE a SET b = '\t6 Query\t'", b"COMMIT"]
    assert first.after == overlapping.after == []
    assert later.after == [first.done, overlapping.done]


def test_contenders_take_turns_to_go_first():
    order = []
    interleaved({name: lambda name=name: order.append(name) for name in "ab"}, 3)
    assert "".join(order) == "abbaab"


def test_a_target_is_judged_by_the_median():
    assert Figure("name", "title", [4, 4.9, 9], target=5).missed


def test_a_failed_program_has_no_time(tmp_path):
    with pytest.raises(RuntimeError, match="broken"):
        timed(["sh", "-c", "echo broken; exit 3"], tmp_path / "log")


def test_the_fake_provider_gives_known_answers_in_the_form_that_is_asked(fake_provider):
    provider = fake_provider()
    control(provider, contrary=False, known_answers=[{"colour": "red"}, {"colour": "blue"}])
    pack = "2 records\n#1\ntitle: [no. 3] A cup\n#2\ntitle: [no. 0] A hat"
    blue, red = {"colour": "blue"}, {"colour": "red"}
    assert ask(provider, "Name it.", "[no. 1] A cup") == blue
    assert ask(provider, "Name it.", pack) == {"answers": [{"id": 1} | blue, {"id": 2} | red]}
    tool = {"name": "send", "parameters": {"properties": {"results": {"type": "array"}}}}
    reply = reply_to(provider, messages=[{"role": "user", "content": pack}], tools=[{"function": tool}])
    assert json.loads(reply["tool_calls"][0]["function"]["arguments"]) == {"results": [blue, red]}


@pytest.mark.parametrize("kinds", [["win"], ["win", "loss", "win"], ["loss", "win"], ["win", None]])
def test_an_extractor_fails_if_it_loses_doubles_swaps_or_empties_a_result(tmp_path, kinds):
    def events(kind):
        return [{"kind": kind, "arguments": [{"role": "who", "value": "A"}]}] if kind else []

    def check(kinds):
        results = ({"fields": {"events": events(kind)}} for kind in kinds)
        check_events(postings.write_lines(tmp_path / "out", results), [events("win"), events("loss")], 2)

    check(["win", "loss"])
    with pytest.raises(RuntimeError):
        check(kinds)


def test_every_extractors_tokens_include_its_schema(tmp_path):
    messages = [{"content": "ab"}, {"content": "c"}]
    requests = [{}, {"tools": [[1]]}, {"response_format": {"json_schema": [22]}}]
    calls = ({"request": {"messages": messages, **more}, "content": "de"} for more in requests)
    spent = spent_in(postings.write_lines(tmp_path / "calls", calls), len)
    assert (spent.input, spent.output) == (3 * (3 + CHAT_TEMPLATE) + len("[1][22]"), 6)
