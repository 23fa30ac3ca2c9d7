"""Fits routing/weights.json, and reports each set's result with that set left out of the fit.

python -m scripts.fit_weights FOLDER... [--only FORMULA...] [--write]

A set of tools is a folder with tools.json and dev.jsonl. A set of documents is a folder with pages in en/ and ar/, and
questions in dev.en.jsonl and dev.ar.jsonl. Each FOLDER is a set, or holds some.
"""

import argparse
import asyncio
import json
from pathlib import Path

from scripts.fitting import cases, passages, tools
from scripts.fitting.caching import remembered
from turnout.routing.weights import WEIGHTS, WEIGHTS_FILE

PASSAGES = "passages"


def sets_in(folders, mark, gather):
    found = [path.parent for folder in folders for glob in (mark, f"*/{mark}") for path in sorted(folder.glob(glob))]
    return {folder.name: asyncio.run(remembered(folder, gather)) for folder in found}


def report(sets, fit, results, are_related):
    """Prints each figure with the present weights, then with its set left out. Ends with a fit on all the sets."""
    present = {name: results(one) for name, one in sets.items()}
    weights, done = dict(WEIGHTS), set()
    print("\nIn percent: with the present weights -> with the set left out of the fit")
    for name, one in sets.items():
        related = [other for other in sets if other not in done and (other == name or are_related(one, sets[other]))]
        rest = [other for other in sets.values() if other is not one and not are_related(one, other)]
        if name in done or not rest:
            continue
        fit(rest)
        for other in related:
            figures = [(measure, present[other][measure], x) for measure, x in results(sets[other]).items()]
            cells = (f"{measure} {100 * was:.1f} -> {100 * x:.1f}" for measure, was, x in figures if x is not None)
            print(f"{other}: {'; '.join(cells)}", flush=True)
        done.update(related)
        WEIGHTS.update(weights)
    fit(list(sets.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    formulas = [*tools.FORMULAS, PASSAGES]
    parser.add_argument("--only", nargs="+", choices=formulas, default=formulas, help="keep the others as they are")
    parser.add_argument("--write", action="store_true", help="replace weights.json; without it, only print")
    given = parser.parse_args()
    catalogs = sets_in(given.folders, "tools.json", cases.gather) if set(given.only) - {PASSAGES} else {}
    documents = sets_in(given.folders, "dev.en.jsonl", passages.gather) if PASSAGES in given.only else {}
    if not catalogs and not documents:
        parser.error("no folder holds a set for these formulas")
    if catalogs:
        report(catalogs, lambda sets: tools.fit(sets, given.only), tools.results, tools.are_related)
    if documents:
        report(documents, passages.fit, passages.results, lambda one, other: False)
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(weights)}" for name, weights in WEIGHTS.items())
    print(text := f"{{\n{lines}\n}}\n")
    if given.write:
        WEIGHTS_FILE.write_text(text)


if __name__ == "__main__":
    main()
