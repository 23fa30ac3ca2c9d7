"""How well a message suits a tool in ways that a ranking does not see: its values, and its grammatical mood."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, pairwise

from turnout.catalog import Tool
from turnout.catalog.fields import schema_of, takes_any_text
from turnout.deciders.local.acts import act_in, act_of, agreement_of, is_about_an_appointment
from turnout.deciders.local.coverage import coverage
from turnout.deciders.local.state import DialogueState
from turnout.deciders.lookups.form import identifiers
from turnout.deciders.lookups.items import names_of
from turnout.deciders.lookups.spans import WORDS
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words
from turnout.language import cues
from turnout.language.detect import detect_language
from turnout.language.dialects import standardize
from turnout.language.en.dialogue import Dialogue
from turnout.language.moments import find_moments
from turnout.language.packs import heard
from turnout.language.words import spell_out, stem, stems, words
from turnout.records import Call, Message
from turnout.routing.route import Candidate

# In points of score, which are log-odds. Set from logistic regressions over several catalogs together.
_PER_TYPED_VALUE = 2.6
_PER_FREE_TEXT = 0.8  # Nearly any tool finds some words for a free text.
_PER_DESCRIBING_VALUE = 2.0  # A little less, since the tool's items have yet to be seen.
_PER_MISSING = -1.0
_INQUIRY_OF_A_WRITE = -2.2
_MOOD_OF_EXAMPLES = 0.8
_BY_NAME = 5.0
_PER_ACT = 2.0
_PER_ITEM = 2.0  # For each of: it describes an item, by a word, and says nothing else.
# In log-odds of confidence.
_SURER_PER_VALUE = 0.8
_SURER_BY_ACT = 1.5
_SURER_BY_NAME = 2.0  # The ranking does not know the items' names, and takes them for another subject.
_SURER_IF_PLAIN = 2.0  # Every word is the tool's own, a value or an item's name.
_FEW_EXAMPLES, _FEW_WORDS = 7, 60  # In one script. More of them hold nearly every word of the trade.
_SOME_WORDS = 0.1  # A lexical score that takes a word in common.
_BY_AN_ITEM_ALONE = 0.55  # Confidence.
_BESIDE_A_NAME = 2  # Unknown words. With more, the item is only mentioned in passing.
_WORTH_A_LOOKUP = 0.15  # Confidence.
_PLAIN_MATCH = 0.85  # A lexical score that only a tool's own words reach.

_WORDS = heard(Dialogue)
_MAX_EXAMPLES = 50  # Enough to show a tool's manner, and it bounds the work.


@dataclass(frozen=True)
class Fit:
    tool: Tool
    score: float
    confidence: float
    values: int = 0
    """How many of the tool's parameters the message states."""
    typed: int = 0
    """How many of those are more than free text."""
    lookups: Sequence[Call] = ()
    """They would show whether the message's unknown words name one of the tool's items."""
    unknown: int = 0
    """How many of the message's words the tool does not account for."""
    shares_words: bool = True

    @property
    def is_guessed(self) -> bool:
        """Only the encoder speaks for it."""
        return self.unknown > 0 and not self.shares_words


def weigh_all(
    near: Sequence[Candidate], ranked: Sequence[Candidate], message: Message, state: DialogueState
) -> list[Fit]:
    """`near` are the candidates to weigh, among all that were `ranked`."""
    fits = [_weigh(candidate, ranked, message, state) for candidate in near]
    fullest = max(fits, key=lambda fit: fit.typed)
    if not fullest.typed:
        return fits
    values = extract(fullest.tool, [message]).arguments
    if not own_words(message, fullest.tool, values):
        return fits
    # An id says as much for the read that lists such records: "status of 7801".
    lists = {source.tool for name, source in fullest.tool.depends.items() if name in values and not act_in(message)}
    # What is a value for one tool may tell another which record is meant: "cancel Tuesday's haircut".
    for place, fit in enumerate(fits):
        if any(slot.source and not slot.is_offer for slot in state.form(fit.tool).slots):
            fits[place] = replace(fit, score=fit.score + _PER_DESCRIBING_VALUE * (fullest.typed - fit.typed))
        elif fit.tool.id in lists and fullest.tool.effect == "write":
            fits[place] = replace(fit, score=fit.score + _PER_TYPED_VALUE + _PER_ITEM)
    return fits


