"""The events' job in LangExtract. Each argument is an extraction, whose attributes say what it belongs to."""

from typing import Any

import langextract as lx
from langextract.core.tokenizer import UnicodeTokenizer
from langextract.factory import ModelConfig

from bench.peers import event_job as job
from bench.peers.posting_job import KEY, MODEL

CLASS = "argument"
CHUNK = 4000  # Holds any of the articles whole. Its default of 1,000 characters would repeat the prompt.
BATCH = 200  # It waits for each batch's slowest call.


def output_schema(plan: job.Plan) -> Any:
    """Far shorter than examples that show every kind and role."""
    attributes = {
        "event": {"type": "integer"},
        "kind": {"type": "string", "enum": plan.kinds},
        "role": {"type": "string", "enum": plan.roles},
    }
    return lx.schema.extractions_schema(lx.schema.extraction_item_schema(CLASS, attributes=attributes))


def events_in(document: Any) -> list[job.Event]:
    return job.nested(
        [
            (
                int(each.attributes["event"]),
                each.attributes["kind"],
                each.attributes["role"],
                each.extraction_text,
            )
            for each in document.extractions
        ]
    )


def extract(plan: job.Plan, url: str, texts: list[str]) -> list[list[job.Event]]:
    documents = lx.extract(
        [lx.data.Document(text, document_id=str(number)) for number, text in enumerate(texts)],
        prompt_description=f"{job.TASK} Give each argument, and number the events from 1.",
        output_schema=output_schema(plan),
        config=ModelConfig(
            model_id=MODEL,
            provider="openai",
            provider_kwargs={"api_key": KEY, "base_url": url, "max_workers": plan.concurrency},
        ),
        tokenizer=UnicodeTokenizer(),  # The default one cannot find a span inside a run of Chinese.
        max_char_buffer=CHUNK,
        max_workers=plan.concurrency,
        batch_length=BATCH,
        show_progress=False,
    )
    return [events_in(document) for document in documents]


if __name__ == "__main__":
    job.run(extract)
