"""Which items a message names, and which it rules out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from turnout.deciders.lookups.items import Item
from turnout.deciders.lookups.mentions import Mention, Mentions
from turnout.deciders.lookups.ordering import ORDERS, first_by
from turnout.deciders.lookups.scope import Scope
from turnout.deciders.lookups.segments import Segment, Segmenter
from turnout.deciders.lookups.spans import IDLE, WORDS, Span
from turnout.language import cues
from turnout.language.numbers import find_numbers
from turnout.records import Message

_LONGEST_NAME = 3  # Words.
_MOST_AT_ONCE = 20  # "All" of more items than this is likelier a turn of speech than a request.


@dataclass(frozen=True)
class Referent:
    """One thing that the person named."""

    items: list[Item]
    """Those that fit. With several the person is asked, and with none they are told."""
    text: str = ""
    """The words about it, which may hold values of its own."""
    count: int | float | None = None
    by_id: bool = False


@dataclass
class Reference:
    named: list[Referent] = field(default_factory=list)
    ruled_out: set[Item] = field(default_factory=set)
    another: bool = False
    """ "The other one": not the item at hand."""
    shift: int = 0
    """1 for "something later" than the time at hand, and -1 for an earlier one."""
    spent: list[Span] = field(default_factory=list)
    """Ids, dates and counts, which are then no values for the call."""
    words: list[Span] = field(default_factory=list)
    strangers: list[str] = field(default_factory=list)
    """Words that stand where an item's name would, and fit none."""
    unfound: list[str] = field(default_factory=list)
    """Such words, listed beside items that were found."""

    def __bool__(self) -> bool:
        return bool(self.named or self.ruled_out or self.another or self.shift)


def resolve_reference(message: Message, scope: Scope, among: Collection[Item] = ()) -> Reference:
    """`among` are the items that earlier words left open. They are preferred."""
    if scope.slot.is_offer and scope.settled and (shift := cues.shift_in(message.text)):
        return Reference(shift=shift, spent=[(0, len(message.text))])
    return _Resolver(message, scope, among).resolve()