def _weigh(candidate: Candidate, ranked: Sequence[Candidate], message: Message, state: DialogueState) -> Fit:
    tool, mood = candidate.tool, _mood(candidate.tool, cues.is_inquiry(message.text))
    if tool.kind == "documents":  # The router has weighed the passage against the tools.
        return Fit(tool, candidate.score + mood, candidate.confidence)
    found, form = extract(tool, [message]), state.form(tool)
    stated = {*found.arguments, *found.unclear}
    # Any word would pass for an item's id until the items are known.
    stated -= {slot.name for slot in form.slots if slot.source and (slot.many or takes_any_text(tool, slot.name))}
    if any(slot.is_offer for slot in form.slots):
        stated |= {moment.kind for moment in find_moments(message.text, message.sent_at)}
    typed = {name for name in stated if name not in tool.input["properties"] or not takes_any_text(tool, name)}
    score = candidate.score + mood + _PER_TYPED_VALUE * len(typed) + _PER_FREE_TEXT * len(stated - typed)
    # People seldom have an id at hand. And where there are examples, they show how much people say at first.
    missing = set(tool.input.get("required", ())) - stated - set(identifiers(tool))
    score += _PER_MISSING * min(len(missing), 3) * (not tool.examples)
    if _is_called(tool, message.text):
        return Fit(tool, score + _BY_NAME, 1.0, len(stated), len(typed))
    values = {name: value for name, value in found.arguments.items() if name in typed}
    cover = coverage(tool, values, (other.tool for other in ranked), message, state)
    agreement = agreement_of(message, tool) if tool.input["properties"] else 0
    # "Buy a used car" has the verb of any tool that makes something, and nothing else of this one.
    only_the_verb = cover.unknown and not (cover.by_name or cover.points or typed or candidate.lexical >= _SOME_WORDS)
    makes_something_else = only_the_verb and act_of(tool) == "make" and not is_about_an_appointment(message)
    agrees = agreement > 0 and bool(form.slots or stated) and not makes_something_else
    is_about_it = agrees or cover.by_name or candidate.lexical >= _SOME_WORDS
    is_plain = is_about_it and not cover.unknown and _has_few_words(tool)
    # "I didn't get the money for the lamp" names an item, and asks for nothing to be done to it.
    reports = tool.effect == "write" and not agrees and not WORDS.denials.isdisjoint(cues.spoken(message.text).split())
    item_signs = 0 if reports else cover.points + cover.by_name + (cover.by_name and is_plain)
    score += _PER_ACT * agreement + _PER_ITEM * item_signs
    surer = _SURER_PER_VALUE * min(len(typed) + cover.points, 4)
    surer += _SURER_BY_ACT * agrees + _SURER_BY_NAME * cover.by_name + _SURER_IF_PLAIN * is_plain
    ranked_at = own_confidence(candidate, message.text)
    odds = ranked_at * math.exp(surer)
    confidence = odds / (odds + 1 - ranked_at)
    names_an_item = cover.by_name and agreement >= 0 and len(cover.unknown) <= _BESIDE_A_NAME
    asks_for_stock = bool(stated - typed) and _asks_for_stock(message.text) and _is_for_stock(tool)
    if ranked_at and (names_an_item or asks_for_stock or (agrees and is_about_an_appointment(message))):
        confidence = max(confidence, _BY_AN_ITEM_ALONE)
    # No confidence at all means that the message is like one of `routing.no_tool`.
    is_personal = not cues.is_inquiry(message.text) or bool(WORDS.own.search(cues.spoken(message.text)))
    may_look = ranked_at >= _WORTH_A_LOOKUP or (ranked_at > 0 and (is_about_it or is_personal))
    lookups = cover.lookups if may_look else ()
    return Fit(tool, score, confidence, len(stated), len(typed), lookups, len(cover.unknown), is_about_it)


def own_confidence(candidate: Candidate, text: str) -> float:
    """An encoder makes little of a word or two, such as "what's free?", where the words themselves leave no doubt."""
    if candidate.lexical >= _PLAIN_MATCH and len(text.split()) <= 2:
        return max(candidate.confidence, candidate.lexical)
    return candidate.confidence


