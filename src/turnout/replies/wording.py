"""Words the questions, results and errors of a turn, in the person's language."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import PurePath
from typing import Any, Literal, TypeAlias

from turnout.attachments import id_in, is_binary
from turnout.catalog import Tool, in_language
from turnout.catalog.fields import Fields, schema_of, title_of
from turnout.errors import Code
from turnout.language import Language
from turnout.language.detect import detect_language
from turnout.language.field_names import is_plural, name_words
from turnout.language.phrases import listed, phrase, weekday
from turnout.language.text import QUESTION_MARKS
from turnout.records import Call, Option
from turnout.replies.plain import capitalized, describe, label_of, result_fields, shorten
from turnout.replies.templates import render
from turnout.replies.titles import thing_title, tool_title

_MAX_CHOICES = 12
_MAX_REASON_CHARS = 300
_SUCCESS_FLAGS = ("ok", "success")
_ENVELOPES = ("data", "result", "results", "items")
_ENVELOPE_NOTES = ("meta", "links")
_ISO_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(?::00)?(Z|[+-]\d\d:\d\d)?)?")

Labels: TypeAlias = Mapping[str, str]
"""What to show in place of a looked-up value, by its dotted path in the arguments: `order_id`, `items.0.sku`."""

_EXPLANATIONS = {
    Code.MESSAGE_EMPTY: "error_empty",
    Code.MESSAGE_TOO_LONG: "error_long",
    Code.REQUEST_TOO_LARGE: "error_long",
    Code.INBOX_FULL: "error_busy",
    Code.FORBIDDEN: "error_permission",
    Code.ROUTING_NO_MATCH: "cannot",
    Code.MODEL_TIMEOUT: "error_slow",
    Code.TOOL_NOT_FOUND: "cannot",
    Code.TOOL_NOT_OFFERED: "cannot",
    Code.TOOL_NOT_PERMITTED: "error_permission",
    Code.ARGUMENT_UNKNOWN: "error_details",
    Code.ARGUMENT_INVALID: "error_details",
    Code.ARGUMENT_SENSITIVE: "error_secret",
    Code.CONFIRMATION_EXPIRED: "error_expired",
    Code.TOOL_FAILED: "error_tool",
    Code.TOOL_UNREACHABLE: "error_unreachable",
    Code.TOOL_TIMEOUT: "error_slow",
    Code.TOOL_BAD_RESPONSE: "error_answer",
    Code.TOOL_RESPONSE_TOO_LARGE: "error_answer",
    Code.TOOL_OUTCOME_UNKNOWN: "error_unknown",
    Code.TURN_TIMEOUT: "error_slow",
    Code.TURN_STEP_LIMIT: "error_steps",
}


def explain(code: Code, language: Language) -> str:
    return phrase(_EXPLANATIONS.get(code, "error"), language)


def ask_confirmation(
    tool: Tool, arguments: Mapping[str, Any], language: Language, *, labels: Labels | None = None
) -> str:
    request = request_shown(tool, arguments, language, labels or {})
    return f"{phrase('confirm', language, request=request)}\n{phrase('confirm_end', language)}"


def ask_missing(tool: Tool, missing: Sequence[str], language: Language) -> str:
    questions = [_ask_for(name, tool.input["properties"], language) for name in missing]
    if len(questions) <= 2:
        return " ".join(questions)
    return "\n".join([phrase("ask_several", language), *(f"- {question}" for question in questions)])


def ask_selection(options: Sequence[Option], language: Language, question: str | None = None) -> str:
    numbered = [f"{number}. {option.label}" for number, option in enumerate(options, start=1)]
    return "\n".join([question or phrase("ask_selection", language), *numbered])


def report_write(
    tool: Tool,
    arguments: Mapping[str, Any],
    outcome: Literal["ok", "unknown", "failed"],
    language: Language,
    *,
    labels: Labels | None = None,
    accepted: bool = False,
) -> str:
    """`accepted` says that the service took the request, and has yet to carry it out."""
    key = "write_accepted" if accepted and outcome == "ok" else f"write_{outcome}"
    return phrase(key, language, request=request_shown(tool, arguments, language, labels or {}))


def report_call(tool: Tool, call: Call, language: Language, tools: Iterable[Tool] = ()) -> str:
    """Words a call that ran or was rejected. `tools` lend their enums' labels to the results of their service."""
    if call.outcome == "unknown":
        return report_write(tool, call.arguments, "unknown", language, labels=call.labels)
    if call.outcome != "ok":
        return _report_failure(call, language)
    if tool.kind == "answer" and tool.reply:
        return in_language(tool.reply, language)
    if tool.kind == "documents":
        return _quote(call.result["sources"], language)
    report = _report_result(tool, call, language, result_fields(tool, tools))
    if call.more:
        report += "\n" + phrase("has_more" if tool.pages else "has_more_unseen", language)
    return report


