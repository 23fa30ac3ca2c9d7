"""Which words of an answer repeat the call that was asked about, and which name another deed or value."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, time
from typing import Any, TypeVar

from turnout.catalog import Tool
from turnout.catalog.fields import Fields, schema_of, title_of
from turnout.extraction import extract
from turnout.extraction.finder import finder_for
from turnout.language import cues
from turnout.language.answer_parts import Part
from turnout.language.answer_roles import Role
from turnout.language.ar.morphology import ARTICLE
from turnout.language.durations import find_durations
from turnout.language.en.consent import Consent
from turnout.language.moments import Moment, find_moments
from turnout.language.numbers import find_numbers
from turnout.language.packs import LANGUAGES, heard
from turnout.language.tokens import Lexicon, tokenize, word_set
from turnout.language.words import FUNCTION_WORDS, skeleton, spell_out, stem, stems, words
from turnout.records import Message

T = TypeVar("T")

_WORDS = heard(Consent)
_DEEDS = Lexicon(_WORDS.deeds)
_CURRENCIES = Lexicon(_WORDS.currencies)
_NOUNS = word_set(_WORDS.request_nouns)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"(?<![\d:+-])\d\d:\d\d")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_IN_A_WORD = re.compile(r"\d[a-zA-Z]{3}")  # Arabizi writes letters as digits.
_ID_DIGITS = 3  # A shorter number inside a text, such as a house number, could as well be a new count.
_HEADLINE = 4  # The words that name the deed and its object, in a description that goes on to list other choices.
_LONGEST_TITLE = 12
_OPEN_TO_VALUES: frozenset[Role] = frozenset(
    {"word", "padding", "telling", "unit", "courtesy", "noun", "deed", "currency"}
)


def deed_of(tool: Tool) -> str | None:
    """The kind of deed that a tool's name and title give it. `order_cancel` undoes: the packs list that kind first."""
    for names in ([spell_out(tool.id)], [" ".join(words(title)[:1]) for title in _titles(tool)]):
        found = {kind for name in names for kind, _ in _DEEDS.read(tokenize(name))}
        if kind := next((kind for kind in _WORDS.deeds if kind in found), None):
            return kind
    return None


def names_of(tool: Tool) -> set[str]:
    """The stems of what people call the tool."""
    headlines = (_headline(" ".join(words(title))) for title in _titles(tool))
    named = words(" ".join([spell_out(tool.id), *tool.keywords, *headlines]))
    return {stem(word) for word in named if word not in FUNCTION_WORDS}


def _verbs_of(tool: Tool) -> set[str]:
    """The first words of its titles, and of those examples that open with an order and its object."""
    orders = (example.text for example in tool.examples if _WORDS.order.match(" ".join(words(example.text))))
    firsts = {word for text in (*_titles(tool), *orders) for word in words(text)[:1] if word not in FUNCTION_WORDS}
    firsts -= {word for word in firsts if cues.asks_for_something(word) or word in cues.FILLERS}
    return {word if word.isascii() else skeleton(word) for word in firsts} - {""}


def _headline(title: str) -> str:
    return " ".join(title.split()[: _HEADLINE if _WORDS.listing.search(title) else _LONGEST_TITLE])


def _titles(tool: Tool) -> list[str]:
    label = tool.label.values() if isinstance(tool.label, dict) else [tool.label]
    return [title for title in (*label, tool.title, tool.description) if title]


