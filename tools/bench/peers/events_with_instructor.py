"""The events' job in Instructor: Pydantic models, and its asynchronous client under a semaphore."""

import asyncio
from typing import Any, Literal

import instructor
from pydantic import Field, create_model

from bench.peers import event_job as job
from bench.peers.posting_job import KEY, MODEL


def response_model(plan: job.Plan) -> Any:
    one_of: Any = Literal
    list_of: Any = list
    argument = create_model(
        "Argument", role=one_of[*plan.roles], value=(str, Field(description=job.ASK_VALUE))
    )
    event = create_model("Event", kind=one_of[*plan.kinds], arguments=list_of[argument])
    events = (list_of[event], Field(description=job.ASK_EVENTS))
    # Wrapped here, it is not wrapped again for every call.
    return instructor.openai_schema(create_model("Article", __doc__=job.ABOUT, events=events))


async def extract_all(plan: job.Plan, url: str, texts: list[str]) -> list[Any]:
    client = instructor.from_provider(f"openai/{MODEL}", async_client=True, base_url=url, api_key=KEY)
    model, slots = response_model(plan), asyncio.Semaphore(plan.concurrency)

    async def events_in(text: str) -> Any:
        async with slots:
            article = await client.create(response_model=model, messages=[{"role": "user", "content": text}])
        return article.model_dump()["events"]

    async with client.client:
        return await asyncio.gather(*map(events_in, texts))


if __name__ == "__main__":
    job.run(lambda plan, url, texts: asyncio.run(extract_all(plan, url, texts)))
