"""The shared news rules as one DuckDB query."""

from typing import Any

import duckdb

from bench.peers import news_rules as rules


def text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def matches(column: str, pattern: str) -> str:
    return f"regexp_matches({column}, {text(pattern)})"


def search(rule: dict[str, Any]) -> str:
    words = [rules.any_word(rule["keywords"])] if "keywords" in rule else []
    return matches(rule["fields"][0], "|".join(f"(?:{part})" for part in words + rule.get("patterns", [])))


def any_of(ids: tuple[str, ...]) -> str:
    return " OR ".join(f'"{rule}"' for rule in ids)


def main() -> None:
    job = rules.job()
    names = [field["name"] for field in job.fields]
    required = [field["name"] for field in job.fields if not field.get("nullable", True)]
    boilerplate = rules.boilerplate_pattern(job.boilerplate)
    found = {
        "required": " OR ".join(f"coalesce({matches(name, rules.EMPTY)}, true)" for name in required),
        "field-length": " OR ".join(
            f"length({field['name']}) > {field['length']}" for field in job.fields if "length" in field
        ),
        "title-spacing": "title <> old_title",
        "body-boilerplate": "strlen(bare) <> old_size",
        "body-repeated-breaks": "strlen(content) <> strlen(bare)",
        "time-format": "publish_time <> old_time",
        "time-unreadable": f"published IS NULL AND NOT {matches('old_time', rules.EMPTY)}",
        "published-after-gathered": f"published > try_strptime(gather_time, {text(rules.STANDARD)})",
    } | {rule["id"]: search(rule) for rule in job.searches}
    query = f"""
        WITH dated AS (
            SELECT *, title AS old_title, strlen(content) AS old_size, publish_time AS old_time,
                regexp_replace(content, {text(boilerplate)}, '\\1', 'g') AS bare,
                regexp_extract(publish_time, {text(rules.STAMP)}) AS stamp,
                try_strptime(stamp, {text(rules.MONTH_FIRST)}) AS month_first,
                try_strptime(stamp, {text(rules.DAY_FIRST)}) AS day_first,
                coalesce(try_strptime(stamp, {rules.FORMATS}),
                    if(month_first <> day_first, NULL, coalesce(month_first, day_first))) AS moment,
                if(year(moment) <= {rules.LAST_YEAR}, moment, NULL) AS published
            FROM read_ndjson({text(job.source)}, columns = {dict.fromkeys(names, "VARCHAR")})
        ), repaired AS (
            SELECT * REPLACE (
                regexp_replace(regexp_replace(title, {text(rules.INVISIBLE)}, '', 'g'),
                    {text(rules.ODD_GAP)}, ' ', 'g') AS title,
                regexp_replace(bare, {text(rules.REPEATED_BREAKS)}, '\\1', 'g') AS content,
                coalesce(strftime(published, {text(rules.STANDARD)}), publish_time) AS publish_time)
            FROM dated
        ), judged AS (
            SELECT *, {", ".join(f'{test} AS "{rule}"' for rule, test in found.items())} FROM repaired
        )
        SELECT {", ".join(names)},
            CASE WHEN {any_of(rules.QUARANTINES)} THEN 'quarantined'
                 WHEN {any_of(rules.FIXES)} THEN 'fixed' ELSE 'pass' END AS verdict,
            concat_ws(',', {", ".join(f'if("{rule}", {text(rule)}, NULL)' for rule in found)}) AS findings
        FROM judged"""
    settings = {"threads": 1, "autoinstall_known_extensions": False}
    duckdb.connect(config=settings).execute(f"COPY ({query}) TO {text(job.target)} (FORMAT json)")


if __name__ == "__main__":
    main()
