"""The decider that asks a language model."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic_ai.messages import InstructionPart, ModelMessage, ModelRequest, ModelResponse, UserPromptPart
from pydantic_ai.usage import RunUsage

from turnout.catalog import Tool
from turnout.catalog.base import in_language
from turnout.deciders.model import prompts
from turnout.deciders.model.history import History, Pictures, exchange
from turnout.deciders.model.memos import Round, round_of
from turnout.deciders.model.own_tools import OwnTools
from turnout.deciders.model.pictures import recent_pictures
from turnout.deciders.model.tool_modes import JsonMode, NativeMode, WrittenCall
from turnout.deciders.protocol import Context, Decision
from turnout.errors import Code, ModelError
from turnout.extraction.long_messages import abridged
from turnout.language import cues
from turnout.language.answers import read_answer
from turnout.language.phrases import phrase
from turnout.models.endpoint import Endpoint, why_unfinished
from turnout.models.failures import RequestRefusedError
from turnout.models.tools import MAX_TOOLS, AdaptedTool, offer
from turnout.records import Call, Message

_RULES = InstructionPart(prompts.RULES)
_ATTEMPTS = 2  # An answer that cannot be read gets one repair.
_OWN_ROUNDS = 8  # Searches and recalls in a row. They cost no step, so they need a limit of their own.


class ModelDecider:
    def __init__(self, endpoint: Endpoint, *, converses: bool = True) -> None:
        """Unless it `converses`, a turn that makes no call is left for someone else to word."""
        self.endpoint = endpoint
        self._converses = converses
        self._mode = JsonMode(endpoint) if endpoint.settings.tool_mode == "json" else NativeMode()
        self._history = History(self._mode)

    async def decide(self, context: Context) -> Decision:
        silent = not self._converses and not context.steps
        decision = Decision() if silent and not _can_act(context) else await self._ask(context)
        if not (decision.calls or decision.hand_off):
            if _gives_up(context):
                reply = phrase("dropped", context.language) if silent else decision.reply
                return replace(decision, reply=reply, drop_pending=True)
            decision = replace(decision, reply=None) if silent else decision
        return _with_fixed_answers(decision, context)

    async def _ask(self, context: Context) -> Decision:
        usage = RunUsage()
        pictures = await recent_pictures(context) if self.endpoint.reads_pictures else {}
        try:
            try:
                decision = await self._converse(context, pictures, usage)
            except RequestRefusedError:
                if not pictures:
                    raise
                decision = await self._converse(context, {}, usage)  # It may read no pictures, or none so large.
        except ModelError as error:
            error.requests = usage.requests
            if not _only_answered(context):
                raise
            decision = Decision()
        return replace(
            decision,
            model_calls=usage.requests,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cached_tokens=usage.cache_read_tokens,
        )

    async def _converse(self, context: Context, pictures: Pictures, usage: RunUsage) -> Decision:
        """Answers the model's calls to Turnout's own tools, until it calls the application's or replies."""
        transcript = self._history.transcript(
            context, prompts.situation(context, has_tools=_can_act(context)), pictures
        )
        own = OwnTools(context, _offer(context), cut=transcript.cut)
        messages, before = transcript.messages, list[Round]()
        for _ in range(_OWN_ROUNDS + 1):
            tools = {each.definition.name: each for each in map(offer, own.offer)}
            response, written, words = await self._request(context, messages, own, tools, usage)
            calls = _calls([call for call in written if call[0] not in own], tools, context)
            asked = [call for call in written if call[0] in own][: context.max_batch]
            answered = [await own.answer(name, arguments, alone=not calls) for name, arguments in asked]
            if calls:  # Words beside calls were written before any result, and may claim what has not happened.
                return Decision(calls, memo=round_of(response, answered, before))
            if own.hands_off:
                return Decision(hand_off="model")
            if not answered:
                return Decision(reply=words)
            before.append(round_of(response, answered) or Round())
            messages = [*messages, *exchange(self._mode, before[-1])]
        raise ModelError(f"The model searched more than {_OWN_ROUNDS} times in a row.", Code.TURN_STEP_LIMIT)

    async def _request(
        self,
        context: Context,
        messages: list[ModelMessage],
        own: OwnTools,
        tools: dict[str, AdaptedTool],
        usage: RunUsage,
    ) -> tuple[ModelResponse, list[WrittenCall], str]:
        texts = filter(None, (context.instructions, prompts.standing(context)))
        definitions = [*own.definitions(), *(each.definition for each in tools.values())][:MAX_TOOLS]
        parameters = self._mode.parameters([_RULES, *map(InstructionPart, texts)], definitions, context.max_batch)
        for _ in range(_ATTEMPTS):
            usage.requests += 1
            response = await self.endpoint.request(messages, parameters)
            usage.incr(response.usage)
            if not (fault := why_unfinished(response)):
                try:
                    written, words = self._mode.read(response)
                except ValueError as error:
                    fault = str(error)
                else:
                    if written or words or _only_answered(context):
                        return response, written, words
            messages = [*messages, ModelRequest([UserPromptPart(prompts.repair(fault or "it is empty"))])]
        raise ModelError(
            f"The model's answer could not be used, twice: {fault or 'it is empty'}.", Code.MODEL_BAD_OUTPUT
        )


