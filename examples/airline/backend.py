"""The airline's own API, which knows nothing of Turnout. It keeps its records in memory.

It checks whose trip it is and nothing else: the fare rules are in turnout.yml. The members are M-1 and M-2.
"""

from datetime import UTC, date, datetime, timedelta
from typing import Literal

import uvicorn
from fastapi import FastAPI, HTTPException
from pydantic import BaseModel

TIERS = {"M-1": "blue", "M-2": "gold"}


class Trip(BaseModel):
    id: str
    member: str
    to: str
    day: date
    fare: Literal["saver", "standard", "flex"]
    price: float
    booked_at: datetime
    travellers: int = 1
    bags: int = 0
    delay_minutes: int = 0
    voucher: float = 0
    cancelled: bool = False


class Request(BaseModel):
    member: str


class Change(Request):
    day: date


class Bags(Request):
    bags: int


class Claim(Request):
    amount: float


def sample_trips() -> dict[str, Trip]:
    now = datetime.now(UTC)

    def trip(number: int, member: str, to: str, in_days: int, **more: object) -> Trip:
        day, booked_at = now.date() + timedelta(in_days), now - timedelta(30)
        return Trip(id=f"T-{number}", member=member, to=to, day=day, booked_at=booked_at, **more)

    trips = [
        trip(101, "M-1", "Cairo", 10, fare="saver", price=640),
        trip(102, "M-1", "Amman", 20, fare="flex", price=1150, bags=1),
        trip(103, "M-1", "Muscat", -3, fare="standard", price=1400, travellers=2, delay_minutes=260),
        trip(201, "M-2", "Tunis", 15, fare="flex", price=6200, travellers=2),
    ]
    return {each.id: each for each in trips}


def create_app() -> FastAPI:
    app = FastAPI(title="Airline")
    trips = sample_trips()

    @app.get("/member")
    async def get_member(member: str) -> dict[str, str]:
        if member not in TIERS:
            raise HTTPException(404, "There is no such member.")
        return {"tier": TIERS[member]}

    @app.get("/trips")
    async def my_trips(member: str) -> list[Trip]:
        return [trip for trip in trips.values() if trip.member == member and not trip.cancelled]

    @app.get("/trips/{trip}")
    async def get_trip(trip: str, member: str) -> Trip:
        if trip not in trips or trips[trip].member != member:
            raise HTTPException(404, "You have no such trip.")
        return trips[trip]

    @app.post("/trips/{trip}/change")
    async def change_trip(trip: str, change: Change) -> Trip:
        (await get_trip(trip, change.member)).day = change.day
        return trips[trip]

    @app.post("/trips/{trip}/cancel")
    async def cancel_trip(trip: str, request: Request) -> Trip:
        (await get_trip(trip, request.member)).cancelled = True
        return trips[trip]

    @app.post("/trips/{trip}/bags")
    async def add_bags(trip: str, added: Bags) -> Trip:
        (await get_trip(trip, added.member)).bags += added.bags
        return trips[trip]

    @app.post("/trips/{trip}/voucher")
    async def claim_voucher(trip: str, claim: Claim) -> Trip:
        (await get_trip(trip, claim.member)).voucher += claim.amount
        return trips[trip]

    return app


if __name__ == "__main__":
    uvicorn.run(create_app(), host="127.0.0.1", port=8401)
