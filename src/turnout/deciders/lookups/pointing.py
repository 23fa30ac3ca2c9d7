"""Which items a message names, and which it rules out."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal, TypeAlias

from turnout.deciders.lookups.clues import IDLE, PAUSES, WORDS, Clue, Clues, Shelf, Token, bare_forms
from turnout.deciders.lookups.items import Item, is_same
from turnout.language.numbers import find_numbers
from turnout.language.words import stem
from turnout.records import Message

Span: TypeAlias = tuple[int, int]
Opener: TypeAlias = Literal["pause", "joint", "correction", "not", "forbidding"]

_OPENERS: tuple[Opener, ...] = ("pause", "joint", "correction", "not", "forbidding")  # The later outweighs the earlier.
_LONGEST_NAME = 3  # Words.
_MOST_AT_ONCE = 20  # "All" of more items than this is likelier a turn of speech than a request.


@dataclass(frozen=True)
class Named:
    """One thing that the person named."""

    items: list[Item]
    """Those that fit. With several the person is asked, and with none they are told."""
    text: str = ""
    """The words about it, which may hold values of its own."""
    count: int | float | None = None
    by_id: bool = False


@dataclass
class Pointed:
    named: list[Named] = field(default_factory=list)
    ruled_out: set[Item] = field(default_factory=set)
    another: bool = False
    """ "The other one": not the item at hand."""
    spent: list[Span] = field(default_factory=list)
    """Ids, dates and counts, which are then no values for the call."""
    words: list[Span] = field(default_factory=list)
    strangers: list[str] = field(default_factory=list)
    """Words that stand where an item's name would, and fit none."""
    unfound: list[str] = field(default_factory=list)
    """Such words, listed beside items that were found."""

    def __bool__(self) -> bool:
        return bool(self.named or self.ruled_out or self.another)


@dataclass
class _Part:
    """A stretch of a message that speaks of at most one item."""

    opener: Opener
    tokens: list[Token] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)

    @property
    def said(self) -> str:
        return " ".join(token.word for token in self.tokens)

    def span_of(self, pattern: re.Pattern[str]) -> Span | None:
        found = pattern.search(self.said)
        if found is None:
            return None
        starts = list(accumulate((len(token.word) + 1 for token in self.tokens), initial=0))
        inside = [
            token for token, start in zip(self.tokens, starts, strict=False) if found.start() <= start < found.end()
        ]
        return (inside[0].start, inside[-1].end) if inside else None


def point(message: Message, shelf: Shelf, among: Collection[Item] = ()) -> Pointed:
    """`among` are the items that earlier words left open. They are preferred."""
    return _Reading(message, shelf, among).pointed()


