"""The `channels` section of the configuration."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Tag, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from turnout.catalog.base import Key, Name, Section
from turnout.catalog.mistakes import suggest

PLATFORMS = ("telegram", "whatsapp")
CHAT_COMPLETIONS = "chat_completions"
"""The name under which the senders of `/v1/chat/completions` get their roles."""


class ChannelConfig(Section):
    agent: str = "default"
    roles: list[str] = []
    """The roles that this channel's senders get."""
    opt_out: bool = False
    """STOP stops the application's own messages to that chat, until START."""

    @model_validator(mode="before")
    @classmethod
    def _only_own_keys(cls, data: Any) -> Any:
        """The general check would suggest a key of another type of channel."""
        unknown = [str(key) for key in data if key not in cls.model_fields] if isinstance(data, dict) else []
        if unknown:
            mistakes = [
                InitErrorDetails(type=PydanticCustomError("unknown_key", cls._hint(key)), loc=(key,), input=None)
                for key in unknown
            ]
            raise ValidationError.from_exception_data(cls.__name__, mistakes)
        return data

    @classmethod
    def _hint(cls, key: str) -> str:
        if cls is ChannelConfig and (key in TelegramConfig.model_fields or key in WhatsAppConfig.model_fields):
            return "needs 'type: telegram' or 'type: whatsapp' beside it"
        return f"unknown key{suggest(key, cls.model_fields)}"


class TelegramConfig(ChannelConfig):
    type: Literal["telegram"] = "telegram"
    token: Key
    secret_token: Key | None = None
    """The one that was given to `setWebhook`. Left out, the webhook is closed."""
    polling: bool = False
    """Fetch the updates, on a machine that Telegram cannot reach."""
    base_url: str = "https://api.telegram.org"


class TemplateConfig(Section):
    name: Name
    language: Name
    """As it was approved, such as `ar` or `en_US`."""


class WhatsAppConfig(ChannelConfig):
    type: Literal["whatsapp"] = "whatsapp"
    phone_number_id: Name
    access_token: Key
    app_secret: Key
    """Meta signs each webhook with it."""
    verify_token: Key
    """The one that was typed into Meta's webhook settings."""
    template: TemplateConfig | None = None
    """Sent when it is too late for free text, which then follows the person's answer. It takes no parameters."""
    base_url: str = "https://graph.facebook.com/v25.0"
    """With the Graph API's version."""


def _typed_by_name(channels: Any) -> Any:
    if not isinstance(channels, dict):
        return channels
    typed = {}
    for name, entry in channels.items():
        if entry is None or isinstance(entry, dict):
            entry = dict(entry or {})
            if kind := str(entry.pop("type", None) or (name if str(name).lower() in PLATFORMS else "")):
                entry["type"] = kind.strip().lower()
        typed[name] = entry
    return typed


def _branch(entry: Any) -> str:
    """In brackets, which keep it out of the path that an error shows."""
    return f"[{entry.get('type', '') if isinstance(entry, dict) else getattr(entry, 'type', '')}]"


_AnyChannel = Annotated[
    Annotated[ChannelConfig, Tag("[]")]
    | Annotated[TelegramConfig, Tag("[telegram]")]
    | Annotated[WhatsAppConfig, Tag("[whatsapp]")],
    Discriminator(_branch, custom_error_type="type", custom_error_message="type must be telegram or whatsapp"),
]
Channels = Annotated[dict[Name, _AnyChannel], BeforeValidator(_typed_by_name)]
