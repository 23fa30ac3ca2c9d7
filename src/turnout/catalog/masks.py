"""Finds card numbers, IBANs and the configuration's own patterns in text, and puts a mask in their place."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import regex

from turnout.language.en.numbered import Numbered
from turnout.language.packs import heard
from turnout.language.text import words

T = TypeVar("T")
Span: TypeAlias = tuple[int, int]

_INK = "\N{FULL BLOCK}"
MASK = f"[{_INK * 4}]"
"""It has no letter and no digit, so it reads alike in every language, and no part of it passes for a value."""

_PATTERN_SECONDS = 0.25  # Every session waits for a search. A text that takes longer is masked whole.
_GAP = r"[\s\p{Pd}\p{Cf}._]"  # People and pasted text put spaces, dashes, dots and direction marks between groups.
_DIGIT_RUN = regex.compile(rf"\d(?:{_GAP}{{0,3}}\d){{13,}}")
_DIGITS = re.compile(r"\d+")
# Each network's first digits and lengths. Visa's old 13 digits are left out, since phone numbers have as many.
_ISSUED = re.compile(
    r"(?=.{16}$)(?:2[2-7]|35|[4-6]|9682|9792)|(?=.{19}$)(?:4|5[06-8]|6)|(?=.{15}$)3[47]|(?=.{14}$)3[0689]"
)
_PRINTED = {(4, 4, 4, 4), (4, 4, 4, 4, 3), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (4, 4, 4, 2)}
_PART_OF_AN_ID = re.compile(r"(?:\+\s?|[A-Za-z][-_/]?)$")
_LABEL_CHARS = 40  # Room for "tracking number is: #".

_IBAN_COUNTRIES = {
    15: "NO",
    16: "BE",
    18: "DK FI FK FO GL NL SD",
    19: "MK SI",
    20: "AT BA EE KZ LT LU MN XK",
    21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA",
    23: "AE GI IL IQ OM SO TL",
    24: "AD CZ ES MD PK RO SA SE SK TN VG",
    25: "LY PT ST",
    26: "DZ IR IS TR",
    27: "BI DJ FR GR IT MC MR SM",
    28: "AL AZ BY CY DO GT HN HU LB MA NI PL SV",
    29: "BR EG PS QA UA",
    30: "JO KW MU YE",
    31: "MT SC",
    32: "LC",
    33: "RU",
}
_IBAN_LENGTHS = {country: length for length, countries in _IBAN_COUNTRIES.items() for country in countries.split()}
_IBAN_START = regex.compile(rf"([A-Za-z]{{2}}){_GAP}{{0,3}}\d\d")

# The fields of an event that name things. A pattern that happened to match one would break the session. A decider's
# memo is made from what was masked already, and may hold a provider's signature.
_NAMES = re.compile(
    r"(.+_)?(ids?|tools?|services?|roles?)|sender|agent|address|by|operator|parent|reply_to|key|fingerprint|timezone"
    r"|policy|settings|changes|joins|named|offer|candidates|missing|media_type|source|takes_back|approvals|approvers"
    r"|claimed_by|language|memo"
)


class Masks:
    def __init__(self, *, cards: bool = False, ibans: bool = False, patterns: Sequence[str] = ()) -> None:
        self._cards, self._ibans = cards, ibans
        self._patterns = [regex.compile(pattern, regex.IGNORECASE) for pattern in patterns]
        self._any = cards or ibans or bool(patterns)

    def text(self, text: str, label: str = "") -> str:
        """`label` is the name of the field that holds the text."""
        spans = [*(_ibans_in(text) if self._ibans else ()), *(_cards_in(text, label) if self._cards else ())]
        try:
            for pattern in self._patterns:
                spans += (found.span() for found in pattern.finditer(text, timeout=_PATTERN_SECONDS) if found[0])
        except TimeoutError:
            return MASK
        pieces, done = list[str](), 0
        for start, end in sorted(spans):
            if start >= done:
                pieces += (text[done:start], MASK)
            done = max(done, end)
        return "".join([*pieces, text[done:]])

    def value(self, value: T, label: str = "") -> T:
        """A JSON value, an event or a record, with all of its texts masked."""
        masked: Any = value
        if not self._any:
            return value
        if type(value) is str:
            masked = self.text(masked, label)
        elif type(value) is int:
            masked = value if self.text(str(value), label) == str(value) else MASK
        elif isinstance(value, dict):
            masked = {self.value(key): self.value(each, str(key)) for key, each in value.items()}
        elif type(value) in (list, tuple):
            masked = type(masked)(self.value(each, label) for each in masked)
        elif dataclasses.is_dataclass(value):
            fields = _fields_with_text(masked.__class__)
            masked = dataclasses.replace(masked, **{name: self.value(getattr(value, name)) for name in fields})
        result: T = masked
        return result

    def spoiled(self, arguments: dict[str, Any]) -> list[str]:
        """The arguments that hold a mask, or a value that would become one when the call is stored."""
        if not self._any:
            return []
        return [name for name, value in arguments.items() if _INK in str(self.value(value, name))]

    def wanted_by(self, schema: Any, path: str = "") -> Iterator[str]:
        """The arguments whose name, format or examples show that they take a value which is masked."""
        if not isinstance(schema, dict):
            return
        name = path.rpartition(".")[2]
        said = {*_words_of(name), *_words_of(str(schema.get("format", "")))}
        a_card = said & heard(Numbered).cards and said <= heard(Numbered).cards | heard(Numbered).of_a_card
        samples = [schema.get(key) for key in ("examples", "example", "default", "enum")]
        if path and ((self._cards and a_card) or (self._ibans and "iban" in said) or self.spoiled({name: samples})):
            yield path
            return
        for child, inner in (schema.get("properties") or {}).items():
            yield from self.wanted_by(inner, f"{path}.{child}".lstrip("."))
        for inner in (schema.get("items"), *schema.get("anyOf", ()), *schema.get("oneOf", ())):
            yield from self.wanted_by(inner, path)


def _cards_in(text: str, label: str) -> Iterator[Span]:
    """A run of digits may also hold an expiry date or an amount, so each stretch of its groups is tried."""
    for run in _DIGIT_RUN.finditer(text):
        groups = list(_DIGITS.finditer(text, *run.span()))
        sizes = [len(group[0]) for group in groups]
        stretches = {(first, first + 1) for first, size in enumerate(sizes) if size >= 14}
        for count in (3, 4, 5):
            stretches |= {(n, n + count) for n in range(len(sizes)) if tuple(sizes[n : n + count]) in _PRINTED}
        if sum(sizes) == 16:  # However it is grouped: no phone number is so long.
            stretches.add((0, len(groups)))
        for first, last in stretches:
            chosen = groups[first:last]
            digits = [int(digit) for group in chosen for digit in group[0]]
            start, end = chosen[0].start(), chosen[-1].end()
            if not (_ISSUED.match("".join(map(str, digits))) and _passes_luhn(digits)):
                continue
            before = text[max(start - _LABEL_CHARS, 0) : start] if start else f"{label} "
            if tuple(sizes[first:last]) in _PRINTED or not _numbers_something_else(before):
                yield start, end


def _passes_luhn(digits: list[int]) -> bool:
    return (sum(digits[::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])) % 10 == 0


def _numbers_something_else(before: str) -> bool:
    """One in ten order numbers passes a card's checksum, so the words before it decide."""
    numbered, said = heard(Numbered), _words_of(before)
    subject = next((word for word in reversed(said) if word not in numbered.between), None)
    if subject in numbered.cards:
        return False
    return subject in numbered.things or said == ["id"] or bool(_PART_OF_AN_ID.search(before))


def _words_of(name: str) -> list[str]:
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


def _ibans_in(text: str) -> Iterator[Span]:
    for start in _IBAN_START.finditer(text, overlapped=True):
        length = _IBAN_LENGTHS.get(start[1].upper())
        if length and (found := _characters(length).match(text, start.start())):
            plain = [character for character in found[0] if character.isalnum()]
            if int("".join(str(int(character, 36)) for character in plain[4:] + plain[:4])) % 97 == 1:
                yield found.span()


@cache
def _characters(count: int) -> regex.Pattern[str]:
    return regex.compile(rf"(?:{_GAP}{{0,3}}[A-Za-z\d]){{{count}}}(?!\d)")


@cache
def _fields_with_text(kind: type) -> list[str]:
    hints = get_type_hints(kind)
    fields = (field.name for field in dataclasses.fields(kind) if field.init)
    return [name for name in fields if not _NAMES.fullmatch(name) and _may_hold_text(hints[name])]


def _may_hold_text(hint: Any) -> bool:
    if hint is str or hint is Any or dataclasses.is_dataclass(hint):
        return True
    parts = get_args(hint)[1:] if get_origin(hint) is dict else get_args(hint)
    return get_origin(hint) is not Literal and any(map(_may_hold_text, parts))
