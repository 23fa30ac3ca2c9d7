"""The HTTP API, Studio and the channels' webhooks."""
