"""What a toolbox makes of an answer: its status, its pages, and the tools that call nothing."""

import pytest

from tests.support.api import CALLER, Answer, Api, SkippingClock, failure_of, toolbox_for
from turnout import Runtime
from turnout.attachments import Attachment
from turnout.errors import Code, RequestError

PAGED = {"input": {"properties": {"cursor": {"type": "string"}}}, "pages": {"param": "cursor", "next": "meta.token"}}
WRITE = {"http": {"method": "POST", "path": "/things"}}
FILE = {"type": "string", "format": "binary"}
PHOTO = Attachment("picture", "0123456789abcdef", "image/png", 'my "cat".png', data=b"\x89PNG\xff\x00")


async def run(answer, tool=None, arguments=None, **options):
    tools = {"t": {"description": "T.", "http": {"path": "/things"}, **(tool or {})}}
    async with Api(answer) as api, toolbox_for({"base_url": api.url, "tools": tools}) as toolbox:
        toolbox.serve_attachments(fetch)
        returned = await toolbox.run("t", arguments or {}, CALLER, **options)
    return returned, api.requests[0]


async def fetch(session, attachment_id):
    if (session, attachment_id) != (CALLER.session_id, PHOTO.id):
        raise RequestError("there is none")
    return PHOTO


@pytest.mark.parametrize(("answer", "accepted"), [(Answer(202), True), (Answer(202, b"<"), True), (Answer(201), False)])
async def test_202_is_a_success_that_says_so(answer, accepted):
    assert (await run(answer, WRITE))[0].accepted is accepted


@pytest.mark.parametrize(("wait", "sent"), [("7", 2), ("29", 1)])
async def test_a_write_that_got_429_is_sent_again_after_the_wait_if_that_leaves_it_time(wait, sent):
    clock = SkippingClock()
    async with Api(Answer(429, headers={"Retry-After": wait}), Answer(500)) as api:
        service = {"base_url": api.url, "tools": {"t": {"description": "T.", **WRITE}}}
        async with toolbox_for(service, clock=clock) as box:
            error = await failure_of(box.call("t", {}, CALLER))
    assert (len(api.requests), clock.pauses, error.lost) == (sent, [7] * (sent - 1), sent == 2)


@pytest.mark.parametrize(
    ("answer", "more"),
    [
        (Answer(body=[1], headers={"Link": '</things?page=2>; rel="next"'}), True),
        (Answer(body=[1], headers={"Link": '</things?page=1>; rel="prev"'}), False),
        (Answer(body={"data": [1], "has_more": True}), True),
        (Answer(body={"data": [1], "has_more": False, "next_cursor": "a"}), False),
        (Answer(body={"data": [1], "nextPageToken": "a"}), True),
        (Answer(body={"data": [1], "next_page": None}), False),
        (Answer(body={"data": [1], "links": {"next": "/things?page=2"}}), True),
        (Answer(body={"data": [1], "meta": {"pagination": {"page": 1, "total_pages": 3}}}), True),
        (Answer(body={"data": [1], "page": 3, "total_pages": 3}), False),
        (Answer(body={"data": [1], "total": 450, "next": "2030-01-02"}), False),
    ],
)
async def test_an_answer_that_says_there_is_more_is_noticed_whatever_fields_are_kept(answer, more):
    assert (await run(answer, {"fields": ["data"]}))[0].more is more


async def test_the_next_page_s_value_outlives_fields_and_a_sensitive_name():
    returned, _ = await run(Answer(body={"data": [1], "meta": {"token": "abc", "ms": 3}}), PAGED | {"fields": ["data"]})
    assert (returned.value, returned.more) == ({"data": [1], "meta": {"token": "abc"}}, True)


async def test_a_whole_answer_has_what_fields_and_bindings_would_drop():
    body = {"total": 5, "customer": CALLER.sender_id, "note": "n"}
    tool = {"fields": ["total", "customer"], "bind": {"customer": "sender.id"}}
    assert (await run(Answer(body=body), tool))[0].value == {"total": 5}
    assert (await run(Answer(body=body), tool, whole=True))[0].value == body