def _report_result(tool: Tool, call: Call, language: Language, fields: Fields) -> str:
    # A template was written for work that is done, so it does not word work that was only accepted.
    template = None if call.accepted else tool.reply
    if template and (text := render(template, call.result, language, arguments=call.arguments, fields=fields)):
        return text
    paging = {tool.pages.param, (tool.pages.next or "").partition(".")[0]} if tool.pages else set()
    call = replace(call, arguments={name: value for name, value in call.arguments.items() if name not in paging})
    news = _without_echo(_unwrapped(call.result, paging), call.arguments)
    if tool.effect == "write":
        report = report_write(tool, call.arguments, "ok", language, labels=call.labels, accepted=call.accepted)
        return report if _is_empty(news) or _is_bare_success(news) else f"{report}\n{_bulleted(news, language, fields)}"
    return _report_read(call, news, language, fields)


def _quote(sources: Sequence[Mapping[str, str]], language: Language) -> str:
    if not sources:
        return phrase("not_documented", language)
    best = sources[0]
    name = PurePath(best["document"]).name  # The folders are the server's own business.
    source = f"{best['title']} ({name})" if best["title"] else name
    return f"{best['passage']}\n{phrase('source', language, source=source)}"


def _report_failure(call: Call, language: Language) -> str:
    if call.error is None:
        return phrase("error", language)
    if call.error.code == Code.TOOL_FAILED and (reason := call.error.reason):
        return phrase("failed_because", language, reason=shorten(_own_sentences(reason, language), _MAX_REASON_CHARS))
    if call.error.code in (Code.RULE_REFUSED, Code.RULE_UNCHECKED) and call.error.reason:
        return call.error.reason
    return explain(call.error.code, language)


def _own_sentences(text: str, language: Language) -> str:
    """A backend that does not know the person's language may say the same in both."""
    sentences = re.split(rf"(?<=[.!{QUESTION_MARKS}])\s+", text)
    languages = [detect_language(sentence) for sentence in sentences]
    if languages.count("en") != languages.count("ar") or language not in languages:
        return text
    return " ".join(sentence for sentence, own in zip(sentences, languages, strict=True) if own in (language, None))


def _report_read(call: Call, news: Any, language: Language, fields: Fields) -> str:
    if isinstance(news, str) and " " in news.strip():
        return describe(news, language, fields)  # The tool wrote a sentence of its own.
    values = [
        (f"{title_of(name, fields, language)}: " if isinstance(value, bool) else "")
        + _exact(value, schema_of(name, fields), language, _within(call.labels, name))
        for name, value in call.arguments.items()
    ]
    subject = shorten(phrase("comma", language).join(values), _MAX_REASON_CHARS)
    suffix = "_for" if subject else ""
    if _is_empty(news):
        return phrase(f"found_nothing{suffix}", language, arguments=subject)
    return f"{phrase(f'found{suffix}', language, arguments=subject)}\n{describe(news, language, fields)}"


def _unwrapped(result: Any, paging: Collection[str] = ()) -> Any:
    """Without the envelope that many APIs put around an answer: `{"ok": true, "data": {...}}`."""
    if not isinstance(result, dict):
        return result
    told = {key: value for key, value in result.items() if not (key in _SUCCESS_FLAGS and value is True)}
    told = {key: value for key, value in told.items() if key not in paging}
    keys = [key for key in told if key not in _ENVELOPE_NOTES]
    return _unwrapped(told[keys[0]]) if len(keys) == 1 and keys[0] in _ENVELOPES else told or result


def _without_echo(result: Any, arguments: Mapping[str, Any]) -> Any:
    """The result, less the fields that only repeat an argument."""
    if not isinstance(result, dict):
        return result
    named = [value for name, value in arguments.items() if name_words(name)[-1:] == ["id"]]
    return {
        key: value
        for key, value in result.items()
        if arguments.get(key) != value and not (key == "id" and value in named)
    }


def _is_bare_success(result: Any) -> bool:
    return isinstance(result, dict) and all(key in _SUCCESS_FLAGS and value is True for key, value in result.items())


