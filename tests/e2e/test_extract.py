"""`winnow extract`. The fake model answers a field with what follows "NAME=" in the text."""

import csv
import io
import json
import signal
from pathlib import Path

import pytest

from harness.provider import QUICK_BATCHES, control, endpoint

SHIPPED = Path(__file__).parents[2] / "config/schemas"
FIELDS = [
    {"name": "buyer", "ask": "The purchasing body"},
    {"name": "budget", "type": "money"},
    {"name": "kind", "of": ["goods", "works"]},
]


def notice(number, more=""):
    return {
        "title": f"第{number}号公告",
        "content": f"buyer=第{number}医院;budget={number}万元;kind=works;{more}",
    }


def notices(winnow, count, **options):
    lines = [json.dumps(notice(number, **options), ensure_ascii=False) for number in range(1, count + 1)]
    return winnow.write("notices.jsonl", "\n".join(lines)).name


def schema(winnow, fields=FIELDS, **more):
    return winnow.write("schema.yaml", json.dumps({"fields": fields, **more})).name


@pytest.fixture
def model(winnow, fake_provider):
    provider = fake_provider("--record", winnow.folder / "calls.jsonl")
    winnow.configure({"ai": {"endpoints": [endpoint(provider)]}})
    return provider


def requests(winnow):
    return [json.loads(line)["request"] for line in (winnow.folder / "calls.jsonl").read_text().splitlines()]


def test_each_record_gets_a_line_with_grounded_values(winnow, model, database):
    fields = [*FIELDS, {"name": "agent", "required": True}, {"name": "terms", "type": "passage"}]
    file = notices(winnow, 70, more="agent=!代理;\n其他。terms=须有执照。")
    lines = winnow.json_lines("extract", file, "--schema", schema(winnow, fields), "--db", database.url)
    assert [line["fields"]["budget"]["amount"] for line in lines] == [n * 10_000 for n in range(1, 71)]
    line = lines[41]
    assert list(line) == ["record", "fields", "evidence", "decided_by", "findings"]
    assert line["fields"] == {
        "buyer": "第42医院",
        "budget": {"amount": 420_000, "currency": "CNY"},
        "kind": "works",
        "agent": None,
        "terms": "terms=须有执照。",
    }
    begin, end = line["evidence"]["buyer"]["span"]
    assert line["record"]["content"].encode()[begin:end].decode() == "第42医院"
    assert [finding["code"] for finding in line["findings"]] == ["answer_refused", "required_missing"]
    assert control(model)["members"] == 70
    assert database.count("winnow_call") == control(model)["requests"] < 10
    story = winnow.run("explain", 42, "--file", file, "--db", database.url).stdout
    assert "第42医院, by model" in story
    assert "documents at main" in story


def test_a_second_run_is_free_and_a_new_field_is_asked_alone(winnow, model):
    file = notices(winnow, 10, more="agent=某代理;")
    first = winnow.json_lines("extract", file, "--schema", schema(winnow))
    assert winnow.json_lines("extract", file, "--schema", schema(winnow)) == first
    assert control(model)["members"] == 10
    lines = winnow.json_lines("extract", file, "--schema", schema(winnow, [{"name": "agent"}, *FIELDS]))
    assert lines[0]["fields"] == {"agent": "某代理"} | first[0]["fields"]
    assert "buyer" not in requests(winnow)[-1]["messages"][0]["content"]
    assert control(model)["members"] == 20


def test_an_interrupted_run_goes_on_for_free(winnow, model):
    winnow.configure({"ai": {"endpoints": [endpoint(model, pack_size=1, max_concurrency=2)]}})
    control(model, latency_ms=30)
    command = ("extract", notices(winnow, 200), "--schema", schema(winnow))
    running = winnow.start(*command)
    running.wait_for(lambda: control(model)["members"] > 10)
    assert running.stop(signal.SIGINT) == 1
    assert "stopped early" in running.log
    control(model, latency_ms=0)
    assert len(winnow.json_lines(*command)) == 200
    assert control(model)["members"] == 200


def test_a_long_document_gives_one_result(winnow, model):
    filler = "本项目的其他事项见附件，不再另行通知。\n" * 400
    content = (
        f'buyer=甲医院;items=["病床"];\n{filler}buyer=乙医院;items=["轮椅","病床"];\n{filler}budget=5万元;'
    )
    file = winnow.write("long.json", json.dumps({"title": "长公告", "content": content}))
    (line,) = winnow.json_lines(
        "extract", file, "--schema", schema(winnow, [*FIELDS, {"name": "items", "many": True}])
    )
    assert line["fields"] == {
        "buyer": "甲医院",
        "budget": {"amount": 50_000, "currency": "CNY"},
        "kind": None,
        "items": ["病床", "轮椅"],
    }
    assert len(requests(winnow)) > 2
    assert all("title: 长公告" in request["messages"][1]["content"] for request in requests(winnow))