class Proposed:
    """A call as the person saw it."""

    def __init__(self, tool: Tool, arguments: Mapping[str, Any], labels: Mapping[str, str]) -> None:
        self.tool, self._arguments = tool, arguments
        self.deed = deed_of(tool)
        self.undoes = self.deed in ("undo", "return", "stop")
        fields = tool.input["properties"]
        leaves = list(_leaves(arguments))
        texts = [str(value) for _, value in leaves if not isinstance(value, bool)]
        self._dates = {day for text in texts for day in _parsed(date.fromisoformat, _DATE.findall(text))}
        self._times = {clock for text in texts for clock in _parsed(time.fromisoformat, _CLOCK.findall(text))}
        self._counts = {float(text) for text in texts if _NUMBER.fullmatch(text)}
        self._labels = list(labels.values())
        self._texts = [text for text in texts if not (_DATE.match(text) or _CLOCK.match(text))] + self._labels
        self.is_of_several = any(isinstance(value, list) and len(value) > 1 for value in arguments.values())
        options = {name: _options(schema_of(name, fields)) for name in {*fields, *(name for name, _ in leaves)}}
        self._texts += [options[name].get(str(value), "") for name, value in leaves]
        self._own = set(stems(" ".join(self._texts)))
        offered = " ".join(label for listed in options.values() for label in listed.values())
        self._rivals = {stem(word) for word in words(offered) if word not in FUNCTION_WORDS} - self._own
        self._names = names_of(tool)
        self._verbs = _verbs_of(tool) - self._rivals - self._own
        self._fields = _title_stems(fields, fields)
        self._given = _title_stems((name for name, value in arguments.items() if str(value) != "False"), fields)
        self._switched_on = {key for name, value in leaves if str(value) == "True" for key in stems(spell_out(name))}
        shown = set(_parsed(time.fromisoformat, _CLOCK.findall(" ".join(self._labels))))
        times = self._times or (shown if len(shown) == 1 else set())  # Of two labels' times, one is the old one.
        self._hours = {hour for at in times if not (at.minute or self._counts) for hour in (at.hour, at.hour % 12)}
        described = " ".join([*_titles(tool), *(example.text for example in tool.examples)])
        self._currencies = _currencies_in(" ".join(self._texts)) or _currencies_in(described)
        ends = [slot for slot in finder_for(tool).slots if slot.role == "target" and slot.kind == "text"]
        self._targets = {key for slot in ends for key in stems(" ".join(slot.texts_in(arguments)))}
        self._has_currency = any("currenc" in name.lower() for name in fields)

    def is_named_in(self, text: str) -> bool:
        """Whether a text has the tool's own name for its deed: "the refund", and not just "the order"."""
        return any(kind == self.deed for kind, _ in _DEEDS.read(tokenize(text)) if kind) or not (
            self._names - {stem(noun) for noun in _NOUNS} or self._names
        ).isdisjoint(stems(text))

    def mark(self, parts: Sequence[Part], message: Message) -> list[Part]:
        """The same parts, with the roles that they have beside this call."""
        spans = list(self._stated_values(message))
        marked = []
        for index, part in enumerate(parts):
            inside = [role for start, end, role in spans if start < part.end and part.start < end]
            # A listed phrase that reaches beyond a value only looks like one: "that's the one", "na3am".
            if inside and (part.role == "word" or self._yields(part, spans)):
                role = inside[0]
            else:
                role = self._role_of(part, parts[index - 1 : index], parts[index + 1 : index + 2])
            marked.append(part._replace(role=role))
        return [self._beside_the_rest(part, marked[at + 1 : at + 3]) for at, part in enumerate(marked)]

    def _beside_the_rest(self, part: Part, after: Sequence[Part]) -> Part:
        if part.role == "wanting":
            return part._replace(role="hedge" if self.undoes else "approval")
        following = [one.text for one in after[:1]], [one.role for one in after[1:]]
        roles = [one.role for one in after]
        if part.role == "obstacle" and part.text.split()[0] in _WORDS.pointing and "approval" in roles:
            return part._replace(role="padding")  # "That time suits me."
        if part.text in _WORDS.from_ and after and _keys(after[0].text) & self._targets:
            return part._replace(role="rival")
        if part.text in _WORDS.light_verbs and following in ((["the"], ["echo"]), (["the"], ["noun"])):
            # "Make the booking" does not undo one.
            return part._replace(role="echo") if not self.undoes or after[1].role == "echo" else part
        return part

    def _yields(self, part: Part, spans: Sequence[tuple[int, int, Role]]) -> bool:
        """Whether a listed word is here a piece of a value, as "after" is in "the day after tomorrow"."""
        around = [end - start for start, end, _ in spans if start <= part.start and part.end <= end]
        return bool(around) and (max(around) > part.end - part.start or part.role in _OPEN_TO_VALUES)

    def _role_of(self, part: Part, before: Sequence[Part], after: Sequence[Part]) -> Role:
        keys = _keys(part.text)
        if self._is_its_own_verb(part):
            return "echo"
        if part.role == "deed":
            hit = _DEEDS.match(tokenize(part.text), 0)
            if (hit and hit.meaning == self.deed) or (self.deed is None and keys & self._names):
                return "echo"
            # "Cancel the order" names a thing, and "order it" a deed.
            if part.text in _NOUNS and before and not (after and after[0].role == "padding"):
                return "noun"
            return "deed"
        if part.role in ("word", "approval", "unit", "currency", "noun") and keys & self._rivals:
            return "rival"
        if part.role == "currency":
            is_another = self._currencies and self._currencies.isdisjoint(_currencies_in(part.text))
            return (
                "rival" if is_another or (self._has_currency and not (self._currencies or keys & self._own)) else "unit"
            )
        if part.text == "make it" and before and before[0].role == "courtesy" and not any(map(_says_more, after)):
            return "deed" if self.undoes else "padding"  # "Please make it." names no new value.
        if part.role == "noun" and after and after[0].text in _WORDS.objects:
            return "deed"  # "Request it"
        if part.text in _WORDS.third_persons and self._targets and not (before and before[0].text in _WORDS.from_):
            return "padding"
        if part.role != "word":
            return part.role
        if keys & (self._own | self._switched_on) and not part.text.isdigit():
            return "value"
        if keys & self._names:
            return "noun"
        if keys & self._fields:
            return "field" if keys & self._given else "rival"  # To name a parameter that is off is to turn it on.
        # "This place sounds great" points at what was shown, where "the big one sounds great" picks another.
        points = before and before[0].text in _WORDS.pointing and after and after[0].text in _WORDS.linking
        return "noun" if points else "word"

    def _is_its_own_verb(self, part: Part) -> bool:
        """One that no pack lists, but the tool's title or examples open with: "yes, block it"."""
        if part.text.isascii():
            points_at_it = part.role == "hold" and _DEEDS.match(tokenize(part.text), 0)  # "Cancel that"
            return (
                points_at_it.meaning == self.deed if points_at_it else part.role == "word" and part.text in self._verbs
            )
        may_be_a_verb = " " not in part.text and not part.text.startswith(ARTICLE)
        return part.role in ("word", "no") and may_be_a_verb and skeleton(part.text) in self._verbs

    def _stated_values(self, message: Message) -> Iterator[tuple[int, int, Role]]:
        """Of two that overlap, the earlier counts."""
        text, tokens = message.text, tokenize(message.text)
        said = [token.text for token in tokens]
        for own in self._texts:
            run = [token.text for token in tokenize(own)]
            for at in range(len(said) - len(run) + 1) if len(run) > 1 else ():
                if said[at : at + len(run)] == run:
                    yield tokens[at].start, tokens[at + len(run) - 1].end, "value"
        for moment in find_moments(text, message.sent_at):
            if not _IN_A_WORD.match(text, moment.end - 1):
                yield moment.start, moment.end, "value" if self._has(moment, message) else "rival"
        long_numbers = {float(word) for word in self._own if word.isdecimal() and len(word) >= _ID_DIGITS}
        for number in find_numbers(text):
            if not _IN_A_WORD.match(text, number.end - 1):
                yield (
                    number.start,
                    number.end,
                    "value" if number.value in self._counts | long_numbers | self._hours else "rival",
                )
        for length in find_durations(text):  # "For an hour" has no number, and still sets one.
            if self._counts.isdisjoint([*length.amounts.values(), length.counted_in("minute")]):
                yield length.start, length.end, "rival"
        for token in tokens:
            if token.text[0].isdigit() and not text[token.end : token.end + 1].isalpha():
                yield token.start, token.end, "rival"

    def _has(self, moment: Moment, message: Message) -> bool:
        is_near = isinstance(day := moment.value, date) and (day - message.sent_at.date()).days <= 1
        if is_near and _WORDS.next_.search(cues.spoken(message.text[moment.start : moment.end])):
            return False
        own: set[Any] = self._dates if moment.kind == "date" else self._times
        # A label's day is the old one where the call gives a new one.
        own = own or {m.value for label in self._labels for m in find_moments(label, message.sent_at)}
        return any(reading in own for reading in moment.either_half)

    def is_changed_by(self, parts: Sequence[Part], message: Message) -> bool:
        """Whether these parts give a parameter another value, perhaps one that the call has elsewhere."""
        if not any(part.role in ("word", "value", "rival", "field") or part.text[0].isdigit() for part in parts):
            return False
        said = replace(message, text=_only(parts, message.text))
        found = extract(self.tool, [said], known=self._arguments)
        telling = {word for part in parts if part.role in ("word", "value", "rival") for word in words(part.text)}
        for name in {*found.arguments, *self._arguments}:
            old, new = self._arguments.get(name), found.arguments.get(name)
            is_free_text = isinstance(new, str) and set(words(new)) <= set(words(said.text))
            if telling & set(words(str(new))) - set(words(str(old))) if is_free_text else str(old) != str(new):
                return True
        restated = " ".join(part.text for part in parts if part.role == "value")
        return bool(restated) and (self.is_of_several or (not found.stated and self._could_be_swapped(said, restated)))

    def _could_be_swapped(self, said: Message, restated: str) -> bool:
        """With two dates, two counts or two ends of a journey, a value alone does not say which one it is."""
        slots = finder_for(self.tool).slots
        kinds = {moment.kind for moment in find_moments(said.text, said.sent_at)}
        if kinds:
            return ("date" in kinds and len(self._dates) > 1) or ("time" in kinds and len(self._times) > 1)
        if find_numbers(restated):
            return len(self._counts) > 1
        ends = [slot for slot in slots if slot.role and slot.kind in ("text", "choice")]
        named = [slot for slot in ends if set(words(restated)) & set(words(str(slot.value_in(self._arguments))))]
        return len(ends) > 1 and bool(named)


