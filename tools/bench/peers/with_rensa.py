"""Near-duplicate postings by MinHash with rensa. Prints, for each line, the line that it repeats or 0.

As in Winnow, an exact repeat is found by its text alone, and a match needs the same title and city.
"""

import json
import re
import sys

from rensa import RMinHash, RMinHashLSH

THRESHOLD, PERMUTATIONS, BANDS = 0.6, 64, 16
NOT_LETTERS = re.compile(r"[\W\d_]+")


def main(path: str) -> None:
    index = RMinHashLSH(THRESHOLD, PERMUTATIONS, BANDS)
    exact: dict[tuple[str, ...], int] = {}
    firsts: dict[int, tuple[tuple[str, str], RMinHash]] = {}
    with open(path, encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            row = json.loads(line)
            key = tuple(row.get(name) or "" for name in ("job_title", "company", "location", "description"))
            if key not in exact:
                text = NOT_LETTERS.sub("", key[3].lower())
                sketch = RMinHash(PERMUTATIONS, 1)
                sketch.update([text[at : at + 3] for at in range(len(text) - 2)])
                place = (key[0].lower(), key[2][:2])
                near = (
                    other
                    for other in index.query(sketch)
                    if firsts[other][0] == place and firsts[other][1].jaccard(sketch) >= THRESHOLD
                )
                exact[key] = next(near, number)
                if exact[key] == number:
                    firsts[number] = (place, sketch)
                    index.insert(number, sketch)
            print(0 if exact[key] == number else exact[key])


if __name__ == "__main__":
    main(sys.argv[1])
