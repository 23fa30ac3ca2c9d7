"""A model that does what a test tells it to."""

import inspect
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from pydantic_ai.messages import ModelMessage, ModelResponse, ModelResponsePart, TextPart, ToolCallPart, UserPromptPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

from turnout.deciders.model.prompts import NOTE
from turnout.errors import ModelError


@dataclass(init=False)
class Call:
    """The model calls this tool, named by its id."""

    tool: str
    arguments: dict[str, Any]

    def __init__(self, tool: str, /, **arguments: Any) -> None:
        self.tool = tool
        self.arguments = arguments


@dataclass(frozen=True)
class Say:
    """The model answers in words."""

    text: str


Step: TypeAlias = Call | Say | Sequence[Call | Say] | Exception | Callable[[], "Step | Awaitable[Step]"]


@dataclass(frozen=True)
class Request:
    """What the model was sent."""

    instructions: str
    """The standing instructions, and then Turnout's note on the latest message: its time and any unfinished work."""
    tools: list[str]
    """The names of the tools on offer."""
    messages: list[ModelMessage]

    @property
    def texts(self) -> list[str]:
        """The person's messages, oldest first."""
        return [text.partition(NOTE)[0] for text in _user_texts(self.messages)]


class ScriptedModel(FunctionModel):
    """Answers each request with its next step.

    A step is a `Call`, a `Say`, a list of them, an exception to raise, or a function, sync or async, that returns a
    step. `steps` holds those that are left, and `requests` what the model was sent.
    """

    decides_only = True
    """Routing stays local, so that it takes no step from the script."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        super().__init__(self._answer, model_name="scripted")
        self.steps = deque(steps)
        self.requests: list[Request] = []

    async def _answer(self, messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
        tools = [tool.name for tool in info.function_tools]
        notes = [text.partition(NOTE)[2] for text in _user_texts(messages) if NOTE in text]
        self.requests.append(Request("\n\n".join([info.instructions or "", *notes[-1:]]), tools, list(messages)))
        if not self.steps:
            raise ModelError(f"The scripted model has no step left for request {len(self.requests)}.")
        step = self.steps.popleft()
        while callable(step):
            produced = step()
            step = await produced if inspect.isawaitable(produced) else produced
        if isinstance(step, Exception):
            raise step
        return ModelResponse([_part(item) for item in (step if isinstance(step, Sequence) else [step])])


def _user_texts(messages: Sequence[ModelMessage]) -> list[str]:
    contents = (part.content for message in messages for part in message.parts if isinstance(part, UserPromptPart))
    return [
        each if isinstance(each, str) else "\n".join(one for one in each if isinstance(one, str)) for each in contents
    ]


def _part(item: object) -> ModelResponsePart:
    if isinstance(item, Call):
        return ToolCallPart(item.tool, dict(item.arguments))
    if isinstance(item, Say):
        return TextPart(item.text)
    raise ModelError(f"A scripted step is a Call or a Say from turnout.testing, not {type(item).__name__}.")
