"""The roles that a word can play in an answer, and the packs' phrases for each."""

from typing import Literal, TypeAlias

from turnout.language.en.consent import Consent
from turnout.language.en.stance import Stance
from turnout.language.packs import heard

Role: TypeAlias = Literal[
    "yes", "okay", "lead_in", "go_ahead", "approval", "wanting",
    "courtesy", "padding", "telling", "apology", "hesitation", "harmless", "noun", "unit", "currency", "deed",
    "no", "hold", "correction", "but", "negation", "condition", "postponement", "hedge", "alternative", "obstacle",
    "pause", "question_mark", "word",
    # These only beside a call: its own verb, one of its values, another value, the name of one of its parameters.
    "echo", "value", "rival", "field",
]  # fmt: skip

AGREEING: frozenset[Role] = frozenset({"yes", "okay", "lead_in", "go_ahead", "approval"})
NEUTRAL: frozenset[Role] = frozenset({"courtesy", "padding", "telling", "harmless", "apology", "hesitation"})

_STANCE, _CONSENT = heard(Stance), heard(Consent)
# Of two lists that hold the same phrase, the earlier wins.
LISTS: dict[Role, str] = {
    "no": _STANCE.no,
    "hold": _STANCE.hold,
    "correction": _STANCE.correction,
    "but": _STANCE.but,
    "negation": _CONSENT.negation,
    "condition": _CONSENT.condition,
    "postponement": _CONSENT.postponement,
    "hedge": _CONSENT.hedge,
    "alternative": _CONSENT.alternative,
    "obstacle": _CONSENT.obstacle,
    "yes": _STANCE.yes,
    "okay": _STANCE.okay,
    "lead_in": _STANCE.lead_in,
    "go_ahead": _STANCE.go_ahead,
    "wanting": _STANCE.wanting,
    "approval": f"{_STANCE.approval}, {_CONSENT.good_after_all}",
    "courtesy": _STANCE.courtesy,
    "apology": _STANCE.apology,
    "hesitation": _STANCE.hesitation,
    "harmless": f"{_STANCE.harmless}, {_CONSENT.innocent}",
    "deed": ", ".join(_CONSENT.deeds.values()),
    "noun": _CONSENT.request_nouns,
    "padding": _STANCE.padding,
    "telling": _STANCE.telling,
    "unit": _CONSENT.units,
    "currency": ", ".join(_CONSENT.currencies.values()),
}
