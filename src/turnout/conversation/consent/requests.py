"""What a message says of a write that is not up for confirmation: was it asked for, how often, and is it taken back?"""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from turnout.catalog import Tool
from turnout.conversation.consent.clauses import Clause, read_clauses
from turnout.conversation.consent.restating import Proposed
from turnout.extraction.long_messages import abridged
from turnout.language import cues
from turnout.language.answer_parts import Part, read_parts
from turnout.language.answer_roles import NEUTRAL
from turnout.language.en.consent import Consent
from turnout.language.negation import without_negated
from turnout.language.numbers import find_numbers
from turnout.language.packs import heard
from turnout.language.tokens import Lexicon, tokenize, word_set
from turnout.records import Message

_WORDS = heard(Consent)
_TIMES = Lexicon(_WORDS.times)
_TIMES_UNITS = word_set(_WORDS.times_unit) - {","}
_LONGEST_OBJECT = 4  # Words: "5 points to me". More may hold a new request.
_ANY_DAY = datetime(2000, 1, 1, 12, tzinfo=UTC)


def asks_about_a_write(text: str) -> bool:
    """Whether the message only asks whether a deed was done, or what it would mean, or thanks for it."""
    clauses = read_clauses(read_parts(_message(text).text))
    telling = [clause for clause in clauses if clause.kind != "plain"]
    if telling and all(map(_looks_back, telling)):
        return True
    others = [clause for clause in clauses if not _is_about_a_deed(clause)]
    # "Did you get my message? Add 5 points" also asks for one. "Did you add them? If not, add them" leaves it open.
    conditional = any("condition" in clause.roles for clause in others)
    return len(others) < len(clauses) and (conditional or not any(map(_may_ask_for_a_deed, others)))


def _is_about_a_deed(clause: Clause) -> bool:
    said = " ".join(part.text for part in _after_courtesies(clause))
    if clause.asked and any(map(_WORDS.about_a_deed_if_asked.search, (said, clause.said))):
        return True
    return bool(_WORDS.about_a_deed.search(said))


def _looks_back(clause: Clause) -> bool:
    """ "Thanks for adding them" does. "Thanks for the help add 5 points" and "you sent 2 wrong ones" ask for more."""
    match = _WORDS.after_a_deed.search(clause.said)
    if match is None or _WORDS.goes_on.search(clause.said) or _WORDS.wish.search(clause.said):
        return False
    rest = clause.said[match.end() :].split()
    roles = {part.role for part in read_parts(" ".join(rest[1:]))}  # The first word is what the thanks are for.
    return len(rest) <= _LONGEST_OBJECT and roles <= NEUTRAL | {"word", "noun", "unit", "currency"}


def _after_courtesies(clause: Clause) -> list[Part]:
    opening = ("courtesy", "okay", "lead_in", "apology", "hesitation", "hold", "but")
    first = next(
        (at for at, p in enumerate(clause.parts) if p.role not in opening and not _WORDS.joint.fullmatch(p.text)), 0
    )
    return list(clause.parts[first:])


def _may_ask_for_a_deed(clause: Clause) -> bool:
    tells = _WORDS.speaker.match(clause.core) or clause.asked
    return clause.kind == "request" or (clause.kind == "remark" and "word" in clause.roles and not tells)


def times_asked(texts: Iterable[str]) -> int:
    """How many equal writes the messages of one turn ask for: one, unless they say "twice" or ask again."""
    times, seen = 0, set()
    for text in texts:
        text = _message(text).text
        said = cues.spoken(text)
        later = cues.possible_requests(text)[0 if times else 1 :]
        again = sum(bool(_WORDS.once_more.search(cues.spoken(part))) and not cues.corrects(part) for part in later)
        times = max(times + (again or said in seen) if times else 1 + again, _stated_times(text))
        seen.add(said)
    return max(times, 1)


def _stated_times(text: str) -> int:
    if without_negated(text) != text:
        return 0  # "Don't add it twice."
    stated = [times for times, _ in _TIMES.read(tokenize(text)) if times]
    for number in find_numbers(text):
        unit = tokenize(text[number.end : number.end + 10])[:1]
        if unit and unit[0].text in _TIMES_UNITS and not number.ordinal:
            stated.append(int(number.value))
    return max(stated, default=0)


def takes_back(text: str, tool: Tool, arguments: Mapping[str, Any], *, by_name: bool = False) -> bool:
    """Whether the message withdraws a call that waits for an approval. A bare "no" may answer something else.

    With `by_name` it has to name the deed: "forget the refund", and not just "never mind".
    """
    message, proposed = _message(text), Proposed(tool, arguments, {})
    if by_name and not proposed.is_named_in(message.text):
        return False
    parts = proposed.mark(read_parts(message.text), message)
    roles = {part.role for part in parts}
    if "rival" in roles or any(clause.kind == "inquiry" for clause in read_clauses(parts)):
        return False
    rest = cues.after_giving_up(message.text)
    names_it = not roles.isdisjoint({"echo", "value"}) or proposed.is_named_in(message.text)
    if rest is not None and (names_it or "noun" not in roles):
        return True
    kept = without_negated(message.text)
    if kept != message.text and names_it and not proposed.is_named_in(kept):
        return True
    said = cues.spoken(message.text)
    if proposed.deed == "undo":  # "Cancel the order" only says it again.
        return bool(_WORDS.withdraws.search(said)) and (names_it or "word" not in roles)
    calls_off = _WORDS.withdraws.search(said) or _WORDS.calls_off.search(said)
    return bool(calls_off and (names_it or roles.isdisjoint({"word", "noun"}) or _WORDS.the_request.search(said)))


def _message(text: str) -> Message:
    return abridged(Message(text, _ANY_DAY))