class _Resolver:
    def __init__(self, message: Message, scope: Scope, among: Collection[Item]) -> None:
        self._message, self._scope, self._among = message, scope, among
        self._mentions = Mentions(message, scope)
        self._segmenter = Segmenter(message, scope, self._mentions)
        self._found = Reference(words=[(token.start, token.end) for token in self._mentions.shared])

    def resolve(self) -> Reference:
        found, wanted, ruling = self._found, [], False
        for place, segment in enumerate(self._segmenter.segments()):
            ruling = self._rules_out(segment, goes_on=ruling)
            if ruling:
                found.ruled_out.update(self._segmenter.fitting(segment))
                self._spend(segment.mentions)
                found.words.append((segment.tokens[0].start, segment.tokens[-1].end))
            elif not self._is_incidental(segment, is_first=not place):
                wanted.append(segment)
        for segment in wanted:
            self._take(segment, listing=self._scope.slot.many or any(other.opener == "joint" for other in wanted))
        found.words += self._segmenter.spent
        if not found.named:
            found.unfound = []
        return found

    def _rules_out(self, segment: Segment, *, goes_on: bool) -> bool:
        scope = self._scope
        if not segment.mentions:
            return False
        # In "Friday instead of Tuesday" the item is Tuesday's, and "leave the wash until Friday" keeps nothing.
        dated = [hint for hint in self._mentions.hints if segment.tokens[0].start < hint.end <= segment.tokens[-1].end]
        if any(scope.takes(hint.kind) and not (scope.settled and hint.role == "own") for hint in dated):
            return False
        if segment.opener == "not" or (goes_on and segment.opener == "joint"):
            return all(word in IDLE or self._mentions.is_noun(word) for word in self._segmenter.lead_in(segment))
        # Arabic has one verb for "leave it" and "make it". Only after the item is it the first.
        stays = (span := segment.span_of(WORDS.stays)) and span[0] > segment.mentions[0].start
        return segment.opener == "forbidding" or bool(stays and not scope.asked and not scope.slot.is_offer)

    def _is_incidental(self, segment: Segment, *, is_first: bool) -> bool:
        """As in "cancel my order, I travel tomorrow". Once an item is chosen, only a plain name picks another."""
        if (
            not segment.mentions
            or any(mention.kind == "id" for mention in segment.mentions)
            or not self._segmenter.unexplained(segment)
        ):
            return False
        if self._scope.settled:
            return segment.opener != "correction" and not self._scope.slot.is_offer
        has_noun = any(self._mentions.is_noun(token.word) for token in segment.tokens)
        return not is_first and not has_noun and not any(mention.items for mention in segment.mentions)

    def _take(self, segment: Segment, *, listing: bool) -> None:
        found = self._found
        named = self._named_in(segment)
        if not named:
            self._note_strangers(segment)
            return
        last = found.named[-1] if found.named else None
        shared = [item for item in last.items if item in named[0].items] if last and len(named) == 1 else []
        plainly = all(word in IDLE or self._segmenter.is_known(word) for word in self._segmenter.lead_in(segment))
        if last is None:
            found.named = named
        elif segment.opener == "correction" and (
            named[0].by_id or not last.by_id or not self._segmenter.unexplained(segment)
        ):
            found.named[-1:] = named
        elif shared and not (self._scope.slot.many and segment.opener == "joint" and named[0].count):
            found.named[-1] = replace(last, items=shared, text=f"{last.text} {named[0].text}")
        elif (plainly and listing and segment.opener in ("joint", "pause")) or (named[0].by_id and last.by_id):
            is_a_remark = last.by_id and segment.opener == "pause" and not named[0].by_id
            found.named += [] if is_a_remark else named
        elif named[0].by_id:
            found.named[-1:] = named
        elif not last.by_id:
            found.named[-1] = replace(last, items=[*last.items, *named[0].items])

    def _named_in(self, segment: Segment) -> list[Referent]:
        scope, found = self._scope, self._found
        text = self._message.text[segment.tokens[0].start : segment.tokens[-1].end]
        if ids := [mention for mention in segment.mentions if mention.kind == "id"]:
            self._spend([mention for mention in segment.mentions if not mention.weak or ids[0].items <= mention.items])
            return [Referent(self._segmenter.in_order(c.items), text, self._count(segment, c), by_id=True) for c in ids]
        items = self._segmenter.fitting(segment) if segment.mentions else list(scope.facts)
        items = [item for item in items if item in self._among] or items
        open_items = [item for item in items if item.admitted and item not in found.ruled_out]
        if self._says_all(segment, len(open_items)) and 0 < len(open_items) <= _MOST_AT_ONCE:
            self._spend(segment.mentions)
            return [Referent([item]) for item in open_items]
        self._spend(segment.mentions)
        count = self._count(segment, segment.mentions[0]) if segment.mentions else None
        if (ranked := self._by_order(segment, open_items)) is not None:
            return [Referent(ranked, text, count)]
        if self._leaves_the_choice():
            return [Referent(open_items[:1], text)]
        if not segment.mentions and (span := self._says_another(segment)):
            found.another = True
            found.words.append(span)
        return [Referent(items, text, count)] if segment.mentions else []

    def _leaves_the_choice(self) -> bool:
        """ "Whoever" gets the first, where the person will see which that is before anything is written."""
        tool, text = self._scope.form.tool, self._message.text
        is_seen = tool.effect == "read" or tool.confirm
        if self._mentions.found or not (is_seen and self._scope.asked and WORDS.whichever.search(cues.spoken(text))):
            return False
        self._found.words.append((0, len(text)))
        return True

    def _by_order(self, segment: Segment, items: Sequence[Item]) -> list[Item] | None:
        """None if the segment names no order."""
        for order, pattern in ORDERS.items():
            if span := self._order_word(segment, pattern):
                self._found.words.append(span)
                now = self._message.sent_at.replace(tzinfo=None)
                return first_by(order, items, self._scope, now) or list(items) or None
        return None

    def _order_word(self, segment: Segment, pattern: re.Pattern[str]) -> Span | None:
        span = segment.span_of(pattern)
        if span is None or self._mentions.in_a_date(span[0]) or self._mentions.covers(*span):
            return None
        # "The next free time" says nothing about which booking is to be moved.
        if not self._scope.slot.is_offer and segment.span_of(WORDS.offered):
            return None
        return None if self._scope.settled and len(self._segmenter.unexplained(segment)) > 2 else span

    def _says_all(self, segment: Segment, count: int) -> bool:
        scope = self._scope
        both = segment.span_of(WORDS.both) if count == 2 else None
        if count == 2 and not both and all(len(mention.items) != 1 for mention in segment.mentions):
            both = segment.span_of(WORDS.both_or_a_day)
        span = both or segment.span_of(WORDS.everything)
        if span is None or scope.slot.is_offer:
            return False
        # "All" is about the articles and not their order, or about the money and not the payees.
        elsewhere = "number" in scope.form.kinds or any(slot.many for slot in scope.form.slots)
        following = [word for token in segment.tokens if token.start >= span[1] and (word := token.word) not in IDLE][
            :1
        ]
        about_them = all(self._segmenter.is_known(word) for word in following) or bool(segment.mentions)
        if about_them and (scope.slot.many or scope.asked or bool(both) or not elsewhere):
            self._found.spent.append(span)
            return True
        return False

    def _says_another(self, segment: Segment) -> Span | None:
        if (span := segment.span_of(WORDS.the_other)) and not self._mentions.in_a_date(span[0]):
            return span
        words = [token.word for token in segment.tokens]
        if self._scope.settled and segment.opener == "not" and WORDS.at_hand.issuperset(words):
            return segment.tokens[0].start, segment.tokens[-1].end
        if self._scope.settled and WORDS.another.intersection(words) and any(map(self._mentions.is_noun, words)):
            return (segment.tokens[0].start, segment.tokens[-1].end) if not self._mentions.hints else None
        return None

    def _count(self, segment: Segment, mention: Mention) -> int | float | None:
        """How many of an array's item: "2 large colas", "cola x2"."""
        if not self._scope.slot.key:
            return None
        for number in find_numbers(self._message.text):
            inside = segment.tokens[0].start <= number.start and number.end <= segment.tokens[-1].end
            taken = self._mentions.covers(number.start, number.end) or self._mentions.in_a_date(number.start)
            near = number.start < mention.start or number.end == segment.tokens[-1].end
            if inside and near and not taken and not number.ordinal:
                self._found.spent.append((number.start, number.end))
                return number.value
        return None

    def _note_strangers(self, segment: Segment) -> None:
        tokens, text = segment.tokens, self._message.text
        unknown = self._segmenter.unexplained(segment)
        for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
            if token not in unknown or before is None:
                continue
            has_article = token.word.startswith(WORDS.articles) and self._mentions.is_noun(before.word)
            qualifies = before.word in WORDS.determiners and after is not None and self._mentions.is_noun(after.word)
            if has_article or qualifies or before.word in WORDS.before_a_name or text[token.start].isupper():
                self._found.strangers.append(token.word)
        opening = tokens[0].word
        is_a_thing = opening in WORDS.determiners or opening.isdigit() or opening.startswith(WORDS.articles)
        if segment.opener == "joint" and is_a_thing and unknown and len(tokens) <= _LONGEST_NAME:
            self._found.unfound.append(text[unknown[0].start : unknown[-1].end])

    def _spend(self, mentions: Sequence[Mention]) -> None:
        for mention in mentions:
            (self._found.words if mention.kind == "word" else self._found.spent).append((mention.start, mention.end))
