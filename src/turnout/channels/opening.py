"""Builds the configured channels, and delivers replies, reminders and notices while the runtime is open."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from turnout.catalog.channels import ChannelConfig, TelegramConfig, WhatsAppConfig
from turnout.catalog.loading import Loaded
from turnout.channels.dispatcher import dispatching
from turnout.channels.notices import Notices
from turnout.channels.obstacles import Obstacles
from turnout.channels.outlet import Outlet
from turnout.channels.pacing import Pacer
from turnout.channels.protocol import Channel
from turnout.channels.reminders import Reminders
from turnout.channels.scheduler import Scheduler
from turnout.channels.telegram import Telegram
from turnout.channels.typing_indicator import showing_typing
from turnout.channels.whatsapp import WhatsApp
from turnout.errors import ConfigError
from turnout.storage.journal import Journal
from turnout.storage.outbox import Outbox
from turnout.tools.connections import new_client


@asynccontextmanager
async def open_channels(
    loaded: Loaded, own: Mapping[str, Channel], journal: Journal, outbox: Outbox
) -> AsyncIterator[Mapping[str, Channel]]:
    configs = loaded.config.channels
    outlets = {name: _own_outlet(name, channel, configs.get(name, ChannelConfig())) for name, channel in own.items()}
    async with AsyncExitStack() as stack:
        if notify := loaded.config.notify:  # First, so that it closes last and hears of the last refusals.
            notices = Notices(notify, journal, outbox.schedule, await stack.enter_async_context(new_client()))
            await stack.enter_async_context(Scheduler(journal, outbox.schedule, "notice", notices.perform).running())
        for name, config in configs.items():
            if name in own or not isinstance(config, TelegramConfig | WhatsAppConfig):
                continue
            _check(f"{loaded.name}: channels.{name}", config)
            client = await stack.enter_async_context(new_client())
            platform = (
                Telegram(name, config, client) if isinstance(config, TelegramConfig) else WhatsApp(name, config, client)
            )
            pacer = Pacer(journal.clock, platform.overall_rate, platform.rates_for)
            outlets[name] = Outlet(platform, config, platform.max_length_with_buttons, pacer, platform.typing_seconds)
        for name in outlets:
            if ":" in name:
                raise ConfigError(f"the channel {name!r} needs a name without ':', which ends it in a session's id")
        if outlets:
            await stack.enter_async_context(dispatching(journal, outbox, outlets))
            await stack.enter_async_context(showing_typing(journal, outlets))
        if any(isinstance(config, WhatsAppConfig) and config.template for config in configs.values()):
            end_hold = Obstacles(journal, outbox).end_hold
            await stack.enter_async_context(Scheduler(journal, outbox.schedule, "expiry", end_hold).running())
        reminders = Reminders(journal, outbox)
        await stack.enter_async_context(Scheduler(journal, outbox.schedule, "reminder", reminders.perform).running())
        yield {name: outlet.channel for name, outlet in outlets.items()}


def _own_outlet(name: str, channel: Channel, settings: ChannelConfig) -> Outlet:
    limit = getattr(channel, "max_length", None)
    if not isinstance(limit, int) or limit < 2 or not callable(getattr(channel, "send", None)):
        raise ConfigError(f"the channel {name!r} needs `async def send(reply)` and a `max_length` of 2 or more")
    return Outlet(channel, settings, limit)


def _check(path: str, config: TelegramConfig | WhatsAppConfig) -> None:
    """Not at loading, since `turnout check` may run without the variables that these come from."""
    if not config.base_url.lower().startswith(("http://", "https://")):
        raise ConfigError(f"{path}.base_url: must start with http:// or https://")
    secret = config.secret_token if isinstance(config, TelegramConfig) else None
    if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()):
        raise ConfigError(f"{path}.secret_token: Telegram takes 1 to 256 of A-Z, a-z, 0-9, _ and -")
