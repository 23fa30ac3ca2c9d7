"""Loopback stand-ins for Telegram's Bot API and the WhatsApp Cloud API, with their documented limits."""

import asyncio
import hashlib
import hmac
import itertools
import json
import re
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from turnout.server.app import listen

SENT_AT = 1903856400  # 2030-05-01T09:00Z
BARE = {"version": 1, "routing": {"encoder": "none"}}
PNG = b"\x89PNG\r\n\x1a\n" + bytes(40)
_MARKUPS = [
    set(),
    {"inline_keyboard"},
    {"inline_keyboard", "force_reply"},
    {"force_reply"},
    {"force_reply", "selective"},
]


async def until(condition):
    """Waits for something that happens in another task, and gives the condition's value."""
    async with asyncio.timeout(60):
        while True:
            value = condition()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await asyncio.sleep(0.01)


class Receiver:
    """A server that keeps what is posted to its `path`."""

    def __init__(self):
        self.sent, self.failures = [], []
        self.attempts = 0
        self.before_answer = None
        self.ids = itertools.count(1)
        self.sent_ids, self.typing, self.files, self.downloads = [], [], {}, []
        self.now = lambda: SENT_AT

    def file_routes(self):
        return []

    @asynccontextmanager
    async def running(self):
        app = Starlette(routes=[Route(self.path, self.answer, methods=["POST"]), *self.file_routes()])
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

    def upload(self, data):
        """Gives a file's id, as when a person has sent it. In place of bytes, a response is given as it is."""
        self.files[file_id := str(next(self.ids))] = data
        return file_id

    def content(self, file_id):
        self.downloads.append(file_id)
        data = self.files.get(file_id, Response(status_code=404))
        return Response(data) if isinstance(data, bytes) else data

    async def deliver(self, message, accepted, message_id):
        self.attempts += 1
        if self.failures and (failure := self.failures.pop(0)):
            return failure
        self.sent.append(message)
        self.sent_ids.append(message_id)
        if self.before_answer:
            await self.before_answer()
        return JSONResponse(accepted)


class TelegramServer(Receiver):
    path = "/bot{token}/{method}"
    token, secret = "7001:AAE-bot-token-for-tests", "webhook-secret"

    def __init__(self):
        super().__init__()
        self.updates, self.answered_taps = [], []
        self.supergroups, self.blocked_by = {}, set()

    def file_routes(self):
        async def download(request):
            known = request.path_params["token"] == self.token
            return self.content(request.path_params["id"]) if known else self.error(404, "Not Found")

        return [Route("/file/bot{token}/documents/{id}", download)]

    def config(self, **more):
        return {"token": self.token, "secret_token": self.secret, "base_url": self.url, **more}

    def error(self, status, description, **parameters):
        body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}
        return JSONResponse(body, status)

    async def answer(self, request):
        method, body, result = request.path_params["method"], await request.json(), True
        if request.path_params["token"] != self.token:
            return self.error(401, "Unauthorized")
        if moved := self.supergroups.get(body.get("chat_id")):
            return self.error(
                400, "Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=moved
            )
        if method in ("sendMessage", "sendChatAction") and not isinstance(body.get("chat_id"), int):
            return self.error(400, "Bad Request: chat not found")
        if method == "sendMessage":
            if body["chat_id"] in self.blocked_by:
                return self.error(403, "Forbidden: bot was blocked by the user")
            if body.get("reply_markup", {}).keys() not in _MARKUPS:
                return self.error(400, "Bad Request: can't parse reply keyboard markup JSON object")
            keys = [key for row in body.get("reply_markup", {}).get("inline_keyboard", []) for key in row]
            if not body["text"].strip():
                return self.error(400, "Bad Request: message text is empty")
            if len(body["text"].strip()) > 4096:
                return self.error(400, "Bad Request: message is too long")
            if not all(1 <= len(key["callback_data"].encode()) <= 64 for key in keys):
                return self.error(400, "Bad Request: BUTTON_DATA_INVALID")
            sent = {"message_id": next(self.ids), "chat": {"id": body["chat_id"]}}
            return await self.deliver(body, {"ok": True, "result": sent}, sent["message_id"])
        if method == "getUpdates":
            self.updates = [update for update in self.updates if update["update_id"] >= body.get("offset", 0)]
            with suppress(TimeoutError):
                await asyncio.wait_for(until(lambda: self.updates), 0.1)
            result = self.updates[:100]
        elif method == "getFile":
            if (file_id := body["file_id"]) not in self.files:
                return self.error(400, "Bad Request: invalid file_id")
            if isinstance(self.files[file_id], bytes) and len(self.files[file_id]) > 20 * 1024 * 1024:
                return self.error(400, "Bad Request: file is too big")
            result = {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}
        elif method == "sendChatAction" and body["action"] == "typing":
            self.typing.append(body)
        elif method == "getMe":
            result = {"id": 7001, "is_bot": True, "first_name": "Salon", "username": "SalonBot"}
        elif method == "answerCallbackQuery":
            self.answered_taps.append(body["callback_query_id"])
        else:
            return self.error(404, "Not Found")
        return JSONResponse({"ok": True, "result": result})

    def update(self, text=None, *, user=42, chat=None, **more):
        where = {"id": chat, "type": "supergroup"} if chat else {"id": user, "type": "private"}
        message = {"message_id": next(self.ids), "date": int(self.now()), "chat": where, "from": {"id": user}}
        return {"update_id": next(self.ids), "message": message | ({"text": text} if text else {}) | more}

    def tap(self, sent, place, *, user=42):
        data = sent["reply_markup"]["inline_keyboard"][place][0]["callback_data"]
        message = {"message_id": 1, "date": 0, "chat": {"id": sent["chat_id"]}}
        query = {"id": str(next(self.ids)), "from": {"id": user}, "message": message, "data": data}
        return {"update_id": next(self.ids), "callback_query": query}

    async def post(self, client, update, secret=secret):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        return (await client.post("/v1/channels/telegram", content=json.dumps(update), headers=headers)).status_code


