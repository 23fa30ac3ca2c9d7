"""The file in which conversations are written."""

# ruff: noqa: RUF012  (Pydantic copies mutable defaults.)

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PrivateAttr, ValidationError, model_validator

from turnout.catalog.base import Name, Seconds, Section, shorthand
from turnout.catalog.documents import read_document
from turnout.catalog.mistakes import describe
from turnout.errors import Code, ConfigError
from turnout.records import Status

MAX_BYTES = 10 * 1024 * 1024  # Some ten thousand conversations.
_MOST_MISTAKES = 10
_ACTIONS = ("say", "wait", "approve", "reject", "operator", "application", "hand_back")


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int | float) else value


def _as_message(turn: object) -> object:
    """A turn may be only its text, which in JSON may be a number such as 9."""
    return {"say": turn} if isinstance(turn, str) or type(turn) is int else turn


def _iso_time(value: object) -> object:
    """Pydantic would take a bare number, such as a year, for seconds since 1970."""
    try:
        return datetime.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("expected a time such as 2027-01-10T09:00+03:00") from None


Texts = Annotated[list[Name], BeforeValidator(_as_list)]


class Person(Section):
    id: Name = "customer"
    roles: Texts = []


AnyPerson = Annotated[Person, shorthand("id", Person)]


class ExpectedCall(Section):
    tool: Name
    arguments: dict[str, Any] | None = None


class Stub(ExpectedCall):
    """What a tool answers when it is called with at least these arguments."""

    result: Any = None
    error: Name | None = None
    lost: bool = False
    """The answer never arrives, so the outcome of a write is unknown."""


class Expectation(Section):
    status: Status | None = None
    tool: Name | None = None
    """Written as null, no tool."""
    arguments: dict[str, Any] = {}
    reply: Texts = []
    reply_lacks: Texts = []
    missing: Texts | None = None
    options: Texts | None = None
    error: Code | None = None
    sources: Texts | None = None
    approvals: Texts | None = None
    """The roles whose approval is still awaited."""


class Step(Section):
    say: str | None = None
    wait: Seconds | None = None
    approve: AnyPerson | None = None
    """Answers the oldest approval that waits. Without roles, as someone who has the role that it needs."""
    reject: AnyPerson | None = None
    reason: Name | None = None
    operator: Name | None = None
    """What an operator writes."""
    application: Name | None = None
    """What the application says."""
    hand_back: Literal[True] | None = None
    sender: AnyPerson | None = None
    results: dict[str, Any] = {}
    """What tools answer from this turn on."""
    expect: Expectation = Expectation()

    @model_validator(mode="after")
    def _one_action(self) -> Self:
        if sum(getattr(self, action) is not None for action in _ACTIONS) != 1:
            raise ValueError(f"a turn needs exactly one of {', '.join(_ACTIONS)}")
        if self.reason and not self.reject:
            raise ValueError("reason goes with reject")
        if self.say is not None and not self.say.strip():
            raise ValueError("say is empty; put a message that starts with # in quotes")
        return self


class Setting(Section):
    """What a file may state once, under `defaults`, for all of its conversations."""

    now: Annotated[datetime, BeforeValidator(_iso_time)] | None = None
    sender: AnyPerson = Person()
    agent: Name | None = None
    results: dict[str, Any] = {}
    stubs: list[Stub] = []


class Conversation(Setting):
    name: Name
    turns: Annotated[list[Annotated[Step, BeforeValidator(_as_message)]], Field(min_length=1)]
    writes: list[Annotated[ExpectedCall, shorthand("tool", ExpectedCall)]] | None = None
    _file: str = PrivateAttr("")

    @property
    def file(self) -> str:
        return self._file

    def __str__(self) -> str:
        return self.name


class _File(Section):
    defaults: Setting = Setting()
    conversations: list[Any]


def read_conversations(*files: str | os.PathLike[str]) -> list[Conversation]:
    """The conversations in these YAML or JSON files, in order. Raises ConfigError, which names each mistake."""
    return [conversation for file in files for conversation in _read(Path(file))]


def _read(path: Path) -> Iterator[Conversation]:
    document = read_document(path, MAX_BYTES, "the limit for a file of conversations", verbatim=["say", "turns[]"])
    if isinstance(document, dict) and "turns" in document:
        document = [document]
    if isinstance(document, dict) and "version" in document:
        raise ConfigError(f"{path}: expected a list of conversations, not a configuration, which is named before them")
    if not document or not isinstance(document, dict | list):
        raise ConfigError(f"{path}: expected a list of conversations, each with a 'name' and 'turns'")
    try:
        file = _File.model_validate(document if isinstance(document, dict) else {"conversations": document})
    except ValidationError as error:
        raise ConfigError("\n".join(f"{path}: {line}" for line in describe(error, _File))) from None
    if not file.conversations:
        raise ConfigError(f"{path}: conversations: the list is empty")
    mistakes: list[str] = []
    for number, entry in enumerate(file.conversations, 1):
        try:
            conversation = _with_defaults(Conversation.model_validate(entry), file.defaults)
        except ValidationError as error:
            name = f" ({entry['name']})" if isinstance(entry, dict) and isinstance(entry.get("name"), str) else ""
            mistakes += (f"{path}: conversation {number}{name}: {line}" for line in _mistakes(error))
        else:
            conversation._file = str(path)
            yield conversation
    if mistakes:
        raise ConfigError("\n".join(mistakes[:_MOST_MISTAKES]))


def _mistakes(error: ValidationError) -> Iterator[str]:
    """With turns counted from 1, as a failure counts them."""
    for line in describe(error, Conversation):
        path, _, problem = line.partition(": ")
        match path.split(".", 2):
            case ["turns", index, *inner]:
                yield ": ".join([f"turn {int(index) + 1}", *inner, problem])
            case _:
                yield line


def _with_defaults(conversation: Conversation, defaults: Setting) -> Conversation:
    inherited = {key: getattr(defaults, key) for key in defaults.model_fields_set - conversation.model_fields_set}
    merged = {"results": defaults.results | conversation.results, "stubs": conversation.stubs + defaults.stubs}
    return conversation.model_copy(update=inherited | merged)
