"""Decides whether a message goes to the documents or to a tool."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from turnout.catalog import Tool
from turnout.language.cues import asks_for_something, clauses, is_inquiry, is_question, spoken, suggests
from turnout.language.en.routing import Routing
from turnout.language.packs import heard
from turnout.language.words import FUNCTION_WORDS, skeleton, stem, words
from turnout.routing.encoded import EncodedText
from turnout.routing.library import ANSWERS, Finding, Library, labels_asked, terms_of
from turnout.routing.tool_texts import gist, texts_of

# In log-odds of confidence: how much surer than the tool the documents must be.
_ABOUT_SOMETHING_ELSE = -3.0  # "What does cancelling cost?" must not cancel, nor "where are you?" track a parcel.
_ABOUT_A_READ = 1.0  # A tool's answer is fresher than a page, and is this person's own.
_PERHAPS_A_REQUEST = 2.0  # "Can I return it?" is a request, unless the page fits far better.
_PER_WORD = 1.5  # For each word of the message that only one of the two has.
_SUREST = 0.95  # Neither confidence is exact beyond this.
_HEARD = heard(Routing)


@dataclass(frozen=True, slots=True)
class Rival:
    """The best tool, if it fits well enough to be chosen."""

    tool: Tool
    confidence: float


@dataclass(frozen=True, slots=True)
class Claim:
    """A documents tool's claim to a message."""

    tool_id: str
    confidence: float


def claim_of(libraries: Mapping[str, Library], question: EncodedText, rival: Rival | None) -> Claim | None:
    """`libraries` are the permitted ones, by the id of their tool."""
    text = question.text
    asks = is_question(text) or _wants_to_be_told(text)
    if rival and (not asks or _commands(text, rival.tool)):
        return None  # A request for an action reaches its tool, whatever a page says about it.
    found = {tool_id: library.find(question) for tool_id, library in libraries.items()}
    tool_id = max(found, key=lambda tool_id: found[tool_id][0].confidence if found[tool_id] else 0)
    best = next((finding for finding in found[tool_id][:1] if finding.confidence >= ANSWERS), None)
    if best is None:
        # The search then says that the documents do not have it, which is better than a write that nobody asked for.
        unserved = rival is None or _only_acts(rival.tool, text)
        return Claim(tool_id, 0) if unserved and _wants_to_be_told(text) else None
    if rival and not _outbids(best, rival, text):
        return None
    # A remark may be the answer to an open question, so it must not look like a sure change of subject.
    return Claim(tool_id, best.confidence if asks or asks_for_something(text) else 0)


def _wants_to_be_told(text: str) -> bool:
    return is_inquiry(text) or bool(labels_asked(text)) or bool(_HEARD.asking.search(spoken(text)))


def _commands(text: str, tool: Tool) -> bool:
    """Some clause opens with the tool's own verb: "cancel it, your policy says that I can"."""
    verbs = {
        word for given in (tool.description, *(one.text for one in tool.examples)) for word in words(gist(given))[:1]
    }
    orders = (clause for clause in clauses(text) if not is_question(clause) and not _wants_to_be_told(clause))
    return any(words(clause)[0] in verbs - FUNCTION_WORDS for clause in orders)


def _only_acts(tool: Tool, text: str) -> bool:
    """A tool is a write unless its author says otherwise, so its examples must bear that out."""
    if tool.effect != "write":
        return False
    if not tool.examples:
        return bool(_HEARD.asking.search(spoken(text)))
    return not any(_wants_to_be_told(example.text) for example in tool.examples)


def _outbids(finding: Finding, rival: Rival, text: str) -> bool:
    tool = rival.tool
    said = {word for word in words(gist(text)) if word not in FUNCTION_WORDS}
    texts = texts_of(tool)
    if any(_among(said, terms_of(given.text)) == said and is_question(given.text) for given in texts):
        return False  # The tool was given this very question.
    in_page, in_tool = _among(said, finding.terms), _among(said, terms_of(" ".join(one.text for one in texts)))
    only_its_frame = in_tool <= _HEARD.question_words and bool(in_page - _HEARD.question_words)
    unlabelled = set(labels_asked(text)).difference(*(labels_asked(one.text) for one in texts))
    if not _wants_to_be_told(text) or (tool.effect == "write" and suggests(text)):
        bar = _PERHAPS_A_REQUEST
    elif tool.effect == "write" or (unlabelled and tool.kind == "action") or only_its_frame:
        bar = _ABOUT_SOMETHING_ELSE
    else:
        bar = _ABOUT_A_READ if tool.kind == "action" else 0
    lead = _log_odds(finding.confidence) - _log_odds(rival.confidence)
    return lead + _PER_WORD * (len(in_page) - len(in_tool)) > bar


def _among(said: set[str], terms: frozenset[str]) -> set[str]:
    return {word for word in said if stem(word) in terms or skeleton(word) in terms}


def _log_odds(confidence: float) -> float:
    bounded = min(max(confidence, 1 - _SUREST), _SUREST)
    return math.log(bounded / (1 - bounded))
