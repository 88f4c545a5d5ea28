"""The postings' job in Daft."""

import json
from typing import Any

import daft
from daft.ai.openai.provider import OpenAIProvider
from daft.functions import prompt

from bench.peers import posting_job as job

TIMEOUT_SECONDS = 20  # A call that stalls would otherwise hold up the job for ten minutes.


def replies_to(url: str, system: str | None, texts: list[str]) -> list[Any]:
    reply = prompt(
        daft.col("text"),
        system_message=system,
        provider=OpenAIProvider(base_url=url, api_key=job.KEY, timeout=TIMEOUT_SECONDS),
        model=job.MODEL,
        use_chat_completions=True,
        max_retries=job.RETRIES,
    )
    frame = daft.from_pydict({"number": list(range(len(texts))), "text": texts})
    replies = frame.select("number", reply.alias("reply")).sort("number").to_pydict()["reply"]
    return [json.loads(text) for text in replies]


def ask(plan: job.Plan, questions: job.Questions) -> list[Any]:
    """Daft asks about all of a frame's rows at once, and its client chokes on a thousand or so."""
    system, texts = questions.messages()
    parts = (texts[first : first + plan.concurrency] for first in range(0, len(texts), plan.concurrency))
    return [reply for part in parts for reply in replies_to(questions.url, system, part)]


if __name__ == "__main__":
    job.run(ask)
