"""The settings that go with each request: Turnout's defaults, under whatever the application has set."""

from typing import Any, cast, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_ai.models import Model
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.providers import infer_provider_class
from pydantic_ai.settings import ModelSettings

from turnout.catalog.mistakes import suggest
from turnout.catalog.model import ModelConfig
from turnout.errors import ConfigError

# Claude binds a thinking block to all that came before it, which a search for tools or a turn of confirmation changes.
# This is what Pydantic AI would send after the 400: the provider then ignores such a block.
_IGNORE_STALE_THINKING = {"type": "adaptive", "block_binding": {"prefix_mismatch_behavior": "drop_block"}}
_THINKING_KEYS = {"anthropic_thinking", "anthropic_thinking_display", "thinking_summary", "extra_body"}


def profile_of(model: Model) -> ModelProfile:
    try:
        return model.profile
    except NotImplementedError:  # Pydantic AI's FallbackModel has no profile of its own.
        return ModelProfile()


def request_settings(model: Model, config: ModelConfig, *, converses: bool) -> ModelSettings:
    given: dict[str, Any] = {**(model.settings or {}), **config.settings}
    defaults: dict[str, Any] = {}
    # A server that imitates OpenAI caches by itself if it can, and may refuse fields that it does not know.
    if not (config.base_url and model.system == "openai"):
        defaults["cache"] = True if converses else {"messages": False}
    if not _speaks_chat_completions(model):  # The Responses API keeps each conversation unless it is told not to.
        defaults["openai_store"] = False
    thinks_freely = given.get("thinking") is not False and _THINKING_KEYS.isdisjoint(given)
    if profile_of(model).get("anthropic_binds_thinking_blocks") and thinks_freely and not config.base_url:
        defaults["anthropic_thinking"] = _IGNORE_STALE_THINKING
    return cast(ModelSettings, defaults | given)


def checked_settings(config: ModelConfig, key: str) -> ModelConfig:
    """Pydantic AI ignores a setting that it does not know. One with a provider's prefix is that provider's to judge."""
    known = get_type_hints(ModelSettings) if config.settings else {}
    checked = dict(config.settings)
    for name, value in config.settings.items():
        if name in known:
            try:
                kind = TypeAdapter(list[known[name]], config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[valid-type]
                [checked[name]] = kind.validate_python([value])
            except ValidationError as error:
                raise ConfigError(f"{key}.settings.{name}: {error.errors()[0]['msg']}") from None
        elif not _has_providers_prefix(name):
            raise ConfigError(f"{key}.settings.{name}: unknown setting{suggest(name, known)}")
    return config.model_copy(update={"settings": checked})


def _has_providers_prefix(name: str) -> bool:
    try:
        infer_provider_class(name.partition("_")[0])
    except ValueError:
        return False
    except ImportError:  # A provider whose SDK is not installed.
        pass
    return True


def _speaks_chat_completions(model: Model) -> bool:
    """By name, so that another provider's model does not import OpenAI's SDK."""
    return any(kind.__name__ == "OpenAIChatModel" for kind in type(model).__mro__)
