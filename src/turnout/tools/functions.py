"""Typed Python functions as tools."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Annotated, Any, TypedDict, TypeVar, Unpack, get_args, get_type_hints, overload

import docstring_parser
from pydantic import BaseModel, Field, PydanticUserError, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_jsonable_python

from turnout.catalog.assembly import Found
from turnout.catalog.base import Text
from turnout.catalog.mistakes import describe
from turnout.catalog.openapi.schemas import self_contained
from turnout.catalog.services import Effect, ToolConfig
from turnout.errors import Code, ConfigError, ToolError
from turnout.tools.calls import Caller, Dispatch, TransientError
from turnout.tools.results import measure
from turnout.tools.threads import run_off_loop
from turnout.tools.uploads import converted

F = TypeVar("F", bound=Callable[..., Any])

_MARK = "__turnout_tool__"
_NO_ANSWER = {"TimeoutError", "Timeout", "ConnectionError", "TransportError", "APIConnectionError"}
_NEVER_SENT = {"ConnectionRefusedError", "ConnectError", "ConnectTimeout", "PoolTimeout"}


class ToolOptions(TypedDict, total=False):
    """A tool's keys in the configuration file, and `name` for an id other than the function's."""

    name: str
    description: str
    title: Text
    examples: Sequence[str | Mapping[str, Any]]
    keywords: Sequence[str] | Mapping[str, float]
    effect: Effect
    confirm: bool
    idempotent: bool
    timeout: float
    bind: Mapping[str, Any]
    arguments: Mapping[str, Mapping[str, Any]]
    depends: Mapping[str, Any]
    pages: str | Mapping[str, str]
    fields: Sequence[str]
    reply: Text
    facts: Mapping[str, Any]
    rules: Sequence[Mapping[str, Any]]


@overload
def tool(function: F, /, **options: Unpack[ToolOptions]) -> F: ...
@overload
def tool(**options: Unpack[ToolOptions]) -> Callable[[F], F]: ...
def tool(function: Callable[..., Any] | None = None, /, **options: Unpack[ToolOptions]) -> Any:
    """Describes a function as a tool, and leaves it callable as before. It is a write unless `effect="read"`."""
    if function is None:
        return functools.partial(tool, **options)
    if not callable(function):
        raise ConfigError('@tool takes its options by name, as in @tool(effect="read")')
    if not inspect.isfunction(function):  # A bound method takes no attributes.
        function = functools.update_wrapper(functools.partial(function), function, updated=())
    setattr(function, _MARK, options)
    return function


class _Untitled(GenerateJsonSchema):
    """Pydantic's titles only repeat each name."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class FunctionTool:
    def __init__(self, function: Callable[..., Any], limit: int) -> None:
        if not callable(function):
            raise ConfigError(f"tools=: expected functions, but got a {type(function).__name__}")
        options = dict(getattr(function, _MARK, {}))
        inner = function.func if isinstance(function, functools.partial) else function
        self.name: str = options.pop("name", getattr(inner, "__name__", type(inner).__name__))
        self._function, self._limit = function, limit
        self._is_async = inspect.iscoroutinefunction(function)
        self.caller_parameters: list[str] = []
        self._takes_any_name = False
        self._parameters: dict[str, str] = {}
        docstring = docstring_parser.parse(inspect.getdoc(inner) or "")
        try:
            self._arguments = self._read_signature(inner, {p.arg_name: p.description for p in docstring.params})
            schema = self._arguments.model_json_schema(schema_generator=_Untitled)
        except (NameError, PydanticUserError) as error:
            reason = str(error).partition("\n")[0].partition(". ")[0]
            raise ConfigError(f"the function {self.name}: its type hints give no JSON Schema: {reason}") from error
        del schema["title"]
        description = (docstring.description or "").strip() or self.name.replace("_", " ")
        try:
            config = ToolConfig.model_validate({"description": description, "input": self_contained(schema), **options})
        except ValidationError as error:
            raise ConfigError(f"the function {self.name}: {'; '.join(describe(error, ToolConfig))}") from None
        self.found = Found(None, self.name, config, function=function)

    def _read_signature(self, inner: Callable[..., Any], texts: Mapping[str, str | None]) -> type[BaseModel]:
        hints = get_type_hints(inner if inspect.isroutine(inner) else type(inner).__call__, include_extras=True)
        preset = self._function.keywords if isinstance(self._function, functools.partial) else {}
        fields: dict[str, Any] = {}
        for name, parameter in inspect.signature(self._function).parameters.items():
            hint = hints.get(name, Any)
            if parameter.kind is parameter.POSITIONAL_ONLY:
                raise ConfigError(f"the function {self.name}: {name} is positional-only, but arguments come by name")
            if hint is Caller or Caller in get_args(hint):
                self.caller_parameters.append(name)
            elif name not in preset and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                # Numbered, since a parameter may be called `json` or `copy`, as a model's own attributes are.
                field = f"field_{len(fields)}"
                details = Field(alias=name, description=texts[name]) if texts.get(name) else Field(alias=name)
                default = ... if parameter.default is parameter.empty else parameter.default
                fields[field] = (Annotated[hint, details], default)
                self._parameters[name] = field
            self._takes_any_name |= parameter.kind is parameter.VAR_KEYWORD
        return create_model("Arguments", **fields)

    async def send(self, call: Dispatch) -> Any:
        try:
            parsed = self._arguments.model_validate(given := converted(call.arguments, attrgetter("data")))
        except ValidationError as error:
            raise ToolError("; ".join(describe(error, self._arguments)), Code.ARGUMENT_INVALID) from None
        arguments = {name: getattr(parsed, field) for name, field in self._parameters.items()}
        if self._takes_any_name:
            arguments = given | arguments
        for name in self.caller_parameters:
            arguments[name] = call.caller
        await call.last_check()
        call.sent = call.answered = True
        try:
            if self._is_async:
                returned = await self._function(**arguments)
            else:
                returned = await run_off_loop(functools.partial(self._function, **arguments))
        except ToolError as error:
            if error.lost:
                raise TransientError(error.message, error.code, lost=True, reason=error.reason) from error
            raise
        except ValueError as error:
            raise ToolError(f"The tool failed: {error}", reason=str(error)) from error
        except Exception as error:
            if _lost_its_answer(error):
                message = f"The tool got no answer ({type(error).__name__})."
                raise TransientError(message, Code.TOOL_UNREACHABLE, lost=True) from error
            # Not meant for the person: its text may hold a query, a path or a secret that is not known here.
            raise ToolError(f"The tool failed ({type(error).__name__}).", reason=None) from error
        call.accepted = True
        try:
            value = to_jsonable_python(returned)
        except Exception as error:  # Serialising runs the application's code too: generators, computed fields.
            message = f"The tool returned a {type(returned).__name__} that cannot be written as JSON."
            raise ToolError(message, Code.TOOL_BAD_RESPONSE) from error
        measure(call, value, self._limit)
        return value


def _lost_its_answer(error: Exception) -> bool:
    """A timeout or a dropped connection. By name, since each HTTP and database client has classes of its own."""
    names = {kind.__name__ for kind in type(error).__mro__}
    return bool(names & _NO_ANSWER) and not names & _NEVER_SENT
