"""A channel, with all that is needed to deliver to it."""

from dataclasses import dataclass

from turnout.catalog.channels import ChannelConfig
from turnout.channels.pacing import Pacer
from turnout.channels.protocol import Channel


@dataclass(frozen=True)
class Outlet:
    channel: Channel
    settings: ChannelConfig
    max_length_with_buttons: int
    pacer: Pacer | None = None
    typing_seconds: float = 4
