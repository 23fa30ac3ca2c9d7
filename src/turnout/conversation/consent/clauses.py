"""An answer's clauses, and what each one is: an agreement, a question, a request or a remark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from turnout.language.answer_parts import Part
from turnout.language.answer_roles import AGREEING, NEUTRAL, Role
from turnout.language.en.consent import Consent
from turnout.language.packs import heard

_WORDS = heard(Consent)
_ACCOUNTED: frozenset[Role] = AGREEING | NEUTRAL | {"echo", "value", "noun", "unit", "field"}


@dataclass(frozen=True)
class Clause:
    parts: Sequence[Part]
    asked: bool = False
    """It ends with a question mark."""
    runs_on: bool = False
    """No mark sets it off from the agreement before it: "ok how much is it"."""

    @cached_property
    def roles(self) -> frozenset[Role]:
        return frozenset(part.role for part in self.parts)

    @cached_property
    def said(self) -> str:
        return " ".join(part.text for part in self.parts)

    @cached_property
    def core(self) -> str:
        """What it says after any "and", "also" or "please"."""
        said = self.said
        while joint := _WORDS.joint.match(said):
            said = said[joint.end() :].lstrip()
        return said

    @property
    def is_besides(self) -> bool:
        return bool(_WORDS.besides.search(self.said))

    @property
    def has_question_word(self) -> bool:
        return bool(_WORDS.question_word.match(self.core) or _WORDS.question_word_anywhere.search(self.core))

    @property
    def opens_a_question(self) -> bool:
        core = self.core
        openers = (_WORDS.question_word, _WORDS.question_word_anywhere, _WORDS.inversion)
        return self.parts[self._opening].role not in AGREEING and any(opener.match(core) for opener in openers)

    @property
    def asks_to_be_told(self) -> bool:
        """ "Tell me when it starts", "can I have their number?"."""
        if _WORDS.asks_to_be_told.search(self.said):
            return True
        verb = _WORDS.asks_to_be_given.search(self.said)
        return bool(verb and _WORDS.topics.search(self.said, verb.end()) and not _WORDS.names_a_value.search(self.said))

    @property
    def is_an_order(self) -> bool:
        """Whether it opens with the call's own verb, or allows it: "you can book it"."""
        return self.parts[self._opening].role == "echo" or bool(
            "echo" in self.roles and _WORDS.permission.match(self.core)
        )

    @cached_property
    def kind(self) -> Literal["plain", "inquiry", "request", "remark"]:
        """A plain clause holds nothing but agreement, courtesy and what the confirmation itself said."""
        if not self.core:
            return "plain"
        if self.roles <= _ACCOUNTED and not (self.asked or self.opens_a_question or self._names_only_a_field):
            return "plain"
        if self.has_question_word or self.asks_to_be_told:
            return "inquiry"
        if _WORDS.wish.search(self.core) or self.parts[self._opening].role in ("deed", "echo"):
            return "request"
        may_ask = _WORDS.weak_inversion.match(self.core) or _WORDS.topics.search(self.said)
        if self.opens_a_question or (self.asked and may_ask):
            return "inquiry"
        return "remark"

    @property
    def _names_only_a_field(self) -> bool:
        """ "With subtitles" sets a parameter, where "the time is fine" and "2 seats" do not."""
        return not self.roles.isdisjoint({"field", "unit"}) and self.roles.isdisjoint({"value", "approval"})

    @property
    def _opening(self) -> int:
        opening = (at for at, part in enumerate(self.parts) if not _WORDS.joint.fullmatch(part.text))
        return next(opening, 0)


def read_clauses(parts: Sequence[Part]) -> list[Clause]:
    return [piece for clause in _between_marks(parts) for piece in _without_marks(_with_news(clause))]


def _with_news(clause: Clause) -> Clause:
    """A telling word says nothing only where it leads up to an agreement, or describes the call: "what I need".

    Anywhere else it is as any unknown word: "ok I will see", "yeah, about that".
    """
    parts = list(clause.parts)
    last = max((at for at, part in enumerate(parts) if part.role in AGREEING | {"echo"}), default=-1)
    goes_on = last >= 0 and parts[last].role in ("approval", "go_ahead")  # "That works out", "all good here".
    for at in range(last + 1, len(parts)):
        goes_on = goes_on and parts[at].text not in _WORDS.subjects
        if goes_on:
            continue
        if parts[at].role == "telling" and not _WORDS.describes.search(" ".join(p.text for p in parts[: at + 1])):
            parts[at] = parts[at]._replace(role="word")
    return replace(clause, parts=parts)


def _between_marks(parts: Sequence[Part]) -> Iterator[Clause]:
    run: list[Part] = []
    for part, following in zip_longest(parts, parts[1:]):
        hyphen = part.text == "-" and run and following and run[-1].end == part.start and part.end == following.start
        if part.role not in ("pause", "question_mark"):
            run.append(part)
        elif run and not hyphen:
            yield Clause(run, asked="question_mark" in (part.role, following and following.role))
            run = []
    if run:
        yield Clause(run)


def _without_marks(clause: Clause) -> list[Clause]:
    """Hurried people write "yes thats fine whats the address": the agreement is cut from what follows it."""
    parts = clause.parts
    known = next((at for at, part in enumerate(parts) if part.role not in _ACCOUNTED), len(parts))
    if clause.opens_a_question:
        return [clause]
    cuts = [
        (Clause(parts[:at]), Clause(parts[at:], clause.asked, runs_on=True))
        for at in range(1, min(known + 1, len(parts)))
        if any(part.role in AGREEING or part.role == "echo" for part in parts[:at])
    ]
    for head, rest in cuts:
        # In "that is the one" and "that is it", the verb belongs to the word before it.
        stands_alone = head.parts[-1].role not in ("padding", "telling") or (
            rest.has_question_word and known < len(parts)
        )
        if rest.opens_a_question and stands_alone:
            return [head, rest]
    if known == len(parts):
        return [clause]
    for head, rest in cuts:
        if _WORDS.besides.match(rest.said) and not Clause(rest.parts[1:2]).roles & (AGREEING | {"courtesy"}):
            return [head, rest]
    # Otherwise after the last word that agrees, or that is the object of the deed: "book it | my hair is a mess".
    for head, rest in reversed(cuts):
        if head.parts[-1].role in AGREEING | {"echo", "noun"}:
            size = len(head.parts) + (rest.parts[0].text in _WORDS.objects and len(rest.parts) > 1)
            return [Clause(parts[:size]), Clause(parts[size:], clause.asked, runs_on=True)]
    return [clause]
