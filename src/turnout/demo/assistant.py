"""The demo's configuration, pointed at a running salon."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

import yaml

from turnout.clock import Clock
from turnout.demo.api import ROUTES, serve_salon
from turnout.demo.salon import Salon
from turnout.errors import ConfigError


@asynccontextmanager
async def open_demo(
    *, slow_tool: str | None = None, delay: float = 3.0, clock: Clock | None = None
) -> AsyncIterator[dict[str, Any]]:
    """Starts the booking API and yields a configuration for `Runtime.open`.

    `slow_tool` answers only after `delay` seconds, which leaves time to write to a busy assistant.
    """
    if slow_tool is not None and slow_tool not in ROUTES:
        raise ConfigError(f"the demo has no tool {slow_tool!r}; use one of {', '.join(ROUTES)}")
    now, zone = (clock or Clock()).now, _local_zone()
    salon = Salon(lambda: datetime.fromtimestamp(now(), zone))
    folder = files("turnout.demo")
    config = yaml.safe_load(folder.joinpath("salon.yml").read_text(encoding="utf-8"))
    with serve_salon(salon, {slow_tool: delay} if slow_tool else None) as url:
        config["timezone"] = zone.key
        service = config["services"]["booking"]
        service |= {"base_url": url, "documents": [str(folder / name) for name in service["documents"]]}
        yield config


def _local_zone() -> ZoneInfo:
    """This machine's offset to the hour, so that "tomorrow" is the visitor's tomorrow."""
    offset = datetime.now().astimezone().utcoffset() or timedelta()
    return ZoneInfo(f"Etc/GMT{-round(offset / timedelta(hours=1)):+d}")  # These zones' names invert the sign.
