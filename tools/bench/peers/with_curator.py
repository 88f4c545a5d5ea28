"""The postings' job in Bespoke Curator."""

import json
from typing import Any

from bespokelabs import curator

from bench.peers import posting_job as job


class Asker(curator.LLM):  # type: ignore[misc]
    def prompt(self, row: dict[str, Any]) -> Any:
        return row["text"]

    def parse(self, row: dict[str, Any], response: str) -> dict[str, Any]:
        return {"number": row["number"], "reply": response}


def ask(plan: job.Plan, questions: job.Questions) -> list[Any]:
    system, texts = questions.messages()
    settings = {
        "base_url": questions.url,
        "api_key": job.KEY,
        "max_retries": job.RETRIES,
        "max_concurrent_requests": plan.concurrency,
        "max_requests_per_minute": 10**7,
        "max_tokens_per_minute": plan.tokens_per_minute,
    }
    asker = Asker(job.MODEL, backend="openai", backend_params=settings, system_prompt=system)
    # As it does itself for DeepSeek's address. With no limit to keep, it need not count each prompt's tokens.
    asker._request_processor.default_max_tokens_per_minute = None
    rows = asker(
        [{"number": number, "text": text} for number, text in enumerate(texts)], working_dir=questions.name
    )
    replies = dict(zip(rows.dataset["number"], rows.dataset["reply"], strict=True))
    return [json.loads(replies[number]) for number in range(len(texts))]


if __name__ == "__main__":
    job.run(ask)
