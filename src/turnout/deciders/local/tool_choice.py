"""Which tool a text asks for, if any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from turnout.catalog import Tool
from turnout.conversation.consent.requests import asks_about_a_write
from turnout.deciders.handoff import claims, plea_in
from turnout.deciders.local.acts import act_in
from turnout.deciders.local.state import DialogueState
from turnout.deciders.local.tool_fit import (
    Fit,
    has_arabic_examples,
    is_asked_about,
    names_something_else,
    own_confidence,
    weigh_all,
)
from turnout.language.answers import read_answer
from turnout.language.cues import (
    after_giving_up,
    calls_off,
    clauses,
    is_inquiry,
    is_question,
    refers_back,
    spoken,
    suggests,
)
from turnout.language.detect import detect_language
from turnout.language.en.dialogue import Dialogue
from turnout.language.moments import find_moments
from turnout.language.negation import without_negated
from turnout.language.packs import heard
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import spell_out, words
from turnout.records import Call, Message
from turnout.routing.route import Candidate

# In points of score, which are log-odds between tools.
_TIE = 0.3
_WITHIN_REACH = 9.0  # Values seldom make up for more, and reading them for a tool takes time.
_DECIDED_BY_AN_ITEM = 6.0  # What naming one of its items is worth to a tool.
_MOST_LOOKUPS = 3
_SMALL_CATALOG = 32  # Tools.
_MAX_WEIGHED = 5  # The right tool is hardly ever further down.
_DESPITE_A_COMPLAINT = 0.7  # Confidence. An angry word resembles every tool a little.
_DESPITE_A_REQUEST = 0.8  # Confidence, for a guess at another write. The message is likelier an answer.
_DESPITE_ITS_LANGUAGE = 0.9  # To the encoder, any two Arabic sentences are much alike.
_SEARCHED_FOR_A_CLAIM = 64  # Tools. In a larger catalog, only a candidate can claim a plea.
_SHARE_OF_TALK = 0.1  # Of a tool's examples. One stray "thanks" among many does not make it a tool for courtesies.
_CANCEL = heard(Dialogue).cancel.replace(",", "")  # The plain form of "drop it", which is too short to be ranked well.


@dataclass(frozen=True)
class Choice:
    tool: Tool
    confidence: float
    has_values: bool = False
    """The message states some argument of the tool."""
    rivals: Sequence[Tool] = ()
    """Tools that fit just as well."""


async def choose(message: Message, state: DialogueState, min_confidence: float) -> Choice | None:
    wanted = _wanted(message.text)
    if _asks_nothing(message.text):
        return await _tool_for_talk(message.text, state, min_confidence)
    # In "don't cancel B-1, move it", the refused clause still holds the id.
    if not refers_back(wanted):
        message = replace(message, text=wanted)
    ranked = await state.rank(wanted)
    if calls_off(wanted) and all(candidate.lexical < min_confidence for candidate in ranked):
        ranked = await state.rank(_CANCEL)
    tools = [candidate for candidate in ranked if candidate.tool.kind != "documents"]
    if ranked and ranked[0].tool.kind == "documents" and not _is_for_documents(ranked[0], message, min_confidence):
        # The documents' claim has lowered the others' confidence, though not how well their words match.
        tools = [replace(one, confidence=max(one.confidence, one.lexical**2)) for one in tools]
        if choice := await _best(tools, wanted, message, state, min_confidence):
            return choice
    return await _best(ranked, wanted, message, state, min_confidence)


def _is_for_documents(claim: Candidate, message: Message, min_confidence: float) -> bool:
    """They also take what no tool seemed to want, but a tool may yet turn out to have the item that it names."""
    return claim.confidence > min_confidence and (is_question(message.text) or is_inquiry(message.text))


async def _best(
    everything: Sequence[Candidate], wanted: str, message: Message, state: DialogueState, min_confidence: float
) -> Choice | None:
    ranked = everything
    if (
        is_inquiry(wanted)
        and not (_proposes_a_time(message) or suggests(wanted))
        and any(candidate.tool.effect == "read" for candidate in ranked)
    ):
        ranked = _without_writes(ranked, wanted)
    if not ranked:
        return None
    weighed = [one for place, one in enumerate(ranked) if place < _MAX_WEIGHED or one.tool.depends]
    if ranked[0].confidence < min_confidence and not is_inquiry(wanted):
        weighed += _unranked_with_items(everything, state)
    near = [candidate for candidate in weighed if ranked[0].score - candidate.score <= _WITHIN_REACH]
    fits = weigh_all(near, everything, message, state)
    # A retriever or a model put its find first for reasons that the scores do not show.
    if all(candidate.score <= ranked[0].score for candidate in near):
        fits.sort(key=lambda fit: -fit.score)
    best, *others = fits
    # That the ranking's first choice lost to a neighbour does not make the message less of a request.
    confidence = max(best.confidence, ranked[0].confidence)
    answers = best.values > 0 and _awaits_answer(state)
    state.wanted_lookups |= _deciding_lookups(fits, wanted, confidence, min_confidence)
    if confidence < min_confidence and not answers:
        return None
    if best.tool.effect == "write" and is_asked_about(best.tool) is False and asks_about_a_write(wanted):
        return None
    if best.tool.effect == "read" and best.is_guessed and act_in(message) == "cancel" and not is_question(wanted):
        return None
    if best.is_guessed and not best.typed and confidence < _bar_for_a_guess(best.tool, wanted, state):
        return None
    if not best.values and names_something_else(best.tool, message, (candidate.tool for candidate in ranked)):
        return None
    if not best.values and await _is_only_carried(message, state, min_confidence):
        return None
    rivals = [fit.tool for fit in others[:2] if abs(best.score - fit.score) < _TIE and fit.confidence >= min_confidence]
    return Choice(best.tool, confidence, best.values > 0, rivals)


def _unranked_with_items(ranked: Sequence[Candidate], state: DialogueState) -> list[Candidate]:
    """A message that is little but an item's name says too little for its tool to be among the candidates."""
    if len(state.context.tools) > _SMALL_CATALOG:
        return []
    offered, services = {one.tool for one in ranked}, {one.tool.service for one in ranked}
    last = min(ranked, key=lambda one: one.score)
    tools = (tool for tool in state.context.tools.values() if tool.depends and tool.service in services)
    return [Candidate(tool, last.score, last.confidence) for tool in tools if tool not in offered]


