"""The stretches of a text that are one value, and so may not be cut at an "and" or a comma inside them."""

from datetime import UTC, datetime

from turnout.language.amounts import find_amounts
from turnout.language.durations import find_durations
from turnout.language.moments import find_moments

_ANY_DAY = datetime(2000, 1, 1, 12, tzinfo=UTC)


def whole_values(text: str) -> list[tuple[int, int]]:
    """ "Two thousand and fifty", "an hour and a half", "between 2 and 4pm". They may overlap."""
    spans = [(amount.start, amount.end) for amount in find_amounts(text)]
    spans += [(duration.start, duration.end) for duration in find_durations(text)]
    return spans + [(moment.start, moment.end) for moment in find_moments(text, _ANY_DAY)]