def test_a_summary_of_part_of_a_document_says_so(winnow, model):
    lines = [{"content": "gist=招标;\n" + "其他事项见附件，不再另行通知。\n" * count} for count in (1, 800)]
    file = winnow.write("long.json", json.dumps(lines))
    fields = [{"name": "gist", "type": "written"}]
    short, long = winnow.json_lines("extract", file, "--schema", schema(winnow, fields))
    assert short["fields"] == long["fields"] == {"gist": "招标"}
    assert (short["findings"], long["findings"][0]["code"]) == ([], "written_from_a_part")


def test_a_text_past_the_limit_is_not_sent(winnow, model):
    file = winnow.write("huge.json", json.dumps({"content": "字" * 200_001}))
    (line,) = winnow.json_lines("extract", file, "--schema", schema(winnow))
    assert line["findings"][0]["code"] == "text_too_long"
    assert control(model)["requests"] == 0


def test_answers_under_the_wrong_id_are_asked_again(winnow, model):
    control(model, faults=[{"kind": "swap_members", "times": 1}])
    lines = winnow.json_lines("extract", notices(winnow, 8), "--schema", schema(winnow))
    assert [line["fields"]["buyer"] for line in lines] == [f"第{n}医院" for n in range(1, 9)]


def test_a_stopped_model_gives_what_there_is_and_says_why(winnow, model):
    control(model, faults=[{"kind": "no_money"}])
    command = ("extract", notices(winnow, 3), "--schema", schema(winnow))
    done = winnow.run(*command, expect=1)
    assert "3 record(s) got no answer" in done.stderr
    assert [json.loads(line)["findings"][0]["code"] for line in done.stdout.splitlines()] == [
        "not_extracted"
    ] * 3
    control(model, faults=[])
    assert winnow.json_lines(*command)[2]["fields"]["buyer"] == "第3医院"


def test_batches_serve_extraction(winnow, model):
    winnow.configure(
        {"ai": {"endpoints": [endpoint(model, provider="openai", batch=True)], "batch": QUICK_BATCHES}}
    )
    lines = winnow.json_lines(
        "extract",
        notices(winnow, 40, more="terms=甲"),
        "--schema",
        schema(winnow, [{"name": "terms", "type": "passage"}]),
    )
    assert [line["fields"]["terms"] for line in lines] == [line["record"]["content"] for line in lines]
    assert control(model)["batch_lines"] > 0
    assert control(model)["requests"] == 0


def test_a_table_is_flat_and_safe_in_a_spreadsheet(winnow, model):
    file = winnow.write("in.csv", "标题,正文,城市\n公告,buyer==1+1;budget=2万元;,江城\n")
    winnow.run(
        "extract", file, "--schema", schema(winnow, **{"from": ["title", "content"]}), "--output", "out.csv"
    )
    (row,) = csv.DictReader(io.StringIO((winnow.folder / "out.csv").read_text("utf-8-sig")))
    assert (row["record.城市"], row["buyer"], row["budget.amount"], row["budget.currency"]) == (
        "江城",
        "'=1+1",
        "20000",
        "CNY",
    )
    assert "overwrite" in winnow.run("extract", file, "--schema", "news", "--output", file, expect=2).stderr


def test_a_plain_text_is_refused_and_no_schema_is_overwritten(winnow):
    text = winnow.write("a.txt", "One line of plain text")
    assert "there is no record" in winnow.run("extract", text, "--schema", schema(winnow), expect=2).stderr
    winnow.run("extract", notices(winnow, 1), "--schema", "schema.yaml", "--output", "schema.yaml", expect=2)
    assert "buyer" in (winnow.folder / "schema.yaml").read_text()


def test_a_missing_column_stops_it_before_anything_is_spent(winnow, model):
    file = winnow.write("in.csv", "headline,words\nA,B\n")
    assert "--map content=COLUMN" in winnow.run("extract", file, "--schema", "news", expect=2).stderr
    assert control(model)["requests"] == 0
    assert (
        winnow.json_lines("extract", file, "--schema", "news", "--map", "content=words")[0]["record"][
            "content"
        ]
        == "B"
    )


