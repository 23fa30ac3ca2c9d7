"""The rules that find times of day.

A `face` is what a clock shows, as "hour/minutes", where the minutes may be negative. It becomes a `time` once something
says that it is one, and a part of the day then decides between its two readings.
"""

from collections.abc import Iterable
from datetime import time

from turnout.language.grammar import Found, Rule, becomes, renamed
from turnout.language.symbols import Symbol

# The hours that each part of the day can hold.
_PARTS = {
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(1, 12),
    "noon": range(11, 18),
    "afternoon": range(12, 21),
    "evening": range(13, 24),
    "night": (*range(18, 24), *range(6)),
}
_EITHER_HALF = range(8, 11)  # With no part of the day, 1 to 7 are afternoon and 11 and 12 are midday.
_NEARBY_MINUTES = 120  # "9pm, no, 10" stays in the evening.

_HOUR = "cue? n=hour"
_NO_COUNT = "(?! word|unit|a word)"
_SPOKEN_MINUTES = "(n.word:5=minutes | n.word:10=minutes | n:20=minutes | n:25=minutes)"
_PART = "(after|before|in|inside|of|at|from)? the? edge? prayer? part prayer?"
_ASIDE = "(comma|stop|dash|glue|date|correction)"


def _face(hour: str, minutes: int, sure: bool) -> list[Symbol]:
    return [Symbol("face.sure" if sure else "face.loose", f"{hour}/{minutes}")]


def _digital(found: Found) -> list[Symbol]:
    digits = found.symbols[0]
    if digits.text.isdigit():
        return _face(digits.text[:-2], int(digits.text[-2:]), sure=True)
    hour, minutes = digits.text.replace(".", ":").split(":")[:2]
    # A leading zero marks the 24-hour clock.
    return _face(f"0{hour}" if digits.kind == "clock.exact" else hour, int(minutes), digits.is_a("clock"))


def _spoken(found: Found) -> list[Symbol] | None:
    minutes = found.number("minutes") + found.number("fraction")
    if "unit" not in found and "oh" not in found and minutes % 5 and "and" in found:
        return None
    if "to" in found or "before" in found or "less" in found:
        minutes = -minutes
    minutes += found.number("more") - found.number("fewer")
    hour = found["hour"].text if "hour" in found else "012" if "noon" in found else "024"
    return _face(hour, minutes, any(name in found for name in ("cue", "past", "to", "less", "before", "after")))


def _hour_and_minutes(found: Found) -> list[Symbol] | None:
    return _face(found["hour"].text, found.number("minutes"), False) if len(found["minutes"].text) == 2 else None


def _readings(face: str, part: str | None = None) -> list[time]:
    written, minutes = face.split("/")[0], int(face.split("/")[1])
    hour = int(written)
    if hour > 24 or abs(minutes) > 59:
        return []
    on_24_hour_clock = hour > 12 or written.startswith("0")
    hours = [hour % 24] if hour > 12 or hour == 0 else [hour % 12, hour % 12 + 12]
    if part is not None:
        hours = [each for each in hours if each in _PARTS[part]]
        if hour == 12 and minutes < 0 and part in ("morning", "evening"):
            hours = [12 if part == "morning" else 0]
    elif on_24_hour_clock:
        hours = [hour % 24]
    elif hour not in _EITHER_HALF and hour - (minutes < 0) not in _EITHER_HALF:
        hours = [hour if hour >= 11 else hour + 12]
    return [time(*divmod((each * 60 + minutes) % (24 * 60), 60)) for each in hours]


def _timed(kind: str, face: str, readings: Iterable[time]) -> Symbol:
    return Symbol(kind, face, readings=tuple(sorted(readings)))


def _face_text(face: Symbol) -> str:
    return f"{face.text}/0" if face.kind == "face.plain" else face.text


def _in_part(face: str, part: str) -> Symbol:
    readings = _readings(face, part)
    late = part == "night" and any(reading.hour < 12 for reading in readings)
    return _timed("time.late" if late else "time.placed", face, readings)


def _with_part(found: Found) -> list[Symbol]:
    return [_in_part(_face_text(found["face"]), found["part"].text)]


def _alone(found: Found) -> list[Symbol] | None:
    face = _face_text(found["face"])
    if found["face"].kind != "face.sure" and "cue" not in found and not _readings(face):
        return None
    return [_timed("time.late" if face == "024/0" else "time.bare", face, _readings(face))]


def _as_listed(found: Found) -> list[Symbol] | None:
    """Asked for a time, someone who writes "10:30" in full is using the 24-hour clock."""
    return [found["clock"]._replace(kind="clock.exact")] if found["clock"].text.startswith("10") else None


def _with_distant_part(found: Found) -> list[Symbol] | None:
    stated = found["time"]
    if not stated.text:
        return None
    placed = _in_part(stated.text, found["part"].text)
    if stated.kind != "time.bare" and placed.readings != stated.readings:
        placed = stated._replace(doubtful=True)
    placed = placed._replace(start=stated.start, end=stated.end)
    return [placed if symbol is stated else symbol for symbol in found.symbols if symbol is not found["part"]]


