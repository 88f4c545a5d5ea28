"""A skill pool for every leaf of a tree that comes without any, made of the starter pools."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from harness.programs import Winnow

POOL_SIZE = 25


def pairs(name: str) -> set[str]:
    marked = f"^{name.lower()}$"
    return {marked[start : start + 2] for start in range(len(marked) - 1)}


def leaves_of(entries: list[Any]) -> list[tuple[int, set[str], set[str]]]:
    """Each leaf's id, with the character pairs of its name and of its parent's."""
    names = {entry["id"]: entry["name"] for entry in entries}
    return [(e["id"], pairs(e["name"]), pairs(names[e["parent_id"]])) for e in entries if e["level"] == 3]


def likeness(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / len(ours | theirs)


def pools_for(categories: list[Any], starter: Winnow, size: int) -> list[dict[str, object]]:
    """Each leaf takes the skills of the starter leaves that are named most like it, until it has `size`."""
    pools = defaultdict(list)
    for skill in starter.json_lines("dict", "export", "skills"):
        pools[int(skill["category_id"])].append(skill["name"])
    donors = leaves_of(starter.json_lines("dict", "export", "categories"))

    rows: list[dict[str, object]] = []
    for leaf, name, parent in leaves_of(categories):
        ranked = sorted(
            (-2 * likeness(name, d_name) - likeness(parent, d_parent), int(d))
            for d, d_name, d_parent in donors
        )
        skills = dict.fromkeys(skill for _, donor in ranked[:size] for skill in pools[donor])
        for skill in list(skills)[:size]:
            rows.append({"id": len(rows) + 1, "name": skill, "category_id": leaf})
    return rows


def import_dictionaries(winnow: Winnow, data: Path, pool_size: int = POOL_SIZE) -> None:
    """Replaces the starter dictionaries of a migrated database with the data folder's."""
    pools = pools_for(json.loads((data / "categories.json").read_text()), winnow, pool_size)
    winnow.run("dict", "import", "categories", data / "categories.json")
    winnow.run("dict", "import", "industries", data / "industries.json")
    winnow.run("dict", "import", "skills", winnow.write("skills.json", json.dumps(pools)))