def test_with_no_endpoint_code_fills_what_is_labelled(winnow):
    record = {"kind": "Goods", "content": "一、Budget（万元）：850\n采购人是江城医院。"}
    done = winnow.run("extract", winnow.write("in.json", json.dumps(record)), "--schema", schema(winnow))
    line = json.loads(done.stdout)
    assert line["fields"] == {
        "buyer": None,
        "budget": {"amount": 8_500_000, "currency": "CNY"},
        "kind": "goods",
    }
    assert line["decided_by"] == {"budget": "code", "kind": "code"}
    assert [(finding["field"], finding["code"]) for finding in line["findings"]] == [("buyer", "needs_model")]
    assert "no model endpoint" in done.stderr


def test_a_json_schema_is_read_as_pydantic_writes_it(winnow, model):
    def optional(inner, **more):
        return {"anyOf": [inner, {"type": "null"}], "default": None, **more}

    written = {
        "$defs": {
            "Kind": {"enum": ["goods", "works"], "title": "Kind", "type": "string"},
            "Lot": {"properties": {"item": {"type": "string"}, "id": {"type": "integer"}}, "type": "object"},
        },
        "properties": {
            "buyer": {"description": "Who buys 🛒", "title": "Buyer", "type": "string"},
            "budget": optional({"type": "number"}, format="money"),
            "kind": optional({"$ref": "#/$defs/Kind"}),
            "due": optional({"format": "date", "type": "string"}),
            "lots": {"items": {"$ref": "#/$defs/Lot"}, "type": "array"},
        },
        "required": ["buyer", "lots"],
        "type": "object",
    }
    file = notices(winnow, 1, more='due=2027年3月5日;lots=[["病床",7]];')
    (line,) = winnow.json_lines(
        "extract", file, "--schema", winnow.write("model.json", json.dumps(written, indent="\t"))
    )
    assert line["fields"] == {
        "buyer": "第1医院",
        "budget": {"amount": 10_000, "currency": "CNY"},
        "kind": "works",
        "due": "2027-03-05",
        "lots": [{"item": "病床", "id": 7}],
    }


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("fields:\n  - name: a\n  - name: b\n    type: string\n", 4, "must be one of quote, passage"),
        ("fields:\n  - name: a\n  - name: A\n", 3, "is used twice"),
        ("fields:\n  - name: a\n    type: choice\n", 2, "needs its options"),
        ("fields:\n  - name: a\n    of: absent.txt\n", 3, "a file that exists"),
        ("about: x\nfeilds: []\n", 2, "unknown key"),
        ("fields: [{name: a, fields: [{name: b, fields: [{name: c, fields: [{name: d}]}]}]}]", 1, "3 levels"),
        ("fields:\n" + "".join(f"  - name: f{n}\n" for n in range(201)), 202, "200 fields"),
        (
            '{"properties": {\n"a": {"type": "string"},\n"b": {"type": ["string", "boolean"]}}}',
            3,
            "only one type",
        ),
        ('{"properties": {\n"a": {"type": "object", "additionalProperties": true}}}', 2, "In place of a map"),
        ('{"properties": {\n"a": {"$ref": "#"}}}', 1, "3 levels"),
    ],
    ids=range(10),
)
def test_a_bad_schema_is_refused_with_its_line(winnow, text, line, cause):
    error = winnow.run(
        "extract", notices(winnow, 1), "--schema", winnow.write("bad.yaml", text).name, expect=2
    ).stderr
    assert f"bad.yaml:{line}:" in error
    assert cause in error


def test_options_come_from_a_tree_in_a_file(winnow, model):
    winnow.write("kinds.tsv", "\ufeffgoods\tbeds\r\nworks\troads\r\n\r\n")
    file = winnow.write("in.json", json.dumps({"content": "kind=2;"}))
    (line,) = winnow.json_lines(
        "extract", file, "--schema", schema(winnow, [{"name": "kind", "of": "kinds.tsv"}])
    )
    assert line["fields"] == {"kind": "works/roads"}


@pytest.mark.parametrize(("provider", "has_count"), [("openai", False), ("llamacpp", True)])
def test_a_provider_that_can_is_held_to_the_schema(winnow, model, provider, has_count):
    winnow.configure({"ai": {"endpoints": [endpoint(model, provider=provider)]}})
    winnow.run("extract", notices(winnow, 3), "--schema", schema(winnow))
    answers = requests(winnow)[0]["response_format"]["json_schema"]["schema"]["properties"]["answers"]
    assert sorted(answers["items"]["required"]) == ["budget", "buyer", "id", "kind"]
    assert ("maxItems" in answers) == has_count

    one = winnow.write("one.jsonl", '{"title": "Blue mug", "content": "Two left."}')
    winnow.run("extract", one, "--schema", schema(winnow, [{"name": "colours", "many": True}]))
    answers = requests(winnow)[-1]["response_format"]["json_schema"]["schema"]["properties"]["answers"]
    assert (5 < answers["items"]["properties"]["colours"].get("maxItems", 0) < 50) == has_count


