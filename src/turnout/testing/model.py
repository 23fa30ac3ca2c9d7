"""A model that does what a test tells it to."""

import inspect
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from pydantic_ai.messages import ModelMessage, ModelResponse, ModelResponsePart, TextPart, ToolCallPart, UserPromptPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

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
    tools: list[str]
    """The names of the tools on offer."""
    messages: list[ModelMessage]

    @property
    def texts(self) -> list[str]:
        """The person's messages, oldest first."""
        parts = (part for message in self.messages for part in message.parts)
        return [str(part.content) for part in parts if isinstance(part, UserPromptPart)]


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
        self.requests.append(Request(info.instructions or "", tools, list(messages)))
        if not self.steps:
            raise ModelError(f"The scripted model has no step left for request {len(self.requests)}.")
        step = self.steps.popleft()
        while callable(step):
            produced = step()
            step = await produced if inspect.isawaitable(produced) else produced
        if isinstance(step, Exception):
            raise step
        return ModelResponse([_part(item) for item in (step if isinstance(step, Sequence) else [step])])


def _part(item: object) -> ModelResponsePart:
    if isinstance(item, Call):
        return ToolCallPart(item.tool, dict(item.arguments))
    if isinstance(item, Say):
        return TextPart(item.text)
    raise ModelError(f"A scripted step is a Call or a Say from turnout.testing, not {type(item).__name__}.")
