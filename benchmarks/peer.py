"""Times mem0, with no language model. It runs in mem0's own environment: peer.py FOLDER < JOB.json.

A job adds `bulk` in one call, searches for each of `queries`, and adds each of `single` alone.
"""

import json
import os
import sys
import time
from functools import partialmethod
from pathlib import Path

folder = Path(sys.argv[1])
os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder), "HF_HUB_DISABLE_TELEMETRY": "1"}


def open_memory():
    from fastembed import SparseTextEmbedding
    from mem0 import Memory

    # The BM25 model holds only stop words, so an empty folder stands in for its download.
    (words := folder / "bm25").mkdir(parents=True, exist_ok=True)
    SparseTextEmbedding.__init__ = partialmethod(SparseTextEmbedding.__init__, specific_model_path=str(words))
    store = {"path": str(folder / "qdrant"), "on_disk": True, "embedding_model_dims": 384}
    return Memory.from_config(
        {
            "embedder": {
                "provider": "huggingface",
                "config": {"model": "sentence-transformers/all-MiniLM-L6-v2"},
            },
            "vector_store": {"provider": "qdrant", "config": store},
            "llm": {"provider": "openai", "config": {"api_key": "unused"}},
        }
    )


def timed(work, inputs):
    times = []
    for one in inputs:
        began = time.perf_counter()
        work(one)
        times.append(1000 * (time.perf_counter() - began))
    return times


def main():
    import psutil

    job, memory = json.load(sys.stdin), open_memory()

    def add(texts):
        added = memory.add([{"role": "user", "content": text} for text in texts], user_id="me", infer=False)
        assert len(added["results"]) == len(texts)

    def search(query):
        memory.search(query, top_k=10, filters={"user_id": "me"})

    timed(add, [[text] for text in job.get("warm", ())])
    results = {
        "bulk": timed(add, [job["bulk"]] if job.get("bulk") else []),
        "recall": timed(search, job["queries"]),
        "answered_at": time.time(),
        "single": timed(add, [[text] for text in job.get("single", ())]),
        "megabytes": psutil.Process().memory_info().rss / 2**20,
    }
    assert memory.vector_store._bm25_encoder, "mem0 ran without its keyword search"
    print(json.dumps(results))


if __name__ == "__main__":
    main()
