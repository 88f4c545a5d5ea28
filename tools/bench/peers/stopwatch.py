"""Times a peer's job from inside its process."""

import gc
import json
import os
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from bench.reference_design import compact

Work = Callable[[list[Any]], list[Any]]


def time_job(warm_up: Work, work: Work, source: str, target: str) -> None:
    """Writes its time beside the output. Imports, and whatever a first small job loads, are not in it."""
    gc.disable()  # With it on, one of Daft's calls stalls until its timeout.
    with open(source, encoding="utf-8") as lines:
        warm_up([json.loads(line) for line in islice(lines, 3)])
    started, cpu_before = time.monotonic(), time.process_time()
    with open(source, encoding="utf-8") as lines, open(target, "w", encoding="utf-8") as output:
        output.writelines(compact(row) + "\n" for row in work([json.loads(line) for line in lines]))
        output.flush()
        os.fsync(output.fileno())
    times = [time.monotonic() - started, time.process_time() - cpu_before]
    Path(target).with_suffix(".seconds").write_text(json.dumps(times))
