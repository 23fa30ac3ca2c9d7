"""Reads Arabic that is typed in Latin letters and digits, alone or among English words."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from turnout.language import Language
from turnout.language.ar import morphology as arabic
from turnout.language.en.calendar import Calendar
from turnout.language.en.common import Common
from turnout.language.en.dialects import Dialects
from turnout.language.en.numerals import Numerals
from turnout.language.en.romanized import Romanized
from turnout.language.en.values import Around, Names
from turnout.language.packs import by_word, heard, said
from turnout.language.sounds import Spellings as Spellings
from turnout.language.sounds import sounds_like as sounds_like
from turnout.language.text import normalize, words

_PACKS = heard(Romanized)
_SURE, _WEAK, _ARTICLES = by_word(_PACKS.sure), by_word(_PACKS.weak), by_word(_PACKS.articles)
_NAMING = heard(Around).naming
# A word that is no part of an address, a link or an id.
_WORD = re.compile(r"(?<![\w@/#'’])(?<!\w\.)[A-Za-z0-9]*+(?<=[A-Za-z0-9])(?![\w@/'’]|\.\w)")
_DIGITS_AS_LETTERS = re.compile(r"(?=.*[a-z].*[a-z])(?=.*\d)(?!\d\d|.*\d{3})[a-z235-9]{3,}")
_INNER_DIGIT = re.compile(r"[a-z]*[aeiou][37][a-z]+|[a-z]*[37][aeiou][a-z]{2,}")
_ENGLISH_FOR_EACH = 3  # With more English words for each sure one, an English message has only borrowed it.
_SHORTEST_BY_SOUND = 4  # Letters. Shorter English words sound like some Arabic word too often.
_CACHED = 2000  # Characters.


class Reading(NamedTuple):
    start: int
    end: int
    text: str
    """In normalised Arabic, or as it was typed if it is Arabizi that no list has."""


def in_arabic(text: str, known: Spellings | None = None) -> str:
    """The text with its Arabizi words in Arabic script. `known` adds the words of a catalog to the packs' own."""
    pieces, position = [], 0
    for reading in _read(text, known) if known else read_arabizi(text):
        pieces += [text[position : reading.start], reading.text]
        position = reading.end
    return "".join([*pieces, text[position:]])


def place_in(text: str, position: int) -> int:
    """The position in `text` that a position in `in_arabic(text)` came from."""
    for start, end, reading in read_arabizi(text):
        if position <= start:
            break
        position = max(end, position + end - start - len(reading))
    return position


def is_arabizi(text: str) -> bool:
    return bool(read_arabizi(text))


def is_english(word: str) -> bool:
    """Whether the packs know this normalised word as English."""
    return word in _pack_words("en")


def read_arabizi(text: str) -> tuple[Reading, ...]:
    """In order. An article and its word are one reading."""
    return _read_short(text, None) if len(text) <= _CACHED else _read(text, None)


def _read(text: str, known: Spellings | None) -> tuple[Reading, ...]:
    found = [match for match in _WORD.finditer(text) if match[0] and not match[0].isdigit()]
    sure = [_surely(match[0], known) for match in found]
    telling = sum(map(bool, sure)) + sum(_is_a_noun(found, index, known) for index in range(len(found)))
    telling = telling or int(_asks_after_an_article([match[0] for match in found]))
    telling = telling or int(known is not None and _is_all_arabizi([match[0].lower() for match in found], known))
    if not telling:
        return ()
    telling += len(arabic.WORD.findall(text))
    read = sure
    if sum(is_english(match[0].lower()) for match in found) <= _ENGLISH_FOR_EACH * telling:
        read = [
            word or (None if index and sure[index - 1] in _NAMING else _likely(text, found, index, known))
            for index, word in enumerate(sure)
        ]
    return tuple(_with_articles(text, found, read))


_read_short = lru_cache(maxsize=512)(_read)


def _surely(typed: str, known: Spellings | None) -> str | None:
    word = typed.lower()
    if known and word in known.latin and word not in _SURE:
        return None
    return _sure_word(word) if typed[1:].islower() or word in _SURE else None


@lru_cache(maxsize=1 << 14)
def _sure_word(word: str) -> str | None:
    if word in _SURE:
        return _SURE[word]
    for spelled, article in _ARTICLES.items():
        if len(spelled) > 1 and word.startswith(spelled) and len(rest := word[len(spelled) :]) > 3 and rest in _SURE:
            return _with_article(article, _SURE[rest])
    if not _has_digits_as_letters(word):
        return None
    return _WEAK.get(word) or _everyday().find(word) or _everyday().find(word, True)


