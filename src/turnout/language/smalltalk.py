"""Tells courtesies from requests."""

import re
from typing import Literal, TypeAlias

from turnout.language.cues import FILLERS, asks_for_something, clauses, phrases, spoken, vocabulary

Talk: TypeAlias = Literal["goodbye", "praise", "thanks", "greeting", "acknowledgement"]

_GOOD = (
    "great|good|amazing|awesome|excellent|fantastic|wonderful|lovely|perfect|brilliant|superb|best|nice|helpful|kind"
    "|easy|friendly|beautiful|incredible|outstanding|terrific"
)
_GOOD_AR = "(?:روعة|رايع|ممتاز|حلو|جميل|تحفة|يجنن|بيجنن|تجنن|جنان|خرافي|رهيب|مبدع|عظيم|فنان|هايل|خيال|زين|ذوق)(?:ة|ين)?"

# In the order in which they decide the answer: "thanks, bye" gets a goodbye.
_MARKERS: dict[Talk, re.Pattern[str]] = {
    "goodbye": phrases(
        "(?:good ?)?bye|good ?night|(?<!i )(?<!to )see (?:you|ya|u)(?: on| next| this)?(?: \\w+)?|take care",
        "cheerio|farewell|(?:talk|speak) (?:to you )?(?:soon|later)",
        "have an? (?:good|nice|great|lovely) (?:day|one|night|evening|weekend)",
        "مع السلامة|باي|وداعا|الى اللقاء|في امان الله|تصبح(?:ي|ون|وا)? على خير",
        "ب?[ان]?شوفك[من]?(?: يوم| على)?(?: \\w+)?|بخاطرك[من]?",
    ),
    "praise": phrases(
        f"(?:was|were|are|re|been|looks?|did an?) (?:\\w+ ){{0,2}}(?:{_GOOD})",
        "loved|enjoyed|i love (?:it|you)|well done",
        f"(?:{_GOOD}) (?:job|work|service|help|experience)|you rock|(?:very|really|so) (?:happy|pleased) with",
        f"(?:كان|طلع)\\w* (?:\\w+ ){{0,2}}{_GOOD_AR}|{_GOOD_AR}$|ا?عجب(?:ت?ني|ت?نا)|حبيتها?|ابدعت\\w*|احسنت\\w*|برافو",
        "ما شاء الله|ماشاء الله",
    ),
    "thanks": phrases(
        "thanks?|thank ?(?:you|u)|thanx|thx|tnx|ty|cheers|appreciated?|grateful|obliged",
        "و?شكرا+|اشكرك[من]?|م[شت]كور\\w*|متشكر\\w*|ممنون\\w*|مي?رسي|ثانكس|[تي]سلم\\w*|ما قصرت, لا هنت\\w*|كتر خيرك\\w*",
        "يعطيك\\w* (?:الف )?(?:ال)?عافية|جزاك\\w* الله|الله يجزا?ي?ك\\w*|بارك الله|الله (?:يعافيك|يسعدك|يخليك)\\w*",
    ),
    "greeting": phrases(
        "hi+|hello+|hey+|hiya|howdy|yo|greetings|sala+m|good (?:morning|afternoon|evening|day)|^(?:morning|evening)$",
        "how (?:are|r) (?:you|u|things)(?: doing)?(?: today)?|how s it going",
        "how do you do|what s up|nice to meet you|anyone there",
        "و?مرحب[اه]|مرحبتين|مراحب|و?اهل(?:ا|ين)|هلا+|هاي|هلو|الو|(?:ال)?سلام(?: عليكم)?|و?عليكم السلام|حياك\\w*",
        "(?:صباح|مساء?) (?:ال)?(?:خير|نور|فل|ورد)|صباحو|يسعد (?:صباح|مسا)\\w*|كيف (?:ال)?حال\\w*|كيفك[من]?|شلونك\\w*",
        "ازيك\\w*|عامل(?:ة|ين)? ايه|شخبارك\\w*|(?:شو|وش|ايش) (?:ال)?اخبار\\w*",
    ),
    "acknowledgement": phrases(
        "ok(?:ay)?|k|alright|all right|fine|cool|great|perfect|nice",
        "got it|i see|noted|understood|sounds good|lol|(?:ha){2,}",
        "yes|yeah|yep|sure|no|nope|nah|nothing|not (?:right )?now|that (?:s|is|was|will be) (?:all|it|everything)",
        "all (?:set|good)|i (?:m|am) (?:good|done)",
        "تمام|طيب|حسنا|اوكي?|ماشي|زين|خلاص|فهمت|واضح|نعم|ايو[هاة]|لا|ه{3,}|ولا شي|هذا كل شي\\w*|بس كده",
    ),
}

