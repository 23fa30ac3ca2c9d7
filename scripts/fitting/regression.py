"""The one kind of model behind every formula: a logistic choice among options, fitted by Newton's method."""

import numpy as np

STEPS = 40
LONGEST_STEP = 8.0  # Keeps the first steps from overshooting.
DIGITS = 2


def columns(evidence, names, size):
    """A row for each option, and a column for each name."""
    return np.stack([np.broadcast_to(evidence[name], size) for name in names], axis=1).astype(np.float32)


def fit_choice(names, options, right, counts, penalty):
    """`options` has the columns of each case, `right` marks its right rows, and `counts` says how much it counts."""
    width = max(map(len, options))
    given = np.array([np.pad(rows, ((0, width - len(rows)), (0, 0))) for rows in options], float)
    wanted = np.array([np.pad(rows / np.sum(rows), (0, width - len(rows))) for rows in right])
    absent = np.array([np.arange(width) >= len(rows) for rows in options])
    counts = np.asarray(counts) / np.sum(counts)
    weights = np.zeros(len(names))
    for _ in range(STEPS):
        scores = np.where(absent, -np.inf, given @ weights)
        chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        centred = given - np.einsum("co,con->cn", chances, given)[:, None]
        slope = counts @ np.einsum("co,con->cn", wanted, centred) - penalty * weights
        spread = (centred * np.sqrt(chances * counts[:, None])[..., None]).reshape(-1, len(names))
        step = np.linalg.solve(spread.T @ spread + penalty * np.eye(len(names)), slope)
        weights += step * min(1, LONGEST_STEP / (np.abs(step).max() or 1))
        if np.abs(step).max() < 10**-DIGITS / 10:
            break
    return {name: round(float(weight), DIGITS) for name, weight in zip(names, weights, strict=True)}


def fit_chance(names, rows, outcomes, counts, penalty):
    """Logistic regression, as a choice between a row and a row of zeros."""
    options = [np.stack([row, 0 * row]) for row in rows]
    return fit_choice(names, options, [np.array([outcome, not outcome]) for outcome in outcomes], counts, penalty)


def evenly(groups):
    """Counts under which each group counts the same in all, however many cases it has."""
    _, numbers, sizes = np.unique([repr(group) for group in groups], return_inverse=True, return_counts=True)
    return 1 / sizes[numbers]
