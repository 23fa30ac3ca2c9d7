from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import httpx2
import pytest

from turnout.demo.api import serve_salon
from turnout.demo.salon import Salon

VISIT = {"customer": "ana", "date": "2030-01-02", "time": "17:00", "service": "haircut"}


@pytest.fixture
def api():
    salon = Salon(lambda: datetime(2030, 1, 1, 20, 10, tzinfo=UTC))
    with serve_salon(salon) as url, httpx2.Client(base_url=url, trust_env=False) as client:
        yield client


def bookings(api, customer):
    return api.get("/bookings", params={"customer": customer}).json()["bookings"]


def free_times(api, day="2030-01-02"):
    return api.get("/availability", params={"date": day}).json()["times"]


def test_a_booking_holds_its_slot_until_it_is_moved_or_cancelled(api):
    path = "/bookings/" + api.post("/bookings", json=VISIT).json()["id"]
    assert "17:00" not in free_times(api)
    assert api.post("/bookings", json=VISIT | {"customer": "bo", "time": "16:45"}).status_code == 409

    assert api.patch(path, json=VISIT | {"time": "17:15"}).json()["time"] == "17:15"
    assert api.delete(path, params={"customer": "ana"}).status_code == 200
    assert "17:00" in free_times(api)
    assert bookings(api, "ana") == []


def test_of_many_who_want_one_slot_one_gets_it(api):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda who: api.post("/bookings", json=VISIT | {"customer": who}), "abcdefgh")
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 7


def test_customers_see_and_change_only_their_own_bookings(api):
    booked = api.post("/bookings", json=VISIT).json()
    assert bookings(api, "bo") == []
    assert api.delete(f"/bookings/{booked['id']}", params={"customer": "bo"}).status_code == 404
    assert api.patch(f"/bookings/{booked['id']}", json=VISIT | {"customer": "bo"}).status_code == 404
    assert bookings(api, "ana") == [booked]


def test_a_repeated_idempotency_key_changes_nothing(api):
    key = {"Idempotency-Key": "k1"}
    first, second = (api.post("/bookings", json=VISIT, headers=key) for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())
    assert api.post("/bookings", json=VISIT | {"time": "18:00"}, headers=key).status_code == 422
    assert len(bookings(api, "ana")) == 1


def test_times_that_have_passed_are_not_free(api):
    assert free_times(api, "2030-01-01") == ["20:30", "21:00", "21:30"]


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"date": "2030-01-01"}, 422, "passed"),
        ({"time": "21:45"}, 422, "open"),
        ({"time": "08:00"}, 422, "open"),
        ({"date": "2030-02-30"}, 400, "YYYY-MM-DD"),
        ({"service": "tattoo"}, 400, "haircut"),
        ({"customer": None}, 400, "customer"),
    ],
)
def test_a_refusal_names_its_cause(api, change, status, cause):
    answer = api.post("/bookings", json=VISIT | change)
    assert answer.status_code == status
    assert cause in answer.json()["error"]


def test_a_body_that_is_not_an_object_is_refused(api):
    assert [api.post("/bookings", content=body).status_code for body in (b"[]", b"{", b"\xff")] == [400] * 3
