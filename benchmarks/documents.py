"""How many questions the documents answer and refuse, and how a search's time grows with their size.

python -m benchmarks.documents FOLDER [answers] [scale] [--encoder none]

FOLDER holds the pages in en/ and ar/, and the same questions in dev.en.jsonl and dev.ar.jsonl: {id, message, answer}.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.routing import print_heading, print_row
from turnout import Router, Runtime
from turnout.catalog.routing import DEFAULT_ENCODER
from turnout.knowledge.files import read_passages
from turnout.routing.router import load_catalog

SIZES = (100, 10_000)
TIMED, AT_ONCE = 200, 16


def configuration(pages, encoder):
    return {"version": 1, "routing": {"encoder": encoder}, "services": {"help": {"documents": [str(pages.absolute())]}}}


def read_questions(folder, language):
    return [json.loads(line) for line in (folder / f"dev.{language}.jsonl").read_text("utf-8-sig").splitlines() if line]


async def measure_answers(folder, encoder):
    """Each question is a whole turn, in a session of its own."""
    print_heading("questions", "pages", "answered %", "refused %")
    for asked, pages in (("en", "en"), ("ar", "ar"), ("ar", "en")):
        answers = {case["id"]: case["answer"] for case in read_questions(folder, pages)}
        questions, answered, refused = read_questions(folder, asked), [], []
        async with Runtime.open(configuration(folder / pages, encoder)) as runtime:
            for start in range(0, len(questions), AT_ONCE):
                cases = questions[start : start + AT_ONCE]
                results = await asyncio.gather(*(runtime.chat(str(case["id"]), case["message"]) for case in cases))
                for case, result in zip(cases, results, strict=True):
                    if answer := answers[case["id"]]:
                        answered.append(answer in result.reply)
                    else:
                        refused.append(not result.sources)
        print_row(asked, pages, *(f"{100 * statistics.mean(shares):.1f}" for shares in (answered, refused)))


def write_page(path, texts, size):
    """The texts are repeated under other headings once they run out."""
    sections = enumerate(islice(cycle(texts), size))
    path.write_text("\n".join(f"# Branch {number // len(texts)}\n\n{text}\n" for number, text in sections), "utf-8")


async def measure_scale(folder, encoder):
    texts = [one.text for one in read_passages(await load_catalog(configuration(folder / "en", encoder)), "help")]
    questions = list(dict.fromkeys(case["message"] for case in read_questions(folder, "en")))[:TIMED]
    medians = []
    print_heading("passages", "median CPU ms")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as pages:
            write_page(Path(pages, "all.md"), texts, size)
            async with Router.open(configuration(Path(pages), encoder)) as router:
                seconds = []
                for question in questions:
                    started = time.process_time()
                    await router.route(question)
                    await router.search_documents("help", question)
                    seconds.append(time.process_time() - started)
        medians.append(statistics.median(seconds))
        print_row(size, f"{1000 * medians[-1]:.1f}")
    print(f"\nA question costs {medians[1] / medians[0]:.2f} times as much among {SIZES[1]:,} passages.")


def main():
    parts = {"answers": measure_answers, "scale": measure_scale}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", metavar="answers|scale")
    parser.add_argument("--encoder", default=DEFAULT_ENCODER)
    given = parser.parse_args()
    if unknown := set(given.parts) - parts.keys():
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    for part in given.parts or parts:
        asyncio.run(parts[part](given.folder, given.encoder))


if __name__ == "__main__":
    main()