def _has_digits_as_letters(word: str) -> bool:
    """Unlike "2nd", "5pm" and "3days"."""
    unit = word.lstrip("0123456789")
    return bool(_DIGITS_AS_LETTERS.fullmatch(word)) and not any(map(is_english, (word, unit, unit.removesuffix("s"))))


def _is_a_noun(found: list[re.Match[str]], index: int, known: Spellings | None) -> bool:
    """A word after the article that sounds like a known one tells as much as a sure word: "el fatoora"."""
    word = found[index][0]
    if index == 0 or _ARTICLES.get(found[index - 1][0].lower()) is None or len(found[index - 1][0]) < 2:
        return bool(known and _INNER_DIGIT.fullmatch(word) and word not in known.latin and known.find(word, True))
    return word.islower() and not is_english(word) and bool(word in _WEAK or _by_sound(word, known))


def _asks_after_an_article(typed: list[str]) -> bool:
    """ "El order fen": the article, any noun, and a small word that English does not have."""
    small = (word for at, word in enumerate(typed[2:]) if typed[at].lower() in _ARTICLES and len(typed[at]) > 1)
    return any(len(word) > 2 and word in _WEAK and not is_english(word) for word in small)


def _is_all_arabizi(typed: list[str], known: Spellings) -> bool:
    """With no English word, a small word beside one of the catalog's is enough: "kam rasidi"."""
    if any(is_english(word) or word in known.latin for word in typed) or _WEAK.keys().isdisjoint(typed):
        return False
    return any(len(word) >= _SHORTEST_BY_SOUND and word not in _WEAK and known.find(word, True) for word in typed)


def _by_sound(word: str, known: Spellings | None) -> str | None:
    if len(word) < _SHORTEST_BY_SOUND and word.isalpha():
        return None
    sources = [known, _everyday()] if known else [_everyday()]
    return next(filter(None, (source.find(word, affixes) for affixes in (False, True) for source in sources)), None)


def _likely(text: str, found: list[re.Match[str]], index: int, known: Spellings | None) -> str | None:
    """What a word is in a message that is known to hold Arabizi."""
    match = found[index]
    typed, word = match[0], match[0].lower()
    in_an_id = text[match.end() : match.end() + 2].lstrip("-")[:1].isdigit()
    if in_an_id or (index and typed != word and not text.isupper() and word not in _ARTICLES):
        return None
    if word in _ARTICLES or word in _WEAK:
        return _WEAK.get(word, word)
    if is_english(word) or (known and word in known.latin):
        return None
    if not word.isalpha() and not _has_digits_as_letters(word):
        return None
    return _by_sound(word, known) or (word if _INNER_DIGIT.fullmatch(word) else None)


def _with_article(article: str, noun: str) -> str:
    """A doubled article, as in "el elgay", counts once. The words for "cancel" only seem to have one."""
    bare = noun.removeprefix(arabic.ARTICLE)
    return article + _PACKS.definite.get(noun, bare if bare in _pack_words("ar") else noun)


def _with_articles(text: str, found: list[re.Match[str]], read: list[str | None]) -> Iterator[Reading]:
    index = 0
    while index < len(found):
        match, word = found[index], read[index]
        index += 1
        if not word:
            continue
        article = _ARTICLES.get(match[0].lower())
        noun = read[index] if index < len(found) and text[match.end() : found[index].start()] in (" ", "-") else None
        if article and noun and not noun.isascii():
            yield Reading(match.start(), found[index].end(), _with_article(article, noun))
            index += 1
        else:
            yield Reading(*match.span(), _PACKS.lone_articles[article] if article else word)


@cache
def _everyday() -> Spellings:
    return Spellings(word for word in _pack_words("ar") if len(word) > 2)


@cache
def _pack_words(language: Language) -> frozenset[str]:
    found: set[str] = set()
    for topic in (Calendar, Numerals, Dialects, Common, Around, Names):
        for entry in vars(said(topic, language)).values():
            if isinstance(entry, dict | frozenset):
                found.update(words(" ".join(entry.values() if isinstance(entry, dict) else entry)))
    own = _PACKS.english if language == "en" else {*_PACKS.everyday, *map(normalize, _PACKS.sure)}
    return frozenset(found | own)
