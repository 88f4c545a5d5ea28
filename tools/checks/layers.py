"""Includes point one way: tools -> actors -> messages, infra -> domain."""

import re
from collections.abc import Iterator

from harness import ROOT

FORBIDDEN = {
    "domain": ("tools/", "actors/", "messages/", "infra/", "caf/", "soci/", "boost/asio", "boost/beast"),
    "infra": ("tools/", "actors/", "messages/", "caf/"),
    "messages": ("tools/", "actors/"),
    "actors": ("tools/",),
    "tools": (),
}
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)')


def violations(file: str) -> Iterator[str]:
    layer = file.partition("/")[0]
    if layer not in FORBIDDEN:
        return
    for number, line in enumerate((ROOT / file).read_text().split("\n"), 1):
        if (match := INCLUDE.match(line)) and match[1].startswith((*FORBIDDEN[layer], "tests/", "../")):
            yield f"{file}:{number}: {layer}/ must not include {match[1]}"
