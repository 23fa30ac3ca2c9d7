"""What to add to a valid configuration next, so that more conversations succeed."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from turnout.catalog import Catalog, Tool
from turnout.catalog.fields import schema_of
from turnout.catalog.paths import ITEMS, opened, parts_of
from turnout.catalog.proposals.access import names_a_person
from turnout.catalog.proposals.outline import NAMES, nouns_of, words_of
from turnout.catalog.proposals.paging import is_page_argument
from turnout.language import Language
from turnout.language.detect import detect_language
from turnout.language.words import spell_out
from turnout.routing.router import Router

_MOST_NAMED = 20
# Each tool is tried with a few of its own texts, which in a larger catalog would take minutes.
MOST_COMPARED, _TEXTS_TRIED = 200, 5
# Another tool is a rival for a text if it is a likely choice, and nearly as likely as the text's own tool.
_LIKELY, _NEARLY = 0.5, 0.85


async def find_advice(catalog: Catalog, router: Router) -> list[str]:
    actions = [tool for tool in catalog.tools.values() if tool.kind != "documents"]
    advice = [*_missing_examples(actions), *_unknown_ids(actions), *_unread_pages(catalog)]
    return advice + (await _rivals(actions, router) if len(actions) <= MOST_COMPARED else [])


def _named(tools: Sequence[Tool]) -> str:
    names = [tool.id for tool in tools]
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _missing_examples(tools: Sequence[Tool]) -> Iterator[str]:
    if len(tools) == 1:  # It has nothing to be told apart from.
        return
    if bare := [tool for tool in tools if not tool.examples]:
        yield f"give these tools 'examples', about five messages each as people would write them: {_named(bare)}"
    spoken = {tool: {detect_language(example.text) for example in tool.examples} for tool in tools if tool.examples}
    languages: set[Language] = {language for own in spoken.values() for language in own if language}
    for language in sorted(languages):
        if lacking := [tool for tool, own in spoken.items() if language not in own]:
            yield f"other tools have examples in {language!r}, so give these some too: {_named(lacking)}"
        if len(languages) > 1 and (untitled := [it for it in spoken if it.confirm and not _is_titled(it, language)]):
            yield f"give these writes a 'title' in {language!r}, to head their confirmations: {_named(untitled)}"
        for tool in (tool for tool, own in spoken.items() if language in own and len(languages) > 1):
            for name in _unlabelled_choices(tool, language):
                yield f"people cannot choose {name!r} in {language!r}; give its values 'x-labels' in {tool.id}"


def _unlabelled_choices(tool: Tool, language: Language) -> Iterator[str]:
    for name in tool.input.get("required", ()):
        schema = schema_of(name, tool.input["properties"])
        values = (value for value in schema.get("enum", ()) if isinstance(value, str))
        said = {detect_language(spell_out(value)) for value in values} - {None}
        if said and language not in said and not any(language in one for one in schema.get("x-labels", {}).values()):
            yield name


def _is_titled(tool: Tool, language: Language) -> bool:
    if isinstance(tool.label, dict):
        return language in tool.label
    return detect_language(tool.label or tool.description) == language


def _unknown_ids(tools: Sequence[Tool]) -> Iterator[str]:
    needing: dict[str, list[Tool]] = {}
    for tool in tools:
        for name in _ids_asked_for(tool):
            needing.setdefault(name, []).append(tool)
    lists = [(nouns_of(it.id), it) for it in tools if it.effect == "read" and not it.input.get("required")]
    for name, users in sorted(needing.items(), key=lambda entry: -len(entry[1]))[:_MOST_NAMED]:
        if names_a_person(name):
            yield f"anyone could give another's {name!r}; add bind: {{{name}: sender.id}} to {_named(users)}"
            continue
        noun = nouns_of(name.rpartition(".")[2])[-1:]
        source = next((it.id for own, it in lists if noun and noun[0] in own and it.kind == "action"), "A_READ_TOOL")
        yield f"people are unlikely to know {name!r}; add depends: {{{json.dumps(name)}: {source}}} to {_named(users)}"


def _ids_asked_for(tool: Tool) -> Iterator[str]:
    """An example with a number in it shows that people do know the id, as they know an order's number."""
    is_typed = any(re.search(r"\d{3}", example.text) for example in tool.examples)
    stated = {name for example in tool.examples for name in example.arguments or ()}
    for name in tool.input.get("required", ()):
        schema = tool.input["properties"].get(name)
        item = opened(parts_of(schema, tool.input).get(ITEMS), tool.input)
        fields = {f"{name}{ITEMS}.{key}": parts_of(item, tool.input).get(key) for key in item.get("required", ())}
        for path, own in (fields or {str(name): schema}).items():
            own, last = opened(own, tool.input), "".join(words_of(path)[-1:])
            is_id = own.get("format") == "uuid" or ((last in NAMES.ids or last == "sku") and not is_typed)
            if is_id and "enum" not in own and path not in tool.depends and name not in stated:
                yield path


def _unread_pages(catalog: Catalog) -> Iterator[str]:
    for tool_id in dict.fromkeys(need.tool for tool in catalog.tools.values() for need in tool.depends.values()):
        tool = catalog.tools[tool_id]
        if not tool.pages and (param := next(filter(is_page_argument, tool.input["properties"]), None)):
            yield f"lookups read only the first page of {tool_id}; give it pages: {{param: {param}}}"


async def _rivals(tools: Sequence[Tool], router: Router) -> list[str]:
    pairs = {frozenset(pair): "" for pair in router.lookalikes()}  # Those are warnings already.
    for tool in tools:
        texts = [example.text for example in tool.examples[:_TEXTS_TRIED]] or [f"{tool.title or ''} {tool.description}"]
        rivals = Counter[str]()
        for text in texts:
            found = {it.tool.id: it.confidence for it in await router.search(text, named=[tool.service], limit=3)}
            bar = max(_LIKELY, _NEARLY * found.pop(tool.id, 0))
            rivals.update(other for other, confidence in found.items() if confidence >= bar)
        for other, count in rivals.items():
            if 2 * count > len(texts):
                advice = f"{tool.id} and {other} will be confused; give each examples that only it can serve"
                pairs.setdefault(frozenset([tool.id, other]), advice)
    return list(filter(None, pairs.values()))[:_MOST_NAMED]
