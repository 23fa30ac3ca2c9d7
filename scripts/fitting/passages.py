"""Fits the formulas that choose a passage of the documents, and that refuse when none answers."""

import json
from contextlib import aclosing
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from turnout.routing.index import ToolIndex
from turnout.routing.library import ANSWERS, Shortlist, judge, with_share
from turnout.routing.router import load_catalog
from turnout.routing.weights import WEIGHTS, weigh

from .caching import RememberingEncoder
from .regression import DIGITS, columns, evenly, fit_chance, fit_choice

WORDS = ["stems", "skeletons", "pieces", "sentence", "titled", "pairs"]
MEANING = ["text", "heading", "peak", "nearby"]
FEATURES = {"words": WORDS, "meaning": WORDS + MEANING, "across": MEANING}
OF_THE_QUESTION = ["base", "share", "length"]
REFUSED = 0.82  # Of the questions with no answer, in every set and language: four in five, with room for chance.
SCORE_PENALTY, CONFIDENCE_PENALTY = 5e-4, 2e-4


@dataclass(frozen=True)
class Question:
    collection: str
    languages: str
    shortlist: Shortlist
    right: np.ndarray
    """Which passages of the shortlist hold the answer."""
    answerable: bool


async def gather(folder):
    """Each question in its own language, with and without the encoder, and in Arabic against the English pages."""
    asked = {language: read_questions(folder, language) for language in ("en", "ar")}
    questions = []
    for pages in asked:
        config = {"version": 1, "services": {"help": {"documents": [str(folder.absolute() / pages)]}}}
        answers = {case["id"]: case["answer"] for case in asked[pages]}
        async with aclosing(ToolIndex(await load_catalog(config), RememberingEncoder())) as index:
            (library,) = index.libraries.values()
            for language in dict.fromkeys([pages, "ar"]):
                for case in asked[language]:
                    (message,) = await index.read([case["message"]], list)
                    encoded, answer = index.question(case["message"], message), answers[case["id"]]
                    find = partial(library.shortlist, across=language != pages)
                    for shortlist in filter(None, [find(encoded), find(replace(encoded, embedding=None))]):
                        right = [bool(answer) and answer in library.passages[at].quote for at in shortlist.places]
                        languages = f"{language} on {pages}"
                        questions.append(Question(folder.name, languages, shortlist, np.array(right), bool(answer)))
    return questions


def read_questions(folder, language):
    return [json.loads(line) for line in (folder / f"dev.{language}.jsonl").read_text("utf-8-sig").splitlines() if line]


def fit(collections):
    """Puts each formula in `WEIGHTS` as it is fitted, since the next is fitted on its results."""
    for formula, features in FEATURES.items():
        own = [question for questions in collections for question in questions if question.shortlist.formula == formula]
        found = [question for question in own if question.right.any()]
        unanswerable = [question for question in own if not question.answerable]
        options = [columns(one.shortlist.evidence, features, len(one.right)) for one in found]
        score, rival, confidence = (f"passage_{formula}_{part}" for part in ("score", "rival", "confidence"))
        WEIGHTS[score] = fit_choice(features, options, [one.right for one in found], counts(found), SCORE_PENALTY)
        typical = np.median([np.median(weigh(score, one.shortlist.evidence)) for one in unanswerable])
        WEIGHTS[rival] = {"base": round(float(typical), DIGITS)}

        names = features + OF_THE_QUESTION
        judged = [one for one in found if one.right[best_of(one)]] + unanswerable
        rows = [columns(with_share(one.shortlist), names, len(one.right))[best_of(one)] for one in judged]
        outcomes = [one.answerable for one in judged]
        WEIGHTS[confidence] = weights = fit_chance(names, rows, outcomes, counts(judged), CONFIDENCE_PENALTY)
        odds = np.array(rows[-len(unanswerable) :]) @ [*weights.values()]
        kinds = np.array([f"{one.collection} {one.languages}" for one in unanswerable])
        bar = max(np.quantile(odds[kinds == kind], REFUSED) for kind in set(kinds))
        weights["base"] = round(weights["base"] - float(bar), DIGITS)


def counts(questions):
    """A larger collection counts more, but not in proportion."""
    return np.sqrt(evenly((question.collection, question.languages, question.answerable) for question in questions))


def best_of(question):
    return weigh(f"passage_{question.shortlist.formula}_score", question.shortlist.evidence).argmax()


def results(questions):
    """The shares answered and refused, for each pair of languages and each formula."""
    outcomes = {}
    for question in questions:
        quoted = judge(question.shortlist)[0][1] >= ANSWERS
        answered, refused = outcomes.setdefault((question.languages, question.shortlist.formula), ([], []))
        if question.answerable:
            answered.append(quoted and question.right[best_of(question)])
        else:
            refused.append(not quoted)
    return {
        f"{languages} ({formula}) {name}": np.mean(shares)
        for (languages, formula), pair in sorted(outcomes.items())
        for name, shares in zip(("answered", "refused"), pair, strict=True)
    }
