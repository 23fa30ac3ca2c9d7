"""Widens free text to the whole of what it is a piece of: a name, an address or an amount."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from turnout.extraction.addresses import find_addresses
from turnout.extraction.mentions import ENOUGH, Mention, direction, label_before
from turnout.extraction.passage import Passage
from turnout.extraction.slots import Slot
from turnout.extraction.vocabulary import LINKS, WORDS
from turnout.language.ar import morphology as arabic
from turnout.language.words import stem

_LONGEST_NAME = 8  # Tokens on each side.


def whole_texts(
    passage: Passage, mentions: list[Mention], slots: Iterable[Slot], common: frozenset[str], framing: frozenset[str]
) -> Iterator[Mention]:
    """The same mentions, with none that cuts a value, and with the addresses that the message has.

    `framing` holds the words that stand around the values in the tool's examples.
    """
    slots = list(slots)
    # Beside a `city`, a `street` is only one part of the address.
    in_parts = {slot.path[:-1] for slot in slots if stem("city") in slot.names}
    wanting = [slot for slot in slots if slot.takes_an_address]
    wanting = [slot for slot in wanting if stem("street") not in slot.names or slot.path[:-1] not in in_parts]
    addresses = list(find_addresses(passage, common)) if wanting else []
    for slot, span in ((slot, span) for slot in wanting for span in addresses):
        score = 2.5 + label_before(passage, slot, span) + direction(passage, slot, span)
        yield Mention(slot, span, _without_preposition(passage.raw(span), passage.word(span.start)), score)
    typed = {at for m in mentions if m.slot.kind in ("choice", "pattern") and m.score >= ENOUGH for at in m.span}
    for mention in mentions:
        slot, span = mention.slot, mention.span
        if any(_overlap(span, address) for address in addresses) and span not in passage.quotes:
            # Its city may be another parameter's, if the address is not wanted after all.
            if slot not in wanting and slot.topic != "id":
                yield replace(mention, score=min(mention.score, 2))
        elif slot.kind != "text" or span in passage.quotes or not span:
            yield mention
        else:
            whole = _with_whole_numbers(passage, span)
            if slot.takes_a_name:
                whole = _whole_name(passage, whole, common | framing, typed)
            if not whole:
                continue
            text = mention.value if whole == span else slot.as_written(passage.raw(whole))
            yield replace(mention, span=whole, value=_without_to(passage, slot, whole, text))


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _with_whole_numbers(passage: Passage, span: range) -> range:
    for whole in passage.long_amounts:
        if _overlap(span, whole):
            span = range(min(span.start, whole.start), max(span.stop, whole.stop))
    return span


def _whole_name(passage: Passage, span: range, framing: frozenset[str], typed: set[int]) -> range:
    while span and passage.word(span.stop - 1) in WORDS.courtesies:
        span = span[:-1]
    if not span:
        return span
    capitals = any(token.raw[0].isupper() for token in passage.tokens[span.start : span.stop])

    def is_a_name(position: int) -> bool:
        if not 0 <= position < len(passage.tokens) or position in typed or position in passage.counted:
            return False
        token = passage.tokens[position]
        if passage.word(position - 1) in WORDS.name_openers and not token.is_mark:
            return True
        is_a_date = position in passage.timed and not _is_a_particle(passage, position + 1)  # Unlike "Jan van Dijk".
        if is_a_date or token.filler or token.keys & framing or token.word in WORDS.naming:
            return False
        particle, hyphen, rest = token.raw.partition("-")
        return (rest if hyphen and particle in WORDS.inside_person_names else token.raw)[:1].isupper() == capitals

    def reach(edge: int, step: int, *, freely: bool) -> int:
        """A particle belongs to the name only with a name beyond it. Unless `freely`, only a particle shows more."""
        for position in range(edge + step, edge + step * _LONGEST_NAME, step):
            if _is_a_particle(passage, position):
                edge = position if step < 0 and _leads_a_name(passage, position) else edge
            elif is_a_name(position) and (freely or _is_a_particle(passage, position - step)):
                edge = position
            else:
                break
        return edge

    # With no capitals to show where a name starts, the words that introduce it do.
    first = reach(span.start, -1, freely=True)
    before = {passage.word(first - 1), passage.word(first - 2) if passage.word(first - 1) in LINKS else ""}
    introduced = not before.isdisjoint(WORDS.naming | {"name"})
    if not (capitals or introduced):
        first = reach(span.start, -1, freely=False)
    return range(first, reach(span.stop - 1, 1, freely=capitals or introduced) + 1)


def _is_a_particle(passage: Passage, position: int) -> bool:
    if not 0 <= position < len(passage.tokens):
        return False
    return passage.tokens[position].raw.lower() in WORDS.inside_person_names or _leads_a_name(passage, position)


def _leads_a_name(passage: Passage, position: int) -> bool:
    word = passage.word(position)
    return word in WORDS.name_openers or word.removeprefix(arabic.TO) in WORDS.name_openers


def _without_to(passage: Passage, slot: Slot, span: range, text: str) -> str:
    """Arabic writes "to" onto the name of whoever receives something."""
    word, previous = passage.word(span.start), passage.word(span.start - 1)
    introduced = span.start == 0 or previous in WORDS.naming | WORDS.target | WORDS.links
    attached = text.startswith(arabic.TO) and text == passage.raw(span) and word not in WORDS.names_like_attached_to
    return arabic.without_to(text) if slot.takes_a_name and attached and not introduced else text


def _without_preposition(text: str, word: str) -> str:
    return (
        text[1:] if word not in WORDS.address_parts and word[1:] in WORDS.address_parts and not word.isascii() else text
    )