def _asks_for_stock(text: str) -> bool:
    """ "Do you have ...?" may be followed by any word at all, which no example can foresee."""
    return bool(_WORDS.in_stock.search(cues.spoken(text)))


@lru_cache(maxsize=1024)
def _is_for_stock(tool: Tool) -> bool:
    return tool.effect == "read" and any(_asks_for_stock(example.text) for example in tool.examples[:_MAX_EXAMPLES])


def _is_called(tool: Tool, text: str) -> bool:
    """The whole message is the tool's id or title, as when it is copied from the list of what the assistant can do."""
    titles = tool.label.values() if isinstance(tool.label, dict) else [tool.title or ""]
    return bool(said := words(text)) and any(said == words(name) for name in [spell_out(tool.id), *titles])


def _mood(tool: Tool, inquires: bool) -> float:
    """An inquiry suits a read, and a tool whose examples are inquiries."""
    share = _share_of_inquiries(tool)
    likeness = _MOOD_OF_EXAMPLES * math.log(share if inquires else 1 - share)
    return likeness + (_INQUIRY_OF_A_WRITE if inquires and tool.effect == "write" else 0)


@lru_cache(maxsize=1024)
def is_asked_about(tool: Tool) -> bool | None:
    """Whether any of its examples is an inquiry. None if it has too few to tell."""
    examples = tool.examples[:_MAX_EXAMPLES]
    return any(cues.is_inquiry(example.text) for example in examples) or (None if len(examples) < 2 else False)


@lru_cache(maxsize=1024)
def _has_few_words(tool: Tool) -> bool:
    texts = [example.text for example in tool.examples]
    scripts = ([text for text in texts if text.isascii() == latin] for latin in (True, False))
    return all(len(own) <= _FEW_EXAMPLES and len(" ".join(own).split()) <= _FEW_WORDS for own in scripts)


@lru_cache(maxsize=1024)
def has_arabic_examples(tool: Tool) -> bool:
    return any(detect_language(example.text) == "ar" for example in tool.examples[:_MAX_EXAMPLES])


@lru_cache(maxsize=1024)
def _share_of_inquiries(tool: Tool) -> float:
    examples = tool.examples[:_MAX_EXAMPLES]
    return (sum(cues.is_inquiry(example.text) for example in examples) + 0.5) / (len(examples) + 1)


def names_something_else(tool: Tool, message: Message, offered: Iterable[Tool]) -> bool:
    """Whether an unknown word stands where the examples name an enum's value: "how much is a [yacht]?"."""
    frames = _frames(tool)
    suspects = {word for frame, word in _framed(message.text) if frame in frames} if frames else set()
    suspects = suspects and suspects.intersection(own_words(message, tool, {}))
    if not suspects:
        return False
    known = {part for other in offered for part in _vocabulary(other)}
    return not any(get_close_matches(stem(word), known, n=1, cutoff=0.8) for word in suspects)


@lru_cache(maxsize=256)
def _frames(tool: Tool) -> frozenset[tuple[str, str]]:
    labels = {label[0] for label in _labels(tool) if len(label) == 1}  # "An item" is no value of `wrong_item`.
    texts = (example.text for example in tool.examples[:_MAX_EXAMPLES] if labels)
    framed = [(frame, stem(word) in labels) for text in texts for frame, word in _framed(text)]
    return frozenset(frame for frame, is_label in framed if is_label)


def _framed(text: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Each word, with the two before it."""
    said = ["a" if word == "an" else word for word in words(standardize(text)) if word not in _WORDS.recipients]
    return zip(pairwise(said), said[2:], strict=False)


def _labels(tool: Tool) -> Iterator[list[str]]:
    for name in tool.input["properties"]:
        schema = schema_of(name, tool.input["properties"])
        yield from (stems(label) for value in schema.get("enum", ()) for label in names_of(value, schema))


@lru_cache(maxsize=256)
def _vocabulary(tool: Tool) -> frozenset[str]:
    texts = [tool.description, *tool.keywords, *(example.text for example in tool.examples[:_MAX_EXAMPLES])]
    return frozenset([*stems(standardize(" ".join(texts))), *chain(*_labels(tool))])
