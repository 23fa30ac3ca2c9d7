"""The `channels` section of the configuration."""

from turnout.catalog.base import Section


class ChannelConfig(Section):
    agent: str = "default"
    roles: list[str] = []
    """The roles that this channel's senders get."""
