"""Postings that were decoded wrongly on their way into the table."""

import unicodedata

import pytest

from harness import postings

MISTAKES = {
    "UTF-8 read as GBK": lambda text: text.encode().decode("gbk", "ignore"),
    "UTF-8 read as Latin-1": lambda text: text.encode().decode("latin1"),
    "GBK read as UTF-8": lambda text: text.encode("gbk").decode(errors="replace"),
    "question marks": lambda text: text.encode("ascii", "replace").decode(),
}
COLUMNS = ("job_title", "company", "description")


def clean(winnow, database, rows):
    postings.insert(database, rows)
    winnow.run("run", "--until-idle")
    return dict(database.query("SELECT subject_id, action FROM winnow_anomaly"))


def test_a_garbled_column_quarantines_its_posting(winnow, sqlite_database):
    [healthy] = postings.made_up(1)
    rows = [healthy | {column: garble(healthy[column])} for garble in MISTAKES.values() for column in COLUMNS]
    winnow.set_up(sqlite_database)
    assert clean(winnow, sqlite_database, rows) == dict.fromkeys(range(1, len(rows) + 1), "quarantine")
    assert sqlite_database.count("bg_job") + sqlite_database.count("bg_company") == 0


def test_questions_and_a_lost_character_still_give_a_job(winnow, sqlite_database):
    [healthy] = postings.made_up(1)
    description = healthy["description"]
    rows = [
        healthy | {"description": description + "工作内容含网\ufffd维护。"},
        healthy | {"description": "想加入吗????还等什么????" + description},
        healthy | {"job_title": "Java Engineer, interested??", "company": "Café Größe & Søn"},
    ]
    winnow.set_up(sqlite_database, postings={"duplicates": "keep"})
    assert clean(winnow, sqlite_database, rows) == {1: "flag"}
    assert sqlite_database.count("bg_job") == 3


@pytest.mark.parametrize("database", ["mysql"], indirect=True)
def test_utf8_in_a_latin1_table_is_quarantined(winnow, database):
    winnow.set_up(database)
    database.execute("ALTER TABLE app_job_data CONVERT TO CHARACTER SET latin1")
    [healthy] = postings.made_up(1)
    assert clean(winnow, database, [{name: text.encode() for name, text in healthy.items()}]) == {
        1: "quarantine"
    }
    assert "Windows-1252" in winnow.run("explain", 1).stdout


def test_a_short_description_is_short_however_its_accents_are_encoded(winnow):
    forms = [unicodedata.normalize(form, "Café à Sète, été 25") for form in ("NFC", "NFD")]
    rows = winnow.write("short.jsonl", postings.as_lines({"description": text} for text in forms))
    assert [line["verdict"] for line in winnow.json_lines("check", rows, "--type", "job")] == [
        "quarantined"
    ] * 2