# What surrounds a courtesy without asking for anything.
_PADDING = FILLERS | vocabulary(
    "all lot lots bunch very much many everything everyone guys",
    "folks team there friend again anyway way any else other",
    "help helping assistance time moment soon needed wanted been have ve doing",
    "your u but from million really truly",
    "جزيلا جزيل كثير كتير كثيرا جدا الف مرة اوي والله الله ورحمة وبركاته وسهلا وغلا خير خيرا فيك فيكم لك لكم الك",
    "عليكم عليك جماعة اخي اخوي اختي حبيبي غالي ايديك ايديكم ايدك",
    "ايدكم ايديكن المساعدة مساعدتك قريبا",
    "ان شاء جميعا كلكم كل شي",
)
_HELP = phrases(
    "help|^menu$|^start$|what (?:else )?(?:can|do) (?:you|u|i) (?:do|ask|offer)|who are you",
    "مساعدة|ساعدني|تساعدني|(?:ماذا|وش|ايش|شو|ايه) (?:تقدر|تستطيع|يمكنك|بتقدر|فيك)(?: ان)? (?:تسوي|تفعل|تعمل)|مي?ن انت",
)
_REASON = phrases("for|على|عال\\w+")
_DOUBT = phrases("not|t|never|if|ما(?! شاء| قصر)|مو|مش|لو|اذا")
_MAX_CHARS = 400
_MAX_FREE_WORDS = 3  # What is praised, or thanked for, takes a few words of any kind.


def read_small_talk(text: str) -> Talk | None:
    """The kind of courtesy, if the message holds nothing else."""
    if len(text) > _MAX_CHARS:
        return None
    parts = clauses(text)
    if not parts:
        return "acknowledgement" if text.strip() and "?" not in text and "؟" not in text else None  # An emoji.
    kinds = [_read_clause(part) for part in parts]
    if any(kind is None and not _PADDING.issuperset(spoken(p).split()) for kind, p in zip(kinds, parts, strict=True)):
        return None
    return next((kind for kind in _MARKERS if kind in kinds), None)


def without_small_talk(text: str) -> str:
    """ "Hi! Any slots today? Thanks" gives "Any slots today?"."""
    if len(text) > _MAX_CHARS:
        return text
    parts = clauses(text)
    while parts and _read_clause(parts[-1]):
        parts.pop()
    first = next((index for index, part in enumerate(parts) if not _read_clause(part)), len(parts))
    return "".join(parts[first:]).strip()


def _read_clause(clause: str) -> Talk | None:
    said = rest = spoken(clause)
    kinds = [kind for kind, marker in _MARKERS.items() if marker.search(said)]
    if not kinds:
        return None
    for kind in kinds:
        rest = _MARKERS[kind].sub(" ", rest)
    if "praise" in kinds and _DOUBT.search(said):
        return None
    free = [word for word in rest.split() if word not in _PADDING]
    if not free:
        return kinds[0]
    has_object = "praise" in kinds or ("thanks" in kinds and _REASON.search(said))
    has_value = any(char.isdigit() for char in rest)
    if has_object and len(free) <= _MAX_FREE_WORDS and not has_value and not asks_for_something(clause):
        return kinds[0]
    return None


def asks_for_help(text: str) -> bool:
    """Whether the message only asks what the assistant is, or can do."""
    rest, found = _HELP.subn(" ", spoken(without_small_talk(text)))
    return bool(found) and _PADDING.issuperset(rest.split())
