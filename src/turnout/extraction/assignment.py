"""Gives each stretch of a message to at most one parameter, and each parameter its last word."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from turnout.extraction.mentions import ENOUGH, Mention
from turnout.extraction.passage import Passage
from turnout.extraction.slots import Kind, Slot
from turnout.extraction.vocabulary import WORDS
from turnout.language.ar import morphology as arabic
from turnout.language.text import COMMAS

_AS_GOOD = 0.3  # A later value replaces an earlier one unless it scores this much less.
_PLAUSIBLE = 0.1  # Too little to fill a slot, but enough to correct one.
_CORRECTION_REACH = 12  # Tokens. A value further back is not what "no, sorry" takes back.
_PARTNERS: dict[Kind, Kind] = {"date": "time", "time": "date"}
_JOINING = WORDS.alternatives | {*COMMAS}
_BETWEEN = _JOINING | WORDS.articles | WORDS.between_options


@dataclass
class Assignment:
    passage: Passage
    chosen: dict[Slot, list[Mention]] = field(default_factory=dict)
    """One mention a slot, or a list's items. A mention with no value makes its slot unclear."""
    refused: list[Mention] = field(default_factory=list)
    taken: dict[int, set[Kind]] = field(default_factory=dict)
    """For each token, the kinds of value that it was read as."""

    def is_free(self, mention: Mention) -> bool:
        """Only a date and a time may share their words: "in two hours" states both."""
        partner = {_PARTNERS.get(mention.slot.kind), mention.slot.kind if mention.shares else None}
        return all(self.taken[position] <= partner for position in mention.span if position in self.taken)

    def take(self, mention: Mention) -> None:
        for position in mention.span:
            self.taken.setdefault(position, set()).add(mention.slot.kind)

    def choose(self, mention: Mention) -> None:
        kept = self.chosen.setdefault(mention.slot, [])
        if not mention.slot.many:
            kept.clear()
        kept.append(mention)
        self.take(mention)


def assign(passage: Passage, mentions: Iterable[Mention]) -> Assignment:
    result = Assignment(passage)
    ranked = sorted((m for m in mentions if m.score >= _PLAUSIBLE), key=lambda m: (-m.score, m.span.start))
    corrections = []
    for mention in ranked:
        if mention.score < ENOUGH or not result.is_free(mention) or not _is_open(result, mention):
            continue
        if mention.slot.kind == "text" and not mention.slot.fits(mention.value):
            continue
        if _is_refused(passage, mention):
            result.refused.append(mention)
            result.take(mention)
        elif _is_outdone_by_correction(result, mention):
            corrections.append(mention)
        else:
            result.choose(mention)
    for mention in sorted(ranked, key=lambda m: m.span.start):
        if result.is_free(mention) and mention not in result.chosen.get(mention.slot, [mention]):
            _weigh_rival(result, mention)
    for mention in corrections:
        if result.is_free(mention) and _is_open(result, mention):
            result.choose(mention)
    return result


def _is_refused(passage: Passage, mention: Mention) -> bool:
    """In a list, "no onion" rules one out. Elsewhere "no Friday" is as often a correction."""
    ruled_out = mention.slot.many and passage.word(mention.span.start - 1) == "no"
    return mention.slot.kind != "boolean" and (ruled_out or passage.negates(mention.span))


def _is_open(result: Assignment, mention: Mention) -> bool:
    slot = mention.slot
    if slot.many or slot.format == "date-time":
        return slot.many or slot not in result.chosen
    return all(other.path != slot.path for other in result.chosen)


def _is_outdone_by_correction(result: Assignment, mention: Mention) -> bool:
    """In "from the 3rd, no sorry, the 4th" the second date corrects the first, and is not the return."""
    earlier = [m for ms in result.chosen.values() for m in ms[-1:] if m.span.start < mention.span.start]
    return any(m.slot.kind == mention.slot.kind for m in earlier) and result.passage.corrects(mention.span)


def _weigh_rival(result: Assignment, rival: Mention) -> None:
    """A second value for a slot that has one: a correction, an alternative, or just the later word."""
    passage, slot = result.passage, rival.slot
    held = result.chosen[slot][-1]
    if slot.kind == "text" and not slot.fits(rival.value):
        return
    first, second = sorted((held.span, rival.span), key=lambda span: span.start)
    later = rival.span is second
    if _is_refused(passage, rival):
        if later and rival.value == held.value and not slot.many:  # "Thursday, no, not Thursday."
            del result.chosen[slot]
            result.refused.append(rival)
        return
    if rival.value == held.value:
        return
    alike = slot.kind != "text" or passage.raw(held.span).islower() == passage.raw(rival.span).islower()
    if later and len(range(first.stop, second.start)) < _CORRECTION_REACH and alike and passage.corrects(rival.span):
        if slot.many:
            result.chosen[slot].pop()
        result.choose(rival)
    elif slot.many:
        if alike and _are_joined(passage, first, second, _JOINING):
            result.choose(rival)
    elif slot.kind == "text":
        if alike and _are_joined(passage, first, second, WORDS.either):
            result.choose(replace(rival, value=None))
    elif _are_joined(passage, first, second, WORDS.alternatives) or (
        slot.format == "phone" and first.stop == second.start
    ):
        result.choose(replace(rival, value=None))
    elif later and rival.value is not None and rival.score >= max(ENOUGH, held.score - _AS_GOOD):
        result.choose(rival)  # Not a vague one: "Friday at 5, I'm away in the morning" is still at 5.


def _are_joined(passage: Passage, first: range, second: range, joints: Iterable[str]) -> bool:
    if second.start - first.stop > 3:
        return False
    between = {passage.word(position) for position in range(first.stop, second.start)}
    attached = not between and passage.word(second.start).startswith(arabic.AND)
    return attached or (between <= _BETWEEN and not between.isdisjoint(joints))
