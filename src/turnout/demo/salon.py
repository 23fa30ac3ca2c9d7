"""The salon's diary. It lives in memory, and knows nothing of HTTP or of Turnout."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from http import HTTPStatus
from itertools import count
from typing import Any

OPENS, CLOSES = time(9), time(22)
VISIT = timedelta(minutes=30)
PRICES = {"haircut": 60, "massage": 180, "consultation": 40}

Fields = Mapping[str, Any]


class RefusedError(Exception):
    """The message reaches the customer, whose language the API does not know, so it is given in both."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Booking:
    id: str
    customer: str
    starts: datetime
    service: str
    name: str | None

    def shown(self) -> dict[str, Any]:
        day, hour = self.starts.date().isoformat(), f"{self.starts:%H:%M}"
        return {"id": self.id, "date": day, "time": hour, "service": self.service, "name": self.name}


class Salon:
    """Each public method takes a request's fields and returns its answer."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self.bookings: dict[str, Booking] = {}
        self._now = now
        self._numbers = count(1001)

    def availability(self, fields: Fields) -> dict[str, Any]:
        opens = self._moment({**fields, "time": OPENS.isoformat()})
        visits = (datetime.combine(opens, CLOSES, opens.tzinfo) - opens) // VISIT
        starts = (opens + VISIT * number for number in range(visits))
        free = [f"{start:%H:%M}" for start in starts if start > self._now() and not self._taken(start)]
        return {"date": opens.date().isoformat(), "times": free}

    def book(self, fields: Fields) -> dict[str, Any]:
        customer, service, starts = _text(fields, "customer"), _service(fields), self._free_start(fields)
        name = _text(fields, "name") if fields.get("name") else None
        return self._keep(Booking(f"B-{next(self._numbers)}", customer, starts, service, name))

    def reschedule(self, fields: Fields) -> dict[str, Any]:
        booking = self._own_booking(fields)
        return self._keep(replace(booking, starts=self._free_start(fields, moving=booking)))

    def cancel(self, fields: Fields) -> dict[str, Any]:
        return self.bookings.pop(self._own_booking(fields).id).shown()

    def my_bookings(self, fields: Fields) -> dict[str, Any]:
        customer = _text(fields, "customer")
        own = [booking for booking in self.bookings.values() if booking.customer == customer]
        return {"bookings": [booking.shown() for booking in sorted(own, key=lambda booking: booking.starts)]}

    def opening_hours(self, fields: Fields) -> dict[str, Any]:
        return {"opens": f"{OPENS:%H:%M}", "closes": f"{CLOSES:%H:%M}"}

    def prices(self, fields: Fields) -> dict[str, Any]:
        services = [_service(fields)] if "service" in fields else list(PRICES)
        return {"prices": [{"service": service, "riyals": PRICES[service]} for service in services]}

    def _keep(self, booking: Booking) -> dict[str, Any]:
        self.bookings[booking.id] = booking
        return booking.shown()

    def _own_booking(self, fields: Fields) -> Booking:
        customer, booking = _text(fields, "customer"), self.bookings.get(_text(fields, "booking_id"))
        if booking is None or booking.customer != customer:
            raise RefusedError(HTTPStatus.NOT_FOUND, "You have no such booking. لا يوجد لديك حجز بهذا الرقم.")
        return booking

    def _moment(self, fields: Fields) -> datetime:
        try:
            day, hour = date.fromisoformat(_text(fields, "date")), time.fromisoformat(_text(fields, "time"))
        except ValueError:
            raise RefusedError(HTTPStatus.BAD_REQUEST, "date must be YYYY-MM-DD, and time HH:mm") from None
        return datetime.combine(day, hour, self._now().tzinfo)

    def _free_start(self, fields: Fields, moving: Booking | None = None) -> datetime:
        starts = self._moment(fields)
        if starts <= self._now():
            raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, "That time has passed. هذا الوقت قد مضى.")
        if starts.time() < OPENS or datetime.combine(starts, CLOSES, starts.tzinfo) - starts < VISIT:
            hours = f"{OPENS:%H:%M}-{CLOSES:%H:%M}"
            raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, f"We are open {hours}. ساعات العمل {hours}.")
        if self._taken(starts, moving):
            raise RefusedError(HTTPStatus.CONFLICT, "That time is taken. هذا الوقت محجوز.")
        return starts

    def _taken(self, starts: datetime, moving: Booking | None = None) -> bool:
        return any(abs(other.starts - starts) < VISIT for other in self.bookings.values() if other is not moving)


def _text(fields: Fields, name: str) -> str:
    value = fields.get(name)
    if not isinstance(value, str) or not value:
        raise RefusedError(HTTPStatus.BAD_REQUEST, f"{name} must be given, as text")
    return value


def _service(fields: Fields) -> str:
    service = _text(fields, "service")
    if service not in PRICES:
        raise RefusedError(HTTPStatus.BAD_REQUEST, f"service must be one of {', '.join(PRICES)}")
    return service
