"""From a `model` section to a Pydantic AI model."""

import inspect
import re
from typing import Any

from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model, infer_model, parse_model_id
from pydantic_ai.providers import Provider, infer_provider, infer_provider_class

from turnout.catalog.model import ModelConfig
from turnout.errors import Code, ConfigError

# What Pydantic AI says after naming a missing key is meant for those who write to its own API.
_LIBRARY_ADVICE = re.compile(r" or pass it via .*", re.DOTALL)


def build_model(settings: ModelConfig, key: str) -> Model:
    """`key` is where the section stands in the configuration, for error messages."""
    options = {"base_url": settings.base_url, "api_key": settings.api_key and settings.api_key.get_secret_value()}
    options = {name: value for name, value in options.items() if value}

    def configured(provider: str) -> Provider[Any]:
        provider_class = infer_provider_class(provider)
        if refused := options.keys() - inspect.signature(provider_class).parameters.keys():
            raise ConfigError(
                f"{key}.{min(refused)}: the provider {provider!r} does not take this setting. "
                "Use its environment variables, or pass a model object as model="
            )
        return provider_class(**options)

    try:
        return infer_model(_full_name(settings), configured if options else infer_provider)
    except ImportError as error:
        raise ConfigError(f"{key}: {error}", Code.EXTRA_MISSING) from None
    except (UserError, ValueError) as error:
        raise ConfigError(f"{key}: {_LIBRARY_ADVICE.sub('', str(error))}") from None


def checked_model(given: object) -> Model:
    if not isinstance(given, Model):
        raise ConfigError(f"model= takes a Pydantic AI model or its name, not {type(given).__name__}")
    return given


def _full_name(settings: ModelConfig) -> str:
    """To Pydantic AI, `openai:` means the Responses API. Servers that imitate OpenAI speak chat completions."""
    if settings.base_url is None:
        return settings.name
    provider, name = parse_model_id(settings.name)
    if provider is None or provider == "openai":
        return f"openai-chat:{name}"
    try:
        infer_provider_class(provider)
    except ValueError:  # The colon belongs to the model's own name, as in qwen3:8b.
        return f"openai-chat:{settings.name}"
    return settings.name