def _is_empty(result: Any) -> bool:
    values = result.values() if isinstance(result, dict) else [result]
    return all(value in (None, "", [], {}) for value in values)


def _bulleted(result: Any, language: Language, fields: Fields) -> str:
    text = describe(result, language, fields)
    if not isinstance(result, dict):
        return text
    return "\n".join(line if line.startswith("- ") else f"- {line}" for line in text.splitlines())


def request_shown(tool: Tool, arguments: Mapping[str, Any], language: Language, labels: Labels) -> str:
    """The tool's title, then a line for each argument. Nothing is cut, as the person agrees to what they see."""
    fields = tool.input["properties"]
    lines = [tool_title(tool, language)]
    for name in [*(name for name in fields if name in arguments), *(name for name in arguments if name not in fields)]:
        value = _exact(arguments[name], schema_of(name, fields), language, _within(labels, name))
        title = thing_title(name, fields, language) if _within(labels, name) else title_of(name, fields, language)
        # Indented, a value's own lines cannot pass for other arguments.
        indented = "\n    ".join(value.splitlines())
        lines.append(f"- {capitalized(title)}: {indented}")
    return "\n".join(lines)


def _within(labels: Labels | None, key: object) -> Labels:
    paths = ((path.partition("."), text) for path, text in (labels or {}).items())
    return {rest: text for (first, _, rest), text in paths if first == str(key)}


def _exact(value: Any, schema: Mapping[str, Any], language: Language, labels: Labels | None = None) -> str:
    comma = phrase("comma", language)
    if labels and "" in labels:
        return labels[""]
    if value in ("", [], {}):
        return phrase("empty", language)
    if isinstance(value, list):
        return comma.join(_exact(item, schema, language, _within(labels, place)) for place, item in enumerate(value))
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        shown = {
            key: _exact(item, schema_of(key, fields), language, _within(labels, key)) for key, item in value.items()
        }
        names = [shown.pop(key) for key in list(shown) if key in (labels or {})]
        details = comma.join(f"{title_of(key, fields, language)}: {text}" for key, text in shown.items())
        return " ".join([*names, f"({details})"] if details else names)
    if id_in(value):
        return phrase("the_file", language)
    if isinstance(value, str) and (moment := _ISO_MOMENT.fullmatch(value)):
        day, hour, offset = moment.groups()
        zone = offset and f"(UTC{offset.removeprefix('Z')})"
        try:
            return " ".join(filter(None, [weekday(date.fromisoformat(day), language), day, hour, zone]))
        except ValueError:
            return value
    return label_of(value, schema, language)


def _ask_for(name: str, fields: Fields, language: Language) -> str:
    schema = schema_of(name, fields)
    if question := schema.get("x-question"):
        return in_language(question, language)
    title = title_of(name, fields, language)
    if is_binary(schema):
        return phrase("ask_file", language, name=title)
    if choices := [label_of(value, schema, language) for value in schema.get("enum", ()) if value is not None]:
        if len(choices) > _MAX_CHOICES:
            choices = [*choices[:_MAX_CHOICES], "…"]
        return phrase("ask_choice", language, name=title, choices=listed(choices, language, "or"))
    if schema.get("type") == "boolean":
        return phrase("ask_flag", language, name=capitalized(title))
    if name.lower() in ("date", "time") and title_of(name, fields, "en").lower() in ("date", "day", "time"):
        return phrase(f"ask_{name.lower()}", language)
    asking = "ask_value"
    if is_plural(title_of(name, fields, "en")):
        asking = "ask_count" if schema.get("type") == "integer" else "ask_values"
    question = phrase(asking, language, name=_with_hint(title, schema, language))
    if isinstance(examples := schema.get("examples"), list) and examples:
        question += " " + phrase("for_example", language, example=_exact(examples[0], schema, language))
    return question


def _with_hint(title: str, schema: Mapping[str, Any], language: Language) -> str:
    """Adds the parameter's description, if it is short and in the language that the title is shown in."""
    hint = str(schema.get("description", "")).strip().rstrip(".")
    if not hint or len(hint) > 80 or hint.lower() == title.lower() or "x-title" in schema:
        return title
    in_english = hint.isascii()
    if (language == "en" and not in_english) or (in_english and not title.isascii()):
        return title
    if hint.lower().startswith("the ") and title.lower() in hint.lower():
        return hint[len("the ") :]
    return f"{title} ({hint})"
