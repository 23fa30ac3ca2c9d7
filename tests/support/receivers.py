"""Loopback stand-ins for a transcription service, and for the application that `notify` posts to."""

import base64
import json

from standardwebhooks import Webhook
from starlette.responses import JSONResponse

from tests.support.platforms import BARE, Receiver

SECRET = f"whsec_{base64.b64encode(b'a key of twenty-four b..').decode()}"


class Desk(Receiver):
    path = "/turnout"

    def config(self, secret=SECRET):
        return {**BARE, "notify": {"url": self.url + self.path, "secret": secret}}

    async def answer(self, request):
        return await self.deliver((await request.body(), dict(request.headers)), {}, None)

    async def notice(self, number, secret=SECRET):
        """As the specification's own library verifies it."""
        body, headers = await self.message(number)
        assert json.loads(body)["id"] == headers["webhook-id"]
        return Webhook(secret).verify(body, headers)


class Listener(Receiver):
    """A transcription service for the logic around one: a note's bytes are its words."""

    path = "/v1/audio/transcriptions"

    def config(self, **more):
        return {"model": "whisper-1", "base_url": f"{self.url}/v1", "api_key": "sk-voice", **more}

    async def answer(self, request):
        async with request.form() as form:
            if request.headers["authorization"] != "Bearer sk-voice" or form["model"] != "whisper-1":
                return JSONResponse({"error": {"message": "Incorrect API key provided"}}, 401)
            if not form["file"].filename.endswith((".ogg", ".mp3", ".m4a", ".wav", ".webm", ".flac")):
                return JSONResponse({"error": {"message": "Invalid file format."}}, 400)
            words = (await form["file"].read()).decode()
        return await self.deliver(words, {"text": words}, None)
