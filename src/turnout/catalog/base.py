"""What all sections of the configuration share."""

from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from turnout.language import Language

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(min_length=1)]
Text: TypeAlias = str | dict[Language, str]
"""Something that a person reads: one wording, or one for each language."""


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, coerce_numbers_to_str=True, defer_build=True
    )


def shorthand(key: str, full_type: Any) -> BeforeValidator:
    """Lets a section be written as the value of its main key alone: `model: NAME` for `model: {name: NAME}`."""
    return BeforeValidator(
        lambda value: {key: value} if isinstance(value, str) else value, json_schema_input_type=full_type | str
    )


def in_language(text: Text, language: Language) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()), "")