def _says_more(part: Part) -> bool:
    return part.text != "."


def _currencies_in(text: str) -> set[str]:
    return {name for name, _ in _CURRENCIES.read(tokenize(text)) if name}


def _title_stems(names: Iterable[str], fields: Fields) -> set[str]:
    titles = (title_of(name, fields, language) for name in names for language in LANGUAGES)
    return {stem(word) for word in words(" ".join(titles)) if word not in FUNCTION_WORDS}


def _only(parts: Sequence[Part], text: str) -> str:
    """The text of these parts, with a comma for whatever lay between them."""
    pieces = []
    for part, following in zip(parts, [*parts[1:], parts[-1]], strict=True):
        gap = text[part.end : following.start]
        pieces += [text[part.start : part.end], ", " if words(gap) else gap]
    return "".join(pieces)


def _keys(word: str) -> set[str]:
    """Its stem, and in Arabic the stem behind a preposition of one letter."""
    return (
        {stem(word)} if word.isascii() or word[0] not in _WORDS.attached_prepositions else {stem(word), stem(word[1:])}
    )


def _leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _leaves(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, name)
    elif value is not None:
        yield name, value


def _options(schema: Mapping[str, Any]) -> dict[str, str]:
    """All the words for each of an enum's values."""
    labels = schema.get("x-labels", {})
    return {
        str(option): " ".join(str(text) for _, text in _leaves([spell_out(str(option)), labels.get(str(option))]))
        for option in schema.get("enum", ())
        if isinstance(option, str)
    }


def _parsed(parse: Callable[[str], T], texts: Sequence[str]) -> Iterator[T]:
    for text in texts:
        with suppress(ValueError):
            yield parse(text)
