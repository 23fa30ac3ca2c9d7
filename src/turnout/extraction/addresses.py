"""Street addresses, from their first word to their last: "flat 3, 221b baker street, london NW1 6XE"."""

from collections.abc import Iterator

from turnout.extraction.passage import Passage
from turnout.extraction.vocabulary import WORDS
from turnout.language.ar import morphology as arabic
from turnout.language.text import COMMAS

_JOINTS = frozenset({*COMMAS, "-", "#", "/", "\n", "–"})
_LONGEST = 40  # Tokens on each side of the word that shows it to be an address.


def find_addresses(passage: Passage, common: frozenset[str]) -> Iterator[range]:
    """`common` holds the tool's own words, which end an address: "12 Oak Road, order 1046"."""
    done = 0
    for position in range(len(passage.tokens)):
        if position >= done and _is_a_landmark(passage, position):
            start, stop = _reach(passage, position, -1, common), _reach(passage, position, 1, common) + 1
            if stop - max(start, done) > 1:
                yield range(max(start, done), stop)
                done = stop


def _is_a_landmark(passage: Passage, position: int) -> bool:
    word = passage.word(position).rstrip(".")
    return word in WORDS.address_parts or (word[:1] in arabic.PREPOSITIONS and word[1:] in WORDS.address_parts)


def _reach(passage: Passage, landmark: int, step: int, common: frozenset[str]) -> int:
    """The last token of the address in one direction. Small words and marks count only between its parts."""
    last = landmark
    for position in range(landmark + step, landmark + step * _LONGEST, step):
        if _is_a_part(passage, position, common, step):
            last = position
        elif abs(position - last) > 3 or not _joins(passage, position, step):
            break
    return last


def _is_a_part(passage: Passage, position: int, common: frozenset[str], step: int) -> bool:
    if not 0 <= position < len(passage.tokens):
        return False
    token, previous = passage.tokens[position], passage.word(position - 1)
    if _is_a_landmark(passage, position):
        return True
    if token.is_mark or "@" in token.word or token.word in WORDS.address_labels:
        return False
    if _is_a_landmark(passage, position - 1) and (len(token.word) == 1 or token.word.isdigit()):
        return token.raw != "I"  # "Block A"
    if previous.isdigit() and _is_a_landmark(passage, position + 1) and token.raw.title() in WORDS.names_like_fillers:
        return True
    if position in passage.timed or token.keys & common or token.word in WORDS.naming:
        return False
    if token.word.isdigit() and passage.keys(position - 1) & common and previous not in WORDS.address_labels:
        return False  # "Order 1046, 12 Oak Road"
    if step < 0 and token.word.isalpha() and not token.raw.istitle() and _follows_no_number(passage, position):
        return False
    if step < 0 and passage.opens_sentence(position) and token.word.isalpha() and position + 1 in passage.counted:
        return False  # "Deliver 12 Oak Road"
    return not token.filler or (token.raw.istitle() and len(token.raw) > 1 and token.word not in WORDS.courtesies)


def _follows_no_number(passage: Passage, position: int) -> bool:
    """Before a house number, or before a street word that leads its name, a lower-case word is not in the address."""
    following = position + 1
    leads = _is_a_landmark(passage, following) and not passage.word(following).isascii()
    if not (leads or following in passage.counted):
        return False
    return passage.word(position - 1) not in _JOINTS and position - 1 not in passage.counted


def _joins(passage: Passage, position: int, step: int) -> bool:
    word = passage.word(position)
    if word == ".":
        return passage.word(position - 1) in WORDS.address_parts and len(passage.word(position - 1)) <= 4
    if word in _JOINTS or word in WORDS.inside_person_names:
        return word != "the" or step > 0
    return step > 0 and word in WORDS.inside_addresses
