"""Calendar arithmetic: every day that a way of naming one can mean. No reading means that there is no such day."""

from calendar import MONDAY, SUNDAY, monthrange
from datetime import date, timedelta

from hijridate import Gregorian, Hijri

_WEEK_STARTS = (SUNDAY, MONDAY)  # People differ, so a reading must hold under both.
_JUST_PASSED = timedelta(days=31)  # "March 10" said on March 17 is more likely a slip, or the past, than next year.
_RAMADAN = 9
_EID_DAYS = {10: range(1, 4), 12: range(9, 14)}


def exact(year: int, month: int, day: int) -> list[date]:
    try:
        return [date(year, month, day)]
    except ValueError:
        return []


def upcoming(today: date, month: int, day: int) -> list[date]:
    """A day and month with no year."""
    days = exact(today.year, month, day) + exact(today.year + 1, month, day)
    return _next_of(today, [found for found in days if found <= shift_month(today, 12)])


def shift_month(day: date, months: int) -> date:
    """The same day of another month, or that month's last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def month_days(day: date) -> list[date]:
    return [day.replace(day=number) for number in range(1, monthrange(day.year, day.month)[1] + 1)]


def day_of_month(today: date, day: int) -> list[date]:
    month = shift_month(today, 0 if day >= today.day else 1)
    return exact(month.year, month.month, day)


def following(today: date, weekday: int) -> date:
    return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)


def bare_weekday(today: date, weekday: int) -> list[date]:
    return [today, following(today, weekday)] if weekday == today.weekday() else [following(today, weekday)]


def weekday_in_week(today: date, weekday: int, weeks_ahead: int) -> list[date]:
    return [
        today + timedelta(weeks=weeks_ahead, days=(weekday - first) % 7 - (today.weekday() - first) % 7)
        for first in _WEEK_STARTS
    ]


def hijri(today: date, year: int | None, month: int, day: int) -> list[date]:
    """By the Umm al-Qura calendar."""
    try:
        if year is not None:
            return [date(*Hijri(year, month, day).to_gregorian().datetuple())]
        this_year = Gregorian.fromdate(today).to_hijri().year
    except (ValueError, OverflowError):
        return []
    return _next_of(today, hijri(today, this_year, month, day) + hijri(today, this_year + 1, month, day))


def awaits_the_moon(month: int, day: int) -> bool:
    """Ramadan and the two Eids begin when the new moon is sighted, which no table knows."""
    return month == _RAMADAN or day in _EID_DAYS.get(month, ())


def _next_of(today: date, days: list[date]) -> list[date]:
    just_passed = [day for day in days if today - _JUST_PASSED <= day < today]
    return just_passed + [day for day in days if day >= today][:1]
