"""Fits TRACER once, on taught.jsonl, and routes scored.jsonl. Imports and loading are not timed."""

import json
import sys
import time
from pathlib import Path

import tracer
from sentence_transformers import SentenceTransformer

# Its default encoder reads only English.
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def inputs(name: str) -> list[str]:
    return [json.loads(line)["input"] for line in Path(name).read_bytes().splitlines()]


def main(target: float) -> None:
    encoder = SentenceTransformer(ENCODER, device="cpu")
    taught, scored = inputs("taught.jsonl"), inputs("scored.jsonl")
    started = time.monotonic()
    embeddings = encoder.encode(taught + scored, batch_size=128, normalize_embeddings=True)
    # Its documents advise leaving out gradient boosting where there are many classes, as that takes hours.
    config = tracer.FitConfig(
        target_teacher_agreement=target,
        frontier_targets=(target,),
        max_fit_labels=len(taught),
        skip_candidates=("gbt",),
    )
    fitted = tracer.fit("taught.jsonl", embeddings=embeddings[: len(taught)], config=config)
    answers = [None] * len(scored)
    if fitted.manifest.selected_method:
        answers = tracer.load_router(".tracer").predict_batch(embeddings[len(taught) :])["labels"]
    Path("tracer.json").write_text(json.dumps({"answers": answers, "seconds": time.monotonic() - started}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
