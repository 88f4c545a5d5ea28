"""A Scrapy item pipeline that sends each item to Winnow exactly once.

A batch is a file in a spool folder until Winnow has acknowledged it, and the file's name is its
Idempotency-Key. So the crawl goes on through an outage, and what one run cannot deliver the next one does.
"""

import asyncio
import http.client
import json
import logging
import os
import time
import urllib.error
import urllib.request
import uuid
from collections import deque
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.utils.serialize import ScrapyJSONEncoder

BATCH_BYTES = 1 << 20
RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class WinnowPipeline:
    def __init__(self, url: str, token: str, spool: Path, patience: float) -> None:
        self.url, self.token, self.spool, self.patience = url, token, spool, patience
        self.lines: deque[bytes] = deque()
        self.turn = asyncio.Lock()
        self.retry_at = 0.0
        # The token must not travel through the proxy that the crawl uses.
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        spool.mkdir(parents=True, exist_ok=True)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        settings = crawler.settings
        spool = Path(settings.get("WINNOW_SPOOL", "winnow-spool"), crawler.spidercls.name)
        # From the environment, since Scrapy logs its settings.
        token = os.environ["WINNOW_TOKEN"]
        return cls(settings["WINNOW_URL"], token, spool, settings.getfloat("WINNOW_PATIENCE", 60))

    async def process_item(self, item: Any) -> Any:
        """Returns once the item is on disk. Those that arrive during one request form the next batch."""
        record = {"gather_time": datetime.now(UTC).isoformat(), **ItemAdapter(item).asdict()}
        self.lines.append(ScrapyJSONEncoder().encode(record).encode() + b"\n")
        async with self.turn:
            if self.lines:
                await asyncio.to_thread(self.save_batch)
                await asyncio.to_thread(self.send_spool)
        return item

    async def close_spider(self) -> None:
        deadline = time.monotonic() + self.patience
        while not await asyncio.to_thread(self.send_spool):
            if time.monotonic() > deadline:
                logger.error("Items wait in %s, and the next run sends them", self.spool)
                return
            await asyncio.sleep(RETRY_SECONDS)

    def save_batch(self) -> None:
        draft = self.spool / f"{time.time_ns()}-{uuid.uuid4().hex}.part"
        with draft.open("wb") as file:
            while self.lines and file.tell() < BATCH_BYTES:
                file.write(self.lines.popleft())
            file.flush()
            os.fsync(file.fileno())
        draft.rename(draft.with_suffix(".jsonl"))

    def send_spool(self) -> bool:
        """Returns whether nothing waits any more."""
        if time.monotonic() < self.retry_at:
            return False
        try:
            for batch in sorted(self.spool.glob("*.jsonl")):
                self.send(batch)
        except (OSError, http.client.HTTPException) as error:
            logger.warning("Winnow did not take a batch, which will be sent again: %s", error)
            self.retry_at = time.monotonic() + RETRY_SECONDS
            return False
        return True

    def send(self, batch: Path) -> None:
        headers = {"Content-Type": "application/x-ndjson", "Idempotency-Key": batch.stem}
        request = urllib.request.Request(self.url, batch.read_bytes(), headers)
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        try:
            with self.opener.open(request, timeout=60) as reply:
                if reply.status != 202:  # Such as a proxy's login page.
                    raise OSError(f"HTTP {reply.status} in place of 202")
                for problem in json.load(reply)["problems"]:
                    logger.error("Winnow quarantined an item that it could not read: %s", problem["cause"])
        except urllib.error.HTTPError as error:
            if error.code != 413:
                raise OSError(f"HTTP {error.code}: {error.read(300).decode(errors='replace')}") from error
            logger.error("A batch is too large, and is kept as %s", batch.rename(batch.with_suffix(".big")))
        batch.unlink(missing_ok=True)
