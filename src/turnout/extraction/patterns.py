"""Values with a shape of their own: a schema's `pattern`, e-mail addresses, links and phone numbers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import regex

from turnout.extraction.contacts import Contact, find_emails, find_phones
from turnout.extraction.mentions import Mention, support
from turnout.extraction.passage import URL, Passage, western_digits
from turnout.extraction.schemas import PATTERN_SECONDS
from turnout.extraction.slots import Slot

_WELL_KNOWN = {
    "url": URL,
    "uuid": r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    "ipv4": r"(?:[0-9]{1,3}\.){3}[0-9]{1,3}",
}
_ANCHORS = regex.compile(r"(?<![\[\\])\^|(?<!\\)\$(?![^\[]*\])|\\[AZz]")
_PREFIXED = regex.compile(r"\^?([A-Za-z]+)\\?([-_])(?=\\d|\[0-9\])")
_DASH = regex.compile(r"\p{Pd}")
_SPACE = regex.compile(r"\p{Zs}")
_INVISIBLE = regex.compile(r"\p{Cf}")


class Patterns:
    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        self.prefix = ""
        """The fixed start of an id such as B-1042, which people also write as "B 1042" or "b1042"."""
        forms = [_WELL_KNOWN[slot.format]] if slot.format in _WELL_KNOWN else []
        if not forms and slot.format != "email":
            pattern = slot.schema.get("pattern", "")
            forms += [_ANCHORS.sub("", pattern)] if pattern else []
            if prefixed := _PREFIXED.match(pattern):
                self.prefix = prefixed[1] + prefixed[2]
                gap = "[-_ ]{0,3}" if prefixed[1].lower() not in ("a", "i") else "[-_]?"  # Not "a 30 minute massage".
                forms.append(f"(?:{prefixed[1]}{gap})?(?P<digits>[0-9]+)")
        self.search = None
        with suppress(regex.error):
            either = "|".join(f"(?:{form})" for form in forms)
            alone = rf"(?<![a-z0-9]|[a-z0-9][-:/])(?:{either})(?![-:/]?[a-z0-9])"
            self.search = regex.compile(alone, regex.IGNORECASE) if forms else None

    def find(self, passage: Passage) -> Iterator[Mention]:
        kept = [index for index, char in enumerate(passage.text) if char.isascii() or not _INVISIBLE.match(char)]
        text = western_digits(_SPACE.sub(" ", _DASH.sub("-", _INVISIBLE.sub("", passage.text))))
        taken: set[int] = set()
        for start, end, spellings in self._contacts(text, passage):
            span = passage.span(kept[start], kept[end - 1] + 1)
            taken.update(span)
            value = next(filter(self.slot.fits, spellings), None)
            around = support(passage, self.slot, span)
            # What the schema refuses may be something else, such as an order's id, unless it is called a number.
            yield Mention(self.slot, span, value, around + (0.9 if spellings and value is None else 3))
        found: list[regex.Match[str]] = []
        with suppress(TimeoutError):
            matches = self.search.finditer(text, timeout=PATTERN_SECONDS) if self.search else ()
            found = [match for match in matches if match[0].strip()]
        for match in found:
            span = passage.span(kept[match.start()], kept[match.end() - 1] + 1)
            cuts = any(whole != span and set(span) < set(whole) for whole in passage.long_amounts)
            if span and taken.isdisjoint(span) and not cuts and (value := self._spelling(match)):
                yield Mention(self.slot, span, value, self._score(passage, span, match[0], value))

    def _contacts(self, text: str, passage: Passage) -> Iterable[Contact]:
        if self.slot.format == "phone":
            return find_phones(text, passage.now)
        return find_emails(text) if self.slot.format == "email" else ()

    def _spelling(self, match: regex.Match[str]) -> str | None:
        text = match[0]
        if self.prefix and match["digits"]:
            text = self.prefix + match["digits"]
        forms = [text, text.upper(), text.lower(), text.title()]
        return next(filter(self.slot.fits, forms), None)

    def _score(self, passage: Passage, span: range, written: str, value: str) -> float:
        around = support(passage, self.slot, span)
        if written.isdigit() and not self.slot.format:
            if span.start in passage.timed and passage.expecting is None:
                return -1
            if written != value:  # The prefix was left out.
                return 0.2 + around if len(written) > 2 and passage.is_filler(span.stop) else 0
            return around + (1.2 if len(written) > 3 else 0.5)
        if written.replace(" ", "").isalpha():  # "^[A-Z]{3}$" also matches "the" in another letter case.
            if passage.is_filler(span.start) and written != value:
                return -1
            return around + (1.2 if written == value and written.isupper() else 0.3)
        return 3 + around
