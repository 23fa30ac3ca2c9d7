"""The formulas that `scripts/fit_weights.py` fits. Each is a weighted sum of evidence, in log-odds."""

import json
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from turnout.routing.lexical import Floats

Mask: TypeAlias = NDArray[np.bool_]
Evidence: TypeAlias = dict[str, Floats | float]
"""Named measures of one message, each with a value for every entry or one for all."""

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())


def weigh(formula: str, evidence: Evidence) -> Floats:
    return np.asarray(sum(weight * evidence[name] for name, weight in WEIGHTS[formula].items()))


def chance(formula: str, evidence: Evidence) -> Floats:
    return 0.5 + 0.5 * np.tanh(weigh(formula, evidence) / 2)
