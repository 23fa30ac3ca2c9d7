"""Whether a later message takes back, or changes, a call that the person has agreed to."""

from collections.abc import Sequence

from turnout.catalog import Tool
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words, parameters_to_change
from turnout.extraction.long_messages import is_long
from turnout.language import cues
from turnout.language.answers import objects, read_answer
from turnout.language.en.stance import Stance
from turnout.language.negation import without_negated
from turnout.language.packs import heard
from turnout.language.smalltalk import read_small_talk
from turnout.records import Call, Message

_WORDS = heard(Stance)
_BRIEF = 3  # Words. In so few, a number can only be a new value.
_SURE = 0.85  # The confidence at which a remark is taken for a request to read something.


def amends(tool: Tool, call: Call, message: Message, ranked: Sequence[tuple[Tool, float]]) -> bool:
    """`ranked` has the likeliest tools, with confidences. In doubt it does: a wrong write costs the most."""
    text = message.text
    if is_long(message):
        return True  # It may hold a change anywhere.
    if read_answer(text) == "yes":
        return False
    if objects(text) or cues.calls_off(text) or cues.after_giving_up(text) is not None or without_negated(text) != text:
        return True
    if parameters_to_change(text, tool) or _WORDS.second_thoughts.search(cues.spoken(text)):
        return True
    if read_small_talk(text) or _is_a_further_request(tool, message):
        return False
    best = ranked[0][0] if ranked else tool
    found = extract(tool, [message], known=call.arguments)
    unchanged = found.arguments == call.arguments and not found.unclear
    if _offers_a_number(text) and not (unchanged and found.stated):
        return True
    if unchanged and not (found.stated or cues.asks_for_something(text) or cues.adds(text) or _names_a_read(ranked)):
        return True  # "I'm busy then" refuses in words that no list could hold, so any remark counts as doubt.
    if unchanged:
        other_write = best.id != tool.id and best.effect == "write"
        return other_write and not cues.adds(text) and (cues.corrects(text) or cues.refers_back(text))
    if not own_words(message, tool, found.arguments):
        return True
    # The value may belong to a request of its own: "how much is a massage?"
    return cues.corrects(text) or not (best.effect == "read" and cues.asks_for_something(text))


def _names_a_read(ranked: Sequence[tuple[Tool, float]]) -> bool:
    return bool(ranked) and ranked[0][0].effect == "read" and ranked[0][1] >= _SURE


def _offers_a_number(text: str) -> bool:
    """As in "is 6 possible instead?", where it is not clear which value the number would replace."""
    return any(map(str.isdigit, text)) and (cues.corrects(text) or len(text.split()) <= _BRIEF)


def _is_a_further_request(tool: Tool, message: Message) -> bool:
    """ "Also cancel B-2" is whole in itself, and changes nothing about B-1."""
    required = set(tool.input.get("required", ()))
    if not required or not _WORDS.besides.search(cues.spoken(message.text)) or cues.corrects(message.text):
        return False
    return required <= extract(tool, [message]).arguments.keys()
