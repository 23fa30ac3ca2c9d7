"""An answer's words as the lists spell them: through slips of the finger, Arabic affixes and Arabizi."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from turnout.language import Language
from turnout.language.answer_roles import AGREEING, LISTS
from turnout.language.ar import morphology as arabic
from turnout.language.arabizi import Spellings, is_arabizi, is_english
from turnout.language.en.consent import Consent
from turnout.language.en.romanized import Romanized
from turnout.language.packs import by_word, heard, said
from turnout.language.text import normalize
from turnout.language.tokens import Token, tokenize, touches, word_set

_CONSENT, _ROMANIZED = heard(Consent), heard(Romanized)
_LISTED = word_set(", ".join(LISTS.values()))
_PATTERNS = (value.pattern for value in vars(_CONSENT).values() if isinstance(value, re.Pattern))
_KNOWN = _LISTED | set(re.findall(r"(?<![\w\\])[^\W\d]{2,}", " ".join(_PATTERNS)))
# An order, a courtesy or a doubt keeps its role under an ending. A word of agreement becomes another word.
_FIXED = AGREEING - {"go_ahead"} | {"padding", "telling"}
_INFLECTED = frozenset(
    phrase.strip() for role, listed in LISTS.items() if role not in _FIXED for phrase in normalize(listed).split(",")
)
_PADDING = word_set(LISTS["padding"])
_ARABIZI = by_word(_ROMANIZED.answers)
_VOCATIVES = {word: reading for word, reading in by_word(_ROMANIZED.weak).items() if reading == _CONSENT.vocative}
_SPELLED = frozenset({*by_word(_ROMANIZED.sure), *by_word(_ROMANIZED.weak)})
_LATIN_WORD = re.compile(r"(?<![\w'’@/-])(?=\d?[A-Za-z])[A-Za-z0-9]+(?![\w'’@/])")
_DIGIT_AS_LETTER = re.compile(r"(?=.*[a-z].*[a-z])[a-z]*(?:[235-9][a-z]*){1,2}")
_REPEATS = re.compile(r"(.)\1+")
_UNSTRETCHED = {_REPEATS.sub(r"\1", word): word for word in sorted(_LISTED, key=lambda word: (-len(word), word))}
_UNSTRETCHED_ARABIZI = {_REPEATS.sub(r"\1", word): reading for word, reading in _ARABIZI.items() if len(word) > 3}
_MENDABLE = sorted(_CONSENT.often_mistyped)
_SHORTEST_MENDED = 6  # Letters. A shorter word with one letter changed is too often another word: "fine", "wine".
_SHORTEST_BY_SOUND = 4
_PLAINEST = LISTS["yes"].partition(",")[0]


def answer_words(text: str, language: Language = "en") -> Iterator[tuple[Token, bool]]:
    """Each token, and whether it had to be mended."""
    tokens = _with_arabizi(text)
    if tokens and (reading := by_word(said(Romanized, language).answers_like_english).get(tokens[0].text)):
        tokens[0] = tokens[0]._replace(text=reading)
    for index, token in enumerate(tokens):
        word = token.text
        beside_a_digit = (touches(tokens, index) and tokens[index - 1].text.isdigit()) or (
            touches(tokens, index + 1) and tokens[index + 1].text.isdigit()
        )
        if word in _KNOWN or not word.isalpha() or beside_a_digit:
            yield token, False
        elif word.startswith(arabic.AND) and len(word) > 2 and (rest := _meant(word[1:])) in _KNOWN:
            yield Token(arabic.AND, token.start, token.start + 1), False
            yield Token(rest, token.start + 1, token.end), False
        else:
            yield token._replace(text=_meant(word)), word.isascii() and _meant(word) != word


def _with_arabizi(text: str) -> list[Token]:
    """An answer is too short to show that it is Arabizi, so its usual words count wherever they stand."""
    tokens = tokenize(text)
    typed = [match for match in _LATIN_WORD.finditer(text) if match[0].lower() not in _LISTED]
    by_sound = bool(typed) and (is_arabizi(text) or any(match[0].lower() in _ARABIZI for match in typed))
    if by_sound:  # After the first word, "ya" calls someone.
        tokens[1:] = [token._replace(text=_VOCATIVES.get(token.text, token.text)) for token in tokens[1:]]
    for match in typed:
        inside = [token for token in tokens if token.start < match.end() and match.start() < token.end]
        word = match[0].lower()
        reading = _ARABIZI.get(word) or _UNSTRETCHED_ARABIZI.get(_REPEATS.sub(r"\1", word))
        is_a_name = match.start() > 0 and match[0].istitle()
        if not (reading or is_a_name or is_english(word) or word in _SPELLED or word in _KNOWN):
            sounds = _DIGIT_AS_LETTER.fullmatch(word) or (by_sound and len(word) >= _SHORTEST_BY_SOUND)
            reading = _by_sound(word) if sounds else None
            if not reading and len(inside) == 1 and inside[0].text in _PADDING:
                reading = word  # A guess that a word says nothing would hide it.
        # A token that reaches further has taken in an article, which says nothing here.
        if (
            reading
            and inside
            and inside[-1].end == match.end()
            and (inside[0].start == match.start() or word in _ARABIZI)
        ):
            at = tokens.index(inside[0])
            tokens[at : at + len(inside)] = [Token(part, *match.span()) for part in reading.split()]
    return tokens


def _by_sound(word: str) -> str | None:
    """Sounds are loose, so a word that stands in the way of a yes comes first, and a short one never helps it."""
    against, harmless = _spellings()
    helps = harmless.find(word) or harmless.find(word, True) or ""
    return against.find(word) or (helps if len(helps) >= _SHORTEST_BY_SOUND - (not word.isalpha()) else None)


@cache
def _spellings() -> tuple[Spellings, Spellings]:
    harmless = word_set(" ".join(LISTS[role] for role in (*AGREEING, "courtesy", "deed", "noun")))
    return Spellings(word for word in _KNOWN - harmless - _PADDING if len(word) > 2), Spellings(harmless)


@lru_cache(maxsize=1 << 12)
def _meant(word: str) -> str:
    """The listed word behind "yesss", "yse" or "corect"; any other word as it is."""
    if word in _KNOWN:
        return word
    plain = _UNSTRETCHED.get(_REPEATS.sub(r"\1", word))
    if plain and len(word) >= len(plain) + 2 * (plain in _PADDING):  # "Inn" is no stretched "in".
        return plain
    if not word.isascii():  # In Arabic script most slips make another word.
        return next((base for base in arabic.without_endings(word) if base in _INFLECTED), word)
    if word in _CONSENT.no_slips:
        return word
    return next((known for known in _MENDABLE if known[0] == word[0] and _is_a_slip(word, known)), word)


def _is_a_slip(word: str, known: str) -> bool:
    if abs(len(word) - len(known)) > 1:
        return False
    same = next((at for at, pair in enumerate(zip(word, known, strict=False)) if pair[0] != pair[1]), None)
    same = min(len(word), len(known)) if same is None else same
    typed, meant = word[same:], known[same:]
    if len(typed) > 1 and typed[1] + typed[0] + typed[2:] == meant:
        return len(known) > 2
    if typed[1:] == meant:  # A letter too many.
        return len(known) >= _SHORTEST_MENDED - 1 or known == _PLAINEST
    return len(known) >= _SHORTEST_MENDED - (typed == meant[1:]) and meant[1:] in (typed, typed[1:])
