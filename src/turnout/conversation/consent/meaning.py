"""What a message means for a call that was put to the person: the one judgement behind every confirmed write.

A yes has to be earned. Some clause must agree, and every other clause must be of a kind that is known to leave an
agreement standing. So words that no list holds can cost a second asking, but not a write.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal

from turnout.catalog import Tool
from turnout.conversation.consent.clauses import Clause, read_clauses
from turnout.conversation.consent.restating import Proposed, names_of
from turnout.extraction import extract
from turnout.extraction.long_messages import is_long
from turnout.language import Language, cues
from turnout.language.answer_parts import read_parts
from turnout.language.answer_roles import AGREEING, NEUTRAL, Role
from turnout.language.answers import trails_off
from turnout.language.en.consent import Consent
from turnout.language.negation import without_negated
from turnout.language.packs import heard
from turnout.language.smalltalk import read_small_talk
from turnout.language.words import stems
from turnout.records import Message

_WORDS = heard(Consent)
_DOUBTING: frozenset[Role] = frozenset({"hold", "but", "negation", "condition", "postponement", "hedge", "obstacle"})
_CHANGING: frozenset[Role] = frozenset({"no", "correction", "alternative"})
_SURE = 0.85  # The confidence at which a remark is taken for a request to read something.
_SHORTEST_HEARD = 3  # Letters. A shorter word may be a cough.
_LONGEST_PRAISE = 6  # Parts.
_SHORTEST_REMARK = 4  # Words. Fewer are more likely a value: "it's Sara". Arabic says it in one less.


@dataclass(frozen=True, slots=True)
class Meaning:
    kind: Literal["yes", "no", "change", "doubt", "aside"]
    """`no` only refuses. `change` also withdraws the call, and says what is wanted instead. `doubt` questions or
    postpones it. An `aside` is about something else: it gives no consent, and takes none back."""
    further: str = ""
    """With a yes, the question or request that it goes on to."""


def read_meaning(
    message: Message,
    tool: Tool,
    arguments: Mapping[str, Any],
    *,
    ranked: Sequence[tuple[Tool, float]] = (),
    labels: Mapping[str, str] = MappingProxyType({}),
    transcribed: bool = False,
    language: Language = "en",
) -> Meaning:
    """`ranked` has the tools that the message is likeliest to ask for, with confidences. `labels` is what the
    confirmation showed in place of ids, and `language` is the one that it was put in.
    """
    if is_long(message):
        return Meaning("change")  # It may hold one anywhere.
    proposed = Proposed(tool, arguments, labels)
    parts = proposed.mark(read_parts(message.text, language), message)
    answer = _Answer(message, proposed, read_clauses(parts), ranked)
    if answer.agrees() and (not transcribed or answer.is_unmistakable()):
        return Meaning("yes", answer.further())
    return Meaning(answer.short_of_a_yes())


class _Answer:
    def __init__(
        self, message: Message, proposed: Proposed, clauses: Sequence[Clause], ranked: Sequence[tuple[Tool, float]]
    ) -> None:
        self._message, self._proposed, self._clauses = message, proposed, clauses
        self._best, self._confidence = ranked[0] if ranked else (proposed.tool, 0.0)
        self._plain = [clause for clause in clauses if clause.kind == "plain"]
        self._rest = [clause for clause in clauses if clause.kind != "plain"]
        self._agreement = {part.role for clause in self._plain for part in clause.parts}
        self._roles = {role for clause in clauses for role in clause.roles}
        self._undoes = proposed.undoes

    def agrees(self) -> bool:
        if not self._has_agreement() or not all(map(self._leaves_it_standing, self._rest)):
            return False
        about_the_call = [part for c in self._clauses if c.kind == "plain" or self._is_a_remark(c) for part in c.parts]
        return not self._proposed.is_changed_by(about_the_call, self._message)

    def is_unmistakable(self) -> bool:
        """Speech is misheard, and a transcriber makes "okay" out of noise."""
        parts = [part for clause in self._plain for part in clause.parts]
        agreeing = [part for part in parts if part.role in AGREEING and len(part.text) >= _SHORTEST_HEARD]
        firm = len(agreeing) > 1 or any(part.role in ("yes", "go_ahead") for part in agreeing)
        clear = not any(part.mended or part.role == "hesitation" for part in parts)
        return firm and clear and all(clause.kind == "inquiry" for clause in self._rest)

    def further(self) -> str:
        asked = [clause for clause in self._rest if not self._is_a_remark(clause)]
        return self._message.text[asked[0].parts[0].start :].strip() if asked else ""

    def short_of_a_yes(self) -> Literal["no", "change", "doubt", "aside"]:
        text, said = self._message.text, self._roles - NEUTRAL
        if said == {"no"} and not any(clause.asked for clause in self._clauses):
            return "no"
        if self._only_asides():
            return "aside"
        if said <= AGREEING | {"no", "echo", "noun"} and said & AGREEING:
            return "change" if without_negated(text) != text else "doubt"  # "Yes, no", "yes?"
        if cues.calls_off(text) and not self._undoes:
            return "change"
        # In a question, "stop" and "no" refuse nothing yet.
        changes = any(clause.roles & (_CHANGING - {"no"} if clause.asked else _CHANGING) for clause in self._clauses)
        if changes or cues.after_giving_up(text) is not None or without_negated(text) != text:
            return "change"
        told = [clause for clause in self._clauses if not (clause.kind == "inquiry" and self._only_inquires(clause))]
        meant = [clause for clause in told if not clause.roles & (_DOUBTING - {"but"})]
        if any("rival" in clause.roles or self._asks_for_another_write(clause) for clause in told):
            return "change"
        if any("deed" in clause.roles for clause in meant):
            return "change"
        stated = [part for clause in meant for part in clause.parts]
        return "change" if self._proposed.is_changed_by(stated, self._message) else "doubt"

    def _has_agreement(self) -> bool:
        agreement = self._agreement
        if "hesitation" in agreement and agreement.isdisjoint({"yes", "go_ahead"}):
            return False
        if any(self._qualifies(clause) for clause in self._plain):
            return False
        if self._undoes and "noun" in agreement and "echo" not in agreement:
            # "Confirm the booking" and "my order is fine" want the thing, not its undoing.
            return False
        if agreement.isdisjoint({"go_ahead", "echo"}) and self._is_half_hearted():
            return False
        if agreement & AGREEING:
            return True
        # "Book it" agrees. The request said over again does not, and "cancel it" may be about the question.
        ordered = any(clause.is_an_order for clause in self._plain)
        alone = all(clause.kind == "inquiry" for clause in self._rest)
        return ordered and not self._undoes and alone and not self._says_it_anew()

    def _says_it_anew(self) -> bool:
        is_definite = any(part.text == "the" for clause in self._plain for part in clause.parts)
        return "value" in self._agreement or ("noun" in self._agreement and not is_definite)

    def _is_half_hearted(self) -> bool:
        """ "Yeah..." trails off, and "it's fine" may be said of the thing that is about to be undone."""
        keeps = self._undoes and any(_WORDS.content_as_it_is.search(clause.said) for clause in self._plain)
        is_lone = len(self._agreement & AGREEING) == 1
        return (keeps and "yes" not in self._agreement) or (is_lone and trails_off(self._message.text))

    def _qualifies(self, clause: Clause) -> bool:
        """ "Just the shirt", "the shirt too", "both of them"."""
        if "approval" not in clause.roles and _WORDS.several.search(clause.said) and not self._proposed.is_of_several:
            return True
        if [part.text for part in clause.parts[-2:-1]] == ["the"] and clause.parts[-1].role == "approval":
            return True  # "The super"
        said = clause.said.split()
        qualified = not _WORDS.narrowing.isdisjoint(said) or _WORDS.second_one.search(clause.said)
        return (
            bool(qualified)
            and not clause.roles.isdisjoint({"value", "noun", "field"})
            and "approval" not in clause.roles
        )

    def _leaves_it_standing(self, clause: Clause) -> bool:
        if self._is_a_remark(clause):
            return self._is_harmless(clause)
        first_agreement = next(c for c in self._plain if c.roles & (AGREEING | {"echo"}))
        if clause.parts[0].start <= first_agreement.parts[0].start:
            return False  # "Is it free? Then yes."
        weighs_it = self._undoes or _WORDS.stakes.search(clause.said)
        complete = self._agreement & {"yes", "go_ahead", "approval", "echo"} or (
            "okay" in self._agreement and (self._rest[0].is_besides or not (self._rest[0].runs_on or weighs_it))
        )
        return bool(complete) and self._is_about_something_else(clause)

    def _is_a_remark(self, clause: Clause) -> bool:
        gives_a_reason = _WORDS.reason.match(clause.core) or (
            self._undoes and "obstacle" in clause.roles and not clause.opens_a_question
        )
        return not clause.asked and (clause.kind == "remark" or bool(gives_a_reason)) and not self._continues(clause)

    def _continues(self, clause: Clause) -> bool:
        """ "And the address", after a question; or a second request with no verb: "also a massage on Friday at 3"."""
        before = self._clauses[: self._clauses.index(clause)]
        if before and before[-1].kind == "inquiry" and _WORDS.topics.search(clause.said):
            return True
        return self._is_a_further_request(clause)

    def _is_harmless(self, remark: Clause) -> bool:
        """Whether a remark is chat. After a mere yes it must show pleasure, since "I'm away then" refuses."""
        explains_undoing = self._undoes and not self._agreement.isdisjoint({"echo", "yes", "go_ahead"})
        against = (_DOUBTING | _CHANGING | {"rival", "deed", "field"}) - ({"obstacle"} if explains_undoing else set())
        if remark.roles & against or self._has_a_name(remark) or _WORDS.besides.search(remark.core):
            return False
        if _WORDS.picks.search(remark.said) or (self._undoes and _WORDS.relief.search(remark.said)):
            return False
        if without_negated(self._message.text) != self._message.text and "obstacle" not in remark.roles:
            return False
        if "obstacle" in remark.roles or _WORDS.pleasure.search(remark.said):
            return True
        is_firm = not self._agreement.isdisjoint({"yes", "go_ahead"})
        if is_firm and _WORDS.listener.match(remark.core) and not _WORDS.wish.search(remark.said):
            return True
        if self._undoes and "echo" not in self._agreement:
            return False  # "Yes, it arrived today" may be a reason to keep it.
        if "yes" in self._agreement and "approval" in remark.roles and _WORDS.the_call.match(remark.core):
            return not remark.roles & {"noun", "value"} and len(remark.parts) <= _LONGEST_PRAISE  # "That fits nicely."
        ordered = not self._agreement.isdisjoint({"go_ahead", "echo"})
        if ordered and remark is self._clauses[0] and remark.parts[0].role == "approval" and len(remark.parts) == 2:
            return True  # "Fantastic news, go ahead."
        of_themselves = _WORDS.speaker.match(remark.core) and len(remark.said.split()) >= _SHORTEST_REMARK - (
            not remark.said.isascii()
        )
        return ordered and bool(of_themselves or _WORDS.reason.match(remark.core))

    def _has_a_name(self, clause: Clause) -> bool:
        text = self._message.text
        return any(part.role == "word" and text[part.start : part.end].istitle() for part in clause.parts[1:])

    def _is_about_something_else(self, clause: Clause) -> bool:
        if clause.kind == "inquiry" or (clause.kind == "remark" and not self._is_a_further_request(clause)):
            is_served = clause.asked and self._best.effect == "read" and self._confidence >= _SURE
            return (clause.kind == "inquiry" or is_served or self._continues(clause)) and self._only_inquires(clause)
        return self._is_a_further_request(clause)

    def _only_inquires(self, clause: Clause) -> bool:
        """Whether a question wants to know something, and neither doubts the call nor proposes another."""
        against = _DOUBTING | _CHANGING
        if clause.asks_to_be_told:
            against -= {"condition"}  # "Tell me if they have parking."
        if clause.has_question_word or _WORDS.about_their_service.match(clause.core):
            against -= {"obstacle"}  # "What are your working hours?"
        if clause.roles & against or _WORDS.challenge.match(clause.core):
            return False
        if clause.roles <= AGREEING | NEUTRAL | {"echo", "value"} and not clause.has_question_word:
            return False  # "Is that right?", "did you book it?"
        if "deed" in clause.roles and cues.calls_off(" ".join(p.text for p in clause.parts if p.role == "deed")):
            return False  # "How do I cancel?"
        if "rival" not in clause.roles:
            suggests = _WORDS.suggestion.search(clause.said) and not _WORDS.topics.search(clause.said)
            return clause.has_question_word or not suggests  # "Is the blue one available?"
        # "How much is a massage?" asks. "Is 6 possible?" and "what is free on Friday?" look for another value.
        seeks = _WORDS.availability.search(clause.said)
        if clause.has_question_word or clause.asks_to_be_told:
            return clause.is_besides or not seeks
        # Beside a yes the subject must be a known one: "are you open on Sunday?".
        subject = _WORDS.topics.search(clause.said) or ("word" in clause.roles and not self._agreement & AGREEING)
        return bool(subject) and not seeks and clause.roles.isdisjoint({"echo", "noun", "deed"})

    def _is_a_further_request(self, clause: Clause) -> bool:
        """Whether it is whole in itself: "also cancel B-2" changes nothing about B-1, and "and at 6" does."""
        if clause.roles & (_DOUBTING | _CHANGING) or _WORDS.refers_back.search(clause.said):
            return False
        tool = self._proposed.tool
        if _WORDS.qualifying.match(clause.core) and not clause.roles & {"echo", "deed"}:
            return False  # "At the other location" goes on with this call, whatever tool it resembles.
        if self._best.id != tool.id and self._names_the_best(clause):
            return clause.is_besides or (self._best.effect == "read" and "rival" not in clause.roles)
        required = set(tool.input.get("required", ()))
        if not (required and clause.is_besides and "rival" in clause.roles):
            return False
        alone = replace(self._message, text=self._message.text[clause.parts[0].start : clause.parts[-1].end])
        is_second = "echo" in clause.roles and _WORDS.second_one.search(clause.said)
        return bool(is_second) or required <= extract(tool, [alone]).arguments.keys()

    def _names_the_best(self, clause: Clause) -> bool:
        return bool((names_of(self._best) - names_of(self._proposed.tool)).intersection(stems(clause.said)))

    def _asks_for_another_write(self, clause: Clause) -> bool:
        other = self._best.id != self._proposed.tool.id and self._best.effect == "write"
        return other and clause.kind != "plain" and self._names_the_best(clause)

    def _only_asides(self) -> bool:
        if self._agreement & (AGREEING | {"hesitation", "echo", "value", "apology"}):
            return False
        if self._roles & (_DOUBTING | _CHANGING) and not all(map(self._changes_the_subject, self._rest)):
            return False
        if read_small_talk(self._message.text) and not any(clause.asked for clause in self._clauses):
            return True
        return bool(self._clauses) and all(map(self._is_an_aside, self._rest))

    def _changes_the_subject(self, clause: Clause) -> bool:
        """ "Actually, where are you?" corrects nothing, and neither does "see you later"."""
        if clause.roles == {"correction"} and len(clause.said.split()) == 1:
            return self._rest[-1].kind == "inquiry"
        return not clause.roles & (_DOUBTING | _CHANGING) or read_small_talk(self._text_of(clause)) == "goodbye"

    def _is_an_aside(self, clause: Clause) -> bool:
        if self._is_about_something_else(clause) or clause.roles == {"correction"}:
            return True
        if clause.roles & {"rival", "deed", "echo"}:
            return False
        return self._best.effect == "read" and self._confidence >= _SURE and not clause.roles & AGREEING

    def _text_of(self, clause: Clause) -> str:
        return self._message.text[clause.parts[0].start : clause.parts[-1].end]
