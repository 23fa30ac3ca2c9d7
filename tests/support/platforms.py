"""Loopback stand-ins for Telegram's Bot API and the WhatsApp Cloud API, with their documented limits."""

import asyncio
import hashlib
import hmac
import itertools
import json
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from turnout.server.app import listen

SENT_AT = 1903856400  # 2030-05-01T09:00Z


async def until(condition):
    """Waits for something that happens in another task, and gives the condition's value."""
    async with asyncio.timeout(60):
        while True:
            value = condition()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await asyncio.sleep(0.01)


class _Platform:
    def __init__(self):
        self.sent, self.failures = [], []
        self.attempts = 0
        self.before_answer = None
        self.ids = itertools.count(1)

    @asynccontextmanager
    async def running(self):
        app = Starlette(routes=[Route(self.path, self.answer, methods=["POST"])])
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=1))
        with listen("127.0.0.1", 0) as listener:
            self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            serving = asyncio.create_task(server.serve([listener]))
            try:
                yield self
            finally:
                server.should_exit = True
                await serving

    async def message(self, number):
        await until(lambda: len(self.sent) >= number)
        return self.sent[number - 1]

    async def deliver(self, message, accepted):
        self.attempts += 1
        if self.failures and (failure := self.failures.pop(0)):
            return failure
        self.sent.append(message)
        if self.before_answer:
            await self.before_answer()
        return JSONResponse(accepted)


class TelegramServer(_Platform):
    path = "/bot{token}/{method}"
    token, secret = "7001:AAE-bot-token-for-tests", "webhook-secret"

    def __init__(self):
        super().__init__()
        self.updates, self.answered_taps = [], []

    def config(self, **more):
        return {"token": self.token, "secret_token": self.secret, "base_url": self.url, **more}

    def error(self, status, description, **parameters):
        body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}
        return JSONResponse(body, status)

    async def answer(self, request):
        method, body, result = request.path_params["method"], await request.json(), True
        if request.path_params["token"] != self.token:
            return self.error(401, "Unauthorized")
        if method == "sendMessage":
            keys = [key for row in body.get("reply_markup", {}).get("inline_keyboard", []) for key in row]
            if not 1 <= len(body["text"].strip()) <= 4096:
                return self.error(400, "Bad Request: message is too long")
            if not all(1 <= len(key["callback_data"].encode()) <= 64 for key in keys):
                return self.error(400, "Bad Request: BUTTON_DATA_INVALID")
            return await self.deliver(body, {"ok": True, "result": {"message_id": next(self.ids)}})
        if method == "getUpdates":
            self.updates = [update for update in self.updates if update["update_id"] >= body.get("offset", 0)]
            with suppress(TimeoutError):
                await asyncio.wait_for(until(lambda: self.updates), 0.1)
            result = self.updates[:100]
        elif method == "getMe":
            result = {"id": 7001, "is_bot": True, "first_name": "Salon", "username": "SalonBot"}
        elif method == "answerCallbackQuery":
            self.answered_taps.append(body["callback_query_id"])
        else:
            return self.error(404, "Not Found")
        return JSONResponse({"ok": True, "result": result})

    def update(self, text=None, *, user=42, chat=None, **more):
        where = {"id": chat, "type": "supergroup"} if chat else {"id": user, "type": "private"}
        message = {"message_id": next(self.ids), "date": SENT_AT, "chat": where, "from": {"id": user, "is_bot": False}}
        return {"update_id": next(self.ids), "message": message | ({"text": text} if text else {}) | more}

    def tap(self, sent, place, *, user=42):
        data = sent["reply_markup"]["inline_keyboard"][place][0]["callback_data"]
        message = {"message_id": 1, "date": 0, "chat": {"id": sent["chat_id"]}}
        query = {"id": str(next(self.ids)), "from": {"id": user}, "message": message, "data": data}
        return {"update_id": next(self.ids), "callback_query": query}

    async def post(self, client, update, secret=secret):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        return (await client.post("/v1/channels/telegram", content=json.dumps(update), headers=headers)).status_code


class WhatsAppServer(_Platform):
    path = "/v25.0/{number}/messages"
    token, secret = "EAAG-access-token-for-tests", "app-secret-for-tests"

    def config(self, **more):
        secrets = {"access_token": self.token, "app_secret": self.secret, "verify_token": "verify-me"}
        return {"phone_number_id": 1065, "base_url": f"{self.url}/v25.0", **secrets, **more}

    def error(self, status, code, message):
        return JSONResponse({"error": {"message": message, "type": "OAuthException", "code": code}}, status)

    async def answer(self, request):
        body = await request.json()
        if request.headers.get("authorization") != f"Bearer {self.token}":
            return self.error(401, 190, f"Malformed access token {request.headers.get('authorization')}")
        if body["messaging_product"] != "whatsapp" or not all(0 < len(value) <= most for value, most in _limits(body)):
            return self.error(400, 131009, "Parameter value is not valid")
        accepted = {"messaging_product": "whatsapp", "messages": [{"id": f"wamid.{next(self.ids)}"}]}
        return await self.deliver(body | {"number": request.path_params["number"]}, accepted)

    def item(self, kind, content, sender="966500000001"):
        return {
            "from": sender,
            "id": f"wamid.{next(self.ids)}=",
            "timestamp": str(SENT_AT),
            "type": kind,
            kind: content,
        }

    def text(self, body, sender="966500000001"):
        return self.item("text", {"body": body}, sender)

    def entry(self, *messages, number="1065", **more):
        value = {"messaging_product": "whatsapp", "metadata": {"phone_number_id": number}, "messages": messages, **more}
        return {"id": "102290", "changes": [{"field": "messages", "value": value}]}

    async def post(self, client, *entries, secret=secret):
        body = json.dumps({"object": "whatsapp_business_account", "entry": entries}).encode()
        headers = {"X-Hub-Signature-256": f"sha256={hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()}"}
        return (await client.post("/v1/channels/whatsapp", content=body, headers=headers)).status_code


def _limits(body):
    yield body["biz_opaque_callback_data"], 512
    if body["type"] == "text":
        yield body["text"]["body"], 4096
        return
    interactive = body["interactive"]
    action = interactive["action"]
    if interactive["type"] == "button":
        yield from [(interactive["body"]["text"], 1024), (action["buttons"], 3)]
        for button in action["buttons"]:
            yield from [(button["reply"]["id"], 256), (button["reply"]["title"], 20)]
    else:
        rows = [row for section in action["sections"] for row in section["rows"]]
        yield from [(interactive["body"]["text"], 4096), (action["button"], 20), (rows, 10)]
        for row in rows:
            yield from [(row["id"], 200), (row["title"], 24), (row.get("description", "-"), 72)]


async def stored(runtime, session, kind):
    return [event for event in await runtime.events(session) if event["type"] == kind]
