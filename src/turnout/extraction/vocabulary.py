"""The packs' words about values, in the forms in which extraction compares them."""

from turnout.language.cues import FILLERS as COMMON_FILLERS
from turnout.language.en.values import Around, Names
from turnout.language.packs import by_word, heard
from turnout.language.words import FUNCTION_WORDS, stem, stems

WORDS, _NAMES = heard(Around), heard(Names)

LINKS = WORDS.articles | WORDS.links
PREPOSITIONS = WORDS.at_place | WORDS.about | WORDS.prepositions
LEAD_INS = WORDS.courtesies | WORDS.lead_ins
# Never a value by themselves.
FILLERS = ((COMMON_FILLERS | FUNCTION_WORDS) - WORDS.values_too).union(
    *(LINKS, PREPOSITIONS, WORDS.naming, WORDS.quoting, WORDS.alternatives, WORDS.source, WORDS.target),
    *(WORDS.by_person, WORDS.for_, WORDS.courtesies, WORDS.framing),
)

SOURCE_NAMES, TARGET_NAMES, PLAIN_NAMES, MONEY = (
    frozenset(map(stem, names)) for names in (_NAMES.source, _NAMES.target, _NAMES.plain, _NAMES.money)
)
COINS, LENGTHS, ADDRESS = (frozenset(map(stem, names)) for names in (_NAMES.coins, _NAMES.lengths, _NAMES.address))
COUNTS = frozenset(map(stem, _NAMES.counts))
STATES = frozenset(map(stem, _NAMES.states))
UNITS = by_word(_NAMES.units)
NOUNS_TOO = _NAMES.nouns_too
TOPICS = {topic: frozenset(stems(names)) for topic, names in _NAMES.topics.items()}
SYNONYMS = {name: frozenset(stems(f"{name} {others}")) for name, others in _NAMES.synonyms.items()}