class _Reading:
    def __init__(self, message: Message, shelf: Shelf, among: Collection[Item]) -> None:
        self._message, self._shelf, self._among = message, shelf, among
        self._clues = Clues(message, shelf)
        self._found = Pointed(words=[(token.start, token.end) for token in self._clues.shared])

    def pointed(self) -> Pointed:
        found, wanted, ruling = self._found, [], False
        for place, part in enumerate(self._parts()):
            ruling = self._rules_out(part, goes_on=ruling)
            if ruling:
                found.ruled_out.update(self._fitting(part))
                self._spend(part.clues)
                found.words.append((part.tokens[0].start, part.tokens[-1].end))
            elif not self._is_incidental(part, is_first=not place):
                wanted.append(part)
        for part in wanted:
            self._take(part, listing=self._shelf.need.many or any(other.opener == "joint" for other in wanted))
        if not found.named:
            found.unfound = []
        return found

    def _parts(self) -> list[_Part]:
        tokens, parts, skip = self._clues.tokens, [_Part("pause")], 0
        said = " ".join(token.word for token in tokens)
        starts = accumulate((len(token.word) + 1 for token in tokens), initial=0)
        for token, start in zip(tokens, starts, strict=False):
            if start < skip:
                continue
            opener, skip = self._opener(token, said, start, opens=not parts[-1].tokens)
            if opener and parts[-1].tokens:
                parts.append(_Part(opener))
            elif opener:
                parts[-1].opener = max(parts[-1].opener, opener, key=_OPENERS.index)
            if skip <= start and token.word[0].isalnum():
                parts[-1].tokens.append(token)
            elif opener in ("not", "forbidding"):
                self._found.words.append((token.start, token.end))
        for part in parts:
            part.clues = [c for c in self._clues.found if any(t.start <= c.end - 1 < t.end for t in part.tokens)]
        parts = [part for part in parts if part.tokens]
        return [piece for part in parts for piece in self._one_for_each(part)] if self._shelf.need.many else parts

    def _one_for_each(self, part: _Part) -> Iterator[_Part]:
        """People list things with nothing between them: "koshari 2 fries". A whole name ends where another starts."""
        for place, clue in enumerate(part.clues[1:], start=1):
            before = _Part(
                part.opener, [t for t in part.tokens if t.end <= part.clues[place - 1].end], part.clues[:place]
            )
            items = self._fitting(before)
            if clue.kind == "word" and clue.items.isdisjoint(items) and self._wholly_named(before, items):
                yield before
                yield from self._one_for_each(_Part("joint", part.tokens[len(before.tokens) :], part.clues[place:]))
                return
        yield part

    def _wholly_named(self, part: _Part, items: Sequence[Item]) -> list[Item]:
        said = {stem(form) for token in part.tokens for word in token.word.split() for form in bare_forms(word)}
        return [item for item in items if any(name <= said for name in self._shelf.facts[item].names)]

    def _opener(self, token: Token, said: str, start: int, *, opens: bool) -> tuple[Opener | None, int]:
        """What this token opens, and where in `said` the words that only open it end."""
        word, end = token.word, start + len(token.word)
        if any(hint.start < token.start < hint.end for hint in self._clues.hints):
            return None, 0
        if opens and (forbidding := WORDS.forbidding.match(said[start:])):
            return "forbidding", start + forbidding.end()
        removes = (
            self._shelf.need.many and (self._shelf.settled or self._shelf.asked) and WORDS.removing.match(said, start)
        )
        if ruling := removes or WORDS.ruling_out.match(said, start):
            return "not", ruling.end()
        if word in WORDS.joints or word in "&+":
            return "joint", end
        if word in WORDS.corrections:
            return "correction", end
        if word in PAUSES or word in WORDS.contrasts:
            return "pause", end
        attached = word.startswith(WORDS.attached_joint) and not any(
            word in f.words for f in self._shelf.facts.values()
        )
        return ("joint" if attached and word not in IDLE else None), 0

    def _rules_out(self, part: _Part, *, goes_on: bool) -> bool:
        shelf = self._shelf
        if not part.clues:
            return False
        # In "Friday instead of Tuesday" the item is Tuesday's, and "leave the wash until Friday" keeps nothing.
        dated = [hint for hint in self._clues.hints if part.tokens[0].start < hint.end <= part.tokens[-1].end]
        if any(shelf.takes(hint.kind) and not (shelf.settled and hint.role == "own") for hint in dated):
            return False
        if part.opener == "not" or (goes_on and part.opener == "joint"):
            return all(word in IDLE or self._clues.is_noun(word) for word in self._lead_in(part))
        # Arabic has one verb for "leave it" and "make it". Only after the item is it the first.
        stays = (span := part.span_of(WORDS.stays)) and span[0] > part.clues[0].start
        return part.opener == "forbidding" or bool(stays and not shelf.asked and not shelf.need.is_offer)

    def _is_incidental(self, part: _Part, *, is_first: bool) -> bool:
        """As in "cancel my order, I travel tomorrow". Once an item is chosen, only a plain name picks another."""
        if not part.clues or any(clue.kind == "id" for clue in part.clues) or not self._unexplained(part):
            return False
        if self._shelf.settled:
            return part.opener != "correction" and not self._shelf.need.is_offer
        has_noun = any(self._clues.is_noun(token.word) for token in part.tokens)
        return not is_first and not has_noun and not any(clue.items for clue in part.clues)

    def _take(self, part: _Part, *, listing: bool) -> None:
        found = self._found
        named = self._named_in(part)
        if not named:
            self._note_strangers(part)
            return
        last = found.named[-1] if found.named else None
        shared = [item for item in last.items if item in named[0].items] if last and len(named) == 1 else []
        plainly = all(word in IDLE or self._is_known(word) for word in self._lead_in(part))
        if last is None:
            found.named = named
        elif part.opener == "correction" and (named[0].by_id or not last.by_id or not self._unexplained(part)):
            found.named[-1:] = named
        elif shared and not (self._shelf.need.many and part.opener == "joint" and named[0].count):
            found.named[-1] = replace(last, items=shared, text=f"{last.text} {named[0].text}")
        elif (plainly and listing and part.opener in ("joint", "pause")) or (named[0].by_id and last.by_id):
            is_a_remark = last.by_id and part.opener == "pause" and not named[0].by_id
            found.named += [] if is_a_remark else named
        elif named[0].by_id:
            found.named[-1:] = named
        elif not last.by_id:
            found.named[-1] = replace(last, items=[*last.items, *named[0].items])

    def _named_in(self, part: _Part) -> list[Named]:
        shelf, found = self._shelf, self._found
        text = self._message.text[part.tokens[0].start : part.tokens[-1].end]
        if ids := [clue for clue in part.clues if clue.kind == "id"]:
            self._spend([clue for clue in part.clues if not clue.weak or ids[0].items <= clue.items])
            return [Named(self._in_order(c.items), text, self._count(part, c), by_id=True) for c in ids]
        items = self._fitting(part) if part.clues else list(shelf.facts)
        items = [item for item in items if item in self._among] or items
        open_items = [item for item in items if item.admitted and item not in found.ruled_out]
        if self._says_all(part, len(open_items)) and 0 < len(open_items) <= _MOST_AT_ONCE:
            self._spend(part.clues)
            return [Named([item]) for item in open_items]
        self._spend(part.clues)
        if (ranked := self._by_order(part, open_items)) is not None:
            return [Named(ranked, text)]
        if not part.clues and (span := self._says_another(part)):
            found.another = True
            found.words.append(span)
        return [Named(items, text, self._count(part, part.clues[0]))] if part.clues else []

    def _fitting(self, part: _Part) -> list[Item]:
        """The items that fit the part's dates and most of its words. If those disagree, the person is to choose."""
        facts = self._shelf.facts
        if ids := [clue for clue in part.clues if clue.kind == "id"]:
            return self._in_order({item for clue in ids for item in clue.items})
        worded = [clue for clue in part.clues if clue.kind in ("word", "number")]
        hits = {item: sum(item in clue.items for clue in worded) for item in facts}
        dated = set(facts)
        for kind in ("date", "time"):
            clues = [clue for clue in part.clues if clue.kind == kind]
            clues = clues[:1] if self._shelf.takes(kind) else clues
            if clues and clues[0].weak and not any(hits[item] or not worded for item in clues[0].items & dated):
                clues = []
            part.clues = [clue for clue in part.clues if clue.kind != kind or clue in clues]
            dated &= {item for clue in clues for item in clue.items} if clues else dated
        most = max((hits[item] for item in dated), default=0)
        if worded and not most:
            best = max(hits.values(), default=0)
            return [item for item in facts if best and dated and (item in dated or hits[item] == best)]
        items = [item for item in facts if item in dated and hits[item] == most]
        # Of "cola" and "diet cola", the word "cola" is the whole name of only one.
        whole = self._wholly_named(part, items)
        return whole if len(whole) == 1 and whole[0].admitted and self._shelf.need.many else items

    def _by_order(self, part: _Part, items: Sequence[Item]) -> list[Item] | None:
        """The item that "the last", "the next", "the oldest" or "the cheapest" means. None if the part says none."""
        shelf, now = self._shelf, self._message.sent_at.replace(tzinfo=None)
        dated = {item: when for item in items if (when := shelf.facts[item].when)}
        if span := self._order_word(part, WORDS.latest):
            made = {item: shelf.facts[item].made or when for item, when in dated.items()}
            if not dated and shelf.listed:
                made = {i: now for i in items if is_same(i.value, shelf.listed[-1])}
            chosen = [item for item in made if made[item] == max(made.values())]
        elif span := self._order_word(part, WORDS.upcoming):
            coming = {item: when for item, when in dated.items() if when >= now}
            chosen = [item for item in coming if coming[item] == min(coming.values())]
        elif span := self._order_word(part, WORDS.earliest):
            chosen = [item for item in dated if dated[item] == min(dated.values())]
        elif span := self._order_word(part, WORDS.cheapest):
            priced = {item: price for item in items if (price := shelf.facts[item].price) is not None}
            chosen = [item for item in priced if priced[item] == min(priced.values())]
        else:
            return None
        self._found.words.append(span)
        return chosen or list(items) or None

    def _order_word(self, part: _Part, pattern: re.Pattern[str]) -> Span | None:
        span = part.span_of(pattern)
        if span is None or self._clues.in_a_date(span[0]) or self._clues.covers(*span):
            return None
        # "The next free time" says nothing about which booking is to be moved.
        if not self._shelf.need.is_offer and part.span_of(WORDS.offered):
            return None
        return None if self._shelf.settled and len(self._unexplained(part)) > 2 else span

    def _says_all(self, part: _Part, count: int) -> bool:
        shelf = self._shelf
        both = part.span_of(WORDS.both) if count == 2 else None
        if count == 2 and not both and all(len(clue.items) != 1 for clue in part.clues):
            both = part.span_of(WORDS.both_or_a_day)
        span = both or part.span_of(WORDS.everything)
        if span is None or shelf.need.is_offer:
            return False
        # "All" is about the articles and not their order, or about the money and not the payees.
        elsewhere = "number" in shelf.form.kinds or any(need.many for need in shelf.form.needs)
        following = [word for token in part.tokens if token.start >= span[1] and (word := token.word) not in IDLE][:1]
        about_them = all(self._is_known(word) for word in following) or bool(part.clues)
        if about_them and (shelf.need.many or shelf.asked or bool(both) or not elsewhere):
            self._found.spent.append(span)
            return True
        return False

    def _says_another(self, part: _Part) -> Span | None:
        if (span := part.span_of(WORDS.the_other)) and not self._clues.in_a_date(span[0]):
            return span
        words = [token.word for token in part.tokens]
        if self._shelf.settled and WORDS.another.intersection(words) and any(map(self._clues.is_noun, words)):
            return (part.tokens[0].start, part.tokens[-1].end) if not self._clues.hints else None
        return None

    def _count(self, part: _Part, clue: Clue) -> int | float | None:
        """How many of an array's item: "2 large colas", "cola x2"."""
        if not self._shelf.need.key:
            return None
        for number in find_numbers(self._message.text):
            inside = part.tokens[0].start <= number.start and number.end <= part.tokens[-1].end
            taken = self._clues.covers(number.start, number.end) or self._clues.in_a_date(number.start)
            near = number.start < clue.start or number.end == part.tokens[-1].end
            if inside and near and not taken and not number.ordinal:
                self._found.spent.append((number.start, number.end))
                return number.value
        return None

    def _note_strangers(self, part: _Part) -> None:
        tokens, text = part.tokens, self._message.text
        unknown = self._unexplained(part)
        for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
            if token not in unknown or before is None:
                continue
            has_article = token.word.startswith(WORDS.articles) and self._clues.is_noun(before.word)
            qualifies = before.word in WORDS.determiners and after is not None and self._clues.is_noun(after.word)
            if has_article or qualifies or before.word in WORDS.before_a_name or text[token.start].isupper():
                self._found.strangers.append(token.word)
        opening = tokens[0].word
        is_a_thing = opening in WORDS.determiners or opening.isdigit() or opening.startswith(WORDS.articles)
        if part.opener == "joint" and is_a_thing and unknown and len(tokens) <= _LONGEST_NAME:
            self._found.unfound.append(text[unknown[0].start : unknown[-1].end])

    def _lead_in(self, part: _Part) -> Iterator[str]:
        """The words before the part's first clue, apart from numbers."""
        start = part.clues[0].start if part.clues else 0
        numbers = find_numbers(self._message.text[:start])
        for token in part.tokens:
            if token.end <= start and not any(number.start <= token.start < number.end for number in numbers):
                yield token.word

    def _unexplained(self, part: _Part) -> list[Token]:
        clues = self._clues
        free = (t for t in part.tokens if not (clues.covers(t.start, t.end) or clues.in_a_date(t.start)))
        worded = (t for t in free if t not in clues.shared and t.word not in IDLE and not t.word.isdigit())
        return [token for token in worded if len(token.word) > 1 and not self._is_known(token.word)]

    def _is_known(self, word: str) -> bool:
        forms = bare_forms(word)
        known = self._shelf.form.vocabulary | self._shelf.nouns
        return (
            bool(WORDS.editing.intersection(forms))
            or not IDLE.isdisjoint(forms)
            or not known.isdisjoint(map(stem, forms))
        )

    def _spend(self, clues: Sequence[Clue]) -> None:
        for clue in clues:
            (self._found.words if clue.kind == "word" else self._found.spent).append((clue.start, clue.end))

    def _in_order(self, items: Collection[Item]) -> list[Item]:
        return [item for item in self._shelf.facts if item in items]
