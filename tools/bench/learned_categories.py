"""How often the built-in extractor files a posting as its site did: by names alone, and after learning.

The tree is the flat list of the site's categories. Each fifth of the distinct postings is held out in turn,
and the rest are put in bg_job as another program's jobs.
"""

import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.frame import Bench, Figure
from harness import postings
from harness.database import sqlite_in
from harness.programs import Winnow

FOLDS = 5


def accuracy(folder: Path, names: list[str], taught: list[Any], held_out: list[Any]) -> float:
    folder.mkdir()
    winnow, database = Winnow(folder), sqlite_in(folder)
    winnow.set_up(database)
    tree = [{"id": number, "name": name} for number, name in enumerate(names, 1)]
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
        before = accuracy(bench.folder / f"{site}-names", names, [], rows)
        after = statistics.mean(
            accuracy(
                bench.folder / f"{site}-{fold}",
                names,
                [row for number, row in enumerate(rows) if number % FOLDS != fold],
                rows[fold::FOLDS],
            )
            for fold in range(FOLDS)
        )
        yield Figure(f"categories_by_names_{site}", f"{site}'s categories, by names alone", [before], "%")
        yield Figure(f"categories_learned_{site}", "The same, after learning", [after], "%", before + 10)
