"""Finds the separate requests in one message."""

from dataclasses import replace

from turnout.deciders.local.acts import agreement_of
from turnout.deciders.local.state import DialogueState
from turnout.deciders.local.tool_choice import Choice, choose
from turnout.deciders.lookups.spans import WORDS
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words, plain_words
from turnout.language import cues
from turnout.language.en.dialogue import Dialogue
from turnout.language.moments import find_moments
from turnout.language.packs import heard
from turnout.language.words import spell_out, words
from turnout.records import Message

_WORDS = heard(Dialogue)
_MAX_PIECES = 6  # Each costs a ranking. A longer text is a document, and is read as one request.
_SURE = 0.5  # A piece must be likelier a request than not, since cutting a message loses its context.


async def split_requests(message: Message, state: DialogueState, min_confidence: float) -> list[Message]:
    """A piece starts a request only if it clearly asks for something else than the piece before it."""
    pieces = [replace(message, text=text) for text in cues.possible_requests(message.text)]
    if not 1 < len(pieces) <= _MAX_PIECES:
        return [message]
    parts: list[Message] = []
    current: Choice | None = None
    for piece in pieces:
        choice = await choose(piece, state, max(min_confidence, _SURE))
        if choice and not _is_request(piece, choice):
            choice = None
        if not parts or (current and _starts_anew(parts[-1], current, piece, choice)):
            parts.append(piece)
            current = choice or current
        elif current and choice is None and _asks_for_no_tool(piece, current, state):
            parts.append(piece)
        else:
            parts[-1] = replace(message, text=parts[-1].text + piece.text)
            current = current or choice
    return parts if len(parts) > 1 and await _keeps_its_sense(message, parts, state, min_confidence) else [message]


def _asks_for_no_tool(piece: Message, current: Choice, state: DialogueState) -> bool:
    """ "And I want a pizza" is to be turned down, where inside the request before it nobody would answer it."""
    asks_for_more = cues.adds(piece.text) and cues.asks_for_something(piece.text) and plain_words(piece)
    if not asks_for_more or len(words(piece.text)) == 1:
        return False
    form = state.form(current.tool)
    if any(map(form.takes_text, form.reader.input["properties"])) or any(slot.many for slot in form.slots):
        return False  # Any words may be a value, or one more item.
    is_a_detail = find_moments(piece.text, piece.sent_at) or extract(form.reader, [piece]).stated
    return not is_a_detail and WORDS.pronouns.isdisjoint(cues.spoken(piece.text).split())


async def _keeps_its_sense(message: Message, parts: list[Message], state: DialogueState, min_confidence: float) -> bool:
    """ "Can the card be sent and used abroad?" asks for a tool that neither half does, and must stay whole."""
    whole = await choose(message, state, max(min_confidence, _SURE))
    if whole is None or whole.tool.kind == "documents":
        return True
    for part in parts:
        choice = await choose(part, state, min_confidence)
        if choice and choice.tool is whole.tool:
            return True
    return False


def _is_request(piece: Message, choice: Choice) -> bool:
    """ "I have a booking on Friday" is background, "at 5 pm" a detail, and "and the shoes" one more item."""
    found = extract(choice.tool, [piece])
    opening = [word for word in cues.spoken(piece.text).split() if word not in WORDS.joints][:1]
    is_a_thing = any(w in WORDS.determiners or w.isdigit() or w.startswith(WORDS.articles) for w in opening)
    if (is_a_thing and not cues.is_question(piece.text)) or agreement_of(piece, choice.tool) < 0:
        return False
    commands = not set(opening).isdisjoint(words(spell_out(choice.tool.id))[:1])
    commands |= bool(_WORDS.wanting.search(cues.spoken(piece.text)) and plain_words(piece))
    return (commands or bool(own_words(piece, choice.tool, found.arguments))) and not cues.is_statement(piece.text)


def _starts_anew(part: Message, current: Choice, piece: Message, choice: Choice | None) -> bool:
    if choice and choice.tool is not current.tool:
        return True
    # The same tool twice: "cancel B-1 and B-2".
    if not cues.adds(piece.text) or (current.tool.depends and choice is None):
        return False
    before, after = extract(current.tool, [part]).arguments, extract(current.tool, [piece]).arguments
    together = extract(current.tool, [replace(part, text=part.text + piece.text)]).arguments
    clashes = [name for name in before.keys() & after.keys() if before[name] != after[name]]
    if not clashes or any(isinstance(before[name], list) for name in clashes) or len(together) > len(before | after):
        return False
    return choice is not None or not own_words(piece, current.tool, after)
