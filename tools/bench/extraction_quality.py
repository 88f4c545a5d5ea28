#!/usr/bin/env python3
"""Measure the built-in extractor against what the job sites themselves said.

DATA_FOLDER holds JSON Lines files of postings. A line's `site` object, which Winnow is never shown,
may have `city`, `duties` and `requirements`.
"""

import argparse
import json
import re
import sqlite3
import subprocess
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WINNOW = Path(__file__).resolve().parents[2] / "build/release/bin/winnow"

# A site's two fields also hold the author's own headings, benefits and team introductions, which belong
# in neither section. These patterns find them without Winnow's help.
ASIDE_HEADING = re.compile("亮点|收获|获得|为你准备|介绍|简介|为什么|提供")
SECTION_HEADING = re.compile("职责|要求|需求|资格|优先|加分|内容|方向")
LONGEST_HEADING = 15
LIST_MARKER = re.compile(r"\s*(\d|[a-h][.、)]|[-•●*])")


@dataclass
class Posting:
    file: str
    columns: dict[str, Any]
    site: dict[str, Any]


def read_postings(folder: Path) -> list[Posting]:
    postings = []
    for path in sorted(folder.glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            for columns in map(json.loads, filter(str.strip, lines)):
                postings.append(Posting(path.stem, columns, columns.pop("site", {})))
    return postings


def clean(postings: list[Posting], winnow: Path, scratch: Path) -> sqlite3.Connection:
    lines = "".join(json.dumps(posting.columns) + "\n" for posting in postings)
    (scratch / "postings.jsonl").write_text(lines, encoding="utf-8")
    command = [str(winnow.resolve()), "clean", "postings.jsonl", "--db", "sqlite://quality.db"]
    subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    database = sqlite3.connect(scratch / "quality.db")
    database.row_factory = sqlite3.Row
    return database


def letters(text: str | None) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text or "")))


def site_lines(field: str) -> Iterator[tuple[str, bool]]:
    """Yield each line's letters, and whether it is content: no heading, and under no aside's heading."""
    in_aside = False
    for line in field.splitlines():
        marker = LIST_MARKER.match(line)
        text = letters(line[marker.end() :] if marker else line)
        short = not marker and len(text) <= LONGEST_HEADING
        is_heading = short and bool(ASIDE_HEADING.search(text) or SECTION_HEADING.search(text))
        if is_heading:
            in_aside = bool(ASIDE_HEADING.search(text))
        if text:
            yield text, not is_heading and not in_aside


def count_lines(site: dict[str, Any], job: sqlite3.Row | None, counts: Counter[str]) -> None:
    sections = {
        "duties": letters(job["description"]) if job else "",
        "requirements": letters(job["requirement"]) + letters(job["bonus"]) if job else "",
    }
    for name, section in sections.items():
        for text, is_content in site_lines(site.get(name) or ""):
            right = text in section
            counts["lines"] += 1
            counts["lines right"] += right
            counts["lines misplaced"] += not right and any(text in other for other in sections.values())
            counts["content"] += is_content
            counts["content right"] += is_content and right


def measure(postings: list[Posting], database: sqlite3.Connection) -> dict[str, Counter[str]]:
    jobs = {
        job["source_id"]: job
        for job in database.execute(
            "SELECT j.*, p.category_is_fallback FROM bg_job j JOIN winnow_posting p USING (source_id)"
        )
    }
    cities = defaultdict(list)
    for source_id, name in database.execute(
        "SELECT j.source_id, c.name FROM bg_job j JOIN bg_job_region_relation r ON r.job_id = j.id"
        " JOIN bg_china_regions_code c ON c.code = r.region_code"
    ):
        cities[source_id].append(name)
    by_file: dict[str, Counter[str]] = defaultdict(Counter)
    for source_id, posting in enumerate(postings, start=1):
        counts = by_file[posting.file]
        job = jobs.get(source_id)
        counts["postings"] += 1
        counts["written"] += job is not None
        counts["fallback"] += job["category_is_fallback"] if job else 0
        if city := posting.site.get("city"):
            counts["cities"] += 1
            counts["cities right"] += [name.startswith(city) for name in cities[source_id]] == [True]
        count_lines(posting.site, job, counts)
    return by_file


def report(name: str, counts: Counter[str]) -> None:
    print(name)
    for label, part, whole in (
        ("written", "written", "postings"),
        ("category fell back to other", "fallback", "written"),
        ("city right", "cities right", "cities"),
        ("content lines in the right section", "content right", "content"),
        ("the same, counting headings and benefits as lines", "lines right", "lines"),
        ("lines in the wrong section", "lines misplaced", "lines"),
    ):
        if counts[whole]:
            print(f"  {label:<50} {counts[part] / counts[whole]:7.1%}  {counts[part]} of {counts[whole]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--winnow", type=Path, default=WINNOW, help="the binary to measure")
    arguments = parser.parse_args()
    folder = arguments.data_folder
    postings = read_postings(folder) or read_postings(folder / "postings")
    if not postings:
        parser.error(f"{folder} has no postings in .jsonl files")
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(clean(postings, arguments.winnow, Path(scratch))) as database,
    ):
        by_file = measure(postings, database)
    for name, counts in by_file.items():
        report(name, counts)
    report("all files", sum(by_file.values(), Counter()))


if __name__ == "__main__":
    main()
