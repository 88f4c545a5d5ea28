"""How often the built-in extractor files a posting as its site did: by names alone, and after learning.

The tree is the flat list of the site's categories. A fifth of the distinct postings is held out, and the rest
are put in bg_job as another program's jobs.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.frame import Bench, Figure
from harness import postings
from harness.database import sqlite_in
from harness.programs import Winnow


def accuracy(folder: Path, names: list[str], taught: list[Any], held_out: list[Any]) -> float:
    folder.mkdir()
    winnow, database = Winnow(folder), sqlite_in(folder)
    winnow.set_up(database)
    tree = [{"name": name} for name in names]
    winnow.run("dict", "import", "categories", winnow.write("tree.json", json.dumps(tree)))
    ids = dict(database.query("SELECT name, id FROM bg_job_category ORDER BY level"))
    if taught:
        database.execute_many(
            "INSERT INTO bg_job (id, title, description, category_id) VALUES (%s, %s, %s, %s)",
            [
                (n, row["job_title"], row["description"], ids[row["category"]])
                for n, row in enumerate(taught, 1)
            ],
        )
        winnow.run("learn", "--categories", expect=None, timeout=600)
    rows = ({key: row[key] for key in ("job_title", "description")} for row in held_out)
    winnow.run("clean", postings.write_lines(folder / "postings.jsonl", rows), timeout=600)
    filed = dict(
        database.query("SELECT p.source_id, category_id FROM winnow_posting p JOIN bg_job j ON j.id = job_id")
    )
    return (
        100 * sum(filed.get(n) == ids[row["category"]] for n, row in enumerate(held_out, 1)) / len(held_out)
    )


def measure(bench: Bench) -> Iterator[Figure]:
    for site in ("51job", "zhilian"):
        labelled = bench.labelled(f"categories-{site}")
        rows = list({(row["job_title"], row["description"]): row for row in labelled}.values())
        names = sorted({row["category"] for row in rows})
        random.Random(1).shuffle(rows)
        held_out, taught = rows[: len(rows) // 5], rows[len(rows) // 5 :]
        before = accuracy(bench.folder / f"{site}-names", names, [], held_out)
        after = accuracy(bench.folder / f"{site}-learned", names, taught, held_out)
        yield Figure(f"categories_by_names_{site}", f"{site}'s categories, by names alone", [before], "%")
        title = f"The same, after learning {len(taught):,} jobs"
        yield Figure(f"categories_learned_{site}", title, [after], "%", before + 10)
