"""Multiplies the seed by SQL inside the database, with an anomaly for every five postings, over 90 days."""

import contextlib
import time
from collections.abc import Mapping

from bench.paths import seed
from harness.database import Database
from harness.programs import Winnow

DAYS = 90
HOUR_MS = 3_600_000
ID_STEP = 1_000_000  # Above every id of the seed.
ADD_TALLIES = "INSERT INTO winnow_tally SELECT /*! SQL_BIG_RESULT */"
TALLIED = {
    "rule": "exe_rule_id",
    "person": "exe_crawler_id",
    "collector": "exe_gather_id",
    "site": "site",
    "type": "type",
}

# Dropped while rows are added, since `winnow migrate` builds them much faster afterwards.
INDEXES = {
    "app_job_data": ["winnow_claim"],
    "bg_job": ["winnow_job_source", "winnow_job_company"],
    "bg_company": ["winnow_company_short_name"],
    "bg_job_region_relation": ["winnow_job_region"],
    "winnow_posting": ["winnow_posting_url"],
    "winnow_record": ["winnow_record_origin"],
    "winnow_verdict": ["winnow_verdict_type"],
    "winnow_anomaly": [
        f"winnow_anomaly_{by}" for by in ("subject", "state", "action", "type", "site", "person", "collector")
    ],
}


def multiply(
    database: Database, table: str, copies: int, changes: Mapping[str, str], where: str = ""
) -> None:
    """Adds the table's rows that often. In `changes`, {n} is the copy's number."""
    with contextlib.closing(database.connect()) as connection:
        cursor = connection.cursor()
        cursor.execute(f"CREATE TEMPORARY TABLE template AS SELECT * FROM {table} {where} ORDER BY 1")
        cursor.execute("SELECT * FROM template LIMIT 0")
        names = [column[0] for column in cursor.description]
        values = ", ".join(changes.get(name, name) for name in names)
        for first in range(1, copies + 1, 50):
            cursor.execute("BEGIN")
            for number in range(first, min(first + 50, copies + 1)):
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(names)}) SELECT {values.format(n=number)} FROM template"
                )
            cursor.execute("COMMIT")


def multiply_postings(database: Database, copies: int) -> None:
    def joined(*parts: str) -> str:
        return f"CONCAT({', '.join(parts)})" if database.kind == "mysql" else " || ".join(parts)

    def shifted(*columns: str) -> dict[str, str]:
        return {column: f"{column} + CAST({{n}} AS {integer}) * {ID_STEP}" for column in columns}

    integer = "SIGNED" if database.kind == "mysql" else "BIGINT"
    source = {"source_id": f"source_id + {{n}} * {seed.ROWS}"}
    big = database.value("SELECT company_id FROM bg_job WHERE source_id = 1")
    company = f"CASE WHEN company_id = {big} THEN {big} ELSE {shifted('company_id')['company_id']} END"
    digest = f"MD5({joined('url_digest', repr('{n}'))})"
    if database.kind == "sqlite":
        digest = "CASE WHEN url_digest IS NOT NULL THEN LOWER(HEX(RANDOMBLOB(16))) END"
    # Only the big company's jobs are changed later, so the others can spare the disk their digests.
    fields = "CASE WHEN source_id % 100 = 1 THEN field_digests END"
    for table, changes in {
        "app_job_data": {"id": f"id + {{n}} * {seed.ROWS}"},
        "bg_job": shifted("id") | source | {"company_id": company},
        "bg_company": shifted("id") | {"short_name": joined("short_name", repr("{n}"))},
        "bg_job_region_relation": shifted("id", "job_id"),
        "winnow_posting": shifted("job_id") | source | {"url_digest": digest, "field_digests": fields},
    }.items():
        multiply(database, table, copies, changes)


def multiply_anomalies(database: Database, copies: int) -> None:
    step = DAYS * 24 * HOUR_MS // ((copies + 1) * seed.ROWS)
    first_ms = int(time.time() * 1000) - DAYS * 24 * HOUR_MS
    shift = f" + {{n}} * {seed.ROWS}"
    multiply(database, "winnow_record", copies, {"id": "id" + shift, "place": "place" + shift})
    multiply(database, "winnow_verdict", copies, {"record_id": "record_id" + shift})
    changes = {
        "id": "id" + shift,
        "subject_id": "subject_id" + shift,
        "found_ms": f"{first_ms} + (subject_id{shift}) * {step}",
        "state": "CASE WHEN subject_id % 100 = 0 THEN 'dismissed' ELSE state END",
    }
    multiply(database, "winnow_anomaly", copies, changes, "WHERE kind = 'record'")
    database.execute("DELETE FROM winnow_anomaly_rule")
    database.execute(
        "INSERT INTO winnow_anomaly_rule SELECT exe_rule_id, found_ms, id FROM winnow_anomaly ORDER BY 1, 2"
    )


def tally_anomalies(database: Database) -> None:
    """The roll-ups that the engine would have left."""
    database.execute("DELETE FROM winnow_tally")
    hour = f"(found_ms - found_ms % {HOUR_MS}) / {HOUR_MS}"
    for dimension, column in TALLIED.items():
        database.execute(
            f"{ADD_TALLIES} '{dimension}', 1, {hour}, {column}, exe_crawler_id, COUNT(*),"
            " 0, 0, COUNT(*), 0, 0, MAX(found_ms) FROM winnow_anomaly GROUP BY 3, 4, 5 ORDER BY 3, 4, 5"
        )
    for shorter, hours in ((1, 24), (24, 96), (96, 384)):
        database.execute(
            f"{ADD_TALLIES} dimension, {hours}, first_hour - first_hour % {hours}, name,"
            " owner, SUM(seen), 0, 0, SUM(seen), 0, 0, MAX(last_seen_ms) FROM winnow_tally"
            f" WHERE hours = {shorter} GROUP BY 1, 3, 4, 5 ORDER BY 1, 3, 4, 5"
        )


def settle(database: Database) -> None:
    """What the servers do by themselves within minutes of such a load."""
    if database.kind == "mysql":
        database.execute(f"ANALYZE TABLE {', '.join(INDEXES)}, winnow_tally, winnow_anomaly_rule")
    if database.kind == "postgresql":
        for table in ("app_job_data", "winnow_record", "winnow_anomaly"):
            database.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), MAX(id)) FROM {table}")
        database.execute("VACUUM ANALYZE")


def grow(winnow: Winnow, database: Database, rows: int) -> None:
    for table, names in INDEXES.items():
        for name in names:
            database.execute(f"DROP INDEX IF EXISTS {name}{f' ON {table}' * (database.kind == 'mysql')}")
    multiply_postings(database, rows // seed.ROWS - 1)
    multiply_anomalies(database, rows // 5 // seed.ROWS - 1)
    tally_anomalies(database)
    database.execute("DELETE FROM winnow_schema")
    winnow.run("migrate", timeout=3600)
    settle(database)
