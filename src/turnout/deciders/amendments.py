"""Whether a later message takes back, or changes, a call that the person has agreed to."""

from collections.abc import Sequence

from turnout.catalog import Tool
from turnout.conversation.records import Call, Message
from turnout.deciders.extraction import extract
from turnout.deciders.lengths import is_long
from turnout.deciders.residue import own_words, parameters_to_change
from turnout.language import cues
from turnout.language.answers import objects, read_answer
from turnout.language.negation import without_negated
from turnout.language.smalltalk import read_small_talk
from turnout.routing.route import Candidate


def amends(tool: Tool, call: Call, message: Message, ranked: Sequence[Candidate]) -> bool:
    """`ranked` is the ranking for the message. In doubt it does: asking again costs less than a wrong write."""
    text = message.text
    if is_long(message):
        return True  # It may hold a change anywhere.
    if read_answer(text) == "yes":
        return False
    if objects(text) or cues.calls_off(text) or cues.after_giving_up(text) is not None or without_negated(text) != text:
        return True
    if parameters_to_change(text, tool):
        return True
    if read_small_talk(text):
        return False
    best = ranked[0].tool if ranked else tool
    found = extract(tool, [message], known=call.arguments)
    if found.arguments == call.arguments and not found.unclear:
        other_write = best.id != tool.id and best.effect == "write"
        return other_write and not cues.adds(text) and (cues.corrects(text) or cues.refers_back(text))
    if not own_words(message, tool, found.arguments):
        return True
    # The value may belong to a request of its own: "how much is a massage?"
    return cues.corrects(text) or not (best.effect == "read" and cues.asks_for_something(text))
