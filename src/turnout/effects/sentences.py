"""The words of a turn's reply: the decider's, and around them what the state machine has to say."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from turnout.catalog import in_language
from turnout.conversation.effects import Finish
from turnout.conversation.events import Decided, Proposal
from turnout.effects.job import Job
from turnout.errors import RULED_OUT, Code
from turnout.language.en.outcomes import Outcomes
from turnout.language.packs import said
from turnout.language.phrases import listed, phrase, weekday
from turnout.records import Call, Problem
from turnout.replies import wording
from turnout.replies.titles import tool_title


@dataclass(frozen=True, slots=True)
class Reply:
    job: Job
    ending: Finish
    calls: list[Call]
    problem: Problem | None
    decided: Decided | None
    asked: Proposal | None
    subject: Call | None
    """In a turn with no message: the call whose approval was answered."""
    someone_comes: datetime | None
    """With a handoff outside the business's hours."""

    @property
    def _words(self) -> type[Outcomes]:
        return said(Outcomes, self.job.language)

    @property
    def _draft(self) -> str | None:
        cut_short = self.ending.status == "interrupted" or self.job.turn.failure or self.ending.handoff == "misses"
        return None if cut_short else self.job.transcript.turn.draft

    def sentences(self) -> Iterator[str | None]:
        if self.job.turn.errand:
            yield from self._errand()
        elif self.ending.status == "interrupted":
            yield from self._writes()
        else:
            unreadable = self.job.transcript.unreadable
            yield from dict.fromkeys(
                unreadable[note.id].reason for note in self.job.turn.notes if note.id in unreadable
            )
            yield self._notice()
            yield from [self._draft] if self._draft else self._writes()
            yield self._words.needs_approval if self.job.turn.awaits_approval else None
            yield from self._handoff() if self.ending.handoff else self._trouble()
            yield self._question()

    def _notice(self) -> str | None:
        language = self.job.language
        match self.ending.notice:
            case "declined":
                return phrase("declined", language)
            case "objection":
                return phrase("withdrawn", language)
            case "closed":
                return phrase("confirmation_closed", language)
            case "expired":
                return wording.explain(Code.CONFIRMATION_EXPIRED, language)
            case "unavailable":
                return self._words.unavailable
            case "taken_back":
                return self._words.taken_back
        return None

    def _made(self, effect: str) -> list[Call]:
        tools = self.job.catalog.tools
        return [call for call in self.calls if call.tool in tools and tools[call.tool].effect == effect]

    def _writes(self) -> Iterator[str]:
        """With no decider's words to say so, a write that happened, or may have, is reported in fixed ones."""
        for call in self._made("write"):
            if call.outcome == "ok" or call.outcome == "unknown":
                tool, language = self.job.catalog.tools[call.tool], self.job.language
                yield wording.report_write(
                    tool, call.arguments, call.outcome, language, labels=call.labels, accepted=call.accepted
                )

    def _trouble(self) -> Iterator[str | None]:
        problem, language = self.problem, self.job.language
        if problem is None or problem.code == Code.CONFIRMATION_EXPIRED:
            return
        if problem.code == Code.TOOL_OUTCOME_UNKNOWN:
            yield None if any(c.outcome == "unknown" for c in self.calls) else phrase("already_unknown", language)
        elif self._draft or problem in self.job.transcript.unreadable.values():
            return
        elif problem.code in RULED_OUT:
            yield problem.reason
        elif problem.code == Code.TURN_STEP_LIMIT:
            reads = dict.fromkeys(call.tool for call in self._made("read") if call.outcome == "ok")
            titles = [tool_title(self.job.catalog.tools[name], language) for name in reads]
            yield self._words.looked_up.format(titles=listed(titles, language)) if titles else None
            yield self._words.out_of_steps
        elif any(call.outcome == "ok" for call in self._made("write")):
            yield phrase("error_after_write", language)  # "Please try again" would invite a second write.
        else:
            yield wording.explain(problem.code, language)

    def _question(self) -> str | None:
        decided, asked, language = self.decided, self.asked, self.job.language
        if decided and self.ending.status == "needs_selection":
            return wording.ask_selection(decided.options, language, decided.question)
        if not (decided and asked):
            return None
        tool = self.job.catalog.tools[asked.tool]
        if self.ending.status == "needs_input":
            return decided.question or wording.ask_missing(tool, asked.missing, language)
        # Never in the decider's words: the person must see exactly what a yes would run.
        return wording.ask_confirmation(tool, asked.arguments, language, labels=asked.labels)

    def _handoff(self) -> Iterator[str]:
        config, language = self.job.catalog.config.handoff, self.job.language
        if self.ending.handoff == "misses":
            yield self._words.handed_off_after_misses
        if comes := self.someone_comes:
            yield self._words.outside_hours.format(day=weekday(comes.date(), language), time=f"{comes:%H:%M}")
        else:
            yield in_language(config.reply, language) if config and config.reply else self._words.handed_off

    def _errand(self) -> Iterator[str | None]:
        errand, call, language = self.job.turn.errand, self.subject, self.job.language
        if errand is None or call is None:
            yield self._words.nobody_came
            return
        tools = self.job.catalog.tools
        tool = tools.get(call.tool)
        request = wording.request_shown(tool, call.arguments, language, call.labels) if tool else call.tool
        made = self.calls[0] if self.calls else None
        if errand.kind == "expired":
            yield self._words.approval_expired.format(request=request)
        elif errand.kind == "rejected":
            yield self._words.rejected.format(request=request)
            reason = self.problem and self.problem.reason
            yield self._words.rejected_because.format(reason=reason) if reason else None
        elif self.job.turn.awaits_approval:
            yield self._words.needs_another_approval.format(request=request)
        elif tool and made and made.outcome in ("ok", "unknown"):
            yield self._words.approved
            yield wording.report_call(tool, made, language, tools.values())
        else:
            yield self._words.approved_in_vain.format(request=request)
            yield from (
                [wording.report_call(tool, made, language)]
                if tool and made and made.outcome == "failed"
                else self._trouble()
            )