def _near_other(found: Found) -> list[Symbol] | None:
    other, face = found["other"].readings, found["time"].text
    if len(other) != 1 or not isinstance(other[0], time) or face.startswith("0"):
        return None
    for reading in _readings(face, "am") + _readings(face, "pm"):
        if abs((reading.hour - other[0].hour) * 60 + reading.minute - other[0].minute) <= _NEARBY_MINUTES:
            return [_timed("time.placed", face, [reading])]
    return None


def _plain(found: Found) -> list[Symbol]:
    return [found["n"]._replace(kind="face.plain")]


# Before the other rules, when a time was asked for.
EXPECTED_CLOCKS: list[Rule] = [("clock", _as_listed)]

FACES: list[Rule] = [
    ("(?<! n|a|fraction|for) unit.one:hour (?= n|clock|dotted) | inside (?= n.definite)", becomes("cue")),
    ("cue (comma|glue|at.weak) (?= n|clock|dotted)", becomes("cue")),
    ("part sometime | sometime (after|in the)? part", lambda found: [found["part"]._replace(end=0)]),
    ("(?<= date) night", becomes("part", "night")),
    ("(?<= date|in the) meridiem", renamed("part")),
    (
        "between cue? (n|clock|dotted) (meridiem|part)? and cue? (n|clock|dotted) (meridiem|part) ",
        becomes("time.range"),
    ),
    ("between cue? (n|clock) (meridiem|part)? and cue? (n|clock) (?! word|unit)", becomes("time.range")),
    # 17:30, 5.30, 530pm, at 1730, 17h30
    ("clock | dotted", _digital),
    ("(hundreds|year) (?= meridiem) | (?<= at|cue) (hundreds|year) (?! word|mark|n|hundreds|year|dash)", _digital),
    ("(?<! for) n=hour unit.letter n=minutes", lambda found: _face(found["hour"].text, found.number("minutes"), True)),
    ("(?<= at|cue) n unit.letter", lambda found: _face(found["n"].text, 0, True)),
    # quarter to five, ten past noon, half five
    ("(a? fraction | n=minutes unit:minute?) past (n=hour|noon|midnight)", _spoken),
    ("(a? fraction | n=minutes unit:minute) (to|before|after) (n=hour|noon|midnight)", _spoken),
    (f"(?<! from) {_SPOKEN_MINUTES} (to|after) (n=hour|noon|midnight) (?! word|unit)", _spoken),
    ("(?<= at) fraction:30 n=hour", _spoken),
    # As Arabic says it: "five and a half", "six less a quarter", "five and a half and five"
    (f"{_HOUR} (and|less) a? fraction (and=plus n=more | less=minus n=fewer)? unit:minute? (?! unit:hour)", _spoken),
    (f"{_HOUR} (and.arabic|less) (n=minutes|nth=minutes) unit:minute?", _spoken),
    # five thirty, five oh five, 5 30 pm
    ("n=hour oh n=minutes", _spoken),
    ("n=hour dash? n.word=minutes | n=hour n=minutes | (?<= cue) n=hour comma n=minutes", _hour_and_minutes),
    ("(n:12 (after|at|inside)?)? noon", becomes("face.sure", "012/0")),
    ("(n:12 (at|inside)?)? midnight", becomes("face.sure", "024/0")),
    ("n", _plain),
]

TIMES: list[Rule] = [
    ("cue? face oclock? meridiem=part", _with_part),
    (f"cue? face oclock? {_PART}", _with_part),
    ("cue face oclock? | face oclock | face.sure=face", _alone),
    ("(?<= date|part) face.plain:1", becomes("word")),  # the Thursday one
    (f"(?<= at.weak|after|before|date|part comma?) face {_NO_COUNT}", _alone),
    ("(?<= at) (?<! at.weak) face (?! unit|hundreds|year)", _alone),
    (
        f"(?<= time {_ASIDE}{{0,3}} correction (comma|to|for)? | time (or|dash|to|and|comma? not)) face {_NO_COUNT}",
        _alone,
    ),
    ("(?<= from) face (?= to time) | (?<= date from) face (?= to face)", _alone),
    (f"(?<= time to) face {_NO_COUNT}", _alone),
    ("face (?= (or|dash) at? time)", _alone),
    ("face to time | time (and|less) (face|fraction) (?! word|unit:hour)", becomes("time.range")),
]

# A number that no other rule wanted, when a time was asked for.
EXPECTED_HOURS: list[Rule] = [(f"face {_NO_COUNT}", _alone)]

PARTS_OF_THE_DAY: list[Rule] = [
    ("time (comma|on|date|in|inside|the|at|of|after|edge|prayer|glue){0,5} part", _with_distant_part),
    (
        "(?<! not in? the?) part (comma|on|date|at|cue|for|a|the|to|word|glue|inside|prayer|from){0,7} time",
        _with_distant_part,
    ),
    (f"(?<= time=other {_ASIDE}{{0,4}} (correction|to|or|not) (comma|date|on|at){{0,3}}) time.bare=time", _near_other),
    ("time.bare=time (?= (to|or|dash) time=other)", _near_other),
    ("(after|before)? (prayer? part prayer? | prayer) | later (?= date)", becomes("time.part")),
    ("(?<! time comma?) sometime", becomes("time.part")),
]
