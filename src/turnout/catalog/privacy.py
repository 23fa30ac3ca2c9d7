"""The `privacy` section of the configuration."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

import regex
from pydantic import BeforeValidator, Field, field_validator

from turnout.catalog.base import Name, Section
from turnout.catalog.masks import Masks


class MaskPattern(Section):
    pattern: Name
    """A regular expression, searched for in any letter case. All that it matches is masked."""

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            matches_nothing = regex.fullmatch(pattern, "")
        except regex.error as error:
            raise ValueError(f"is not a regular expression: {error}") from None
        if matches_nothing:
            raise ValueError("matches an empty text; write + in place of *, or leave a part that is not optional")
        return pattern


def _as_list(masks: Any) -> Any:
    """One mask may stand alone, and several names may share a line, in any letter case."""
    listed = masks.split(",") if isinstance(masks, str) else [masks] if isinstance(masks, dict) else masks
    if not isinstance(listed, list | tuple):
        return listed
    names = [mask.strip().lower() if isinstance(mask, str) else mask for mask in listed]
    if wrong := [name for name in names if isinstance(name, str) and name not in ("card", "iban")]:
        raise ValueError(f"{wrong[0]!r} is no mask; write card, iban or {{pattern: REGEX}}")
    return names


_Mask = Literal["card", "iban"] | MaskPattern


class PrivacyConfig(Section):
    retention_days: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """A session that has been idle for this long is erased. Left out, sessions are kept."""
    mask: Annotated[list[_Mask], BeforeValidator(_as_list, json_schema_input_type=list[_Mask] | _Mask)] = []
    """What is masked in all text before it is stored or shown to a model."""

    @cached_property
    def masks(self) -> Masks:
        patterns = [mask.pattern for mask in self.mask if isinstance(mask, MaskPattern)]
        return Masks(cards="card" in self.mask, ibans="iban" in self.mask, patterns=patterns)

    def warnings(self, tools: Iterable[Any]) -> Iterator[str]:
        """Of each tool with an argument that a mask would keep it from getting."""
        for tool in tools if self.mask else ():
            for argument in self.masks.wanted_by(tool.input):
                yield f"{tool.id}: {argument} takes a value that privacy.mask hides, so nobody can give it"
