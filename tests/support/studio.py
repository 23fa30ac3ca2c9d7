"""What Studio's tests share: a client for its routes, a few assistants, and an operator's hands."""

import yaml

from tests.support.serving import serving
from turnout import Runtime, tool
from turnout.channels.protocol import DeliveryError
from turnout.demo.assistant import open_demo
from turnout.testing import ManualClock

OPERATORS = {"layla": {"key": "laylas-key", "roles": ["manager"]}, "sami": {"key": "samis-key"}}
LAYLA, SAMI = OPERATORS["layla"]["key"], OPERATORS["sami"]["key"]
NEEDS_A_MANAGER = {"cancel": {"rules": [{"when": "true", "approval": "manager"}]}}
PLEA = "I want to talk to a person"


class Routes:
    """Calls `/studio/api`, and fails on any status but the one that is expected."""

    def __init__(self, client, key=None):
        self.client, self._headers = client, {"Authorization": f"Bearer {key}"} if key else {}

    @classmethod
    async def of(cls, stack, runtime, key=None, **keys):
        return cls(await stack.enter_async_context(serving(runtime, **keys)), key)

    def signed_in(self, key):
        return Routes(self.client, key)

    async def call(self, method, path, body=None, *, refused=None, **query):
        url = f"/studio/api/{path}"
        response = await self.client.request(method, url, params=query, json=body, headers=self._headers)
        assert response.status_code == refused if refused else response.is_success, response.text
        return response.json() if response.content else None

    async def get(self, path, **query):
        return await self.call("GET", path, **query)

    async def post(self, path, body=None, **query):
        return await self.call("POST", path, body, **query)

    async def found(self, search):
        return sorted(session["id"] for session in (await self.get("sessions", search=search))["sessions"])


class Pager:
    """A channel that fails as `trouble` says: "permanent" or "passing"."""

    max_length = 1000

    def __init__(self):
        self.sent, self.trouble = [], None

    async def send(self, reply):
        if self.trouble:
            raise DeliveryError("the pager is switched off", permanent=self.trouble == "permanent")
        self.sent.append(reply.text)


async def start_demo(stack, **options):
    clock = ManualClock("2030-05-01T09:00Z")
    config = await stack.enter_async_context(open_demo(clock=clock))
    config["routing"] = {"encoder": "none"}
    return await stack.enter_async_context(Runtime.open(config, clock=clock, **options))


def help_desk(folder, lessons="lessons.yml"):
    """A configuration file of three fixed answers, which names a lessons file."""
    answers = {
        "delivery": {"examples": ["Do you deliver abroad?", "How long does shipping take?"], "reply": "Two days."},
        "returns": {"examples": ["Can I return an item?", "What is your refund policy?"], "reply": "Within a month."},
        "hours": {"examples": ["When are you open?", "What are your opening hours?"], "reply": "Nine to five."},
    }
    routing = {"encoder": "none", **({"lessons": lessons} if lessons else {})}
    path = folder / "turnout.yml"
    path.write_text(yaml.safe_dump({"version": 1, "routing": routing, "services": {"help": {"answers": answers}}}))
    return path


def twin_tools():
    """Two tools that fit "Show the ledger" equally well."""

    @tool(effect="read", examples=["Show the ledger"])
    async def north():
        """Look something up."""

    @tool(effect="read", examples=["Show the ledger"])
    async def south():
        """Look something up."""

    return [north, south]


async def endings(runtime, session="s"):
    return [event["id"] for event in await runtime.events(session) if event["type"] == "turn_ended"]


async def write(page, text, box="Message"):
    await page.get_by_role("textbox", name=box, exact=True).fill(text)
    await page.keyboard.press("Enter")


async def press(page, name, role="button"):
    await page.get_by_role(role, name=name, exact=role == "button").click()


def replies(page):
    return page.locator(".reply .bubble")