class WhatsAppServer(Receiver):
    path = "/v25.0/{number}/messages"
    token, secret = "EAAG-access-token-for-tests", "app-secret-for-tests"

    def __init__(self):
        super().__init__()
        self.templates = {}
        """The approved ones, by name and language, with the number of parameters that each takes."""
        self.last_heard = None
        """When each person last wrote. Set it to a dict to have the 24 hours kept to."""
        self.statuses = []
        """Failures that are yet to be posted."""
        self.media_urls = {}

    def file_routes(self):
        async def find(request):
            if (media_id := request.path_params["id"]) not in self.files:
                return self.refusal(request) or self.error(400, 100, "Unsupported get request.")
            url = self.media_urls.get(media_id, f"{self.url}/redirect/{media_id}")
            return self.refusal(request) or JSONResponse({"url": url, "id": media_id, "messaging_product": "whatsapp"})

        async def redirect(request):
            return RedirectResponse(f"/attachments/{request.path_params['id']}")

        async def download(request):
            return self.refusal(request) or self.content(request.path_params["id"])

        return [Route("/v25.0/{id}", find), Route("/redirect/{id}", redirect), Route("/attachments/{id}", download)]

    def refusal(self, request):
        if request.headers.get("authorization") != f"Bearer {self.token}":
            return self.error(401, 190, f"Malformed access token {request.headers.get('authorization')}")

    def failure(self, sent, message_id, code):
        tracking, errors = sent["biz_opaque_callback_data"], [{"code": code, "title": "It failed"}]
        status = {"id": message_id, "status": "failed", "timestamp": str(int(self.now())), "errors": errors}
        return status | {"biz_opaque_callback_data": tracking}

    def config(self, **more):
        secrets = {"access_token": self.token, "app_secret": self.secret, "verify_token": "verify-me"}
        return {"phone_number_id": 1065, "base_url": f"{self.url}/v25.0", **secrets, **more}

    def error(self, status, code, message):
        return JSONResponse({"error": {"message": message, "type": "OAuthException", "code": code}}, status)

    async def answer(self, request):
        body = await request.json()
        if refusal := self.refusal(request):
            return refusal
        if body.get("messaging_product") != "whatsapp":
            return self.error(400, 100, "(#100) The parameter messaging_product is required.")
        if "typing_indicator" in body:
            if body["status"] != "read" or not body["message_id"].startswith("wamid."):
                return self.error(400, 131009, "Parameter value is not valid")
            self.typing.append(body)
            return JSONResponse({"success": True})
        if not _has_recipient(body) or not all(0 < len(value) <= most for value, most in _limits(body)):
            return self.error(400, 131009, "Parameter value is not valid")
        if code := self.mistake_in(body):
            return self.error(400, code, "The message is not valid")
        accepted = {"messaging_product": "whatsapp", "messages": [{"id": (message_id := f"wamid.{next(self.ids)}")}]}
        too_late = self.last_heard is not None and self.now() - self.last_heard.get(body.get("to"), 0) >= 24 * 3600
        if too_late and body["type"] != "template":
            self.statuses.append(self.failure(body, message_id, 131047))
            return JSONResponse(accepted)
        return await self.deliver(body | {"number": request.path_params["number"]}, accepted, message_id)

    def mistake_in(self, body):
        if template := body.get("template"):
            texts = [one["text"] for part in template.get("components", []) for one in part["parameters"]]
            expected = self.templates.get((template["name"], template["language"]["code"]))
            if expected != len(texts):
                return 132001 if expected is None else 132000
            return 132018 if any(gap in text for text in texts for gap in ("\n", "\t", " " * 5)) else None
        action = body.get("interactive", {}).get("action", {})
        names = [one["reply"][key] for one in action.get("buttons", []) for key in ("id", "title")]
        names += [row["id"] for section in action.get("sections", []) for row in section["rows"]]
        in_a_group = body["type"] == "interactive" and body["recipient_type"] == "group"
        return 131009 if in_a_group or len(set(names)) < len(names) else None

    def item(self, kind, content, sender="966500000001"):
        if self.last_heard is not None:
            self.last_heard[sender] = self.now()
        return {
            "from": sender,
            "id": f"wamid.{next(self.ids)}=",
            "timestamp": str(int(self.now())),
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


def _has_recipient(body):
    """A phone number or a group goes in `to`, and a user id in `recipient`."""
    if body["recipient_type"] == "group":
        return bool(body.get("to"))
    return re.fullmatch(r"\+?[\d ()-]+", body.get("to", "")) or re.fullmatch(r"[A-Z]{2}\..+", body.get("recipient", ""))


def _limits(body):
    yield body["biz_opaque_callback_data"], 512
    if body["type"] == "template":
        return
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


async def paced(world, platform, number):
    """That message, with time passing for the platform's rates and for retries."""

    def arrived():
        if len(platform.sent) >= number:
            return True
        world.clock.advance(0.5)

    await until(arrived)
    return platform.sent[number - 1]


class Pager:
    """An application's own channel."""

    def __init__(self, max_length=1000):
        self.max_length = max_length
        self.sent, self.failures, self.gates = [], {}, {}

    async def send(self, reply):
        if reply.chat in self.gates:
            await self.gates[reply.chat]()
        if reply.text in self.failures:
            raise self.failures.pop(reply.text)
        self.sent.append(reply)
        return f"page-{len(self.sent)}"

    def texts(self, chat):
        return [reply.text for reply in self.sent if reply.chat == chat]
