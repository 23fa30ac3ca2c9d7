"""The `model` section of the configuration."""

from typing import Annotated, Literal

from pydantic import SecretStr

from turnout.catalog.base import Name, Seconds, Section, shorthand


class ModelConfig(Section):
    name: Name
    """Any Pydantic AI model name, such as openai:gpt-5."""
    base_url: str | None = None
    api_key: SecretStr | None = None
    tool_mode: Literal["native", "json"] = "native"
    """`json` serves models that have no native tool calls."""
    timeout: Seconds = 60
    fallback: "ModelSetting | None" = None
    """The model that takes over when this one is down; `local` for the local decider."""


ModelSetting = Annotated[ModelConfig, shorthand("name", ModelConfig)]