def _offer(context: Context) -> Sequence[Tool]:
    if context.offer is not None:
        return context.offer
    # In order of name, not of rank, so that the same tools make the same prefix.
    return sorted((each.tool for each in context.candidates[:MAX_TOOLS]), key=lambda tool: offer(tool).definition.name)


def _can_act(context: Context) -> bool:
    return bool(context.offer or context.candidates or context.find_tools or context.may_hand_off)


def _fixed_answer(call: Call, context: Context) -> str | None:
    tool = context.tools.get(call.tool)
    given = tool and tool.kind == "answer" and call.outcome == "ok" and tool.reply
    return in_language(given, context.language) if given else None


def _only_answered(context: Context) -> bool:
    """Fixed answers are all that the turn has fetched, and nothing was asked since, so they are reply enough."""
    calls = [call for step in context.steps for call in step.calls]
    asked_since = isinstance(context.entries[-1], Message)
    return bool(calls) and not asked_since and all(_fixed_answer(call, context) for call in calls)


def _with_fixed_answers(decision: Decision, context: Context) -> Decision:
    """The business wrote them, so they are said word for word, whatever the model makes of them."""
    answers = dict.fromkeys(_fixed_answer(call, context) for step in context.steps for call in step.calls)
    if not any(answers):
        return decision
    words = decision.reply or ""
    if _only_answered(context) and _things_asked(context) <= len(answers):
        words = ""  # With nothing else to answer, they can only retell it.
    reply = "\n".join(filter(None, [*(one for one in answers if one and one not in words), words]))
    return replace(decision, reply=reply, asks_again=not (words or decision.calls))


def _things_asked(context: Context) -> int:
    pieces = (piece for message in context.messages for piece in cues.possible_requests(abridged(message).text))
    return sum(map(cues.asks_for_something, pieces))


def _calls(proposals: Sequence[WrittenCall], offers: dict[str, AdaptedTool], context: Context) -> list[Call]:
    calls = []
    for name, arguments in proposals:
        if (offered := offers.get(name)) is not None:
            call = Call(offered.tool_id, offered.restore(arguments))
        else:  # The guard judges it, under its own id if it has one.
            dotted = name.replace("__", ".")
            call = Call(dotted if dotted in context.tools else name, arguments)
        calls.append(_continued(call, context) if context.pending else call)
    return calls


def _continued(call: Call, context: Context) -> Call:
    """A call that answers a question about missing arguments keeps those that were given before it."""
    for pending in context.pending:
        draft = pending.call
        if pending.kind == "input" and draft and draft.tool == call.tool and call.arguments.keys() & pending.missing:
            repeated = call.arguments.keys() & draft.arguments.keys()
            # A model that repeats some of them has left the others out on purpose.
            return call if repeated else Call(call.tool, draft.arguments | call.arguments)
    return call


def _gives_up(context: Context) -> bool:
    latest = context.entries[-1]
    return (
        bool(context.pending)
        and isinstance(latest, Message)
        and not latest.answered
        and read_answer(latest.text) == "no"
    )
