"""bm25s and semantic-router, for benchmarks.routing. Runs in the peers' own environment, which has no Turnout.

Reads a job as JSON on standard input, and writes its answer on standard output.
"""

import functools
import json
import re
import sys
import time

import bm25s
import Stemmer
from semantic_router import IndexedRouter, Route
from semantic_router.encoders import HuggingFaceEncoder

VECTORS = {}


class RememberingEncoder(HuggingFaceEncoder):
    """Encodes each text once, so that several settings can be tried. Never used for timing."""

    def __call__(self, docs):
        if new := sorted(set(docs) - VECTORS.keys(), key=len):
            VECTORS.update(zip(new, super().__call__(new), strict=True))
        return [VECTORS[text] for text in docs]


def spell_out(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name)


def texts_of(tool):
    """What Turnout reads of a tool: its name and description, its parameters and its examples."""
    parameters = (tool.get("input_schema") or {}).get("properties", {})
    texts = [
        f"{spell_out(tool.get('title') or tool['id'])}: {tool['description']}",
        "; ".join(f"{spell_out(name)} {schema.get('description', '')}" for name, schema in parameters.items()),
        *(example if isinstance(example, str) else example["text"] for example in tool.get("examples", [])),
    ]
    return [text for text in texts if text]


def bm25(tools):
    documents = [" ".join(texts_of(tool)) for tool in tools]
    arabic = sum(bool(re.search("[ء-ي]", document)) for document in documents) > len(documents) / 2
    stemmer = Stemmer.Stemmer("arabic" if arabic else "english")
    tokenize = functools.partial(bm25s.tokenize, stemmer=stemmer, return_ids=False, show_progress=False)
    index = bm25s.BM25()
    index.index(tokenize(documents), show_progress=False)

    def rank(text):
        scores = index.get_scores_from_ids(index.get_tokens_ids(tokenize([text])[0]))
        return [(tools[place]["id"], float(scores[place])) for place in (-scores).argsort(kind="stable")]

    return rank


def semantic_router(tools, encoder, **settings):
    return IndexedRouter(encoder, [Route(name=tool["id"], utterances=texts_of(tool)) for tool in tools], **settings)


def with_history(case):
    return " ".join([*(turn["text"] for turn in case.get("history", [])[-2:]), case["message"]])


def predictions(tools, cases, encoder):
    """For each peer, the predictions of each of its settings."""

    def pairs(router):
        return lambda text: [(choice.name, choice.confidence) for choice in router(text, limit=None)]

    texts = sum(len(texts_of(tool)) for tool in tools)
    peers = {
        "bm25s": [bm25(tools)],
        "semantic-router": [
            pairs(semantic_router(tools, encoder)),
            pairs(semantic_router(tools, encoder, top_k=10, aggregation="sum")),
            pairs(semantic_router(tools, encoder, top_k=texts - 1, aggregation="max")),
        ],
    }
    readings = [lambda case: case["message"]]
    if any(case.get("history") for case in cases):
        readings.append(with_history)
    encoder([read(case) for read in readings for case in cases])

    def predict(case, ranked):
        best = [pair for pair in ranked if "candidates" not in case or pair[0] in case["candidates"]][:8]
        return {"id": case["id"], "candidates": [name for name, _ in best], "score": best[0][1]}

    return {
        name: [[predict(case, rank(read(case))) for case in cases] for rank in ranks for read in readings]
        for name, ranks in peers.items()
    }


def timings(route, messages):
    seconds = []
    for message in messages:
        started = time.perf_counter()
        route(message)
        seconds.append(time.perf_counter() - started)
    return seconds


def main():
    job = json.load(sys.stdin)
    if "sets" in job:
        encoder = RememberingEncoder(name=job["encoder"])
        answer = {name: predictions(tools, cases, encoder) for name, (tools, cases) in job["sets"].items()}
    else:
        router = semantic_router(job["tools"], HuggingFaceEncoder(name=job["encoder"]))
        answer = {
            "bm25s": timings(bm25(job["tools"]), job["messages"]),
            "semantic-router": timings(router, job["messages"]),
        }
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
