"""From a `model` section to a Pydantic AI model."""

import inspect
from typing import Any

from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model, infer_model, parse_model_id
from pydantic_ai.providers import Provider, infer_provider, infer_provider_class

from turnout.catalog.model import ModelConfig
from turnout.errors import Code, ConfigError


def build_model(settings: ModelConfig, key: str) -> Model:
    """`key` is where the section stands in the configuration, for error messages."""
    options = {"base_url": settings.base_url, "api_key": settings.api_key and settings.api_key.get_secret_value()}
    options = {name: value for name, value in options.items() if value}

    def configured(provider: str) -> Provider[Any]:
        try:
            provider_class = infer_provider_class(provider)
        except ValueError:
            raise UserError(f"Unknown model: {settings.name}") from None
        if refused := options.keys() - inspect.signature(provider_class).parameters.keys():
            raise ConfigError(
                f"{key}.{min(refused)}: the provider {provider!r} does not take this setting. "
                "Use its environment variables, or pass a model object as model="
            )
        try:
            return provider_class(**options) if options else infer_provider(provider)
        except UserError:
            if provider_class.credential_env_vars and not (settings.api_key or provider_class.credential_from_env()):
                raise UserError(f"Set the `{provider_class.credential_env_vars[0]}` environment variable") from None
            raise

    try:
        return infer_model(_full_name(settings), configured)
    except ImportError as error:
        raise ConfigError(f"{key}: {error}", Code.EXTRA_MISSING) from None
    except (UserError, ValueError) as error:
        raise ConfigError(f"{key}: {error}") from None


def checked_model(given: object) -> Model:
    if not isinstance(given, Model):
        raise ConfigError(f"model= takes a Pydantic AI model or its name, not {type(given).__name__}")
    return given


def _full_name(settings: ModelConfig) -> str:
    """To Pydantic AI, `openai:` means the Responses API. Servers that imitate OpenAI speak chat completions."""
    if settings.base_url is None and settings.api is None:
        return settings.name
    provider, name = parse_model_id(settings.name)
    api = f"openai-{settings.api or 'chat'}"
    if provider is None or provider == "openai":
        return f"{api}:{name}"
    try:
        infer_provider_class(provider)
    except ValueError:  # The colon belongs to the model's own name, as in qwen3:8b.
        return f"{api}:{settings.name}"
    if settings.api and provider != api:
        raise UserError(f"'api' chooses between OpenAI's APIs, and does not apply to {settings.name}")
    return settings.name
