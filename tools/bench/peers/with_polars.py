"""The shared news rules as one streaming Polars query."""

import polars as pl

from bench.peers import news_rules as rules


def time_in(name: str) -> pl.Expr:
    stamp = pl.col(name).str.extract(rules.STAMP, 0)
    month_first, day_first, *others = (
        stamp.str.to_datetime(form, strict=False)
        for form in (rules.MONTH_FIRST, rules.DAY_FIRST, *rules.FORMATS)
    )
    slashed = pl.when((month_first == day_first).fill_null(True)).then(pl.coalesce(month_first, day_first))
    time = pl.coalesce(*others, slashed)
    return pl.when(time.dt.year() <= rules.LAST_YEAR).then(time)


def holds(name: str, words: list[str], patterns: list[str]) -> pl.Expr:
    return pl.any_horizontal(
        pl.col(name).str.contains(each) for each in [*rules.word_groups(words), *patterns]
    )


def content_without(pattern: str, sign: pl.Expr) -> pl.Expr:
    """Replacing is slower than looking, so it is done only where there is a sign."""
    suspect = pl.when(sign).then("content")
    return pl.coalesce(suspect.str.replace_all(pattern, "$1"), "content")


def main() -> None:
    job = rules.job()
    names = [field["name"] for field in job.fields]
    column = pl.col
    boilerplate = rules.boilerplate_pattern(job.boilerplate)
    has_breaks = column("content").str.contains(rules.REPEATED_BREAKS)
    records = pl.scan_ndjson(job.source, schema=dict.fromkeys(names, pl.String)).with_columns(
        title=column("title").str.replace_all(rules.INVISIBLE, "").str.replace_all(rules.ODD_GAP, " "),
        content=content_without(boilerplate, holds("content", job.boilerplate, [])),
        old_title="title",
        old_size=column("content").str.len_bytes(),
        old_time="publish_time",
        published=time_in("publish_time"),
        gathered=column("gather_time").str.to_datetime(rules.STANDARD, strict=False),
    )
    records = records.with_columns(
        content=content_without(rules.REPEATED_BREAKS, has_breaks),
        later_size=column("content").str.len_bytes(),
        publish_time=pl.coalesce(column("published").dt.strftime(rules.STANDARD), "publish_time"),
    )
    required = (column(field["name"]) for field in job.fields if not field.get("nullable", True))
    limited = (field for field in job.fields if "length" in field)
    found = {
        "required": pl.any_horizontal(each.str.contains(rules.EMPTY).fill_null(True) for each in required),
        "field-length": pl.any_horizontal(column(f["name"]).str.len_chars() > f["length"] for f in limited),
        "title-spacing": column("title") != column("old_title"),
        "body-boilerplate": column("later_size") != column("old_size"),
        "body-repeated-breaks": column("content").str.len_bytes() != column("later_size"),
        "time-format": column("publish_time") != column("old_time"),
        "time-unreadable": column("published").is_null() & ~column("old_time").str.contains(rules.EMPTY),
        "published-after-gathered": column("published") > column("gathered"),
    }
    for rule in job.searches:
        found[rule["id"]] = holds(rule["fields"][0], rule.get("keywords", []), rule.get("patterns", []))
    records.with_columns(**found).select(
        *names,
        verdict=pl.when(pl.any_horizontal(rules.QUARANTINES))
        .then(pl.lit("quarantined"))
        .when(pl.any_horizontal(rules.FIXES))
        .then(pl.lit("fixed"))
        .otherwise(pl.lit("pass")),
        findings=pl.concat_str(
            [pl.when(rule).then(pl.lit(rule)) for rule in found], separator=",", ignore_nulls=True
        ),
    ).sink_ndjson(job.target)


if __name__ == "__main__":
    main()