def _deciding_lookups(
    fits: Sequence[Fit], text: str, confidence: float, min_confidence: float
) -> dict[str, Sequence[Call]]:
    """Those that could change the choice, if the message turns out to name one of their items."""
    best = fits[0]
    if confidence >= min_confidence and not best.is_guessed:
        fits = [fit for fit in fits if best.score - fit.score < _DECIDED_BY_AN_ITEM]
        is_sure = best.tool.effect == "read" and (is_question(text) or not best.unknown)
        if is_sure or all(call in best.lookups for fit in fits for call in fit.lookups):
            return {}
    sources = list(dict.fromkeys(call.tool for fit in fits for call in fit.lookups))[:_MOST_LOOKUPS]
    return {fit.tool.id: calls for fit in fits if (calls := [call for call in fit.lookups if call.tool in sources])}


async def choose_for_plea(plea: str, message: Message, state: DialogueState, min_confidence: float) -> Choice | None:
    """A request that comes with a complaint is served. The plea itself reaches only a tool that claims it."""
    rest = "".join(clause for clause in clauses(message.text) if not plea_in(clause))
    if plea == "complaint":
        # With no punctuation, the request cannot be cut from the complaint, so it must be the surer.
        choice = await choose(replace(message, text=rest or message.text), state, min_confidence)
        if choice and rest and choice.confidence < _DESPITE_A_COMPLAINT:  # The complaint may name its subject.
            whole = await choose(message, state, _DESPITE_A_COMPLAINT)
            choice = whole or choice
        if choice and (rest or choice.confidence >= _DESPITE_A_COMPLAINT):
            return choice
    ranked = [candidate.tool for candidate in await state.rank(message.text)]
    others = state.context.tools.values() if len(state.context.tools) <= _SEARCHED_FOR_A_CLAIM else ()
    services = {tool.service for tool in ranked}
    tools = [*ranked, *(tool for tool in others if tool.service in services)]
    return next((Choice(tool, 1.0) for tool in tools if claims(tool, plea)), None)


def _proposes_a_time(message: Message) -> bool:
    """ "Massage on Friday at 5?" is a question only by its mark."""
    kinds = {moment.kind for moment in find_moments(message.text, message.sent_at)}
    return len(kinds) > 1 and not is_inquiry(spoken(message.text)) and not asks_about_a_write(message.text)


def _without_writes(ranked: Sequence[Candidate], text: str) -> list[Candidate]:
    """ "Is there a fee if I cancel?" asks about a write. It reaches one only if that tool's own examples ask so."""
    about_the_past = asks_about_a_write(text)
    return [
        one for one in ranked if one.tool.effect == "read" or not (about_the_past or is_asked_about(one.tool) is False)
    ]


async def _is_only_carried(message: Message, state: DialogueState, min_confidence: float) -> bool:
    """Whether the confidence comes from the history alone, which nothing in the message goes on with."""
    if not state.context.history or state.is_its_own or _awaits_answer(state) or calls_off(message.text):
        return False
    alone = await state.context.rank(message.text)
    return all(own_confidence(candidate, message.text) < min_confidence for candidate in alone)


def _bar_for_a_guess(tool: Tool, text: str, state: DialogueState) -> float:
    """The confidence that a tool needs when the encoder alone speaks for it."""
    if not text.isascii() and detect_language(text) == "ar" and has_arabic_examples(tool):
        return _DESPITE_ITS_LANGUAGE
    is_mid_request = any(thread.is_latest and thread.stage != "lapsed" for thread in state.threads[:1])
    return _DESPITE_A_REQUEST if is_mid_request and tool.effect == "write" else 0


def _awaits_answer(state: DialogueState) -> bool:
    """A question of the application's own, or of a model's, leaves no pending work."""
    return bool(state.history) and not state.is_its_own and is_question(state.history[-1].reply or "")


async def _tool_for_talk(text: str, state: DialogueState, min_confidence: float) -> Choice | None:
    """A courtesy or a refusal reaches only a tool that was made for such messages."""
    for candidate in (await state.rank(text))[:2]:
        tool = candidate.tool
        samples = [example.text for example in tool.examples] or [spell_out(tool.id)]
        alike = sum(_asks_nothing(sample) for sample in samples)
        if candidate.confidence >= min_confidence and alike >= _SHARE_OF_TALK * len(samples):
            return Choice(tool, candidate.confidence)
    return None


def _wanted(text: str) -> str:
    rest = after_giving_up(text)
    return without_small_talk(without_negated(text if rest is None else rest))


def _asks_nothing(text: str) -> bool:
    wanted = _wanted(text)
    return not words(wanted) or bool(read_small_talk(text) or read_answer(text)) or asks_for_help(text)
