"""Articles that copy another under a different URL."""

import pytest

from harness import postings
from served import article

TEXT = (
    "市图书馆新馆今天正式开放，馆内藏书二十万册，设有少儿阅览区和自习室。读者凭身份证即可借阅，"
    "每次最多十本，借期三十天。"
)
ARTICLES = [
    article(1, content=TEXT),
    article(2, content=f" {TEXT}\n"),
    article(3),
    article(4, content=article(3)["content"]),
]


@pytest.mark.parametrize("drops", [False, True])
def test_a_reprint_is_linked_or_dropped(winnow, database, drops):
    winnow.set_up(database)
    winnow.import_rules(types=[{"name": "news", "drop_reprints": drops}])
    for number, part in enumerate((ARTICLES[:1], ARTICLES[1:])):
        winnow.run("import", winnow.write(f"{number}.jsonl", postings.as_lines(part)), "--type", "news")
        winnow.run("run", "--until-idle")
    first, *later = winnow.json_lines("export", "records")
    links = [None, None] if drops else [first["_id"], None, None]
    assert [record.get("reprint_of") for record in later] == links
    assert len(winnow.json_lines("export", "duplicates")) == drops

    lines = winnow.json_lines("check", "0.jsonl", "1.jsonl", "--type", "news", "--rules", "rules.yaml")
    assert [line["record"].get("reprint_of") for line in lines[1:] if "duplicate_of" not in line] == links
