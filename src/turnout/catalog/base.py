"""What all sections of the configuration share."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any, TypeAlias, get_args
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    SecretStr,
    model_validator,
)
from pydantic_core import CoreSchema

from turnout.language import Language

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(min_length=1)]
Text: TypeAlias = str | dict[Language, str]
"""Something that a person reads: one wording, or one for each language."""
Key = Annotated[
    SecretStr, Field(min_length=1), BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)
]
"""A secret, without the line break that it often has when it is read from a file."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        """Adds each key's docstring. Pydantic's own option would read the source at every import."""
        schema = handler(core_schema)
        keys = handler.resolve_ref_schema(schema).get("properties", {})
        for section in reversed(cls.__mro__[: cls.__mro__.index(Section)]):
            for name, text in _attribute_docstrings(section):
                keys[cls.model_fields[name].alias or name]["description"] = text
        return schema

    @model_validator(mode="before")
    @classmethod
    def _blank_is_left_out(cls, data: Any) -> Any:
        """YAML reads `examples:` with nothing after it as null. Where null has no meaning, the default applies."""
        if data is None:
            return {}
        if not isinstance(data, dict) or None not in data.values():
            return data
        return {key: value for key, value in data.items() if value is not None or cls._takes_null(key)}

    @classmethod
    def _takes_null(cls, key: str) -> bool:
        field = cls.model_fields.get(key)
        return field is None or field.is_required() or type(None) in get_args(field.annotation)


def _attribute_docstrings(section: type) -> Iterator[tuple[str, str]]:
    (definition,) = ast.parse(inspect.getsource(section)).body
    for statement, following in pairwise(ast.iter_child_nodes(definition)):
        match statement, following:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                yield name, inspect.cleandoc(text)


def shorthand(key: str, full_type: Any) -> BeforeValidator:
    """Lets a section be written as the value of its main key alone: `model: NAME` for `model: {name: NAME}`."""
    return BeforeValidator(
        lambda value: {key: value} if isinstance(value, str) else value, json_schema_input_type=full_type | str
    )


def in_language(text: Text, language: Language) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()), "")


def one_or_more(item_type: Any) -> BeforeValidator:
    """Lets a list of one be written as its item."""
    return BeforeValidator(
        lambda value: value if isinstance(value, list | tuple) else [value],
        json_schema_input_type=list[item_type] | item_type,
    )


def is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_address and parts.scheme in ("http", "https") and url.isprintable() and " " not in url


def _web_address(url: str) -> str:
    # A command that calls nothing leaves an unset variable as it was written.
    if not is_http_url(url) and "${" not in url:
        raise ValueError("expected an address that starts with http:// or https://")
    return url


Url = Annotated[str, AfterValidator(_web_address)]
