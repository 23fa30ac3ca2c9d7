"""The configuration file, typed."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, NonNegativeInt, PositiveInt, field_validator

from turnout.catalog.base import Name, Seconds, Section, shorthand
from turnout.catalog.channels import Channels
from turnout.catalog.handoff import HandoffConfig
from turnout.catalog.model import ModelSetting
from turnout.catalog.privacy import PrivacyConfig
from turnout.catalog.queue import QueueConfig
from turnout.catalog.routing import RoutingConfig
from turnout.catalog.running import McpServerConfig, NotifyConfig, OperatorConfig, TranscriptionConfig
from turnout.catalog.services import ServiceConfig
from turnout.language import Language

KIB, MIB = 1024, 1024 * 1024


def known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is not an IANA time zone, such as Asia/Riyadh") from None
    return name


class ConversationConfig(Section):
    enabled: bool = True
    """Answer in words when no tool fits."""


class TelemetryConfig(Section):
    content: bool = False
    """Put messages, arguments and results into spans."""


class Limits(Section):
    message_bytes: PositiveInt = 32 * KIB
    request_bytes: PositiveInt = MIB
    waiting_messages: PositiveInt = 100
    tool_response_bytes: PositiveInt = 5 * MIB
    spec_bytes: PositiveInt = 50 * MIB
    tools: PositiveInt = 20_000
    document_bytes: PositiveInt = 20 * MIB
    """For each file under `documents`."""
    attachment_bytes: PositiveInt = 10 * MIB
    """For each picture, file or voice note."""
    messages_per_minute: PositiveInt | None = None
    """From one sender. Left out, there is no limit."""


class AgentConfig(Section):
    instructions: str = ""
    services: list[str] | None = None
    """The only services that this agent reaches. Left out, all."""
    queue: QueueConfig = QueueConfig()
    max_steps: PositiveInt = 24
    max_batch: PositiveInt = 8
    turn_timeout: Seconds = 120
    """Never cuts off a write in flight."""
    history_turns: NonNegativeInt = 20


class Config(Section):
    version: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)]
    language: Language = "en"
    """The reply's language until a message shows one."""
    timezone: Annotated[str, AfterValidator(known_zone)] = "UTC"
    """The zone that relative dates resolve in."""
    model: ModelSetting | None = None
    """Left out, the local decider runs."""
    routing: RoutingConfig = RoutingConfig()
    conversation: ConversationConfig = ConversationConfig()
    confirmation_ttl: Seconds = 900
    approval_ttl: Seconds = 86_400
    """How long a call waits for its approval."""
    handoff: HandoffConfig | None = None
    """`{}` lets people ask for a person. Left out, nobody is handed over."""
    notify: NotifyConfig | None = None
    operators: dict[Name, OperatorConfig] = {}
    mcp_server: McpServerConfig | None = None
    """Serves the tools to MCP clients at `/mcp`."""
    transcription: Annotated[TranscriptionConfig, shorthand("model", TranscriptionConfig)] | None = None
    """Turns voice notes into text."""
    limits: Limits = Limits()
    privacy: PrivacyConfig = PrivacyConfig()
    telemetry: TelemetryConfig = TelemetryConfig()
    channels: Channels = {}
    queue: QueueConfig = QueueConfig()
    agents: dict[Name, AgentConfig] = {}
    roles: dict[Name, list[str]] | None = None
    """The services or single tools that each role permits. Left out, everything is permitted."""
    services: dict[Name, ServiceConfig] = {}

    @field_validator("operators")
    @classmethod
    def _keys_differ(cls, operators: dict[str, OperatorConfig]) -> dict[str, OperatorConfig]:
        holders: dict[str, str] = {}
        for name, operator in operators.items():
            if (first := holders.setdefault(operator.key.get_secret_value(), name)) != name:
                raise ValueError(f"{first!r} and {name!r} have the same key, so nobody could tell who signed in")
        return operators
