"""Sends a pandas DataFrame to a running Winnow, and gets a DataFrame of results back.

export WINNOW_TOKEN=$(winnow token create --role crawler --name notebook)
python send_dataframe.py postings.csv
"""

import json
import os
import sys
import time
import urllib.error
import urllib.request
from typing import Any

import pandas as pd

ROWS_PER_REQUEST = 100  # The most that one request can wait for.


def send(frame: pd.DataFrame, url: str, token: str, patience: float = 600) -> pd.DataFrame:
    """One result for each row, under the same index. `url` ends in the data type, as in /records/job."""
    results: list[dict[str, Any]] = []
    for start in range(0, len(frame), ROWS_PER_REQUEST):
        rows = frame.iloc[start : start + ROWS_PER_REQUEST]
        body = rows.to_json(orient="records", date_format="iso", force_ascii=False).encode()
        results += results_of(body, url, token, patience)
    return pd.json_normalize(results).set_axis(frame.index)


def results_of(body: bytes, url: str, token: str, patience: float) -> list[dict[str, Any]]:
    """Repeats the request until its results are ready. Winnow recognises it, and stores the rows once."""
    request = urllib.request.Request(f"{url}?wait={min(int(patience), 60)}", body)
    request.add_unredirected_header("Authorization", f"Bearer {token}")
    # The token must not travel through a proxy that is set for crawling.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        try:
            with opener.open(request, timeout=90) as reply:
                if reply.status == 200:  # 202 means stored, but not yet finished.
                    return list(json.load(reply)["results"])
        except urllib.error.HTTPError as error:
            if error.code not in (429, 503):
                raise RuntimeError(f"HTTP {error.code}: {error.read().decode(errors='replace')}") from error
            time.sleep(int(error.headers.get("Retry-After", 1)))
    raise TimeoutError("The results are not ready. `winnow status` says why, and it is safe to send again.")


if __name__ == "__main__":
    postings = pd.read_csv(sys.argv[1], dtype=str)
    server = os.environ.get("WINNOW_URL", "http://127.0.0.1:8470")
    cleaned = send(postings, f"{server}/api/v1/records/job", os.environ["WINNOW_TOKEN"])
    shown = ["state", "job.title", "job.company", "job.salary", "job.category"]
    print(cleaned.reindex(columns=shown).to_csv(index=False), end="")
