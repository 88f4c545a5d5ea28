import json
import urllib.request

from bench import reference_design as design
from harness.api import DIRECT
from harness.programs import FakeProvider


def test_a_pack_of_plain_questions_is_answered_as_a_tool_call(tmp_path):
    ids = {"type": "object", "properties": {"ids": {"type": "array", "items": {"type": "integer"}}}}
    parameters = {"type": "object", "properties": {"results": {"type": "array", "items": ids}}}
    jobs = ["1:数据分析\n2:成本核算\n标题:数据分析师", "标题:成本核算员", "7:仓库管理\n标题:仓库管理员"]
    body = {
        "model": "fake",
        "messages": [{"role": "user", "content": "\n###\n".join([design.SKILLS, *jobs])}],
        "tools": [{"type": "function", "function": {"name": "send", "parameters": parameters}}],
    }
    with FakeProvider(tmp_path / "provider.log") as provider:
        request = urllib.request.Request(f"{provider.url}/chat/completions", json.dumps(body).encode())
        with DIRECT.open(request, timeout=30) as reply:
            call = json.load(reply)["choices"][0]["message"]["tool_calls"][0]["function"]
    assert call["name"] == "send"
    assert json.loads(call["arguments"]) == {"results": [{"ids": [1]}, {"ids": [2]}, {"ids": [7]}]}
