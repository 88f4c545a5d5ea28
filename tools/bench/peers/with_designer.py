"""The postings' job in NVIDIA's Data Designer."""

import json
from typing import Any

import data_designer.config as config
import pandas
from data_designer.interface import DataDesigner

from bench.peers import posting_job as job


def ask(plan: job.Plan, questions: job.Questions) -> list[Any]:
    system, texts = questions.messages()
    provider = config.ModelProvider(name="local", endpoint=questions.url, api_key=job.KEY)
    model = config.ModelConfig(
        alias="model",
        model=job.MODEL,
        provider=provider.name,
        inference_parameters=config.ChatCompletionInferenceParams(max_parallel_requests=plan.concurrency),
        skip_health_check=True,
    )
    builder = config.DataDesignerConfigBuilder(model_configs=[model])
    seeds = pandas.DataFrame({"number": range(len(texts)), "text": texts})
    builder.with_seed_dataset(config.DataFrameSeedSource(df=seeds))
    builder.add_column(
        config.LLMTextColumnConfig(
            name="reply", model_alias="model", prompt="{{ text }}", system_prompt=system
        )
    )
    designer = DataDesigner(questions.name, model_providers=[provider])
    designer.set_run_config(
        config.RunConfig(disable_early_shutdown=True, jinja_rendering_engine="native", otel_metrics_port=None)
    )
    rows = designer.create(builder, num_records=len(texts)).load_dataset()
    return [json.loads(text) for text in rows.sort_values("number")["reply"]]


if __name__ == "__main__":
    job.run(ask)
