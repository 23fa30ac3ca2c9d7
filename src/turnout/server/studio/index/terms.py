"""The terms by which a text is found.

The database's index holds a 32-bit hash of each. Both databases then split a text alike, whatever their locale, and
what FTS5 keeps of a deleted row until its next merge spells no word.
"""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from turnout.language.text import normalize, words
from turnout.language.words import stem

_GRAM = 4  # Digits. Any stretch of a number that is this long finds it.
_NUMBER = re.compile(rf"\d(?:[ ()-]{{0,2}}\d){{{_GRAM - 1},}}")
_SHORTEST_PHONE = 8
_SEATS = "\N{ARABIC LETTER WAW WITH HAMZA ABOVE}\N{ARABIC LETTER YEH WITH HAMZA ABOVE}"
_OTHER_SEAT = str.maketrans(_SEATS, _SEATS[::-1])  # Regions differ on which of the two carries a hamza.


def terms_of(text: str) -> set[str]:
    numbers, rest = _split(text)
    found = {*rest, *words(text.translate(_OTHER_SEAT))}
    return found | set(map(stem, found)) | _grams(numbers)


def hashed(terms: Iterable[str]) -> list[str]:
    return sorted({f"{zlib.crc32(term.encode()):08x}" for term in terms})


@dataclass(frozen=True)
class Wanted:
    terms: set[str]
    numbers: list[str]

    @classmethod
    def of(cls, search: str) -> Self:
        numbers, rest = _split(search)
        # A local phone number has a zero where the stored one has the country's code.
        numbers = [short if len(short := number.lstrip("0")) >= _SHORTEST_PHONE else number for number in numbers]
        return cls(set(map(stem, rest)) | _grams(numbers), numbers)

    def is_in(self, text: str) -> bool:
        """The index also gives texts that only share a hash, or that hold a number's digits in another order."""
        held = " ".join(_split(text)[0])
        return self.terms <= terms_of(text) and all(number in held for number in self.numbers)


def _split(text: str) -> tuple[list[str], list[str]]:
    """The long numbers, without the spaces and dashes that group their digits, and the other words."""
    plain = normalize(text)
    return [re.sub(r"\D", "", number) for number in _NUMBER.findall(plain)], words(_NUMBER.sub(" ", plain))


def _grams(numbers: list[str]) -> set[str]:
    return {f"#{number[at : at + _GRAM]}" for number in numbers for at in range(len(number) - _GRAM + 1)}