def test_estimate_matches_the_run_and_then_knows_the_stored_answers(winnow, model):
    arguments = (notices(winnow, 64), "--schema", schema(winnow))
    estimated = winnow.report("estimate", *arguments)["documents"]
    winnow.run("extract", *arguments)
    assert estimated["input_tokens"] == pytest.approx(control(model)["input_tokens"], rel=0.25)
    assert winnow.report("estimate", *arguments)["documents"]["requests"] == 0


def test_eval_scores_omissions_apart_from_inventions(winnow, model):
    labels = [{"buyer": "第1医院", "budget": 10_000, "kind": None}, {"buyer": "别家", "agent": "某代理"}]
    lines = [json.dumps(notice(number) | {"labels": each}) for number, each in enumerate(labels, 1)]
    file = winnow.write("labelled.jsonl", "\n".join(lines))
    report = winnow.report("eval", file, "--schema", schema(winnow, [*FIELDS, {"name": "agent"}]))
    assert [report["all"][key] for key in ("right", "wrong", "omitted", "invented")] == [2, 1, 1, 1]
    assert "别家" not in json.dumps(requests(winnow), ensure_ascii=False)


def test_eval_without_labels_recommends_a_pack_size(winnow, model):
    arguments = (
        "eval",
        notices(winnow, 16),
        "--schema",
        schema(winnow, [FIELDS[2], {"name": "first", "type": "boolean"}]),
    )
    assert winnow.report(*arguments)["recommended_pack_size"] == 16
    # A swap of two choices is one that no check can see.
    rows = [{"content": f"{number} kind={'goods' if number % 2 else 'works'};"} for number in range(16)]
    winnow.write("notices.jsonl", "\n".join(map(json.dumps, rows)))
    control(model, faults=[{"kind": "swap_members", "containing": "#2"}])
    report = winnow.report(*arguments)
    assert report["trials"][0] == {"pack_size": 1, "agreement": 1}
    assert report["recommended_pack_size"] == 1


def test_eval_checks_packs_of_postings_too(winnow, model):
    report = winnow.report("eval", SHIPPED.parent / "samples/postings.jsonl", "--limit", 8)
    assert (report["rows"], report["recommended_pack_size"]) == (8, 16)


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.glob("*.yaml")))
def test_every_label_of_a_shipped_sample_is_right_when_the_model_gives_it(winnow, model, name):
    samples = [json.loads(line) for line in (SHIPPED / f"{name}.jsonl").read_text().splitlines()]
    answers = [dict(sample["labels"]) for sample in samples]
    for number, (sample, answer) in enumerate(zip(samples, answers, strict=True)):
        # The fake finds its answer by this number, which is in no label. A space would end a sentence.
        sample[next(iter(sample))] += f" [no.\t{number + 7_777 * len(samples)}]"
        if "五名" in sample.get("description", ""):
            answer["headcount"] = "五名"  # A bare numeral must be copied.
    control(model, known_answers=answers)
    file = winnow.write("samples.jsonl", "\n".join(map(json.dumps, samples)))
    scores = winnow.report("eval", file, "--schema", name)["all"]
    assert scores["right"] > len(samples)
    assert (scores["wrong"], scores["omitted"], scores["invented"]) == (0, 0, 0)


@pytest.mark.parametrize(("separator", "records"), [("\n", 1), ("\n", 12), ("; ", 1)])
def test_a_list_that_is_far_longer_than_its_text_is_answered(winnow, model, separator, records):
    names = ["item_name", "quantity", "unit_price", "supplier_name", "delivery_place", "remarks"]
    members = [{"name": name} for name in names]
    members[1]["type"], members[2]["type"] = "number", "money"
    items = [f"Bolt{first}{second}" for first in "ABCDEF" for second in "abcdefghij"]
    lots = [
        dict.fromkeys(names) | {"item_name": item, "quantity": "2", "unit_price": "$10"} for item in items
    ]
    control(model, known_answers=[{"lots": lots}])
    content = separator.join(f"{item} 2 $10" for item in items)
    rows = [json.dumps({"title": f"[no. {100 + number}]", "content": content}) for number in range(records)]
    fields = [{"name": "lots", "many": True, "fields": members}]
    lines = winnow.json_lines(
        "extract", winnow.write("in.jsonl", "\n".join(rows)), "--schema", schema(winnow, fields)
    )
    assert [len(line["fields"]["lots"]) for line in lines] == [60] * records
    assert {lot["unit_price"]["amount"] for lot in lines[0]["fields"]["lots"]} == {10}
