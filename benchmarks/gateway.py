"""An SMS channel for the fault runs, which delivers to their ledger. `turnout serve` takes this file as a plugin."""

import os

import httpx2

from turnout import DeliveryError

LEDGER_URL = "LEDGER_URL"


class Gateway:
    max_length = 1000

    def __init__(self, url):
        self._client = httpx2.AsyncClient(base_url=url, trust_env=False, verify=False)

    async def send(self, reply):
        try:
            await self._client.post("/texts", json={"text": reply.text})
        except httpx2.TransportError as error:
            raise DeliveryError("the gateway did not answer") from error


channels = {"sms": Gateway(os.environ[LEDGER_URL])} if LEDGER_URL in os.environ else {}
