"""The `model` section of the configuration."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, SecretStr

from turnout.catalog.base import Name, Seconds, Section, shorthand

LOCAL = "local"
"""In place of a model's name: the local decider."""


def _web_address(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError("must start with http:// or https://")
    return url


class ModelConfig(Section):
    name: Name
    """Any Pydantic AI model name, such as openai:gpt-6.1-sol."""
    base_url: Annotated[str, AfterValidator(_web_address)] | None = Field(default=None, repr=False)
    """With an `openai:` name, or one with no provider, a server that speaks chat completions."""
    api: Literal["chat", "responses"] | None = None
    """Which of OpenAI's APIs to speak. Left out, `responses` to OpenAI itself and `chat` to a `base_url`."""
    api_key: SecretStr | None = None
    """Left out, the provider's usual environment variable."""
    tool_mode: Literal["native", "json"] = "native"
    """`json` serves models that have no native tool calls."""
    timeout: Seconds = 60
    """For one request, with its retries."""
    settings: dict[str, Any] = Field(default={}, repr=False)
    """Pydantic AI's model settings, such as `temperature`, `max_tokens`, `thinking` and `cache`."""
    pictures: bool = True
    """Send the model the pictures that people attach."""
    fallback: "ModelSetting | None" = None
    """The model that takes over when this one is down; `local` for the local decider."""


ModelSetting = Annotated[ModelConfig, shorthand("name", ModelConfig)]
