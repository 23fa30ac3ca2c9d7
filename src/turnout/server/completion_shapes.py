"""The bodies of OpenAI's chat completions API, as far as Turnout reads and writes them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from turnout.conversation.results import Confirmation, Source
from turnout.errors import Code
from turnout.records import Option, Status


def _valid_unicode(text: str) -> str:
    return text.encode().decode()


Text = Annotated[str, AfterValidator(_valid_unicode)]


class Part(BaseModel):
    type: str
    text: Text = ""


class ChatMessage(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: Text | list[Part] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text)
        return self.content or ""


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class CompletionRequest(BaseModel):
    """Other keys, such as `temperature` and `tools`, are accepted and have no effect."""

    model: str = Field(description="The agent.")
    messages: list[ChatMessage] = Field(min_length=1)
    user: str | None = Field(None, description="The sender's id.")
    n: Literal[1] | None = None
    stream: bool | None = None
    stream_options: StreamOptions | None = None


class AssistantMessage(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str
    refusal: None = None


class Choice(BaseModel):
    index: int = 0
    message: AssistantMessage
    logprobs: None = None
    finish_reason: Literal["stop"] = "stop"


class TurnSummary(BaseModel):
    """Turnout's own addition, which other clients pass over."""

    status: Status
    confirmation: Confirmation | None
    options: list[Option]
    sources: list[Source]
    approvals: list[str]


class TokenDetails(BaseModel):
    cached_tokens: int


class Usage(BaseModel):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    prompt_tokens_details: TokenDetails


class Completion(BaseModel):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: Usage
    turnout: TurnSummary


class Model(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "turnout"


class Models(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]


class CompletionProblem(BaseModel):
    message: str
    type: str | None = None
    param: str | None = None
    code: Code


class CompletionRefusal(BaseModel):
    error: CompletionProblem
