"""A short title for an operation, as a confirmation would show it."""

import re

from turnout.catalog.proposals.outline import NAMES, Outline, words_of
from turnout.language.words import FUNCTION_WORDS

LONGEST = 60  # Characters: one line on a phone.
_THIRD_PERSON = re.compile(r"ies$|(?:(?<=[cs]h)|(?<=ss)|(?<=x))es$|(?<=[^su])s$")
_CLAUSE_END = re.compile(r"(?<=\w\w)[.!,;:](?:\s|$)|\n| \(")


def title_for(outline: Outline) -> str:
    tool = outline.tool
    named = _sentence(words_of(outline.name))
    if tool.description == f"{outline.operation.method} {outline.operation.path}":
        return named
    clause = _CLAUSE_END.split(tool.description, maxsplit=1)[0]
    summary = str(tool.title or "").rstrip(".") or clause
    own_words = words_of(summary)
    if summary.istitle() and words_of(outline.name)[: len(own_words)] == own_words:
        # A framework made it from a function's name. The function's docstring may say better what a write does.
        is_order = clause.partition(" ")[0].lower() not in FUNCTION_WORDS and len(clause) <= LONGEST
        return clause if tool.title and is_order and not outline.reads else _sentence(own_words)
    # A name such as PostAccountsAccount only repeats the route.
    fallback = clause if words_of(outline.name)[:1] == [outline.operation.method.lower()] else named
    return _as_order(next((title for title in (summary, clause) if len(title) <= LONGEST), fallback), named)


def _as_order(title: str, named: str) -> str:
    """ "Deletes a pet" describes an operation, and "Delete a pet" is what a person agrees to."""
    first, _, rest = title.partition(" ")
    verb = _THIRD_PERSON.sub(lambda ending: "y" if ending[0] == "ies" else "", first)
    is_verb = rest.partition(" ")[0] in NAMES.articles or named.lower().startswith(f"{verb.lower()} ")
    return f"{verb} {rest}" if rest and is_verb else title


def _sentence(words: list[str]) -> str:
    return " ".join(words).capitalize()
