"""The postings' job in DocETL, the one peer that can pack several rows into a request."""

import json
from pathlib import Path
from typing import Any

import litellm
from docetl import DSLRunner

from bench.peers import posting_job as job

POSTING = {
    "valid": "boolean",
    **dict.fromkeys(("title", "salary", "description", "requirement", "bonus", "companyShortName"), "string"),
    **dict.fromkeys(("education", "minExperience", "employmentType", "categoryId", "industryId"), "integer"),
    **dict.fromkeys(("tags", "skillTags", "cities"), "list[string]"),
}
SKILLS = {"ids": "list[integer]"}
PACK_SIZE = 24  # The average reply to so many postings fills 8,192 tokens.
ONE = "{{ input.pool }}{{ input.subject }}"
PACK = (
    "{% for input in inputs %}\n###\n"
    "{% if loop.changed(input.pool) %}{{ input.pool }}{% endif %}{{ input.subject }}{% endfor %}"
)


def mapped(operation: dict[str, Any], rows: list[Any], url: str, threads: int) -> Any:
    """The rows after a pipeline of one map operation."""
    # It would cut the prompts of a model that it does not know.
    prices = {"input_cost_per_token": 0, "output_cost_per_token": 0}
    litellm.register_model({job.MODEL: {"max_input_tokens": 10**6, "litellm_provider": "openai", **prices}})
    name = operation["name"]
    source, target = Path(f"{name}.json"), Path(f"{name}-answers.json")
    source.write_text(json.dumps(rows))
    calls = {"api_key": job.KEY, "max_retries": job.RETRIES}
    pipeline = {
        "default_model": f"openai/{job.MODEL}",
        "default_lm_api_base": url,
        "datasets": {"rows": {"type": "file", "path": str(source)}},
        "operations": [operation | {"type": "map", "timeout": 600, "litellm_completion_kwargs": calls}],
        "pipeline": {
            "steps": [{"name": "ask", "input": "rows", "operations": [name]}],
            "output": {"type": "file", "path": str(target)},
        },
    }
    DSLRunner(pipeline, max_threads=threads).load_run_save()
    return json.loads(target.read_text())


def ask(plan: job.Plan, questions: job.Questions) -> list[Any]:
    pools = [f"{pool}\n" for pool in questions.pools] if questions.pools else [""] * len(questions.subjects)
    rows = [
        {"pool": pool, "subject": subject} for pool, subject in zip(pools, questions.subjects, strict=True)
    ]
    prompt = questions.prompt if questions.pools else f"{questions.prompt}\n"
    schema = SKILLS if questions.pools else POSTING
    operation = {
        "name": questions.name,
        "prompt": prompt + ONE,
        "batch_prompt": prompt + PACK,
        "max_batch_size": PACK_SIZE,
        # It writes the keys of a pack in lower case, and asks each row again if the schema's differ.
        "output": {"schema": {key.lower(): kind for key, kind in schema.items()}},
        "drop_keys": ["pool", "subject"],
    }
    answers = mapped(operation, rows, questions.url, plan.concurrency)
    if questions.pools:
        return [answer["ids"] for answer in answers]
    return [{key: answer[key.lower()] for key in POSTING} for answer in answers]


if __name__ == "__main__":
    job.run(ask)
