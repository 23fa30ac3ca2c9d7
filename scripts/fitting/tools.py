"""Fits the formulas that rank tools, and that say how sure the best one is."""

import numpy as np

from turnout.catalog.routing import RoutingConfig
from turnout.routing.scoring import of_the_best, scores_of, shares
from turnout.routing.weights import WEIGHTS, weigh

from .regression import DIGITS, columns, evenly, fit_chance, fit_choice

BAR = RoutingConfig().min_confidence
BAR_IN_LOG_ODDS = np.log(BAR / (1 - BAR))
WORDS = ["stems", "skeletons", "pieces", "in_title"]
SCORES = {
    "word_score": WORDS,
    "first_score": [*WORDS, "text"],
    "score": [*WORDS, "text", "explained", "asked", "vote"],
}
CONFIDENCES = {
    "word_confidence": ("word_score", ["base", "pieces", "share", "stems", "skeletons", "examples"]),
    "confidence": ("score", ["base", "text", "plain", "stems", "skeletons", "share", "coherence", "examples", "tools"]),
}
SERVED = ["base", "sure", "vote", "share"]
FORMULAS = [*SCORES, *CONFIDENCES, "served"]
SCORE_PENALTY, CONFIDENCE_PENALTY = 5e-5, 5e-5
DOUBTED = {"word_confidence": 0.06, "confidence": 0.04}  # The share of rightly ranked requests that fall under the bar.
STEEPNESS = 3  # Above its bar, "served" soon leaves the confidence as it is.
MOST_LOST = 0.004  # Of any one set's accuracy, for the sake of refusing near misses.
STEP, STEPS = 0.5, 24  # Of the search for a bar, in log-odds.


def fit(sets, formulas):
    """Puts each formula in `WEIGHTS` as it is fitted, since the next is fitted on its results."""
    for formula in filter(formulas.__contains__, FORMULAS):
        (fit_score if formula in SCORES else fit_confidence if formula in CONFIDENCES else fit_served)(formula, sets)


def fit_score(formula, sets):
    names = SCORES[formula]
    found = [(one.name, case) for one in sets for case in one.cases if case.has_tool and not case.topic]
    options = [columns(case.evidence, names, len(case.right)) for _, case in found]
    right, counts = [case.right for _, case in found], evenly(name for name, _ in found)
    WEIGHTS[formula] = fit_choice(names, options, right, counts, SCORE_PENALTY)


def fit_confidence(formula, sets):
    ranking, names = CONFIDENCES[formula]
    rows, groups = [], []
    for one in sets:
        for case in one.cases:
            score = weigh(ranking, case.evidence)
            if not case.topic and (case.right[score.argmax()] or not case.has_tool):
                evidence = case.evidence | {"share": shares(score, everything(case))}
                rows.append(columns(evidence, names, len(score))[score.argmax()])
                groups.append((one.name, case.has_tool))
    served = np.array([has_tool for _, has_tool in groups])
    WEIGHTS[formula] = weights = fit_chance(names, rows, served, evenly(groups), CONFIDENCE_PENALTY)
    doubted = np.quantile(np.array(rows)[served] @ [*weights.values()], DOUBTED[formula])
    weights["base"] = round(float(weights["base"] - doubted + BAR_IN_LOG_ODDS), DIGITS)


def fit_served(formula, sets):
    """Regression gives the direction. The bars are then searched for, since they are a matter of cost."""
    WEIGHTS[formula] = {"base": np.inf}
    judged = [(one.name, Outcomes(one.cases), Outcomes(one.orphans)) for one in sets if one.orphans]
    if not judged:
        raise SystemExit("To fit 'served', some set needs English messages, and tools with eight English examples.")
    found = [(name, *pair) for name, *both in judged for outcomes in both for pair in outcomes.to_learn_from()]
    _, rows, served = zip(*found, strict=True)
    fitted = fit_chance(SERVED, rows, served, evenly((name, kept) for name, _, kept in found), CONFIDENCE_PENALTY)
    weights = {name: round(STEEPNESS * x, DIGITS) for name, x in fitted.items()} | {"taught": 0.0}
    while any(cases.right.mean() - cases.right_under(weights).mean() > MOST_LOST for _, cases, _ in judged):
        weights["base"] = round(weights["base"] + STEP, DIGITS)
    taught = [Outcomes(one.taught) for one in sets if one.taught]
    tried = (weights | {"taught": -STEP * step} for step in range(STEPS))
    WEIGHTS[formula] = max(tried, key=lambda some: sum(cases.balance_under(some) for cases in taught))


class Outcomes:
    """What becomes of each case before near misses are refused, so that many bars can be tried at once."""

    def __init__(self, cases):
        self.has_tool = np.array([case.has_tool for case in cases])
        places = [*map(chosen, cases)]
        self.right = np.array([*map(is_right, cases, places)])
        best = [of_the_best(one.evidence, scores_of(one.evidence, everything(one)), everything(one)) for one in cases]
        self.judged = np.array([bool(one) and place is not None for one, place in zip(best, places, strict=True)])
        self.rows = np.array([[one[name] if one else 0 for name in [*SERVED, "taught"]] for one in best])

    def to_learn_from(self):
        """A request that went to the wrong tool is lost either way."""
        clear = self.judged & (self.right | ~self.has_tool)
        return zip(self.rows[clear, :-1], self.has_tool[clear].tolist(), strict=True)

    def right_under(self, weights):
        refused = self.judged & (self.rows @ [*weights.values()] < BAR_IN_LOG_ODDS)
        return np.where(refused, ~self.has_tool, self.right)

    def balance_under(self, weights):
        right = self.right_under(weights)
        return right[self.has_tool].mean() + right[~self.has_tool].mean()


def everything(case):
    return np.ones(len(case.right), bool)


def ranked(case, *, by_words=False):
    """The best tool's row, and whether the router is sure enough of it."""
    evidence = {name: values for name, values in case.evidence.items() if not (by_words and name == "text")}
    scores = own = scores_of(evidence, everything(case))
    if case.topic:
        scores = case.topic.applied_to(own, everything(case), case.continued)
    best = np.where(case.refusals, -np.inf, scores.score).argmax()
    refused = case.refusals[own.score.argmax()] and own.confidence[own.score.argmax()] >= BAR
    return best, scores.confidence[best] >= BAR and not refused


def chosen(case, **options):
    best, sure = ranked(case, **options)
    return best if sure else None


def is_right(case, place):
    return not case.has_tool if place is None else case.right[place]


def accuracy(cases, **options):
    return np.mean([is_right(case, chosen(case, **options)) for case in cases])


def served_and_refused(cases):
    """The mean of two rates: requests that reach their tool, and messages that fit none and reach none."""
    kinds = [[case for case in cases if case.has_tool == has_tool] for has_tool in (True, False)]
    return np.mean([*map(accuracy, kinds)]) if all(kinds) else None


def results(one):
    requests = [case for case in one.cases if case.has_tool]
    return {
        "top 1": np.mean([case.right[ranked(case)[0]] for case in requests]),
        "accuracy": accuracy(one.cases),
        "top 1 by words": np.mean([case.right[ranked(case, by_words=True)[0]] for case in requests]),
        "accuracy by words": accuracy(one.cases, by_words=True),
        "served and refused": served_and_refused(one.cases),
        "the same after lessons": served_and_refused(one.taught),
    }


def are_related(one, other):
    """Sets that were made from one source share their tools, and are left out together."""
    return len(one.tools & other.tools) * 2 >= min(len(one.tools), len(other.tools))
