"""The decider that asks a language model."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic_ai.messages import InstructionPart, ModelRequest, UserPromptPart

from turnout.deciders.model import prompts
from turnout.deciders.model.history import History, memo_for
from turnout.deciders.model.tool_modes import JsonMode, NativeMode, WrittenCall
from turnout.deciders.protocol import Context, Decision
from turnout.errors import Code, ModelError
from turnout.language.answers import read_answer
from turnout.language.phrases import phrase
from turnout.models.endpoint import Endpoint
from turnout.models.tools import MAX_TOOLS, AdaptedTool, offer
from turnout.records import Call, Message, Step

_RULES = InstructionPart(prompts.RULES)
_ATTEMPTS = 2  # An answer that cannot be read gets one repair.


class ModelDecider:
    def __init__(self, endpoint: Endpoint, *, converses: bool = True) -> None:
        """Unless it `converses`, a turn that makes no call is left for someone else to word."""
        self.endpoint = endpoint
        self._converses = converses
        self._mode = JsonMode(endpoint) if endpoint.settings.tool_mode == "json" else NativeMode()
        self._history = History(self._mode)

    async def decide(self, context: Context) -> Decision:
        silent = not self._converses and not any(isinstance(entry, Step) for entry in context.entries)
        decision = Decision() if silent and not context.candidates else await self._ask(context)
        if decision.calls:
            return decision
        if _gives_up(context):
            reply = phrase("dropped", context.language) if silent else decision.reply
            return replace(decision, reply=reply, drop_pending=True)
        return replace(decision, reply=None) if silent else decision

    async def _ask(self, context: Context) -> Decision:
        offers = {each.definition.name: each for each in (offer(c.tool) for c in context.candidates[:MAX_TOOLS])}
        transcript = self._history.transcript(context.history, context.entries)
        instructions = [_RULES, InstructionPart(context.instructions)] if context.instructions else [_RULES]
        instructions.append(InstructionPart(prompts.situation(context, transcript.times), dynamic=True))
        # In order of name, not of rank, so that the same tools make the same prefix.
        tools = [offers[name].definition for name in sorted(offers)]
        parameters = self._mode.parameters(instructions, tools, context.max_batch)
        messages, input_tokens, output_tokens = transcript.messages, 0, 0
        for attempt in range(1, _ATTEMPTS + 1):
            response = await self.endpoint.request(messages, parameters)
            input_tokens += response.usage.input_tokens
            output_tokens += response.usage.output_tokens
            try:
                proposals, words = self._mode.read(response)
            except ValueError as error:
                fault = str(error)
            else:
                if proposals or words:
                    return Decision(
                        calls=_calls(proposals, offers, context),
                        # Words beside calls were written before any result, and may claim what has not happened.
                        reply=None if proposals else words,
                        memo=memo_for(response, context.messages[0].sent_at) if proposals else None,
                        model_calls=attempt,
                        input_tokens=input_tokens,
                        output_tokens=output_tokens,
                    )
                fault = "it is empty"
            messages = [*messages, ModelRequest([UserPromptPart(prompts.repair(fault))])]
        message = f"The model's answer could not be used, twice: {fault}."
        raise ModelError(message, Code.MODEL_BAD_OUTPUT, requests=_ATTEMPTS)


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
    return bool(context.pending) and isinstance(latest, Message) and read_answer(latest.text) == "no"
