"""The building's own API, which knows nothing of Turnout. It keeps its records in memory.

A resident's id is the number of their apartment, such as A-101.
"""

from collections import Counter
from typing import Any, Literal

import uvicorn
from fastapi import FastAPI, HTTPException
from pydantic import BaseModel

HOURS = {"gym": ("05:30", "23:00"), "pool": ("07:00", "21:00"), "laundry": ("08:00", "22:00")}
SERVICE_CHARGE = 450
CALL_OUT_FEE = 75


class Fault(BaseModel):
    resident: str
    trade: str


class Ticket(Fault):
    id: str
    open: bool = True


class Parcel(BaseModel):
    apartment: str


class Notice(BaseModel):
    utility: str
    date: str


def create_app() -> FastAPI:
    app = FastAPI(title="Residence")
    tickets: dict[str, Ticket] = {}
    parcels: Counter[str] = Counter()
    notices: list[Notice] = []

    @app.get("/facilities/{facility}")
    async def facility_hours(facility: Literal["gym", "pool", "laundry"]) -> dict[str, str]:
        opens, closes = HOURS[facility]
        return {"opens": opens, "closes": closes}

    @app.get("/emergency")
    async def emergency_contact() -> dict[str, str]:
        return {"extension": "100"}

    @app.post("/tickets")
    async def report_fault(fault: Fault) -> Ticket:
        ticket = Ticket(id=f"R-{len(tickets) + 1}", resident=fault.resident, trade=fault.trade)
        tickets[ticket.id] = ticket
        return ticket

    @app.get("/tickets")
    async def repair_queue(trade: str | None = None) -> dict[str, list[Ticket]]:
        return {"tickets": [ticket for ticket in tickets.values() if ticket.open and trade in (None, ticket.trade)]}

    @app.get("/tickets/{ticket}")
    async def repair_status(ticket: str, resident: str) -> Ticket:
        if ticket not in tickets or tickets[ticket].resident != resident:
            raise HTTPException(404, "You have no such ticket.")
        return tickets[ticket]

    @app.post("/tickets/{ticket}/close")
    async def close_ticket(ticket: str) -> Ticket:
        if ticket not in tickets:
            raise HTTPException(404, "There is no such ticket.")
        tickets[ticket].open = False
        return tickets[ticket]

    @app.get("/parcels")
    async def my_parcels(resident: str) -> dict[str, int]:
        return {"waiting": parcels[resident]}

    @app.post("/parcels")
    async def log_parcel(parcel: Parcel) -> Parcel:
        parcels[parcel.apartment] += 1
        return parcel

    @app.get("/balance")
    async def balance(resident: str) -> dict[str, int]:
        call_outs = sum(ticket.resident == resident and not ticket.open for ticket in tickets.values())
        return {"amount": SERVICE_CHARGE + CALL_OUT_FEE * call_outs}

    @app.get("/notices")
    async def read_notices() -> dict[str, Any]:
        return {"notices": notices}

    @app.post("/notices")
    async def announce_outage(notice: Notice) -> Notice:
        notices.append(notice)
        return notice

    return app


if __name__ == "__main__":
    uvicorn.run(create_app(), host="127.0.0.1", port=8400)