async def test_a_whole_answer_loses_only_the_credential_that_fetched_it():
    tools = {"t": {"description": "T.", "http": {"path": "/things"}}}
    async with (
        Api(Answer(body={"seen": ["Bearer long-enough-key"], "password": "kept"})) as api,
        toolbox_for({"base_url": api.url, "auth": {"bearer": "long-enough-key"}, "tools": tools}) as toolbox,
    ):
        fact = await toolbox.call("t", {}, CALLER, whole=True)
    assert fact == {"seen": ["Bearer [redacted]"], "password": "kept"}


async def test_fixed_answers_and_documents_call_no_backend():
    answers = {"delivery": {"examples": "Do you deliver?", "reply": "Yes, {always}."}}
    async with toolbox_for({"answers": answers, "documents": "help", "bind": {"who": "sender.id"}}) as toolbox:
        toolbox.serve_documents(lambda service, query: {"sources": [service, query]})
        assert await toolbox.call("delivery", {}, CALLER) == {"answer": "Yes, {always}."}
        assert await toolbox.call("api.search_documents", {"query": "q"}, CALLER) == {"sources": ["api", "q"]}
        assert not toolbox.is_personal("delivery")


@pytest.mark.parametrize(
    ("http", "content_type", "content"),
    [
        ({}, "application/json", b'{"photo":"iVBOR/8A"}'),
        ({"body": "photo", "content_type": "image/*"}, "image/png", PHOTO.data),
        (
            {"content_type": "multipart/form-data"},
            "multipart/form-data",
            b'name="photo"; filename="my %22cat%22.png"\r\nContent-Type: image/png\r\n\r\n' + PHOTO.data + b"\r\n",
        ),
    ],
)
async def test_a_binary_argument_sends_the_attachment(http, content_type, content):
    tool = {"input": {"properties": {"photo": FILE}}, "http": WRITE["http"] | http}
    _, request = await run(Answer(), tool, {"photo": PHOTO.reference})
    assert request.headers["content-type"].startswith(content_type)
    assert content in request.body


async def test_a_reference_is_followed_only_for_a_file_and_only_within_the_session():
    tool = WRITE | {"input": {"properties": {"note": {"type": "string"}, "files": {"items": FILE}}}}
    _, request = await run(Answer(), tool, {"note": PHOTO.reference, "files": [PHOTO.reference]})
    assert request.json == {"note": PHOTO.reference, "files": ["iVBOR/8A"]}
    error = await failure_of(run(Answer(), tool, {"files": ["attachment:" + "f" * 16]}))
    assert (error.code, error.lost) == (Code.ARGUMENT_INVALID, False)


async def test_a_function_gets_an_attachment_as_bytes():
    def measure(photo: bytes) -> bool:
        return photo == PHOTO.data

    async with toolbox_for({}, functions=[measure]) as toolbox:
        toolbox.serve_attachments(fetch)
        assert await toolbox.call("measure", {"photo": PHOTO.reference}, CALLER) is True


async def test_a_record_s_id_is_no_credential_whatever_it_is_called():
    schema = {"properties": {"authorization": {"type": "string"}}, "required": ["authorization"]}
    tools = {
        "hold": {"description": "Show a hold.", "input": schema, "http": {"path": "/holds/{authorization}"}},
        "other": {"description": "Show the rest.", "input": schema, "http": {"path": "/holds"}},
    }
    async with Api() as api:
        services = {"bank": {"base_url": api.url, "tools": tools}}
        async with Runtime.open({"version": 1, "routing": {"encoder": "none"}, "services": services}) as runtime:
            results = [await runtime.invoke(name, {"authorization": "h_1"}) for name in tools]
    assert [result.error and result.error.code for result in results] == [None, Code.ARGUMENT_SENSITIVE]
    assert [request.target for request in api.requests] == ["/holds/h_1"]
